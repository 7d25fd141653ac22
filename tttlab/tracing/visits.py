"""What the tracer reports: one Visit for each position that a function is seen to reach."""

from __future__ import annotations

from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from ..position import Move, Position

NOTHING: Any = object()  # What a call returned if none did. None is an answer too.

Line = tuple[str, int]  # A file name and a line number.
Window = tuple[float, float]  # α and β.


class Moment(NamedTuple):
    """A line that is about to run, with α and β if the function has variables of those names."""

    line: Line
    window: Window | None


@dataclass(slots=True, eq=False, repr=False, init=False)
class Visit:
    position: Position
    parent: Visit | None
    move: Move
    depth: int
    is_open: bool
    was_entered: bool
    counted: bool  # False for a position that a cache answered without a call.
    asked: bool  # Has the function asked it for its result?
    fault: object  # Why it is not simply its parent with one more move, if it is not.
    returned: Any
    raised: bool
    left_marked: tuple[int, ...]  # Squares that its call filled, and did not empty again.
    called_from: Line | None
    moments: list[Moment] | None  # Kept only if the listener asks for them.
    moments_before: int  # How many of its parent's moments came before it was entered.
    looks: dict[Hashable, Visit] | None  # Children that were asked about, but not called on.
    tried: dict[Hashable, Visit]  # Children that were entered, by their moves.
    keeper: Any  # What holds it as its `visit`, and must go on seeing it as it ended.

    def __init__(self, position: Position, parent: Visit | None, move: Move) -> None:
        self.position, self.parent, self.move = position, parent, move
        self.depth = parent.depth + 1 if parent else 0
        self.is_open = self.was_entered = self.asked = self.raised = False
        self.fault = self.called_from = self.moments = self.looks = self.keeper = None
        self.counted, self.returned, self.left_marked = True, NOTHING, ()
        self.moments_before = 0

    def release_keeper(self) -> None:
        """Leaves its keeper a copy, before a visit that has ended is changed."""
        if self.keeper:
            self.keeper.visit, self.keeper = copy(self), None


class Listener(Protocol):
    def enter(self, visit: Visit) -> None: ...

    def leave(self, visit: Visit) -> None: ...


def move_key(move: Move) -> Hashable:
    """A move as a dict's key, even if it is a list."""
    return move if isinstance(move, (int, str)) else repr(move)
