"""A program once it is understood: how to ask it for a value, and how for a move."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...board import Board
from ...support.wording import listed, number
from ...tracing.call_graph import CallGraph
from ..running.guard import muted
from ..running.stubs import StubUse
from .answers import Answer
from .programs import StudentProgram
from .scales import FOR_MAX, FOR_MIN, FOR_MOVER, Scale

SCALE = "{scale}"
PartCheck = tuple[Board, Callable[[Board], None]]


class UnsupportedError(ValueError):
    """tttlab cannot tell how to call a program. `advice` says what its author can write."""

    def __init__(self, reason: str, advice: str) -> None:
        super().__init__(f"{reason}\n{advice}")
        self.reason, self.advice = reason, advice


class WrongPartError(Exception):
    """A fault whose cause is plain without further diagnosis."""

    def __init__(self, said: str, right: str, hint: str) -> None:
        super().__init__(said)
        self.said, self.right, self.hint = said, right, hint


@dataclass(frozen=True)
class Way:
    """One way to ask a program about a Board."""

    name: str
    ask: Callable[[Board], Answer]
    code: Sequence[Any]  # The student's functions and objects behind `ask`.
    scales: Sequence[
        Scale
    ] = ()  # What its values may mean, the likeliest first. Empty if it has none.
    gives_moves: bool = False
    sides: str = "XO"
    takes_our_board: bool = False
    fit: float = 1  # The share of the settled boards that it gets right, on its likeliest scale.

    def program(self, scale: Scale | None = None, is_checked: bool = True) -> StudentProgram:
        """For counting, and for the stepper."""

        def quietly(board: Any) -> Answer:
            with muted():
                # A program with a board of its own has no use for a stand-in.
                return self.ask(board if self.takes_our_board else board.tttlab_visit.position)

        return StudentProgram(
            quietly,
            self.name,
            self.code,
            scale=scale,
            is_checked=is_checked,
            has_own_board=not self.takes_our_board,
        )


@dataclass
class Subject:
    """`main` is asked about every position. `picker` is asked only about its own games."""

    wording: str  # How it is called. SCALE stands for the scale of its values.
    main: Way | None
    picker: Way | None = None
    is_guessed: bool = False  # Was the way to call it found by trial?
    advice: str = ""  # How its author can call it for us.
    stub_use: StubUse = field(default_factory=StubUse)
    other_searches: list[str] = field(default_factory=list)

    @property
    def read_as(self) -> str:
        scales = self.main.scales if self.main else ()
        return self.wording.replace(SCALE, scale_in_words(scales[0])) if scales else self.wording

    @property
    def ways(self) -> list[Way]:
        return [way for way in (self.main, self.picker) if way]

    def graph(self) -> CallGraph:
        return CallGraph(*(code for way in self.ways for code in way.code))

    def checks_before(self) -> Iterator[PartCheck]:
        """Checks to pass before the search itself is tried."""
        return iter(())

    def checks_after(self) -> Iterator[PartCheck]:
        return iter(())

    def move_order(self, cells: str) -> list[int]:
        """The order in which it probably tries the moves."""
        return [square for square, mark in enumerate(cells) if mark == "."]

    def name_move(self, square: int) -> str:
        return f"square {square}"

    def plays_one_side(self, side: str) -> UnsupportedError:
        """We chose to call the picker for both sides. Its game may only ever call it for one."""
        assert self.picker
        reason = (
            f"{self.picker.name} plays {side} perfectly, but not the other side, which it may "
            "not be meant to play."
        )
        if self.main is None:
            return UnsupportedError(reason, self.advice)
        return UnsupportedError(
            f"The values of {self.main.name} are all right, and {reason}",
            f"To mark the search alone, use function={self.main.name!r}.",
        )

    def doubt(self, error: BaseException | None) -> UnsupportedError | None:
        """Why a failure, or this error, may be ours and not the student's."""
        if not self.stub_use.missing:
            return None
        names = listed(sorted(self.stub_use.missing))
        advice = "Install it, or put it beside the program, and check again."
        return UnsupportedError(f"It needs the module {names}, which was not found.", advice)


def scale_in_words(scale: Scale) -> str:
    meanings = {
        FOR_MAX[:2]: "X maximises",
        FOR_MIN[:2]: "O maximises",
        FOR_MOVER[:2]: "values are for the side to move",
    }
    text = meanings.get(scale[:2], "values are for the side that has just moved")
    return f"{text}, and a draw is {number(scale.draw)}" if scale.draw else text
