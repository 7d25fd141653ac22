"""A student's function as something that the engine can count and the recorder can record."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import current_thread, main_thread
from typing import Any

from ...board import Board
from ...engine.counting import TOO_DEEP, OnProgress, Tally, TooDeepError
from ...engine.options import Options
from ...engine.searching import OnVisit, SearchResult, result_of, root_view
from ...engine.views import needs_view, plain
from ...position import Move, Position
from ...support.wording import brief
from ...tracing.call_graph import CallGraph
from ...tracing.visits import NOTHING, Listener, Visit
from ...tracing.walker import Walker
from ..running.guard import guarded
from .answers import MOVE_WORDS, VALUE_NAMES, Answer, read_answer, value_slot
from .cells import other_squares_meant
from .following import Follower
from .own_boards import OwnBoards
from .scales import Scale
from .symbols import GRID

ONLY_THE_ROOT = (
    "Only the root was counted: the function never called itself on a position one move on. "
    "If it remembers answers from an earlier run, empty its cache."
)


class NoValueError(TypeError):
    """A function finished, but returned neither a value nor a move."""


@dataclass(frozen=True, eq=False)
class StudentProgram:
    """`function` takes a position. If it is an adapter of ours, it returns a ready Answer."""

    function: Callable[[Any], Any]
    name: str = "your function"
    code: Sequence[Any] = ()  # What the adapter calls.
    roots: Sequence[Board] = ()  # The positions that a student's own board could stand for.
    scale: Scale | None = None  # How the checker read its values, if it has.
    is_checked: bool = False  # Is it meant to play perfectly, so that a guess is a mistake?

    is_textbook = False
    has_own_board: bool = False

    def checked(self, position: Position, options: Options) -> Options:
        options = options.checked(position)
        if options.pruning or options.cache or not options.cut_on_tie:
            raise ValueError(
                "pruning, cache and cut_on_tie choose among tttlab's own functions. "
                "Your function decides these itself: leave them out."
            )
        if self.has_own_board and needs_view(options):
            raise ValueError(
                "On a board of its own, your function decides the order, the depth and the scores "
                "itself: leave out every option but limit."
            )
        return options

    def count(
        self,
        position: Position,
        options: Options,
        on_progress: OnProgress,
        on_visit: OnVisit | None = None,
    ) -> SearchResult:
        tally = Tally(options.limit, on_progress)
        root = root_view(position, options, tally)
        run = Run(self, root, tally, _Reporter(on_visit) if on_visit else None)
        try:
            return result_of(tally, *run.reported(run.follow()))
        except RecursionError:
            raise TooDeepError(TOO_DEEP) from None

    def record(
        self, position: Position, options: Options, on_progress: OnProgress, depths: Any = None
    ) -> Any:
        from ..review.stories import record_program

        if current_thread() is main_thread():
            return record_program(self, position, options, on_progress, depths)
        counts = [0]
        return guarded(
            lambda: record_program(self, position, options, counts.append, depths),
            120,
            lambda: on_progress(counts[-1]),
        )


class _Reporter:
    def __init__(self, on_visit: OnVisit) -> None:
        self.on_visit = on_visit

    def enter(self, visit: Visit) -> None:
        if visit.counted:
            self.on_visit(visit.depth, None if visit.fault else visit.move)

    def leave(self, visit: Visit) -> None:
        """Where a node lies is known as soon as it is entered."""


class Run:
    """One run of a program. After a crash, it still tells how far the program got."""

    def __init__(
        self, program: StudentProgram, root: Position, tally: Tally, listener: Listener | None
    ) -> None:
        self.program = program
        self.graph = CallGraph(program.function, *program.code)
        self.walker = Walker(Visit(root, None, None), tally, listener)
        board = plain(root)
        is_three_by_three = isinstance(board, Board) and board.grid is GRID
        roots = program.roots or [board]
        own_boards = OwnBoards(roots, self.graph.names) if is_three_by_three else None
        self.follower = Follower(self.walker, self.graph, own_boards)

    def follow(self) -> Answer:
        # A full cache would make a second run count one node, and ours would hold stand-ins.
        self.graph.empty_caches()
        try:
            raw = self.follower.run(self.program.function)
        finally:
            self.graph.empty_caches()
        return raw if isinstance(raw, Answer) else self._read(raw)

    def reported(self, answer: Answer) -> tuple[Any, Move]:
        """The value and the move for a user, or an error if the run shows nothing of a search."""
        root = self.walker.root
        saw_nothing = not root.tried and not root.position.is_over and not self.program.is_checked
        if saw_nothing and self.program.roots:
            raise ValueError(
                "No search was seen: the function never called itself on a 3×3 board with one "
                "more mark. The board must be nine cells in an argument, an attribute or a "
                "global. If the function remembers earlier answers, empty its cache."
            )
        if answer.value is None and answer.move is None:
            if root.position.is_over and answer.raw is None and self.program.code:
                return None, None  # A program that picks moves has none to pick.
            raise NoValueError(
                f"The function must return a value or (value, move), not {brief(answer.raw)}."
            )
        if saw_nothing:
            warnings.warn(ONLY_THE_ROOT, stacklevel=5)
        # A move on the student's own board is given back in the student's own terms.
        as_named = answer.move is None or bool(self.program.roots)
        return answer.value, answer.named if as_named and answer.gives_move else answer.move

    @property
    def uses_own_board(self) -> bool:
        own_boards = self.follower.own_boards
        return bool(own_boards and own_boards.symbols)

    def value_slot(self) -> Any:
        return value_slot(self.walker.samples, self.read_move)

    def read_move(self, named: Any, position: Position) -> Move:
        """The legal move that something names, or None."""
        if named is None or named is NOTHING or position.is_over:
            return None
        moves = [named]
        if self.program.roots and self.follower.own_boards:
            moves = [self.follower.own_boards.square_named(named), *other_squares_meant(named)]
        elif isinstance(position, Board):
            with suppress(ValueError, TypeError):
                moves = [position.grid.square_of(named)]
        with suppress(ValueError):  # An array will not say whether it equals a move.
            return next((move for move in moves if move in list(position.moves())), None)
        return None

    def _read(self, raw: Any) -> Answer:
        root = self.walker.root
        names = [
            routine.code.co_name.lower()
            for routine in self.follower.routines.values()
            if routine.is_starter and not routine.is_ignored
        ]
        names = [name for name in names if not any(word in name for word in VALUE_NAMES)]
        is_move = any(word in name for name in names for word in MOVE_WORDS)
        is_named = any(raw is each for each in self.follower.best_move_names)
        return read_answer(raw, root, self.value_slot(), self.read_move, is_move, is_named)
