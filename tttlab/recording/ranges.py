"""What the leaves seen so far prove about a value."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from ..support.averages import average


class Range(NamedTuple):
    low: float = -inf
    high: float = inf

    @property
    def exact(self) -> bool:
        return self.low == self.high

    def narrowed(self, other: Range) -> Range:
        return Range(max(self.low, other.low), min(self.high, other.high))

    def sure_for(self, maximizing: bool) -> float:
        """The end of the range that this side is sure to get."""
        return self.low if maximizing else self.high

    def hope_for(self, maximizing: bool) -> float:
        return self.high if maximizing else self.low


UNKNOWN = Range()
# Most nodes have one of only a few ranges.
shared_range = lru_cache(maxsize=1_000, typed=True)(Range)


def backed_up(
    results: Collection[Range], maximizing: bool, is_complete: bool, is_chance: bool = False
) -> Range:
    """What its children prove of a node. A move not tried could be worth anything."""
    lows, highs = zip(*results, strict=True)
    if is_chance:
        return Range(average(lows), average(highs)) if is_complete else UNKNOWN
    if maximizing:
        return shared_range(max(lows), max(highs) if is_complete else inf)
    return shared_range(min(lows) if is_complete else -inf, min(highs))


def add_result(results: dict[Hashable, Range], move: Hashable, proved: Range) -> None:
    """A move that is searched again may prove more, or replace an earlier heuristic value."""
    if move in results:
        both = results[move].narrowed(proved)
        if both.low <= both.high:
            proved = both
    results[move] = proved


def is_better(value: float, other: float, maximizing: bool) -> bool:
    return value > other if maximizing else value < other
