"""What a game must offer to be searched, and the errors that bad input raises."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any, Protocol

Move = Any


class Position(Protocol):
    """Any hashable object with these five members can be searched, counted and drawn."""

    @property
    def is_over(self) -> bool:
        """Has the game ended?"""

    @property
    def score(self) -> float:
        """What a finished game is worth to MAX."""

    @property
    def maximizing(self) -> bool:
        """Is it MAX's turn?"""

    def moves(self) -> Iterable[Move]:
        """The legal moves, in the order to try them."""

    def play(self, move: Move) -> Position:
        """The position after a move. This one stays as it is."""


class BadBoardError(ValueError):
    """A board or tree is unreadable, ambiguous, impossible or oversized."""


class IllegalMoveError(ValueError):
    """A move cannot be played in this position."""


class SearchTooBigError(ValueError):
    """A search, recording or drawing passed its limit."""


def require_position(position: object) -> None:
    members = ("is_over", "score", "maximizing", "moves", "play")
    # Asking the class first avoids running a `score` that only works once the game is over.
    missing = [m for m in members if not (hasattr(type(position), m) or hasattr(position, m))]
    if isinstance(position, type):
        raise TypeError(f"Pass a position, not the class: {position.__name__}(...).")
    if missing:
        raise TypeError(
            f"A {type(position).__name__} is not a position: it has no {', '.join(missing)}. "
            "Wrap text or lists in Board(...) or Tree(...)."
        )
    for name in ("is_over", "maximizing"):
        if callable(getattr(position, name)):
            raise TypeError(f"A position's {name} is a value, not a method: put @property on it.")
    if type(position).__hash__ is None:
        raise TypeError("A position must be hashable: try @dataclass(frozen=True).")


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and value == value


def is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2


def sign(value: float) -> int:
    return int(value > 0) - int(value < 0)


def whole_number(name: str, value: object, least: int, error: type[Exception] = ValueError) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < least:
        raise error(f"{name} must be at least {least}, not {value}.")
    return int(value)


def seconds(name: str, value: float) -> float:
    if not is_number(value):
        raise TypeError(f"{name} must be a number of seconds, not {value!r}.")
    if value <= 0:
        raise ValueError(f"{name} must be more than 0 seconds, not {value}.")
    return value


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    """The choice that `value` names, in any case."""
    for choice in choices:
        if isinstance(value, str) and value.lower() == choice.lower():
            return choice
    error = ValueError if isinstance(value, str) else TypeError
    raise error(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
