"""The words for one recording's players, nodes, moves and numbers."""

from collections.abc import Iterable
from math import inf

from ..board import Board
from ..engine.orders import is_same_move
from ..position import Move, Position
from ..support.wording import in_words, number, places_to_tell_apart
from ..tree import Tree, node_names
from .line_log import Window
from .nodes import Node
from .ranges import Range
from .steps import Step


class Words:
    def __init__(self, root: Position, values: Iterable[float]) -> None:
        self.on_board = isinstance(root, Board)
        self.on_tree = isinstance(root, Tree)
        self.names = node_names(root) if isinstance(root, Tree) else {}
        self.places = places_to_tell_apart(values)

    def number(self, value: float) -> str:
        return number(value, self.places)

    def side(self, maximizing: bool) -> str:
        if self.on_board:
            return "X" if maximizing else "O"
        return "MAX" if maximizing else "MIN"

    def mover(self, node: Node) -> str:
        return self.side(node.view.maximizing)

    def given_name(self, node: Node) -> str:
        return self.names.get(node.path, "") if self.on_tree else ""

    def name(self, node: Node) -> str:
        return self.given_name(node) or (
            "this position" if node.parent else "the starting position"
        )

    def place(self, node: Node) -> str:
        name = self.given_name(node)
        return f"at {name}" if name else "here"

    def move(self, node: Node) -> str:
        """The move that leads to a node."""
        assert node.parent
        return self.move_from(node.parent, node.move)

    def move_from(self, node: Node, move: Move) -> str:
        if self.on_board:
            return f"square {move}"
        if not self.on_tree or move not in node.position.moves():
            return f"move {move}"
        child, name = node.position.play(move), self.names.get((*node.path, move))
        if child.is_over:
            return f"the leaf {name or self.number(child.score)}"
        return name or f"move {move}"

    def arrival(self, node: Node) -> str:
        if node.parent is None:
            name = self.given_name(node)
            return f"the search starts at {name}" if name else "the search starts"
        earlier = node.parent.children[: node.number]
        again = " again" if any(is_same_move(child.move, node.move) for child in earlier) else ""
        is_by_luck = node.parent.is_chance and len(node.parent.children) > 1
        verb = "might pick" if is_by_luck else "tries"
        return f"{self.mover(node.parent)} {verb} {self.move(node)}{again}"

    def other_moves(self, node: Node) -> str:
        return "other move" if node.untried == 1 else f"other {in_words(node.untried, 'move')}"

    def worth(self, proved: Range) -> str:
        low, high = map(self.number, proved)
        if proved.exact:
            return low
        if proved.low == -inf:
            return "an unproved amount" if proved.high == inf else f"at most {high}"
        return f"at least {low}" if proved.high == inf else f"between {low} and {high}"

    def badge(self, proved: Range) -> str:
        low, high = map(self.number, proved)
        if proved.exact:
            return low
        if proved.low == -inf:
            return "?" if proved.high == inf else f"≤ {high}"
        return f"≥ {low}" if proved.high == inf else f"{low}…{high}"

    def window(self, window: Window | None) -> str:
        return f"α = {self.number(window[0])}   β = {self.number(window[1])}" if window else ""

    def window_change(self, step: Step) -> str:
        """How α or β has changed with the value that a step backs up."""
        assert step.child
        before = step.recording.steps[step.child.first_step - 1].window
        if not before or not step.window:
            return ""
        return "".join(
            f", and {letter} {'rises' if new > old else 'falls'} to {self.number(new)}"
            for letter, old, new in zip("αβ", before, step.window, strict=True)
            if new != old
        )
