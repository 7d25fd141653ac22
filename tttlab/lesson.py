"""Helpers for writing lessons: show real source, ask a question, mark an exercise."""

import dis
import inspect
from collections.abc import Callable
from traceback import walk_tb
from types import CodeType
from typing import Any

from IPython.display import Markdown

from .board import all_positions
from .support.wording import for_console
from .tracing.call_graph import nested_codes
from .widgets.ask import ask
from .widgets.panel import Panel, SideBySide

__all__ = ["all_positions", "ask", "feedback", "scroll_to", "show_source", "side_by_side"]


def show_source(function: Callable[..., Any]) -> Markdown:
    """A function's source, straight from the code that runs.

    >>> "def minimax" in show_source(minimax).data
    True
    """
    return Markdown(f"````python\n{inspect.getsource(function)}````")


def side_by_side(*widgets: Any) -> SideBySide:
    """Widgets in a row, or one under another where the screen is narrow.

    >>> side_by_side(play(level="easy"), play(level="hard"))
    <Game: run this cell to play> <Game: run this cell to play>
    """
    return SideBySide(widgets)


def scroll_to(widget: Panel) -> None:
    """Scrolls the notebook to a widget. In a last cell, it brings the reader back after Run All.

    >>> scroll_to(play())
    """
    widget.reveal()


def feedback(answer: Any, right: Any, hint: str, *, then: Callable[[], Any] | None = None) -> Any:
    """Says whether an answer equals `right`, or passes `right` if that is a function.

    Such a function may raise an AssertionError, whose text is then said in place of `hint`.
    After a right answer, this returns `then()` for the notebook to show.

    >>> feedback(4, lambda number: number % 2 == 0, "It must be even.")
    ✓ Right!
    """
    if _has_blanks(answer):
        print("Replace each ... with your answer, then run this cell again.")
        return None
    try:
        verdict = right(answer) if callable(right) else answer == right
        passed = bool(verdict)
    except Exception as error:  # A first-year's answer can be of any type.
        passed, hint = False, _explain(error, answer, hint)
    if isinstance(answer, tuple) and type(right) is int:
        hint = "Give one number. Python reads 1,000 as two, so leave out any comma."
    print(for_console("✓ Right!" if passed else f"✗ Not yet. {hint}"))
    return then() if passed and then else None


def _explain(error: Exception, answer: Any, hint: str) -> str:
    if isinstance(error, AssertionError) and str(error):
        return str(error)
    if callable(answer):
        return f"{hint}\nTrying your code gave {type(error).__name__}: {error}"
    # The hint is about a wrong answer of the right form, so it would be untrue here.
    *_, (frame, _) = walk_tb(error.__traceback__)
    if frame.f_globals["__name__"].startswith("tttlab.") and frame.f_globals is not globals():
        return str(error)
    return "Is it one answer, in the form that was asked for?"


def _has_blanks(answer: Any) -> bool:
    """Is this a `...`, or a list, function or class that still has one in it?"""
    if inspect.isclass(answer):
        members = (getattr(member, "fget", member) for member in vars(answer).values())
        return any(map(_has_blanks, filter(inspect.isfunction, members)))
    if inspect.isfunction(answer):
        return any(map(_loads_a_blank, nested_codes(answer.__code__)))
    if isinstance(answer, list | tuple):
        return any(item is ... for item in answer)
    return answer is ...


def _loads_a_blank(code: CodeType) -> bool:
    """A `...` between square brackets, as in `tuple[int, ...]`, is no blank."""
    steps = list(dis.get_instructions(code))
    lookups = [_span(s) for s in steps if s.opname == "BINARY_SUBSCR" or s.argrepr == "[]"]
    dots = [_span(step) for step in steps if step.argval is ...]
    return any(not any(a <= start and end <= b for a, b in lookups) for start, end in dots)


def _span(step: dis.Instruction) -> tuple[Any, Any]:
    """Where an instruction's source starts and ends, each as a line and a column."""
    line, end_line, column, end_column = step.positions or dis.Positions()
    return (line, column), (end_line, end_column)
