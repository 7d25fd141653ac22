"""Helpers for writing lessons: show real source, ask a question, mark an exercise."""

import dis
import inspect
from collections.abc import Callable
from math import isclose
from numbers import Number
from types import CodeType
from typing import Any

from IPython.display import Markdown, display

from .board import all_positions
from .support.wording import for_console
from .widgets.ask import ask
from .widgets.panel import Panel, SideBySide

__all__ = [
    "all_positions",
    "ask",
    "feedback",
    "hide_output",
    "scroll_to",
    "show_source",
    "side_by_side",
]

# Jupyter unfolds a cell's output whenever the cell runs, so the output has to fold itself.
# The rules name Jupyter's own elements. Elsewhere they hide only the button.
FOLD = """
<details class="ttt-fold"><summary>Show the output after you have answered</summary></details>
<style>
.ttt-fold { display: none; cursor: pointer; }
.jp-OutputArea-child .ttt-fold { display: block; }
.jp-OutputArea-child:has(.ttt-fold:not([open])) ~ :not(:has([data-mime-type$=stderr])) {
  display: none;
}
</style>
"""


def show_source(function: Callable[..., Any]) -> Markdown:
    """A function's source, taken from the code that runs.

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


def hide_output() -> None:
    """Hides the rest of this cell's output until the reader opens it, even after Run All.

    >>> hide_output()
    {...}
    """
    display({"text/html": FOLD, "text/plain": "Answer before you read this output."}, raw=True)


def feedback(answer: Any, right: Any, hint: str, *, then: Callable[[], Any] | None = None) -> Any:
    """Says whether an answer equals `right`, or passes `right` if that is a function.

    Numbers may differ by a rounding error. If `right` is a set, the answer may be in any order.
    A function may raise an AssertionError, whose text is then shown in place of `hint`.
    After a right answer, this returns `then()` for the notebook to show.

    >>> feedback(4, lambda number: number % 2 == 0, "It must be even.")
    ✓ Right!
    """
    if _has_blanks(answer):
        print("Replace each ... with your answer, then run this cell again.")
        return None
    try:
        is_right = bool(right(answer) if callable(right) else _equals(answer, right))
    except Exception as error:  # A student's answer can be of any type.
        is_right = False
        hint = _explain(error, answer, hint)
    print(for_console("✓ Right!" if is_right else f"✗ Not yet. {hint}"))
    return then() if is_right and then else None


def _equals(answer: Any, right: Any) -> bool:
    """Raises an AssertionError if the answer has the wrong form, which no hint is about."""
    if isinstance(right, int | float) and not isinstance(answer, Number):
        raise AssertionError(f"{answer!r} is not a number. Use no quotation marks or commas.")
    if isinstance(right, int | float) and float in (type(answer), type(right)):
        return isclose(answer, right, rel_tol=1e-12, abs_tol=1e-12)
    if not isinstance(right, list | tuple | set):
        return bool(answer == right)
    if isinstance(answer, str | Number):
        raise AssertionError(f"Give a list in square brackets. Your answer is {answer!r}.")
    if isinstance(right, set):
        return set(answer) == right or _equals(sorted(answer), sorted(right))
    if isinstance(answer, set):
        raise AssertionError("The order matters here, so give a list in square brackets.")
    return len(answer) == len(right) and all(map(_equals, answer, right))


def _explain(error: Exception, answer: Any, hint: str) -> str:
    """What to say when marking an answer raised an error."""
    if isinstance(error, AssertionError) and str(error):
        return str(error)
    if callable(answer):
        return f"{hint}\nTesting your code raised {type(error).__name__}: {error}"
    # The hint is about a wrong answer of the right form, so it would be untrue here.
    if isinstance(error, ValueError):  # This is how tttlab refuses a move, an order or a tree.
        return str(error)
    return "Your answer is not in the form that was asked for."


def _has_blanks(answer: Any) -> bool:
    """Is this a `...`, or a list, function or class that still has one in it?"""
    if isinstance(answer, property):
        return _has_blanks(answer.fget)
    if inspect.isclass(answer):
        return any(_has_blanks(each) for each in vars(answer).values() if not inspect.isclass(each))
    if inspect.isfunction(answer):
        return _code_has_blanks(answer.__code__)
    if isinstance(answer, list | tuple):
        return any(item is ... for item in answer)
    return answer is ...


def _code_has_blanks(code: CodeType) -> bool:
    """This reads the bytecode, since a function's source is not always available."""
    dots = []
    for instruction in dis.get_instructions(code):
        if inspect.iscode(instruction.argval) and _code_has_blanks(instruction.argval):
            return True
        line, _, column, _ = instruction.positions or dis.Positions()
        start: Any = line, column
        if instruction.argval is ...:
            dots.append(start)
        elif instruction.opname == "BINARY_SUBSCR" or instruction.argrepr == "[]":
            # The dots inside a subscript, as in `tuple[int, ...]`, are not blanks.
            dots = [each for each in dots if each < start]
    return bool(dots)
