"""What the tracer reports: one Visit for each position that a function is seen to reach."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple, Protocol

from ..position import Move, Position

NOTHING: Any = object()  # What a call returned if none did. None is an answer too.

Line = tuple[str, int]  # A file name and a line number.
Window = tuple[float, float]  # α and β.


class Moment(NamedTuple):
    """A line that is about to run, with α and β if the function has variables of those names."""

    line: Line
    window: Window | None


class Visit:
    """The defaults stand on the class, because one of these is made for every move tried."""

    is_open = False
    was_entered = False
    counted = True  # False for a position that a cache answered without a call.
    asked = False  # Has the function asked it for its result?
    fault: object = None  # Why it is not simply its parent with one more move, if it is not.
    returned: Any = NOTHING
    raised = False
    left_marked: tuple[int, ...] = ()  # Squares that its call filled, and did not empty again.
    called_from: Line | None = None
    moments: list[Moment] | None = None  # Kept only if the listener asks for them.
    moments_before = 0  # How many of its parent's moments came before it was entered.
    looks: dict[Hashable, Visit] | None = None  # Children that were asked about, but not called on.
    tried: dict[Hashable, Visit]  # Children that were entered, by their moves.

    def __init__(self, position: Position, parent: Visit | None, move: Move) -> None:
        self.position, self.parent, self.move = position, parent, move
        self.depth: int = parent.depth + 1 if parent else 0


class Listener(Protocol):
    def enter(self, visit: Visit) -> None: ...

    def leave(self, visit: Visit) -> None: ...


def move_key(move: Move) -> Hashable:
    """A move as a dict's key, even if it is a list."""
    return move if isinstance(move, int | str) else repr(move)
