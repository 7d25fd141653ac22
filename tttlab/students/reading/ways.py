"""A program once it is understood: how to ask it for a value, and how for a move."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import CodeType
from typing import Any

from ...board import Board, all_positions
from ...engine.truth import result_of
from ...tracing.call_graph import CallGraph
from ..running.guard import STUDENTS_ERRORS
from ..running.silence import muted
from ..running.snapshots import left_as_found
from .answers import CLEAR_FIT, USUAL, Answer, Format, Sample, choose_format, legal_share, values_in
from .forms import Form
from .scales import Scale, best_scale, scales_for


class UnsupportedError(ValueError):
    """tttlab cannot tell how to call a program. `advice` says what its author can do."""

    def __init__(self, reason: str, advice: str) -> None:
        super().__init__(f"{reason}\n{advice}")
        self.reason, self.advice = reason, advice


class UnavoidableError(Exception):
    """The program fails with `cause` before it can be understood, however it is called."""

    def __init__(self, cause: BaseException) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True, eq=False)
class Way:
    """One way to ask a program about a position."""

    name: str
    call: Callable[[Any], Any]
    code: Sequence[Any]  # The student's functions and objects behind `call`.
    written: str = ""  # The call, for a report.
    sides: str = "XO"
    has_own_board: bool = False
    roots: Sequence[Board] = ()  # If it is tied to one board of its own: what that may stand for.
    doubt: str = ""  # Why a failure may be our fault, if our call is not proved to be its own.
    fewest_marks: int = 0  # Its own game never calls it in this way on an emptier board.
    search: frozenset[CodeType] = frozenset()  # If known. A prompt may call itself too.
    may_move_second: bool = False  # Does it also play legally in a game that O began?
    set_elsewhere: frozenset[str] = frozenset()  # What it reads, and only its game sets.
    reset_elsewhere: frozenset[str] = frozenset()  # What it changes, and its game may put back.
    # These come from its answers on the settled boards.
    format: Format | None = None
    scales: Sequence[Scale] = ()  # What its values may mean, the likeliest first.
    samples: Sequence[Sample] = ()

    def ask(self, board: Board) -> Answer:
        assert self.format
        return self.format.read(self.call(board), board)

    def graph(self) -> CallGraph:
        graph = CallGraph(*self.code)
        graph.recursive = graph.recursive & self.search or graph.recursive
        return graph

    @property
    def gives_moves(self) -> bool:
        return self.format is not None and legal_share(self.format, self.samples) >= CLEAR_FIT

    @property
    def fit(self) -> float:
        """The share of the settled boards whose value it gets right."""
        return (
            best_scale(values_in(self.format, self.samples))[1]
            if self.format and self.scales
            else 0
        )

    def sampled(self, format: Format | None = None) -> "Way":
        """This way, with the format and the scales that its answers on the settled boards show."""
        samples, graph = [], self.graph()
        with muted(), left_as_found(graph.things) as as_found:
            for board in settled_boards():
                if board.to_move in self.sides:
                    try:
                        samples.append(Sample(board, self.call(board)))
                    except STUDENTS_ERRORS as error:  # A check meets it again, and explains it.
                        samples.append(Sample(board, error))
                    as_found.restore()
        graph.empty_caches()
        format = format or choose_format(samples, self.has_own_board)
        values = values_in(format, samples)
        scales = [best_scale(values)[0], *scales_for(values)] if format.has_value else []
        return replace(self, format=format, scales=scales, samples=samples)

    def for_values(self) -> "Way":
        assert self.format
        return replace(self, format=replace(self.format, convention=None))

    def for_moves(self) -> "Way":
        return replace(self, scales=())

    def counting(self) -> str:
        """How it names the squares, if not as tttlab does."""
        convention = self.format.convention if self.format else None
        return "" if convention in (None, USUAL, "(row, col)") else f", given {convention}"


@dataclass(frozen=True)
class Reading:
    """`main` is asked about every position, and the `pickers` play whole games."""

    wording: str  # How it is called, with {scale} for the scale of its values.
    main: Way | None
    pickers: Sequence[Way] = ()
    is_guessed: bool = False  # Was the call found by trial?
    unchecked: Sequence[str] = ()  # The functions that search or pick, and are left out.
    objection: str = ""  # Why it cannot be called correct, even if all that is asked is right.
    advice: str = ""  # How its author can make the call for us.
    form: Form | None = None  # Of its board, if that was found by trial.
    cs50: Any = None  # Its module, if it is in that form.

    @property
    def ways(self) -> list[Way]:
        return [self.main, *self.pickers] if self.main else [*self.pickers]

    def graph(self) -> CallGraph:
        return CallGraph(*(code for way in self.ways for code in way.code))

    def read_as(self, scale: Scale | None = None) -> str:
        scales = self.main.scales if self.main else ()
        return self.wording.replace("{scale}", str(scale or scales[0])) if scales else self.wording


@cache
def positions() -> list[Board]:
    """Every 3×3 position of games that X began, those nearest the end first."""
    return list(reversed(all_positions()))


@cache
def settled_boards() -> list[Board]:
    """A few boards for each side and each result, on which every line of play ends the same way."""

    def endings(board: Board) -> set[int]:
        if board.is_over:
            return {board.score}
        return set().union(*(endings(board.play(move)) for move in board.moves()))

    groups = defaultdict(list)
    for board in positions():
        if not board.is_over and board.moves_left <= 3 and len(endings(board)) == 1:
            groups[board.to_move, result_of(board)].append(board)
    return [board for group in groups.values() for board in group[:: len(group) // 4 + 1]]
