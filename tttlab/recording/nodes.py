"""What a recording is made of: the nodes of the tree, and the steps taken through them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from ..engine.views import plain
from ..position import Move, Moves, Position
from ..tracing.visits import Line, Moment, Visit, Window, move_key
from .ranges import UNKNOWN, Range, add_result, backed_up
from .source import break_line, update_line

# Which child to take at each level, from the root. Moves will not do: one may be searched twice.
Address = tuple[int, ...]

# "leaf" is a finished game. "guess" and "solved" lie on the horizon. "cached" was met before.
# "stopped" is where a function went no deeper, for reasons of its own.
Kind = Literal["inner", "leaf", "guess", "solved", "cached", "stopped", "skipped"]


@dataclass(slots=True, eq=False)
class Node:
    visit: Visit
    parent: Node | None
    is_chance: bool = False  # Is its move picked at random, so that its value is an average?
    number: int = 0  # Which of its parent's children it is.
    kind: Kind = "inner"
    children: list[Node] = field(default_factory=list)  # Empty if they were only counted.
    tried: dict[Hashable, Range] = field(default_factory=dict)  # What each move proved.
    untried: Sequence[Move] = ()
    proved: Range = UNKNOWN
    is_leaf: bool = False  # Is it a finished game, or at the depth limit?
    has_guess: bool = False  # Here or below.
    # Here and below, whether kept or not: nodes visited, leaves visited, and moves skipped.
    size: int = 0
    leaves: int = 0
    skips: int = 0
    # The rest are filled in once the search is over.
    id: int = -1
    returned: float | None = None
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
    def address(self) -> Address:
        return (*self.parent.address, self.number) if self.parent else ()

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
        """This node and all below it, each before its children."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if node.children:
                waiting += node.children[::-1]

    def proved_at(self, step: int) -> Range:
        """What is proved of it by the values that have come back up to a step."""
        if step >= self.last_step:
            return UNKNOWN if self.kind == "skipped" else self.proved
        results: dict[Hashable, Range] = {}
        for child in self.searched:
            if child.last_step < step:
                add_result(results, move_key(child.move), child.result)
        if not results:
            return UNKNOWN
        is_complete = len(results) >= len(list(self.view.moves()))
        return backed_up(results.values(), self.view.maximizing, is_complete, self.is_chance)

    @property
    def result(self) -> Range:
        """What it proves about its parent's move. A faulty position proves nothing."""
        return UNKNOWN if self.visit.fault else self.proved

    def turn(self) -> list[Moment]:
        """What its parent did from this node's call until the next call, or the end."""
        assert self.parent
        later = self.parent.searched[self.number + 1 :]
        end = later[0].visit.moments_before if later else None
        return (self.parent.visit.moments or [])[self.visit.moments_before : end]


class Teller(Protocol):
    """What a step needs of its story."""

    source: dict[Line, str]
    unfinished: list[Node]  # From the root to the node where it crashed, if it did.

    def tell(self, step: Step) -> str: ...


@dataclass(slots=True, eq=False)
class Step:
    """One moment of a search: it enters a node, backs a value up, cuts, or is done with a node.

    node  the node of the recording's graph where this happens
    text  one plain sentence on what happens and why
    """

    index: int
    kind: Literal["enter", "back", "cut", "done", "crash"]
    at: Node = field(repr=False)
    story: Teller = field(repr=False)
    child: Node | None = field(default=None, repr=False)
    given_line: Line | None = field(default=None, repr=False)

    @property
    def node(self) -> int:
        return self.at.id

    @property
    def text(self) -> str:
        return self.story.tell(self)

    @property
    def nodes(self) -> int:
        """How many have been visited so far."""
        finished, under_way = self._so_far()
        return sum(node.size for node in finished) + sum(node.visited for node in under_way)

    @property
    def leaves(self) -> int:
        finished, under_way = self._so_far()
        here = sum(node.visited and node.is_leaf for node in under_way)
        return sum(node.leaves for node in finished) + here

    @property
    def skipped(self) -> int:
        finished, _ = self._so_far()
        return sum(node.skips for node in finished)

    def _so_far(self) -> tuple[list[Node], list[Node]]:
        """The subtrees that the search has finished, and the nodes that it is still in."""
        under_way = self.at.lineage()
        finished = [under_way.pop()] if self.kind in ("cut", "done") else []
        for node in under_way:
            earlier = [child for child in node.searched if child.first_step <= self.index]
            finished += [child for child in earlier if child not in (*under_way, self.at)]
        return finished, under_way

    @property
    def window(self) -> Window | None:
        """α and β, if the function has them."""
        moments = self.child.turn() if self.child else self.at.visit.moments or []
        if self.kind == "enter":
            return next((moment.window for moment in moments if moment.window), None)
        return moments[-1].window if moments else None

    @property
    def line(self) -> Line | None:
        """The line of the source to mark."""
        if self.given_line or self.kind == "crash":
            return self.given_line
        if self.kind == "enter":
            return self._entry_line()
        if self.child:
            return update_line(self.child.turn(), self.story.source) or self.child.visit.called_from
        moments = self.at.visit.moments
        last_line = moments[-1].line if moments else None
        if self.kind == "cut":
            return break_line(self.at.searched[-1].turn(), self.story.source) or last_line
        return last_line

    @line.setter
    def line(self, line: Line) -> None:
        self.given_line = line

    def _entry_line(self) -> Line | None:
        node, visit = self.at, self.at.visit
        if visit.moments and not (node.tried or visit.fault or node in self.story.unfinished):
            return visit.moments[-1].line  # Entering it is the whole story: show where it returns.
        if visit.called_from:
            return visit.called_from
        if visit.moments:
            return visit.moments[0].line
        if node.parent and visit.moments_before:  # It had no call of its own.
            return (node.parent.visit.moments or [])[visit.moments_before - 1].line
        return None
