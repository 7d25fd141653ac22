"""The source text to show beside a search, and the line where a crash happened."""

import inspect
import traceback
from collections.abc import Iterable
from textwrap import dedent
from tokenize import TokenError
from types import CodeType

from ..engine.counting import TooDeepError
from ..tracing.call_graph import is_library
from ..tracing.visits import Line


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


def failing_line(error: BaseException) -> tuple[CodeType, Line] | None:
    """The innermost line of a traceback that is not in a library."""
    own = [
        (frame.f_code, (frame.f_code.co_filename, number))
        for frame, number in traceback.walk_tb(error.__traceback__)
        if not is_library(frame.f_code.co_filename)
    ]
    if isinstance(error, TooDeepError | RecursionError):
        # It was stopped on its way into one more call, so the line to blame is the caller's.
        own = [(code, line) for code, line in own if line[1] != code.co_firstlineno] or own
    return own[-1] if own else None
