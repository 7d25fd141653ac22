"""Depth weighting: of two equal results, prefer the quicker win and the slower loss."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from ..board import Board


def _comparison(test: Callable[[Any, Any], bool]) -> Any:
    def compare(score: WeightedScore, other: Any) -> bool:
        if type(other) is WeightedScore:
            return test(score.rank, other.rank)
        return test(score.rank[0], other)

    return compare


class WeightedScore(float):
    """A game's own score, which breaks a tie with an equal one by how early the game ended.

    A game may pay any amounts, so no bonus is small enough to be safely added to its scores.
    """

    rank: tuple[float, int]  # The score, and then the moves left, with the sign of the score.

    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)
    __eq__ = _comparison(operator.eq)
    __ne__ = _comparison(operator.ne)
    __hash__ = float.__hash__


def weighted_score(position: Any) -> float:
    """A finished game's score with depth weighting. A Tree has no `moves_left`, and no weights."""
    score: float = position.score
    if type(position) is Board:
        return score * (1 + position.moves_left)
    if not score or not hasattr(position, "moves_left"):
        return score
    weighted = WeightedScore(score)
    weighted.rank = score, position.moves_left if score > 0 else -position.moves_left
    return weighted


def without_tie_break(value: float) -> float:
    return value.rank[0] if type(value) is WeightedScore else value
