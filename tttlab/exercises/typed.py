"""Reads what a student types into a box: a number, a bound such as ≥ 3, or an interval."""

import re
from math import inf

from ..recording.ranges import Range
from ..support.pasting import plain_text

NUMBER = r"\s*([-+]?\s*(?:inf(?:inity)?|∞|\d+(?:[.,]\d+|\.)?(?:e[-+]?\d+)?|[.,]\d+))\s*"
BOUND = re.compile(rf"(<=|=<|≤|>=|=>|≥|=)?{NUMBER}")
THOUSANDS = re.compile(r"[1-9]\d*,\d{3}$")  # 1,000 could be one, or one thousand.
# Some countries write ]-∞; 2], and have a decimal comma.
INTERVAL = re.compile(rf"([\[\](]){NUMBER}[,;]{NUMBER}([\[\])])")


def read_answer(typed: str) -> Range | None:
    """The range that an answer states, or None if it cannot be read. A number states itself."""
    text = plain_text(typed).strip().lower()
    if match := BOUND.fullmatch(text):
        if THOUSANDS.search(text):
            return None
        relation, number = match[1], _number(match[2])
        low = -inf if relation in ("<=", "=<", "≤") else number
        high = inf if relation in (">=", "=>", "≥") else number
        return Range(low, high)
    if match := INTERVAL.fullmatch(text):
        low, high = _number(match[2]), _number(match[3])
        # A value can always equal its bound, so only an infinite end may be open.
        if (match[1] == "[" or low == -inf) and (match[4] == "]" or high == inf):
            return Range(low, high)
    return None


def _number(text: str) -> float:
    return float("".join(text.split()).replace("∞", "inf").replace(",", "."))
