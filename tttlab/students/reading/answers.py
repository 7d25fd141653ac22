"""Reads a value and a move out of whatever a student's function returns."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...board import Board
from ...engine.truth import result_of
from ...position import Move, Position
from ...support.checks import is_number, is_pair
from ...tracing.visits import NOTHING
from ..running.snapshots import attributes_of
from .cells import cells_of
from .scales import best_scale

NO_VALUE = "no value"
CLEAR_FIT = 0.6  # The share of the samples that a format must get right to be believed.
SQUARES = range(9)

# What each square is called, under each convention. The first is tttlab's own.
CONVENTIONS: dict[str, list[Any]] = {
    "from 0": [*SQUARES],
    "(row, col)": [divmod(square, 3) for square in SQUARES],
    "from 1": [square + 1 for square in SQUARES],
    "(col, row)": [divmod(square, 3)[::-1] for square in SQUARES],
    "(row, col) from 1": [(square // 3 + 1, square % 3 + 1) for square in SQUARES],
    "(col, row) from 1": [(square % 3 + 1, square // 3 + 1) for square in SQUARES],
    "as on a keypad": [7, 8, 9, 4, 5, 6, 1, 2, 3],
}
USUAL = "from 0"  # This one takes (row, col) too, and the moves of any other game.


@dataclass(frozen=True)
class Played:
    """What a function "returned" by making its move on the board."""

    square: int
    error: BaseException | None = None  # What it raised afterwards.

    def __repr__(self) -> str:
        return f"nothing, and marked square {self.square}"


@dataclass(frozen=True)
class Answer:
    """`value` and `move` are None if they are missing or make no sense.

    `named` is the part of `raw` that stands for a move, or NOTHING if no part should.
    """

    raw: Any
    value: float | None
    move: Move = None
    named: Any = NOTHING
    is_unclear: bool = False  # Could it as well mean something else? Then it is not blamed.

    @property
    def gives_move(self) -> bool:
        return self.named is not NOTHING


@dataclass(frozen=True)
class Format:
    """`slot` is the value's place in an answer. `convention` names the move, if there is one."""

    slot: Any = 0
    convention: str | None = USUAL

    @property
    def has_value(self) -> bool:
        return self.slot is not NO_VALUE

    def read(self, raw: Any, position: Position) -> Answer:
        value = value_in(raw, self.slot) if self.has_value else None
        named = _move_part(raw, self.slot) if self.has_value else raw
        if self.convention is None or named is NOTHING:
            return Answer(raw, value)
        return Answer(raw, value, legal_move(named, position, self.convention), named)


class Sample(NamedTuple):
    """An answer or an error. `below` is what its calls returned, if they were followed."""

    position: Position
    raw: Any
    below: Sequence[Any] | None = None


def legal_move(named: Any, position: Position, convention: str) -> Move:
    """The legal move that something names, or None."""
    move = named
    if isinstance(named, Played):
        move = named.square
    elif isinstance(position, Board):
        move = _square(named, position, convention)
    with suppress(ValueError):  # An array will not say whether it equals a move.
        if not position.is_over and move in list(position.moves()):
            return move
    return None


def _square(named: Any, board: Board, convention: str) -> int | None:
    if after := cells_of(named):  # It returns the board after its move.
        marks = {after[s] for s, mark in enumerate(board.cells) if mark == board.to_move}
        blanks = [after[square] for square in board.moves()]
        odd = [square for square in board.moves() if blanks.count(after[square]) == 1]
        return next((s for s in board.moves() if after[s] in marks), odd[0] if odd else None)
    named = named.tolist() if hasattr(named, "tolist") else named
    named = int(named) if isinstance(named, str) and named.isdecimal() else named
    if not is_number(named) and not (is_pair(named) and all(map(is_number, named))):
        return None
    with suppress(ValueError, TypeError):
        if convention == USUAL:
            return board.grid.square_of(named)
        return CONVENTIONS[convention].index(tuple(named) if is_pair(named) else named)
    return None


def parts_of(raw: Any) -> dict[Any, Any]:
    """The parts of a tuple, a list, a dict or an object, by their index or name."""
    if isinstance(raw, tuple | list):
        return dict(enumerate(raw)) if len(raw) <= 4 else {}
    if isinstance(raw, Played | BaseException):
        return {}
    return dict(raw) if isinstance(raw, Mapping) else attributes_of(raw)


def value_in(raw: Any, slot: Any) -> float | None:
    value = raw if is_number(raw) or raw is NOTHING else parts_of(raw).get(slot)
    if not is_number(value):
        return None
    return value.item() if hasattr(value, "item") else value  # type: ignore[union-attr]


def _move_part(raw: Any, slot: Any) -> Any:
    """What is left of an answer without its value: a move, or a row and a column."""
    rest = [part for key, part in parts_of(raw).items() if key != slot]
    if not rest:
        return NOTHING
    plain = [part for part in rest if part is None or is_number(part)]
    is_row_and_col = len(plain) == 2 and all(part in (None, -1, 0, 1, 2, 3) for part in plain)
    return tuple(rest) if len(rest) == 2 and is_row_and_col else rest[0]


def choose_format(samples: Sequence[Sample], has_own_board: bool) -> Format:
    """The format in which most of the samples hold a likely value and a legal move."""
    slots = dict.fromkeys(slot for sample in samples for slot in parts_of(sample.raw)) or [0]
    formats = [_with_convention(Format(slot), samples, has_own_board) for slot in slots]

    def merit(format: Format) -> tuple[float, float]:
        is_a_number = _share(samples, lambda each: value_in(each.raw, format.slot) is not None)
        return value_share(format, samples) + legal_share(format, samples), is_a_number

    with_value = max(formats, key=merit)
    moves_only = _with_convention(Format(NO_VALUE), samples, has_own_board)
    rival_share = min(value_share(with_value, samples), legal_share(with_value, samples) or 1)
    share = legal_share(moves_only, samples)
    return moves_only if share >= CLEAR_FIT and share > rival_share else with_value


def _with_convention(format: Format, samples: Sequence[Sample], has_own_board: bool) -> Format:
    """Another convention than ours is believed only if its moves are all but always legal."""
    others = [replace(format, convention=name) for name in CONVENTIONS] if has_own_board else []
    believed = [each for each in others if legal_share(each, samples) > 0.9]
    return max([format, *believed], key=lambda each: legal_share(each, samples))


def legal_share(format: Format, samples: Sequence[Sample]) -> float:
    def counts(sample: Any) -> bool:
        board = sample.position
        if sample.below is not None:
            return not board.is_over
        # Many programs give no move in a game that is lost, since they never get into one.
        return bool(result_of(board) != (-1 if board.maximizing else 1))

    return _share(
        list(filter(counts, samples)),
        lambda sample: format.read(sample.raw, sample.position).move is not None,
    )


def value_share(format: Format, samples: Sequence[Sample]) -> float:
    """A value is what is passed up from below, or else what tells who wins."""

    def is_passed_up(sample: Sample) -> bool:
        value, position = value_in(sample.raw, format.slot), sample.position
        if value is None or not format.has_value:
            return False
        if position.is_over:
            return (value == 0) == (position.score == 0)
        below = [value_in(raw, format.slot) for raw in sample.below or ()]
        return value in below or -value in below

    if any(sample.below is not None for sample in samples):
        return _share(samples, is_passed_up)
    return best_scale(values_in(format, samples))[1]


def values_in(format: Format, samples: Sequence[Sample]) -> dict[Any, float | None]:
    return {each.position: format.read(each.raw, each.position).value for each in samples}


def _share(samples: Sequence[Sample], test: Callable[[Sample], bool]) -> float:
    return sum(map(test, samples)) / max(1, len(samples))
