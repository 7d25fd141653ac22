"""Numbers, plurals and lists as they are written for a reader."""

import reprlib
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import isclose, isfinite
from numbers import Integral

WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
EVERY_PLACE = 17  # No float needs more decimal places than this to be told from its neighbours.
ROUNDING_ERROR = 1e-14
SHORT_DECIMAL = 6  # A number with this few places was typed by someone, and is shown whole.
ASCII = str.maketrans(
    {"✓": "OK:", "✗": "X:", "−": "-", "∞": "inf", "α": "alpha", "β": "beta", "≥": ">=", "≤": "<="}
    | {"×": "x", "…": "...", "“": '"', "”": '"'}
)


def number(value: float, places: int = 2) -> str:
    """A number with a real minus sign. Only a long decimal, such as 1/3, is rounded to `places`."""
    if isinstance(value, Integral):
        text = str(int(value))
    elif abs(value) >= 1e15 or places >= EVERY_PLACE or round(value, SHORT_DECIMAL) == value:
        text = repr(float(value) + 0).removesuffix(".0")  # Adding 0 turns -0.0 into 0.0.
    else:
        text = f"{float(value):.{places}f}"
        text = text if float(text) else text.removeprefix("-")
    return text.replace("inf", "∞").replace("-", "−")


def places_to_tell_apart(values: Iterable[float]) -> int:
    """The fewest decimal places at which no two of these values, or 0, read as equal.

    Two that differ only by rounding error, as one sum added up in two orders does, are one value.
    """
    ordered = sorted({0, *(value for value in values if isfinite(value))})
    noise = ROUNDING_ERROR * min(1, max(map(abs, ordered)))
    distinct = ordered[:1] + [
        higher
        for lower, higher in pairwise(ordered)
        if not isclose(lower, higher, rel_tol=ROUNDING_ERROR, abs_tol=noise)
    ]
    for places in range(2, EVERY_PLACE):
        shown = {float(number(value, places).replace("−", "-")) for value in distinct}
        if len(shown) == len(distinct):
            return places
    return EVERY_PLACE


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_words(count: int, noun: str) -> str:
    return f"{WORDS[count] if count < 10 else count} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def brief(value: object) -> str:
    """A repr that is cut short if it is longer than a board's."""
    shortener = reprlib.Repr()
    shortener.maxset = shortener.maxlist = shortener.maxtuple = shortener.maxdict = 9
    return shortener.repr(value)


def for_console(text: str) -> str:
    """The text, in plainer signs if this console cannot print ours, as on some Windows PCs."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(ASCII).encode(encoding, "backslashreplace").decode(encoding)
    return text
