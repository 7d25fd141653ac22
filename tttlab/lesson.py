"""Three helpers for writing lessons: show real source, ask a question, mark an exercise."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from IPython.display import Markdown

from .widgets.question import Question

__all__ = ["ask", "feedback", "show_source"]


def show_source(function: Callable[..., Any]) -> Markdown:
    """A function's source, straight from the code that runs."""
    return Markdown(f"````python\n{inspect.getsource(function)}````")


def ask(question: str, choices: Mapping[str, str], *, right: str) -> Question:
    """A question to click on. `choices` maps each answer to what to say about it."""
    return Question(question, choices, right)


def feedback(answer: Any, right: Any, hint: str) -> None:
    """Says whether an answer equals `right`, or passes `right` if that is a function."""
    if answer is ...:
        print("Replace the ... with your answer, then run this cell again.")
        return
    try:
        passed = right(answer) if callable(right) else answer == right
    except Exception as error:  # A first-year's answer can be of any type.
        passed, hint = False, f"{hint}\n({type(error).__name__}: {error})"
    print("✓ Right!" if passed else f"✗ Not yet. {hint}")
