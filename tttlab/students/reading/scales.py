"""Whose side a program's values are counted from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import Enum
from itertools import pairwise
from math import isfinite
from typing import NamedTuple

from ...board import Board
from ...engine.truth import result_of
from ...position import Position
from ...support.checks import sign
from ...support.wording import number


class Favours(Enum):
    """Whom a high value is good for, the likeliest first, with its sign on MAX's and MIN's turn."""

    MAX = (1, 1)
    MOVER = (1, -1)
    MIN = (-1, -1)
    LAST_MOVER = (-1, 1)


class Scale(NamedTuple):
    favours: Favours
    draw: float = 0  # What a draw scores.

    def sign_at(self, position: Position) -> int:
        """A value times this is the value for MAX."""
        on_max_turn, on_min_turn = self.favours.value
        return on_max_turn if position.maximizing else on_min_turn

    def for_max(self, value: float, position: Position) -> float:
        return self.sign_at(position) * (value - self.draw)

    def is_right(self, value: float | None, board: Board) -> bool:
        return value is not None and sign(self.for_max(value, board)) == result_of(board)

    @property
    def alternates(self) -> bool:
        return self.favours in (Favours.MOVER, Favours.LAST_MOVER)

    def __str__(self) -> str:
        text = {
            Favours.MAX: "X maximises",
            Favours.MIN: "O maximises",
            Favours.MOVER: "values are for the side to move",
            Favours.LAST_MOVER: "values are for the side that has just moved",
        }[self.favours]
        return f"{text}, and a draw is {number(self.draw)}" if self.draw else text


SCALES = [Scale(favours) for favours in Favours]


def scales_with(draws: set[float | None]) -> list[Scale]:
    """The four usual scales, and those on which a draw is what it was always seen to be."""
    draw = next(iter(draws)) if len(draws) == 1 else None
    if not draw or not isfinite(draw):
        return SCALES
    return [*SCALES, Scale(Favours.MAX, draw), Scale(Favours.MIN, draw)]


def ranks_right(
    results_and_values: Iterable[tuple[float, float]], allows_ties: bool = False
) -> bool:
    """Does a better result always have a higher value?"""
    by_result = defaultdict(list)
    for result, value in results_and_values:
        by_result[result].append(value)
    steps = pairwise(by_result[result] for result in sorted(by_result))
    return all(
        max(low) < min(high) or (allows_ties and max(low) == min(high)) for low, high in steps
    )


def scales_for(values: Mapping[Board, float | None]) -> list[Scale]:
    return scales_with({value for board, value in values.items() if result_of(board) == 0})


def best_scale(values: Mapping[Board, float | None]) -> tuple[Scale, float]:
    """The scale on which most of these values are right, and the share that are."""

    def share(scale: Scale) -> float:
        right = [board for board, value in values.items() if scale.is_right(value, board)]
        return len(right) / max(1, len(values))

    # A rare scale is believed only if it fits perfectly. Otherwise it would excuse a bug.
    likely = [each for each in scales_for(values) if each in SCALES[:3] or share(each) == 1]
    scale = max(likely, key=share)
    return scale, share(scale)
