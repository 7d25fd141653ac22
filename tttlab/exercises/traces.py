"""What each node of a tree returns, under each convention that books and exams use."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from types import FunctionType

from ..algorithms import alphabeta, minimax
from ..engine.variants import variant
from ..position import Moves, SearchTooBigError
from ..recording.ranges import UNKNOWN, Range, backed_up
from ..recording.wording import Words
from ..tree import Tree, walk

MOST_LEAVES = 32
TOO_BIG = f"A tree for an exercise can have at most {MOST_LEAVES} leaves."
FAIL_SOFT, OWN_BOUND, FAIL_HARD = "fail-soft", "“return α or β”", "fail-hard"
CONVENTIONS = {
    FAIL_SOFT: "each node returns the best value that it has seen",
    OWN_BOUND: "a MAX node returns its α, and a MIN node returns its β",
    FAIL_HARD: "each node returns a value from its starting α to its starting β",
}


@dataclass(frozen=True)
class Rules:
    """The options of `search` that an exercise can have."""

    pruning: bool = True
    cut_on_tie: bool = True
    order: str | None = None  # Or "right-to-left".


class Node:
    """A node of an exercise's tree, with what has been found out about it.

    It is also a position, whose moves are its children, so the textbook functions can search it.
    """

    visited = False
    alpha, beta = -inf, inf  # As they were when the search arrived.
    best: float  # Of the values that came back to it.
    value: float  # What it returns.

    def __init__(
        self, tree: Tree, words: Words, path: Moves = (), above: tuple[Node, ...] = ()
    ) -> None:
        """`above` holds its parent, its parent's parent, and so on."""
        self.words, self.path, self.above = words, path, above
        self.is_over, self.maximizing, self.score = tree.is_over, tree.maximizing, tree.score
        self.name = words.names.get(path) or words.number(tree.score)
        self.children = [
            Node(tree.play(move), words, (*path, move), (self, *above)) for move in tree.moves()
        ]

    def moves(self) -> list[Node]:
        return self.children

    def play(self, child: Node) -> Node:
        return child

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def visited_leaves(self) -> list[Node]:
        return [node for node in self.walk() if node.is_over and node.visited]

    def proved(self) -> Range:
        """The range in which its true value lies, given the leaves that were visited."""
        if self.is_over:
            return Range(self.score, self.score) if self.visited else UNKNOWN
        below = [child.proved() for child in self.children]
        return backed_up(below, self.maximizing, is_complete=True)


def root_node(tree: Tree) -> Node:
    scores = [node.score for _, node in walk(tree) if node.is_over]
    if len(scores) < 2:
        raise ValueError("This tree has one leaf. Give a bigger one, such as [[3, 12], [2, 4]].")
    if len(scores) > MOST_LEAVES:
        raise SearchTooBigError(TOO_BIG)
    return Node(tree, Words(tree, scores))


def trace(tree: Tree, rules: Rules, convention: str = FAIL_SOFT) -> Node:
    """Runs the textbook function, and changes only the number that each call returns.

    If a tie is not enough for a cutoff, that number can also change which branches are cut.
    """
    textbook = variant(alphabeta, rules.cut_on_tie, False) if rules.pruning else minimax

    def visit(node: Node, *window: float) -> tuple[float, None]:
        node.visited = True
        node.alpha, node.beta = window or UNKNOWN
        if rules.order:
            node.children.reverse()
        value = node.best = search(node, *window)[0]
        # A MAX node's α is the higher of its best value and the α that it started with.
        if convention != FAIL_SOFT and not node.is_over:
            if node.maximizing or convention == FAIL_HARD:
                value = max(value, node.alpha)
            if not node.maximizing or convention == FAIL_HARD:
                value = min(value, node.beta)
        node.value = value
        return value, None

    # This is the same code, but where it calls itself by name it now calls `visit`.
    names = textbook.__globals__ | {textbook.__name__: visit}
    search = FunctionType(textbook.__code__, names, argdefs=textbook.__defaults__)
    root = root_node(tree)
    visit(root)
    return root
