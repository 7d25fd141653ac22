"""A student's program, as something that can be counted and recorded within limits."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from threading import current_thread, main_thread
from typing import Any, TypeVar

from ..board import Board, all_positions
from ..engine.counting import TOO_DEEP, OnProgress, Tally, TooDeepError, ignore_progress
from ..engine.options import RECORD_LIMIT, Options
from ..engine.searching import OnVisit, SearchResult, result_of, root_view
from ..engine.views import needs_view
from ..notation import read_position
from ..position import Move, Position, SearchTooBigError, missing_members
from ..recording.recorder import Depths, Recorder
from ..recording.recording import Recording
from ..recording.walkthrough import depths_to_unfold
from ..support.checks import require_function
from ..support.wording import brief
from .call_graph import CallGraph
from .contract import Call, Stated, calls_in, checked_subject
from .limits import NEVER_LOADED, LimitError, failing_line, guarded
from .narration import NOT_FOLLOWED, StudentNarrator, scale_note
from .readings import Reading, Values, choose_reading
from .runs import Run, call_on_own_board
from .samples import is_three_by_three
from .silence import muted
from .state import Snapshot, left_as_found

T = TypeVar("T")

# Each has wins for both sides, and draws.
MIXED_BOARDS = {"X": Board("X../.O./O.X"), "O": Board("XOX/.O./.X.")}
LOADING_SECONDS = 20
STALLED_SECONDS = 30  # The longest that it may run without reaching a new node.


def program_for(
    position: Any, subject: Any, **said: str | None
) -> tuple[Position, "StudentProgram"]:
    """The position that is meant, which may be given on the function's own kind of board."""
    subject, stated = checked_subject(subject), Stated(**said).checked()
    if not callable(subject):
        call = first_call(subject, stated)
        return read_position(position), StudentProgram(call, None, Snapshot(call.graph), True)
    require_function("The algorithm", subject)
    graph = CallGraph(subject)
    takes_our_positions = graph.uses_our_positions() and "Board" not in graph.names
    if missing_members(position) and not takes_our_positions:
        call = call_on_own_board(position, subject, stated)
        return call.roots[0], StudentProgram(call, None, Snapshot(call.graph))
    return read_position(position), StudentProgram(first_call(subject, stated))


def first_call(subject: Any, stated: Stated) -> Call:
    try:
        return guarded(lambda: calls_in(subject, stated), LOADING_SECONDS, lambda: False)[0]
    except LimitError as error:
        raise LimitError(f"{NEVER_LOADED} {error.what}", error.where) from None


def require_fit(call: Call, position: Position) -> None:
    if call.has_own_board and not is_three_by_three(position):
        raise ValueError("This program is for a 3×3 board, so give it a 3×3 position.")
    if "OX"[position.maximizing] not in call.sides:
        raise ValueError(f"This program plays only {call.sides}, and it is not that side's turn.")


def reading_for(call: Call, position: Position) -> Reading:
    with muted(), left_as_found(call.graph) as start:
        return choose_reading(call, position, lambda sample: call.attempt(sample, start))


@dataclass(frozen=True, eq=False)
class StudentProgram:
    call: Call
    reading: Reading | None = None  # If it has been chosen already.
    start: Snapshot | None = None  # What its variables must hold as each run begins.
    is_quiet: bool = False  # Its author did not call it: it prints nothing, and a crash is shown.
    may_estimate: bool = True  # In a check it should play perfectly, so an estimate is a mistake.
    is_textbook = False

    @property
    def name(self) -> str:
        return self.call.name

    @property
    def roots(self) -> Sequence[Position]:
        return self.call.roots

    def checked(self, position: Position, options: Options) -> Options:
        options = options.checked(position)
        require_fit(self.call, position)
        if options.pruning or options.cache or not options.cut_on_tie:
            raise ValueError(
                "pruning, cache and cut_on_tie choose among tttlab's own functions. "
                "Your function decides these itself, so leave them out."
            )
        if self.call.has_own_board and needs_view(options):
            raise ValueError(
                "On a board of its own, your function decides the order, the depth and the scores "
                "itself, so leave out every option but limit."
            )
        return options

    def count(
        self,
        position: Position,
        options: Options,
        on_progress: OnProgress,
        on_visit: OnVisit | None = None,
    ) -> SearchResult:
        def work(tally: Tally) -> SearchResult:
            run = self._run(position, options, tally, None, on_visit)
            if run.crash:
                raise TooDeepError(TOO_DEEP) if isinstance(run.crash, RecursionError) else run.crash
            value, move = self._reported(run, may_warn=True)
            if (
                value is None
                and run.answer.move is None
                and not (position.is_over or self.call.roots)
            ):
                raise TypeError(
                    f"The function must return a value or a legal move, "
                    f"not {brief(run.answer.raw)}. tttlab read it with {run.reading}."
                )
            note = scale_note(run.reading.scale, position)
            return replace(result_of(tally, value, move), note=note)

        return self._within_limits(work, options, on_progress)

    def record(
        self, position: Position, options: Options, on_progress: OnProgress, depths: Depths = None
    ) -> Recording:
        """The recording is unfolded down to its first mistake."""
        while True:
            recording = self._within_limits(
                lambda tally, depths=depths: self.recording(position, options, tally, depths),  # type: ignore[misc]
                options,
                on_progress,
            )
            step = recording.narrator.first_mistake
            if step is None or not step.at.is_summary or step.at.address in recording.depths:
                return recording
            depths = depths_to_unfold(recording, [step.at])

    def recording(
        self, position: Position, options: Options, tally: Tally, depths: Depths
    ) -> Recording:
        """If the program crashes, the recording leads up to that. It has no limit of time."""
        other_leaves = self._other_leaves(position, options)
        recorder = Recorder(options, depths, may_have_cache=True)
        run = self._run(position, options, tally, recorder)
        root, codes, failing = recorder.root, [*run.tracer.shown], failing_line(run.crash)
        for node in root.walk():
            node.returned = run.value_in(node.answer)
        if not run.reading.has_value and run.answer.raw is root.answer:
            root.returned = None  # It is a move.
        crashed_in = root if run.crash else None
        while crashed_in and crashed_in.searched and crashed_in.searched[-1].raised:
            crashed_in = crashed_in.searched[-1]
        recording = Recording(self, recorder, codes + [*(failing or ())][:1], crashed_in)
        if failing:
            recording.crash_line = failing[0].co_filename, failing[1]
        recording.narrator = StudentNarrator(recording, run, other_leaves, self.may_estimate)
        recording.narrator.error = None if self.is_quiet else run.crash
        if not run.crash:
            recording.value, recording.move = self._reported(run, may_warn=not self.is_quiet)
        return recording

    def _other_leaves(self, position: Any, options: Options) -> Values:
        """A small search may meet only wins or only draws. These show what the others score."""
        if self.call.roots or needs_view(options) or position not in all_positions():
            return []
        # Many programs count for the side that moves at the root, so that must be the same.
        board, tally = MIXED_BOARDS[position.to_move], Tally(RECORD_LIMIT, ignore_progress)
        with muted(), left_as_found(self.call.graph), suppress(SearchTooBigError):
            return Run(self.call, Reading("move"), board, tally, None).leaf_values()
        return []

    def _run(
        self,
        position: Position,
        options: Options,
        tally: Tally,
        recorder: Recorder | None,
        on_visit: OnVisit | None = None,
    ) -> Run:
        reading = None if self.call.roots else self.reading or reading_for(self.call, position)
        return Run(
            self.call, reading, root_view(position, options, tally), tally, recorder, on_visit
        )

    def _within_limits(
        self, work: Callable[[Tally], T], options: Options, on_progress: OnProgress
    ) -> T:
        tally, counted = Tally(options.limit, ignore_progress), 0

        def has_gone_on() -> bool:
            nonlocal counted
            before, counted = counted, sum(tally.nodes_by_depth())
            on_progress(counted)
            return counted != before

        may_print = not self.is_quiet and current_thread() is main_thread()
        with left_as_found(self.call.graph, self.start) if self.start else nullcontext():
            return guarded(lambda: work(tally), STALLED_SECONDS, has_gone_on, may_print)

    def _reported(self, run: Run, may_warn: bool) -> tuple[Any, Move]:
        """The value and the move for a user, who is told if no search was seen."""
        if may_warn and not run.root.tried and not run.root.position.is_over:
            if self.call.roots:
                raise ValueError(NOT_FOLLOWED)
            message = f"Only the root was counted. {NOT_FOLLOWED}"
            warnings.warn_explicit(message, UserWarning, f"<{self.name}>", 1)
        # A move on the student's own board is given back in the student's own terms.
        _, value, move, named = run.answer
        return value, named if move is None or self.call.roots else move
