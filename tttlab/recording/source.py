"""The source text to show beside a search, and which of its lines to mark."""

import inspect
import re
from collections.abc import Iterable, Mapping
from textwrap import dedent
from tokenize import TokenError
from types import CodeType

from .line_log import Line, TracedLine

MOVES_ON = re.compile(r"(for|while|break|return)\b")
COMPARISON = re.compile(r"(el)?if\b[^#]*[<>]")
ASSIGNMENT = re.compile(r"[\w, ]+=[^=]|\w+\.append\(")


def listing(codes: Iterable[CodeType]) -> dict[Line, str]:
    """The text of each function, where Python still has it."""
    lines: dict[Line, str] = {}
    for code in codes:
        if (code.co_filename, code.co_firstlineno) in lines:
            continue  # It is nested in one that is listed already.
        try:
            source, first = inspect.getsourcelines(code)
        except (OSError, SyntaxError, TokenError):
            continue
        for number, text in enumerate(dedent("".join(source)).splitlines(), first):
            lines[code.co_filename, number] = text
    return lines


def update_line(lines: Iterable[TracedLine], source: Mapping[Line, str]) -> Line | None:
    """The line that best shows a child's value being used: the last assignment, or its test.

    There is none if the call's own line did it all, as in values.append(minimax(child)).
    """
    chosen = None
    for line, _ in lines:
        text = source.get(line, "").strip()
        if MOVES_ON.match(text):
            break
        is_first_test = chosen is None and COMPARISON.match(text)
        if is_first_test or ASSIGNMENT.match(text):
            chosen = line
    return chosen


def break_line(lines: Iterable[TracedLine], source: Mapping[Line, str]) -> Line | None:
    breaks = (line for line, _ in lines if source.get(line, "").strip().startswith("break"))
    return next(breaks, None)
