"""What a recording is made of: the nodes of the tree, and the steps taken through them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from ..engine.views import plain
from ..position import Move, Moves, Position
from ..tracing.visits import Line, Visit, Window
from .ranges import UNKNOWN, Range

# Which child to take at each level, from the root. Moves will not do: one may be searched twice.
Address = tuple[int, ...]

# "leaf" is a finished game. "guess" and "solved" lie on the horizon. "cached" was met before.
# "stopped" is where a function went no deeper, for reasons of its own.
Kind = Literal["inner", "leaf", "guess", "solved", "cached", "stopped", "skipped"]


@dataclass(slots=True, eq=False)
class Node:
    visit: Visit
    parent: Node | None
    kind: Kind = "inner"
    address: Address = ()
    children: list[Node] = field(default_factory=list)  # Empty if they were only counted.
    tried: dict[Hashable, Range] = field(default_factory=dict)  # What each move proved.
    untried: list[Move] = field(default_factory=list)
    proved: Range = UNKNOWN
    is_chance: bool = False  # Is its move picked at random, so that its value is an average?
    is_leaf: bool = False  # Is it a finished game, or at the depth limit?
    has_guess: bool = False  # Here or below.
    # Here and below, whether kept or not: nodes visited, leaves visited, and moves skipped.
    size: int = 0
    leaves: int = 0
    skips: int = 0
    # The rest are filled in once the search is over.
    id: int = -1
    returned: float | None = None
    history: list[tuple[int, Range]] = field(default_factory=list)
    first_step: int = -1
    last_step: int = -1

    @property
    def view(self) -> Position:
        return self.visit.position

    @property
    def position(self) -> Any:
        return plain(self.visit.position)

    @property
    def move(self) -> Move:
        return self.visit.move

    @property
    def depth(self) -> int:
        return self.visit.depth

    @property
    def visited(self) -> bool:
        return self.visit.was_entered and self.visit.counted

    @property
    def path(self) -> Moves:
        return tuple(node.move for node in self.lineage()[1:])

    @property
    def searched(self) -> list[Node]:
        return [child for child in self.children if child.kind != "skipped"]

    @property
    def is_summary(self) -> bool:
        """Was there a search below this node that was counted but not kept?"""
        return bool(self.tried) and not self.children

    def lineage(self) -> list[Node]:
        """The nodes from the root to this one."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def proved_at(self, step: int) -> Range:
        known = bisect_right(self.history, step, key=lambda entry: entry[0])
        return self.history[known - 1][1] if known else UNKNOWN


@dataclass(slots=True, eq=False)
class Step:
    """One moment of a search: it enters a node, backs a value up, cuts, or is done with a node.

    node  the node of the recording's graph where this happens
    text  one plain sentence on what happens and why
    """

    index: int
    kind: Literal["enter", "back", "cut", "done", "crash"]
    at: Node = field(repr=False)
    narrator: Callable[[Step], str] = field(repr=False)
    nodes: int
    leaves: int
    skipped: int
    child: Node | None = field(default=None, repr=False)
    line: Line | None = None
    window: Window | None = None

    @property
    def node(self) -> int:
        return self.at.id

    @property
    def text(self) -> str:
        return self.narrator(self)
