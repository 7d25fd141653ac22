"""Runs a search and keeps all that there is to tell of it: tree, steps, source and mistakes."""

from collections.abc import Mapping
from dataclasses import replace

from ..engine.counting import TOO_DEEP, OnProgress, Tally, TooDeepError
from ..engine.options import Options
from ..engine.searching import root_view
from ..position import Move, Position, SearchTooBigError
from ..students.reading.answers import Answer, move_part, value_in
from ..students.reading.cells import other_squares_meant
from ..students.reading.programs import NoValueError, Run, StudentProgram
from ..students.reading.scales import FOR_MAX, Scale
from ..students.review.audit import Audit, Mistake, best_audit
from ..students.review.blame import Blame
from ..students.review.narration import StudentNarrator
from ..students.running.guard import AskedForInput
from ..support.wording import sentence
from .narration import TextbookNarrator
from .nodes import Address, Node, Step
from .recorder import Recorder
from .source import failing_line, listing
from .steps import StepWriter
from .wording import Words


class Story:
    """If a student's function crashes, `error` is set, and the story leads up to the crash."""

    def __init__(
        self,
        position: Position,
        options: Options,
        on_progress: OnProgress,
        depths: Mapping[Address, float] | None = None,
    ) -> None:
        self.options, recorder = options, Recorder(options, depths, on_progress)
        self.program = options.program if isinstance(options.program, StudentProgram) else None
        program = self.program or StudentProgram(options.textbook_function())
        tally = Tally(options.limit, on_progress)
        run = Run(program, root_view(position, options, tally), tally, recorder)
        self.error: BaseException | None = None
        self.answer: Answer | None = None
        self.value: float | None = None
        self.move: Move = None
        crashed_in = self._run(run, recorder)
        tally.check_in()
        self.root, self.depths = recorder.root, recorder.depths
        self.nodes, self.leaves = self.root.size, self.root.leaves
        self.used_score = run.walker.used_score and not run.uses_own_board
        self._slot = run.value_slot() if self.program else 0
        self._read_values()

        writer = StepWriter(self._tell, crashed_in)
        writer.write(self.root)
        self.steps = writer.steps
        self.words = Words(self.root.position, self._numbers())
        self._list_source(run)
        self.audit = self._audit(run, self.program) if self.program else None
        self.mistakes: dict[Node, Mistake] = self.audit.mistakes if self.audit else {}
        self.line = self._line_of_play(run)
        self._narrator: StudentNarrator | TextbookNarrator
        if self.audit:
            crash = self.crash_text
            self._narrator = StudentNarrator(self.words, self.audit, self.steps, self.answer, crash)
        else:
            self._narrator = TextbookNarrator(self.words, options, self.steps, self.line)

    def _run(self, run: Run, recorder: Recorder) -> Node | None:
        """Returns the node where the function crashed, if it did."""
        try:
            self.answer = run.follow()
            if self.program:
                self.value, self.move = run.reported(self.answer)
            else:
                self.value, self.move = self.answer.raw
        except (Exception, SystemExit, AskedForInput) as error:
            is_limit = isinstance(error, SearchTooBigError) and not isinstance(error, TooDeepError)
            found_nothing = self.answer is not None and not isinstance(error, NoValueError)
            if not self.program or is_limit or found_nothing:
                raise (
                    TooDeepError(TOO_DEEP) if isinstance(error, RecursionError) else error
                ) from None
            self.error = error
        if self.answer:
            return None
        run.walker.abandon()
        node = recorder.root
        while node.searched and node.searched[-1].visit.raised:
            node = node.searched[-1]
        return node

    def _read_values(self) -> None:
        for node in self.root.walk():
            node.returned = value_in(node.visit.returned, self._slot)
        answer, root = self.answer, self.root
        if answer and (
            root.returned is None or (answer.gives_move and answer.raw is root.visit.returned)
        ):
            root.returned = answer.value

    def _numbers(self) -> set[float]:
        numbers = {node.returned for node in self.root.walk() if node.returned is not None}
        return numbers | {end for node in self.root.walk() for end in node.proved}

    def _list_source(self, run: Run) -> None:
        codes = list(run.follower.shown)
        failure = failing_line(self.error) if self.error and not self.answer else None
        if failure:
            codes.append(failure[0])
            self.steps[-1].line = failure[1]
        self.source = listing(codes)

    def _audit(self, run: Run, program: StudentProgram) -> Audit:
        # The checker's scale is that of the answer, which a wrapper may have turned.
        is_direct = self.answer is None or self.answer.value == self.root.returned
        audit = best_audit(self.root, self.words, program.scale if is_direct else None)
        blame = Blame(audit, program.is_checked)
        if self.error or program.is_checked:
            blame.add_missing_values()
        if self.answer and not self.error:
            others = other_squares_meant(self.answer.named) if program.roots else []
            is_natural = self.answer.raw is None  # Then the move was seen on the board.
            blame.add_for(self.answer, [] if is_natural else others)
            if blame.excuses(self.answer):
                self.answer = Answer(self.answer.raw, None, self.answer.or_move, self.answer.raw)
                self.root.returned = None
            if program.scale and program.is_checked:
                blame.add_for_value(self.answer.value, program.scale)
            if (
                others
                and not is_natural
                and not audit.mistakes
                and not blame.is_sure_of(self.answer)
            ):
                self.answer = replace(self.answer, move=None)
        return audit

    def _line_of_play(self, run: Run) -> list[Node]:
        """The root, then at each level the child whose move or value came back."""
        line = [self.root]
        while self.answer and (child := self._chosen_child(line[-1], run)):
            line.append(child)
        return line

    def _chosen_child(self, node: Node, run: Run) -> Node | None:
        move = run.read_move(move_part(node.visit.returned, self._slot), node.position)
        if node is self.root and self.answer and self.answer.gives_move:
            move = self.answer.move
        elif move is None and self.audit and node.returned is not None:
            value_of = self.audit.outcome if self.audit.by_outcome else self.audit.value
            same = [child for child in node.searched if value_of(child) == value_of(node)]
            exact = [child for child in same if self.audit.value(child) == self.audit.value(node)]
            return next(iter(exact or same), None)
        return next((child for child in reversed(node.searched) if child.move == move), None)

    def _tell(self, step: Step) -> str:
        return sentence(self._narrator.tell(step))

    @property
    def crash_text(self) -> str:
        if isinstance(self.error, TooDeepError | NoValueError | AskedForInput):
            return str(self.error)
        return f"{type(self.error).__name__}: {self.error}"[:300] if self.error else ""

    @property
    def scale_note(self) -> str:
        return self._narrator.scale_note() if isinstance(self._narrator, StudentNarrator) else ""

    @property
    def scale(self) -> Scale:
        return self.audit.scale if self.audit else FOR_MAX

    @property
    def first_mistake(self) -> Step | None:
        """The earliest step at which a student's function goes wrong, or crashes."""
        index = self.audit.first_step if self.audit else None
        if index is None:
            return self.steps[-1] if self.error else None
        return self.steps[index]

    def is_mistake(self, step: Step) -> bool:
        mistake = self.mistakes.get(step.at)
        return step.kind == "crash" or (mistake is not None and mistake.step == step.index)

    def label(self, node: Node, step: int) -> str:
        """What a node's badge says at a step."""
        if not self.program:
            return self.words.badge(node.proved_at(step))
        is_done = node.last_step <= step and self.steps[node.last_step].kind != "crash"
        if is_done and node.returned is not None:
            return self.words.number(node.returned)
        return "" if is_done and not node.visit.raised else "?"
