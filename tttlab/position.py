"""What a game must offer to be searched, and the errors that bad input raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol

Move = Any
Moves = tuple[Move, ...]  # The moves from the root to a node.
MEMBERS = ("is_over", "score", "maximizing", "moves", "play")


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
        """The position after a move. It must not change this position."""


class BadBoardError(ValueError):
    """A board or tree is unreadable, ambiguous, impossible or oversized.

    >>> Board("XX./.../...")
    Traceback (most recent call last):
    tttlab.position.BadBoardError: X has 2 marks and O has 0, but players take turns, ...
    """


class IllegalMoveError(ValueError):
    """A move cannot be played in this position.

    >>> Board().play(4).play(4)
    Traceback (most recent call last):
    tttlab.position.IllegalMoveError: Square 4 is taken by X. Choose from [0, 1, 2, 3, 5, 6, 7, 8].
    """


class SearchTooBigError(ValueError):
    """A search, recording or drawing passed its limit.

    >>> search(Board(), limit=1000)
    Traceback (most recent call last):
    tttlab.position.SearchTooBigError: The search passed its limit of 1,000 nodes. ...
    """


def missing_members(position: object) -> list[str]:
    # Asking the class first avoids running a `score` that only works once the game is over.
    return [m for m in MEMBERS if not (hasattr(type(position), m) or hasattr(position, m))]


def require_position(position: object) -> None:
    missing = missing_members(position)
    if isinstance(position, type):
        raise TypeError(f"Pass a position, not the class: {position.__name__}(...).")
    if missing:
        raise TypeError(
            f"This {type(position).__name__} is not a position: it has no {', '.join(missing)}. "
            "Give a Board, a Tree, or a game of your own with those members."
        )
    for name in ("is_over", "maximizing"):
        if callable(getattr(position, name)):
            raise TypeError(f"A position's {name} is a value, not a method: put @property on it.")
    if type(position).__hash__ is None:
        raise TypeError("A position must be hashable: try @dataclass(frozen=True).")
