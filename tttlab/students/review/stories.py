"""Records a student's program, and reviews what it did."""

from dataclasses import replace

from ...engine.counting import OnProgress, Tally, TooDeepError
from ...engine.options import Options
from ...engine.searching import root_view
from ...position import Position, SearchTooBigError
from ...recording.nodes import Node, Step
from ...recording.recorder import Recorder
from ...recording.source import failing_line
from ...recording.story import Depths, Review, Story
from ..reading.answers import Answer, move_part, value_in
from ..reading.cells import other_squares_meant
from ..reading.programs import NoValueError, Run, StudentProgram
from ..running.guard import AskedForInput
from .audit import best_audit
from .blame import Blame
from .narration import StudentNarrator


def record_program(
    program: StudentProgram,
    position: Position,
    options: Options,
    on_progress: OnProgress,
    depths: Depths,
) -> Story:
    recorder = Recorder(options, depths, on_progress, is_textbook=False)
    tally = Tally(options.limit, on_progress)
    run = Run(program, root_view(position, options, tally), tally, recorder)
    answer = failure = crashed_in = value = move = None
    try:
        answer = run.follow()
        value, move = run.reported(answer)
    except (Exception, SystemExit, AskedForInput) as error:
        is_limit = isinstance(error, SearchTooBigError) and not isinstance(error, TooDeepError)
        if is_limit or (answer is not None and not isinstance(error, NoValueError)):
            raise
        failure = error
    root, codes = recorder.root, list(run.follower.shown)
    if answer is None:
        run.walker.abandon()
        crashed_in = root
        while crashed_in.searched and crashed_in.searched[-1].visit.raised:
            crashed_in = crashed_in.searched[-1]
    tally.check_in()
    slot = run.value_slot()
    for node in root.walk():
        node.returned = value_in(node.visit.returned, slot)
    if answer and (
        root.returned is None or (answer.gives_move and answer.raw is root.visit.returned)
    ):
        root.returned = answer.value
    failing = failing_line(failure) if failure and not answer else None
    story = Story(
        program, options, recorder, [*codes, failing[0]] if failing else codes, crashed_in
    )
    if failing:
        story.steps[-1].line = failing[1]
    story.value, story.move = value, move
    story.review = StudentReview(story, run, answer, failure)
    return story


class StudentReview(Review):
    def __init__(
        self, story: Story, run: Run, answer: Answer | None, error: BaseException | None
    ) -> None:
        self.story, self.answer, self.error = story, answer, error
        self.heeds_weighting = run.walker.used_score and not run.uses_own_board
        if isinstance(error, TooDeepError | NoValueError | AskedForInput):
            self.crash_text = str(error)
        elif error:
            self.crash_text = f"{type(error).__name__}: {error}"[:300]
        self._audit(run.program)
        self.mistakes = self.audit.mistakes
        self.line = [story.root] if answer else []
        while answer and (child := self._chosen_child(self.line[-1], run)):
            self.line.append(child)
        self.narrator = StudentNarrator(
            story.words, self.audit, story.steps, self.answer, self.crash_text
        )
        self.note = self.narrator.scale_note()
        if self.audit.first_step is not None:
            self.first_mistake = story.steps[self.audit.first_step]
        elif error:
            self.first_mistake = story.steps[-1]

    def _audit(self, program: StudentProgram) -> None:
        root, answer = self.story.root, self.answer
        # The checker's scale is that of the answer, which a wrapper may have turned.
        is_direct = answer is None or answer.value == root.returned
        self.audit = best_audit(root, self.story.words, program.scale if is_direct else None)
        blame = Blame(self.audit, program.is_checked)
        if self.error or program.is_checked:
            blame.add_missing_values()
        if answer and not self.error:
            others = other_squares_meant(answer.named) if program.roots else []
            if answer.raw is None:  # Then the move was seen on the board.
                others = []
            blame.add_for(answer, others)
            if blame.excuses(answer):
                answer = Answer(answer.raw, None, answer.or_move, answer.raw)
                root.returned = None
            if program.scale and program.is_checked:
                blame.add_for_value(answer.value, program.scale)
            if others and not self.audit.mistakes and not blame.is_sure_of(answer):
                answer = replace(answer, move=None)
        self.answer = answer

    def _chosen_child(self, node: Node, run: Run) -> Node | None:
        audit = self.audit
        move = run.read_move(move_part(node.visit.returned, run.value_slot()), node.position)
        if node.parent is None and self.answer and self.answer.gives_move:
            move = self.answer.move
        elif move is None and node.returned is not None:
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

    def remark(self, node: Node) -> str:
        return "repeat" if node.kind == "cached" else node.kind

    def wants_more(self, node: Node) -> bool:
        return node.view.maximizing == (self.audit.scale.sign_at(node.view) > 0)

    def mistake_step(self, node: Node) -> int | None:
        return self.mistakes[node].step if node in self.mistakes else None
