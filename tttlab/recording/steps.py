"""Walks a recorded tree in the order of the search, and lists the steps with their source lines."""

import linecache
import re
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from ..tracing.visits import Line, Moment, Window, move_key
from .nodes import Node, Step
from .ranges import UNKNOWN, Range, add_result, backed_up

LEAVES_THE_TURN = re.compile(r"(for|while|break|return)\b")
ASSIGNMENT = re.compile(r"[\w, ]+=[^=]|\w+\.append\(")


class StepWriter:
    def __init__(self, narrator: Callable[[Step], str], crashed_in: Node | None) -> None:
        self.narrator, self.steps = narrator, list[Step]()
        self.unfinished = crashed_in.lineage() if crashed_in else []
        self.nodes = self.leaves = self.skipped = self.numbered = 0

    def write(self, node: Node) -> None:
        moments = node.visit.moments or []
        children = node.searched
        self._number(node, len(self.steps))
        if node.visited:
            self.nodes += 1
            self.leaves += node.is_leaf
        self._write_entry(node, moments)
        results: dict[Hashable, Range] = {}
        moves = len(list(node.view.moves())) if children else 0
        for at, child in enumerate(children):
            self.write(child)
            if child in self.unfinished:
                break
            add_result(
                results, move_key(child.move), UNKNOWN if child.visit.fault else child.proved
            )
            end = children[at + 1].visit.moments_before if at + 1 < len(children) else None
            turn = moments[child.visit.moments_before : end]
            window = turn[-1].window if turn else None
            step = self._add("back", node, _update_line(turn) or child.visit.called_from, window)
            step.child = child
            proved = backed_up(
                results.values(), node.view.maximizing, len(results) >= moves, node.is_chance
            )
            node.history.append((step.index, proved))
        if node not in self.unfinished:
            self._write_exit(node, moments)
        elif node is self.unfinished[-1]:
            self._add("crash", node, None, moments[-1].window if moments else None)

    def _write_entry(self, node: Node, moments: Sequence[Moment]) -> None:
        window = next((moment.window for moment in moments if moment.window), None)
        line = node.visit.called_from or (moments[0].line if moments else None)
        if not node.tried and moments and node not in self.unfinished:
            line = moments[-1].line  # Entering it is the whole story, so show where it returns.
        if line is None and node.parent and node.visit.moments_before:
            line = (node.parent.visit.moments or [])[node.visit.moments_before - 1].line
        step = self._add("enter", node, line, window)
        if not node.tried:
            node.history.append((step.index, node.proved))

    def _write_exit(self, node: Node, moments: Sequence[Moment]) -> None:
        if not node.tried and (node.parent or node.is_leaf):
            return
        last_line, window = moments[-1] if moments else (None, None)
        if node.is_summary:
            self.nodes += node.size - node.visited
            self.leaves += node.leaves
            self.skipped += node.skips
        elif node.untried:
            self.skipped += len(node.untried)
            after_last_call = moments[node.searched[-1].visit.moments_before :]
            breaks = [line for line, _ in after_last_call if _text(line).startswith("break")]
            cut = self._add("cut", node, breaks[0] if breaks else last_line, window)
            for child in node.children[len(node.searched) :]:
                self._number(child, cut.index)
        node.history.append((self._add("done", node, last_line, window).index, node.proved))

    def _number(self, node: Node, step: int) -> None:
        node.id, node.first_step, node.last_step = self.numbered, step, step
        self.numbered += 1

    def _add(self, kind: Any, node: Node, line: Line | None, window: Window | None) -> Step:
        node.last_step = len(self.steps)
        counts = self.nodes, self.leaves, self.skipped
        step = Step(node.last_step, kind, node, self.narrator, *counts, None, line, window)
        self.steps.append(step)
        return step


def _text(line: Line) -> str:
    return linecache.getline(*line).strip()


def _update_line(turn: Sequence[Moment]) -> Line | None:
    """The line that best shows a child's value being used: the last assignment, or the test.

    There is none if the call's own line did it all, as in values.append(minimax(child)).
    """
    chosen = None
    for line, _ in turn:
        text = _text(line)
        if LEAVES_THE_TURN.match(text):
            break
        if ASSIGNMENT.match(text) or (chosen is None and text.startswith(("if", "elif"))):
            chosen = line
    return chosen
