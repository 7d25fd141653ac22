"""Records a student's program, and reviews what it did."""

from ...engine.counting import Tally, TooDeepError
from ...engine.options import Options
from ...engine.searching import root_view
from ...position import Position, SearchTooBigError
from ...recording.nodes import Node, Step
from ...recording.recorder import Recorder
from ...recording.source import failing_line
from ...recording.story import Depths, Program, Review, Story
from ..reading.answers import Answer, value_in
from ..reading.runs import Run
from ..reading.ways import Way
from ..running.guard import STUDENTS_ERRORS, in_words
from .audit import audit_on
from .blame import Blame
from .habits import Habits, add_clashes, likeliest_audit
from .moves import blame_moves
from .narration import StudentNarrator


class StudentStory(Story):
    run: Run
    answer: Answer | None  # None if it crashed.
    crash: BaseException | None
    review: "StudentReview"


def follow(
    program: Program, way: Way, position: Position, options: Options, tally: Tally, depths: Depths
) -> StudentStory:
    """If the program crashes, the story leads up to that. It is still to be reviewed."""
    recorder = Recorder(options, depths, tally.on_progress, is_textbook=False)
    run = Run(way, root_view(position, options, tally), tally, recorder)
    answer, crash, crashed_in = None, None, None
    try:
        answer = run.follow()
    except STUDENTS_ERRORS as error:
        if isinstance(error, SearchTooBigError) and not isinstance(error, TooDeepError):
            raise
        run.walker.abandon()
        crash, crashed_in = error, recorder.root
        while crashed_in.searched and crashed_in.searched[-1].visit.raised:
            crashed_in = crashed_in.searched[-1]
    tally.check_in()
    _read_values(recorder.root, run, answer)
    failing = failing_line(crash) if crash else None
    codes = [*run.follower.shown, *(failing[:1] if failing else ())]
    story = StudentStory(program, options, recorder, codes, crashed_in)
    story.run, story.answer, story.crash = run, answer, crash
    if failing:
        story.steps[-1].line = failing[1]
    return story


def _read_values(root: Node, run: Run, answer: Answer | None) -> None:
    for node in root.walk():
        node.returned = value_in(node.visit.returned, run.inner_format.slot)
    if answer is None:
        return
    # A search that returns a move at the root has returned no value there.
    if root.returned is None or (answer.gives_move and answer.raw is root.visit.returned):
        root.returned = answer.value


class StudentReview(Review):
    """With `habits` its scale is known. Unless it `may_guess`, a depth limit excuses nothing."""

    def __init__(self, story: StudentStory, habits: Habits | None, may_guess: bool) -> None:
        self.story, run = story, story.run
        self.heeds_weighting = run.walker.used_score and not run.uses_own_board
        if crash := story.crash:
            self.crash_text = str(crash) if isinstance(crash, TooDeepError) else in_words(crash)
        if habits:
            self.audit = audit_on(story.root, story.words, habits.scale, is_strict=True)
        else:
            self.audit = likeliest_audit(story)
        self.mistakes = self.audit.mistakes
        self.is_in_doubt = self._find_mistakes(habits, may_guess)
        self.narrator = StudentNarrator(
            story.words, self.audit, story.steps, story.answer, self.crash_text
        )
        self.note, self.line = self.narrator.scale_note(), self._line_of_play()
        if self.audit.first_step is not None:
            self.first_mistake = story.steps[self.audit.first_step]
        elif story.crash:
            self.first_mistake = story.steps[-1]

    def _find_mistakes(self, habits: Habits | None, may_guess: bool) -> bool:
        """Returns whether anything looks amiss, so that its habits are worth finding out."""
        audit, answer, scales = self.audit, self.story.answer, self.story.run.way.scales
        blame_moves(audit)
        blame = Blame(audit, knows_scale=bool(habits) or not may_guess, may_guess=may_guess)
        if answer is None:
            blame.add_missing_values()
        else:
            blame.add_for(answer, scales[0] if scales else None)
        if habits:
            add_clashes(audit, habits)
        return bool(audit.mistakes) or (answer is not None and blame.disagrees(answer))

    def _line_of_play(self) -> list[Node]:
        line = [self.story.root]
        while self.story.answer and (child := self._chosen_child(line[-1])):
            line.append(child)
        return line

    def _chosen_child(self, node: Node) -> Node | None:
        """The child whose move or value came back."""
        audit, answer = self.audit, self.story.answer
        move = self.story.run.inner_format.read(node.visit.returned, node.position).move
        if node.parent is None and answer and answer.gives_move:
            move = answer.move
        elif move is None and node.returned is not None and not node.is_chance:
            value_of = audit.outcome if audit.by_outcome else audit.value
            same = [child for child in node.searched if value_of(child) == value_of(node)]
            exact = [child for child in same if audit.value(child) == audit.value(node)]
            return next(iter(exact or same), None)
        return next((child for child in reversed(node.searched) if child.move == move), None)

    def tell(self, step: Step) -> str:
        return self.narrator.tell(step)

    def label(self, node: Node, step: int) -> str:
        is_done = node.last_step <= step and self.story.steps[node.last_step].kind != "crash"
        if is_done and node.returned is not None:
            return self.story.words.number(node.returned)
        return "" if is_done and not node.visit.raised else "?"

    def wants_more(self, node: Node) -> bool:
        return self.audit.wants_more(node)

    def mistake_step(self, node: Node) -> int | None:
        mistake = self.mistakes.get(node)
        return mistake.step if mistake else None
