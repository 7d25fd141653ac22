"""Finds the call that a program states: one function, which takes one position.

tttlab never makes up an argument, and never builds a student's board or object.
"""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from random import seed as seed_random
from typing import Any, Literal

from .. import algorithms
from ..board import Board
from ..support.checks import one_of, signature_of, takes_one_argument
from ..support.wording import brief, listed
from . import cs50
from .call_graph import CallGraph, is_library
from .limits import STUDENTS_ERRORS
from .loading import Loader
from .state import Snapshot

RETURNS = ("value", "move", "value, move", "move, value")
SCALES = ("X", "O", "mover", "last mover")
# What each adapter may return. The first is what its name says.
ADAPTERS = {"tttlab_move": RETURNS[1:], "tttlab_value": ("value", *RETURNS[2:])}

WRITE_AN_ADAPTER = """\
Add an adapter to the end of your file: a function that builds your board from tttlab's, and \
calls your code. This one is for a list of nine squares that hold "X", "O" or " ", and a function \
best_move(board) that returns a square from 0 to 8 for O. Change it to fit your program. There \
are examples for a class, a global board and a function that plays its move in tttlab's \
docs/reference.md, under “Adapters”.
def tttlab_move(position):
    cells = [" " if mark == "." else mark for mark in position.cells]
    return best_move(cells)

tttlab_plays = "O"
""".strip()
NAME_A_FUNCTION = """\
Say which function takes a tttlab Board. Add these lines to the file, or give function= to \
check. If the function returns a value and not a move, write tttlab_value for tttlab_move.
def tttlab_move(position):
    return {}(position)"""


class UnsupportedError(ValueError):
    """A program does not say how to call it. `advice` is a paragraph, and then perhaps code."""

    def __init__(self, reason: str, advice: str = WRITE_AN_ADAPTER) -> None:
        super().__init__(f"{reason}\n{advice}")
        self.reason = reason
        self.advice = advice


@dataclass(frozen=True)
class Stated:
    """What a user has said about a program. None means that it was not said."""

    returns: str | None = None
    scores_for: str | None = None
    plays: str | None = None
    function: str | None = None

    def checked(self) -> "Stated":
        if not isinstance(self.function, str | None):
            raise TypeError(f"function is a name, such as 'minimax', not {self.function!r:.40}.")
        returns = self.returns
        if isinstance(returns, str):
            returns = re.sub(r" *, *", ", ", returns)
        return Stated(
            _choice("returns", returns, RETURNS),
            _choice("scores_for", self.scores_for, SCALES),
            _choice("plays", self.plays, ("X", "O", "both")),
            self.function,
        )


def _choice(name: str, value: object, choices: tuple[str, ...]) -> str | None:
    return None if value is None else one_of(name, value, choices)


# "found" is a file's one function for a Board, and "picked" is tttlab choosing by given values.
Kind = Literal["function", "found", "adapter", "cs50", "picked"]


@dataclass(frozen=True, eq=False)
class Call:
    """A function of one position, with what is known about its answers."""

    name: str
    function: Callable[[Any], Any]
    graph: CallGraph
    kind: Kind
    stated: Stated
    module: Any = None  # It has one if it is in the form of CS50.
    loader: Loader | None = None  # It has one if it came from a file.
    roots: Sequence[Board] = ()  # If it is made on one board of its own: what that may stand for.
    seed: float = 0

    @property
    def sides(self) -> str:
        return self.stated.plays if self.stated.plays in ("X", "O") else "XO"

    @property
    def has_own_board(self) -> bool:
        return bool(self.roots) or self.kind in ("adapter", "cs50")

    @property
    def possible_returns(self) -> tuple[str, ...]:
        return (self.stated.returns,) if self.stated.returns else ADAPTERS.get(self.name, RETURNS)

    @property
    def possible_scales(self) -> tuple[str, ...]:
        return (self.stated.scores_for,) if self.stated.scores_for else SCALES

    def ask(self, position: Any) -> Any:
        """If the function uses `random`, it still gives a board the same answer each time."""
        seed_random(f"{self.seed} {position if isinstance(position, Board) else ''}")
        return self.function(position)

    def attempt(self, position: Any, start: Snapshot | None = None) -> Any:
        """The answer, or the error that was raised. `start` is restored first."""
        if start:
            start.restore()
        try:
            return self.ask(position)
        except STUDENTS_ERRORS as error:
            return error


def checked_subject(subject: Any) -> Any:
    """A function, a module, or the Path of a file that exists."""
    if isinstance(subject, str | PathLike):
        path = Path(subject).expanduser()
        if not path.is_file():
            raise ValueError(f"There is no file {path}. Check the name and the folder.")
        return path
    if not callable(subject) and not hasattr(subject, "__dict__"):
        raise TypeError(
            "A program must be a function, a module, or the path of a .py file or a notebook, "
            f"not {brief(subject)}. Pass a function without ()."
        )
    return subject


def calls_in(subject: Any, stated: Stated) -> list[Call]:
    """The stated call, or two if there are two adapters. It runs a file, so guard it."""
    if callable(subject):
        return [call_of(subject, stated)]
    if not isinstance(subject, Path):
        return _calls_in_module(subject, stated, None)
    if not stated.function:
        _require_a_sign_of_a_call(subject)
    loader = Loader(subject)
    calls = _calls_in_module(loader.load(), stated, loader)
    loader.stub_use.missing.clear()
    loader.stub_use.is_loading = False
    return calls


def call_of(function: Any, stated: Stated, name: str = "") -> Call:
    name = name or getattr(function, "__name__", "<lambda>").replace("<lambda>", "your function")
    if not takes_one_argument(function):
        reason = f"{name} cannot be called with a position alone."
        others = [f"{each}=..." for each in signature_of(function).parameters]
        if not others or name in ADAPTERS:
            raise UnsupportedError(reason)
        raise UnsupportedError(
            reason,
            "Write the call yourself, and put a value in place of each “...”. The position is a "
            "tttlab Board. If your code has a board of its own, build that from position.cells.\n"
            f"lambda position: {name}({', '.join(['position', *others[1:]])})",
        )
    kind: Kind = "adapter" if name in ADAPTERS else "function"
    return Call(name, function, CallGraph(function), kind, stated)


def _require_a_sign_of_a_call(path: Path) -> None:
    """Refuses a file before its top level is run, since that may take a long time."""
    loader = Loader(path, definitions_only=True)
    module = loader.load()
    if not re.search(r"tttlab_|\.is_over", loader.text()) and not cs50.has_minimax(module):
        raise _no_call(loader)


def _no_call(loader: Loader | None) -> Exception:
    if loader and loader.syntax_error:  # The call may be in the cell that could not be read.
        return loader.syntax_error
    return UnsupportedError("It has no adapter, and it is not written for a Board or for CS50.")


def _calls_in_module(module: Any, stated: Stated, loader: Loader | None) -> list[Call]:
    try:
        stated = replace(
            stated,
            scores_for=stated.scores_for or getattr(module, "tttlab_scores_for", None),
            plays=stated.plays or getattr(module, "tttlab_plays", None),
        ).checked()
    except (TypeError, ValueError) as error:
        raise UnsupportedError(f"tttlab_{error}", "Change that line.") from None

    adapters = [name for name in ADAPTERS if hasattr(module, name)]
    if stated.function in (None, "minimax") and not adapters and cs50.is_in_the_form(module):
        stated = Stated("move", None, stated.plays or "both")

        def on_a_board(board: Board) -> Any:
            return module.minimax(cs50.rows_of(board))

        graph = CallGraph(module.minimax)
        return [Call("minimax", on_a_board, graph, "cs50", stated, module, loader)]
    names = [stated.function] if stated.function else adapters
    calls = [_named_call(module, name, stated) for name in names]
    return [replace(call, loader=loader) for call in calls or [_found_call(module, stated, loader)]]


def _named_call(module: Any, name: str, stated: Stated) -> Call:
    if not callable(getattr(module, name, None)):
        others = ", ".join(_functions_in(module)) or "none"
        raise UnsupportedError(f"It has no function called {name}. Its functions are: {others}.")
    return call_of(getattr(module, name), stated, name)


def _functions_in(module: Any) -> dict[str, Any]:
    """The student's own functions, by name, without their decorators."""
    things = {name: inspect.unwrap(each) for name, each in vars(module).items() if callable(each)}
    return {
        name: thing
        for name, thing in things.items()
        if inspect.isfunction(thing) and not is_library(thing.__code__.co_filename)
    }


def _found_call(module: Any, stated: Stated, loader: Loader | None) -> Call:
    """The outermost function of one argument that leads to `.is_over`, and never to input()."""
    folded = {*loader.folded, algorithms.__file__} if loader else set()
    classes = [thing for thing in vars(module).values() if isinstance(thing, type)]
    reached = {}
    for name, function in _functions_in(module).items():
        graph = CallGraph(function, *classes)
        is_shown = function.__code__.co_filename not in folded
        is_for_a_board = takes_one_argument(function) and graph.uses_our_positions()
        if is_shown and is_for_a_board and "input" not in graph.names:
            reached[name] = set(graph.functions)
    outermost = [
        name for name in reached if not any(reached[name] < each for each in reached.values())
    ]
    if not outermost:
        raise _no_call(loader)
    if len(outermost) > 1:
        reason = f"Each of {listed(outermost)} could be the function to call."
        raise UnsupportedError(reason, NAME_A_FUNCTION.format(outermost[-1]))
    return replace(_named_call(module, outermost[0], stated), kind="found")
