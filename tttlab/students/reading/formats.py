"""Works out where the value and the move are in a function's answers, and on what scale."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import isfinite
from typing import Any

from ...board import Board
from ...support.checks import is_number, is_pair, sign
from ...tracing.visits import NOTHING
from ..marking.truth import value_of
from .answers import Answer, move_part, parts_of, value_in
from .cells import cells_of, square_named
from .scales import SCALES, Scale

NO_VALUE = "no value"
CLEAR_FIT = 0.6  # The share of the samples that a reading must get right to be believed.


@dataclass(frozen=True)
class Played:
    """What a function "returned" by making its move on the board."""

    square: int

    def __repr__(self) -> str:
        return f"nothing, and marked square {self.square}"


def _as_index(named: Any, holder: Any) -> Any:
    return named.square if isinstance(named, Played) else square_named(named, holder)


def _from_one(named: Any, holder: Any) -> Any:
    if is_pair(named) and all(map(is_number, named)):
        return square_named((named[0] - 1, named[1] - 1), None)
    return int(named) - 1 if is_number(named) and named in range(1, 10) else None


def _as_x_and_y(named: Any, holder: Any) -> Any:
    return square_named((named[1], named[0]), None) if is_pair(named) else None


Convention = Callable[[Any, Any], Any]
CONVENTIONS: list[Convention] = [_as_index, _from_one, _as_x_and_y]


@dataclass(frozen=True)
class Format:
    """`slot` is the value's place in an answer. `convention` turns the rest into a square."""

    slot: Any = 0
    convention: Convention | None = _as_index
    holder: Any = None

    @property
    def has_value(self) -> bool:
        return self.slot is not NO_VALUE

    def read(self, raw: Any, board: Board) -> Answer:
        value = value_in(raw, self.slot) if self.has_value else None
        named = move_part(raw, self.slot) if self.has_value else raw
        if self.convention is None or named is NOTHING:
            return Answer(raw, value)
        square = self.convention(named, self.holder)
        if square is None and not self.has_value and (after := cells_of(raw)):
            # It returns the board after its move.
            marks = {after[s] for s, mark in enumerate(board.cells) if mark == board.to_move}
            square = next((s for s in board.moves() if after[s] in marks), None)
        return Answer(raw, value, square if square in board.moves() else None, named)


def choose_format(
    samples: Mapping[Board, Any], holder: Any, conventions: list[Convention]
) -> Format:
    """The samples are answers on settled boards, where there is no choice to get wrong."""

    def legal_share(format: Format) -> float:
        return _legal_share(format, samples)

    def with_best_convention(slot: Any) -> Format:
        return max((Format(slot, each, holder) for each in conventions), key=legal_share)

    def value_share(format: Format) -> float:
        return best_scale({b: format.read(raw, b).value for b, raw in samples.items()})[1]

    slots = dict.fromkeys(slot for raw in samples.values() for slot in parts_of(raw)) or [0]
    formats = [with_best_convention(slot) for slot in slots]
    with_value = max(formats, key=lambda each: value_share(each) + legal_share(each))
    moves_only = with_best_convention(NO_VALUE)
    share = legal_share(moves_only)
    if share >= CLEAR_FIT and share > min(value_share(with_value), legal_share(with_value) or 1):
        return moves_only
    return with_value


def gives_moves(format: Format, samples: Mapping[Board, Any]) -> bool:
    return _legal_share(format, samples) >= CLEAR_FIT


def _legal_share(format: Format, samples: Mapping[Board, Any]) -> float:
    # Many programs give no move in a game that is lost, since they never get into one.
    not_lost = [b for b in samples if value_of(b) != (-1 if b.maximizing else 1)]
    moves = [format.read(samples[board], board).move for board in not_lost]
    return sum(move is not None for move in moves) / max(1, len(moves))


def scales_for(values: Mapping[Board, float | None]) -> list[Scale]:
    """The four usual scales, and those on which a draw is what this function makes it."""
    draws = {value for board, value in values.items() if value_of(board) == 0}
    draw = draws.pop() if len(draws) == 1 else None
    if not draw or not isfinite(draw):
        return list(SCALES)
    return [*SCALES, *(scale._replace(draw=draw) for scale in SCALES if not scale.alternates)]


def is_right(value: float | None, board: Board, scale: Scale) -> bool:
    return value is not None and sign(scale.for_max(value, board)) == value_of(board)


def best_scale(values: Mapping[Board, float | None]) -> tuple[Scale, float]:
    """The scale on which most of these values are right, and the share that are."""

    def share(scale: Scale) -> float:
        return sum(is_right(v, board, scale) for board, v in values.items()) / max(1, len(values))

    scales = scales_for(values)
    # A rare scale is believed only if it fits perfectly. Otherwise it would excuse a bug.
    likely = [each for each in scales if each in SCALES[:3] or share(each) == 1]
    scale = max(likely, key=share)
    return scale, share(scale)
