"""Averages that come out as they do on paper, so that rounding errors never break a tie."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import isfinite


def average(values: Iterable[float]) -> float:
    """The mean. It is 0.3 for 0.2 and 0.4, where floating point gives 0.30000000000000004."""
    return _average(*values)


@lru_cache(maxsize=10_000)  # Fractions are slow, and a search meets the same values very often.
def _average(*values: float) -> float:
    return float(sum(map(_as_fraction, values)) / len(values))


@lru_cache(maxsize=10_000)
def _as_fraction(value: float) -> Fraction | float:
    """The simple fraction that a float stands for: 1/10 for 0.1, and 1/3 for 0.333…"""
    value = float(value)
    if not isfinite(value):
        return value
    if value.is_integer():
        return int(value)
    simple = Fraction(value).limit_denominator(10**7)
    return simple if float(simple) == value else Fraction(repr(value))
