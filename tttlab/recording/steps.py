"""The steps of a search: the tree of nodes, walked in the order in which the search walked it."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Literal

from ..support.wording import sentence
from .line_log import Line, Window
from .nodes import Node
from .source import break_line, update_line

if TYPE_CHECKING:
    from .recording import Recording

StepKind = Literal["enter", "back", "cut", "done", "crash"]


@dataclass(slots=True, eq=False)
class Step:
    """One moment of a search: it enters a node, backs a value up, cuts, or is done with a node.

    node                    the node of the recording's graph where this happens
    text                    what happens and why, in plain words
    nodes, leaves, skipped  how many have been visited so far, and how many moves skipped
    """

    index: int
    kind: StepKind
    nodes: int
    leaves: int
    skipped: int
    at: Node = field(repr=False)
    child: Node | None = field(repr=False)  # The one whose value is backed up.
    recording: Recording = field(repr=False)

    @property
    def node(self) -> int:
        return self.at.id

    @property
    def text(self) -> str:
        return sentence(self.recording.narrator.describe(self))

    @property
    def is_mistake(self) -> bool:
        return self.recording.narrator.mistake_steps.get(self.at) == self.index

    @property
    def window(self) -> Window | None:
        """α and β, if the function has them."""
        lines = self.at.lines_after(self.child) if self.child else self.at.lines or []
        if self.kind == "enter":
            return next((each.window for each in lines if each.window), None)
        return lines[-1].window if lines else None

    @property
    def line(self) -> Line | None:
        """The line of the source to mark."""
        node, source = self.at, self.recording.source
        last_line = node.lines[-1].line if node.lines else None
        if self.kind == "crash":
            return self.recording.crash_line
        if self.child:
            return update_line(node.lines_after(self.child), source) or self.child.called_from
        if self.kind == "cut":
            return break_line(node.lines_after(node.searched[-1]), source) or last_line
        if self.index == node.last_step and last_line and not node.fault:  # It returns now.
            return last_line
        return node.called_from or (node.lines[0].line if node.lines else None)


def list_steps(recording: Recording) -> list[Step]:
    """It also gives each node its `id`, `first_step` and `last_step`."""
    steps: list[Step] = []
    ids, unfinished = count(), recording.unfinished
    nodes = leaves = skipped = 0

    def add(kind: StepKind, node: Node, child: Node | None = None) -> None:
        node.last_step = len(steps)
        steps.append(Step(node.last_step, kind, nodes, leaves, skipped, node, child, recording))

    def walk(node: Node) -> None:
        nonlocal nodes, leaves, skipped
        node.id, node.first_step = next(ids), len(steps)
        at_the_end = nodes + node.size, leaves + node.leaves, skipped + node.skips
        if node.visited:
            nodes += 1
            leaves += node.is_leaf
        add("enter", node)
        for child in node.children:
            if child.kind == "skipped":
                child.id, child.first_step, child.last_step = next(ids), len(steps), len(steps)
                continue
            walk(child)
            if child in unfinished:
                return
            add("back", node, child)
        nodes, leaves, skipped = at_the_end  # These include the nodes that were only counted.
        if node.untried and node.children:
            add("cut", node)
        if node in unfinished:
            add("crash", node)
        elif node.tried or not (node.parent or node.is_leaf):
            add("done", node)

    walk(recording.root)
    return steps
