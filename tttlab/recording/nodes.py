"""A node of a recorded search: one visit to a position, and what was learned there."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from ..engine.orders import move_key
from ..engine.views import plain
from ..position import Move, Moves, Position
from .line_log import Line, TracedLine
from .ranges import UNKNOWN, Range, add_result, backed_up

NO_ANSWER: Any = object()  # The answer of a call that did not return. None is an answer too.

# Which child to take at each level, from the root. Moves will not do: one may be searched twice.
Address = tuple[int, ...]

# "leaf" is a finished game. "guess" and "solved" are at the depth limit. "cached" was met before.
# "stopped" is where a user's function went no deeper, for reasons of its own.
Kind = Literal["inner", "leaf", "guess", "solved", "cached", "stopped", "skipped"]


@dataclass(slots=True, eq=False, repr=False)
class Node:
    view: Position  # The position as the options show it, such as with weighted scores.
    parent: Node | None
    move: Move  # The move that led here.
    depth: int
    is_chance: bool  # Is its move picked at random, so that its value is an average?
    number: int = 0  # Which of its parent's children it is.
    kind: Kind = "inner"
    visited: bool = True  # False if it was skipped, or if a cache answered without a call.
    children: list[Node] = field(default_factory=list)  # Empty if they were only counted.

    # What its call did.
    lines: list[TracedLine] | None = None  # None if the node is only counted.
    lines_before: int = 0  # How many lines its parent had run when it was called.
    answer: Any = NO_ANSWER  # All that the call returned, such as (value, move).
    returned: float | None = None  # The value in that answer.

    # What only a user's function can do.
    raised: bool = False
    fault: object = None  # Why it is not simply its parent with one more move, if it is not.
    left_marked: tuple[int, ...] = ()  # Squares that its call filled, and did not empty again.

    # What the search showed.
    tried: dict[Hashable, Range] = field(default_factory=dict)  # What each move proved.
    untried: int = 0  # How many of its moves were skipped.
    proved: Range = UNKNOWN
    is_leaf: bool = False  # Is it a finished game, or at the depth limit?
    has_heuristic: bool = False  # Was a heuristic value used, here or below?

    # Here and below, whether kept or not: nodes visited, leaves visited, and moves skipped.
    size: int = 0
    leaves: int = 0
    skips: int = 0

    # These are set when the steps are listed.
    id: int = -1
    first_step: int = -1
    last_step: int = -1

    @property
    def position(self) -> Any:
        return plain(self.view)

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

    @property
    def result(self) -> Range:
        """What it proves about its parent's move. A faulty position proves nothing."""
        return UNKNOWN if self.fault else self.proved

    @property
    def called_from(self) -> Line | None:
        """The line that its parent was running when the search came here."""
        if self.parent and self.parent.lines and self.lines_before:
            return self.parent.lines[self.lines_before - 1].line
        return None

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
        """What is proved of it by the values that have been returned up to a step."""
        if step >= self.last_step:
            return self.proved
        results: dict[Hashable, Range] = {}
        for child in self.searched:
            if child.last_step < step:
                add_result(results, move_key(child.move), child.result)
        if not results:
            return UNKNOWN
        is_complete = len(results) >= len(list(self.view.moves()))
        return backed_up(results.values(), self.view.maximizing, is_complete, self.is_chance)

    def lines_after(self, child: Node) -> list[TracedLine]:
        """The lines that it ran after it called a child, up to its next call or its end."""
        later = self.searched[child.number + 1 :]
        end = later[0].lines_before if later else None
        return (self.lines or [])[child.lines_before : end]
