"""The steps of a search, in order. Most are never shown, so each is made when it is asked for."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, overload

from .nodes import Node, Step, Teller


class Steps(Sequence[Step]):
    """Making it gives each node its `id`, `first_step` and `last_step`."""

    def __init__(self, root: Node, story: Teller) -> None:
        self.story = story
        self.places: list[Node] = []  # The node at which each step happens.
        self.cuts: list[int] = []
        self.made: dict[int, Step] = {}
        self.numbered = 0
        self._walk(root)

    def _walk(self, node: Node) -> None:
        places, unfinished = self.places, self.story.unfinished
        node.id, node.first_step, node.last_step = self.numbered, len(places), len(places)
        self.numbered += 1
        places.append(node)
        for child in node.children:
            if child.kind == "skipped":
                self._cut(node)
                break
            self._walk(child)
            if child in unfinished:
                return
            node.last_step = len(places)
            places.append(node)
        is_idle_root = node.parent is None and not node.is_leaf
        if node.tried or is_idle_root or node in unfinished:
            node.last_step = len(places)
            places.append(node)

    def _cut(self, node: Node) -> None:
        index = len(self.places)
        self.cuts.append(index)
        self.places.append(node)
        for child in node.children[-len(node.untried) :]:
            child.id, child.first_step, child.last_step = self.numbered, index, index
            self.numbered += 1

    def cut_after(self, index: int) -> int | None:
        passed = bisect_right(self.cuts, index)
        return self.cuts[passed] if passed < len(self.cuts) else None

    def _make(self, index: int) -> Step:
        node = self.places[index]
        if index == node.first_step:
            return Step(index, "enter", node, self.story)
        if (before := self.places[index - 1]) is not node:
            return Step(index, "back", node, self.story, child=before)
        if index < node.last_step:
            return Step(index, "cut", node, self.story)
        return Step(index, "crash" if node in self.story.unfinished else "done", node, self.story)

    @overload
    def __getitem__(self, index: int) -> Step: ...

    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]  # As a list would read it.
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        if chosen not in self.made:
            self.made[chosen] = self._make(chosen)
        return self.made[chosen]

    def __len__(self) -> int:
        return len(self.places)

    def __repr__(self) -> str:
        return repr(self[:])
