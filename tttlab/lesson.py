"""Helpers for writing lessons: show real source, ask a question, mark an exercise."""

import dis
import inspect
from collections.abc import Callable, Iterable, Mapping
from math import isclose
from numbers import Integral, Number
from traceback import walk_tb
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
    if type(answer) is type(right) and answer == right:
        return True
    if _is_number(right):
        return _equals_number(answer, right)
    if not isinstance(right, list | tuple | set):
        return bool(answer == right)
    if isinstance(answer, str | Mapping) or not isinstance(answer, Iterable):
        raise AssertionError(f"Give a list in square brackets. Your answer is {answer!r}.")
    if isinstance(right, set):
        return _equals(sorted(set(answer)), sorted(right))
    if isinstance(answer, set | frozenset):
        raise AssertionError("The order matters here, so give a list in square brackets.")
    items = list(answer)
    return all(map(_equals, items, right)) and len(items) == len(right)


def _equals_number(answer: Any, right: Any) -> bool:
    if isinstance(answer, str):
        raise AssertionError(f"{answer!r} is text. Write a number, without quotation marks.")
    if isinstance(answer, tuple):
        raise AssertionError(f"{answer} is more than one number. Write one, with no comma in it.")
    if not _is_number(answer):
        raise AssertionError(f"{answer!r} is not a number.")
    if isinstance(answer, Integral) and isinstance(right, Integral):
        return bool(answer == right)
    return isclose(answer, right, rel_tol=1e-12, abs_tol=0 if right else 1e-12)


def _is_number(thing: Any) -> bool:
    return isinstance(thing, Number) and not isinstance(thing, bool)


def _explain(error: Exception, answer: Any, hint: str) -> str:
    """What to say when marking an answer raised an error."""
    if isinstance(error, AssertionError) and str(error):
        return str(error)
    if callable(answer):
        return f"{hint}\nTesting your code raised {type(error).__name__}: {error}"
    # The hint is about a wrong answer of the right form, so it would be untrue here.
    *_, (frame, _) = walk_tb(error.__traceback__)
    module = frame.f_globals["__name__"]
    if module.startswith("tttlab.") and module != __name__:
        return str(error)  # tttlab's own errors are written for students.
    return "Your answer is not in the form that was asked for."


def _has_blanks(answer: Any) -> bool:
    """Is this a `...`, or a list, function or class that still has one in it?"""
    if isinstance(answer, property):
        return _has_blanks(answer.fget)
    if inspect.isclass(answer):
        members = [each for each in vars(answer).values() if not inspect.isclass(each)]
        return any(map(_has_blanks, members))
    if inspect.isfunction(answer):
        return _code_has_blanks(answer.__code__)
    if isinstance(answer, list | tuple):
        return any(item is ... for item in answer)
    return answer is ...


def _code_has_blanks(code: CodeType) -> bool:
    """This reads the bytecode, since a function's source is not always available."""
    inner_functions = [each for each in code.co_consts if isinstance(each, CodeType)]
    if any(map(_code_has_blanks, inner_functions)):
        return True
    dots, subscripts = [], []
    for instruction in dis.get_instructions(code):
        if instruction.argval is ...:
            dots.append(_span(instruction))
        elif instruction.opname == "BINARY_SUBSCR" or instruction.argrepr == "[]":
            subscripts.append(_span(instruction))
    # A `...` inside a subscript, as in `tuple[int, ...]`, is not a blank.
    for start, end in dots:
        if not any(first <= start and end <= last for first, last in subscripts):
            return True
    return False


def _span(instruction: dis.Instruction) -> tuple[Any, Any]:
    """Where an instruction's source starts and ends, each as a line and a column."""
    line, end_line, column, end_column = instruction.positions or dis.Positions()
    return (line, column), (end_line, end_column)
