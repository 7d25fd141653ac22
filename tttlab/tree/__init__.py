"""The game trees of textbooks and exams: nested lists with numbers at the leaves."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from itertools import count, islice
from random import Random
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from ..position import BadBoardError, IllegalMoveError, Moves
from ..support.checks import is_number, plain_seed, true_or_false, whole_number
from .graphs import from_dict, from_graph, lists_a_name
from .notation import (
    EXAMPLE,
    MAX_BRANCHING,
    MAX_DEPTH,
    MAX_NODES,
    TOO_BIG,
    Branches,
    Names,
    TreeBuilder,
    Turn,
)
from .text import parse_tree

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ..drawing.canvas import Drawing

WHOLE_LEAVES = 32  # A tree up to this size is shown in full, with the parts that were skipped.


class Tree:
    """A game given as a tree. The players alternate level by level, and moves are 0, 1, 2…

    source      nested lists, which may each start with a name; nested dicts whose keys name the
                nodes; a dict from each name to its children; a networkx DiGraph; or text, which
                may also be written with max(…) and min(…), or with spaces in place of commas
    maximizing  False if MIN moves first

    >>> Tree([[4, 9], [1, 7]]) == Tree("max(min(4, 9), min(1, 7))")
    True
    >>> Tree({"B": {"E": 3, "F": 12}, "C": {"G": 2, "H": 4}}).play(1).play(0).score
    2
    >>> Tree({"A": ["B", "C"], "B": [3, 12], "C": 2}) == Tree(["A", ["B", 3, 12], ("C", 2)])
    True
    """

    __slots__ = ("_branches", "_maximizing", "_names")
    _branches: Branches
    _maximizing: bool
    _names: Names | None

    def __init__(self, source: Any, maximizing: bool | None = None) -> None:
        if maximizing is not None:
            maximizing = true_or_false("maximizing", maximizing)
        if isinstance(source, Tree):
            maximizing = source.maximizing if maximizing is None else maximizing
            source = source._written()
        elif isinstance(source, str):
            source, as_written = parse_tree(source)
            maximizing = as_written if maximizing is None else maximizing
        tree = TreeBuilder(_nested(source), maximizing)
        self._branches, self._names = tree.branches, tree.names
        self._maximizing = tree.maximizing is not False

    @classmethod
    def from_leaves(cls, leaves: Iterable[float], branching: int = 2) -> Tree:
        """The uniform tree that has these leaves, from left to right.

        >>> Tree.from_leaves([3, 5, 2, 9], branching=2)
        Tree([[3, 5], [2, 9]])
        """
        branching = whole_number("branching", branching, 2, BadBoardError)
        level: list[Any] = list(islice(leaves, MAX_NODES + 1))
        total = len(level)
        if total > MAX_NODES:
            raise BadBoardError(TOO_BIG)
        if isinstance(leaves, Mapping | set) or not all(map(is_number, level)):
            raise BadBoardError("The leaves must be a flat list of numbers, such as [3, 5, 2, 9].")
        while len(level) != 1:
            if not level or len(level) % branching:
                raise BadBoardError(
                    f"With branching={branching}, the number of leaves must be a power of "
                    f"{branching}, such as {branching**2} or {branching**3}, but it is {total}."
                )
            level = [level[at : at + branching] for at in range(0, len(level), branching)]
        return cls(level[0])

    @classmethod
    def random(cls, branching: int, depth: int, seed: int | None = None) -> Tree:
        """A uniform tree with leaves from 0 to 20. The same seed gives the same tree.

        >>> Tree.random(2, 2, seed=1)
        Tree([[4, 18], [2, 8]])
        """
        branching = whole_number("branching", branching, 1, BadBoardError)
        depth = whole_number("depth", depth, 0, BadBoardError)
        if depth > MAX_DEPTH or branching > MAX_BRANCHING or branching**depth > MAX_NODES:
            raise BadBoardError(TOO_BIG)
        generator = Random(plain_seed(seed))

        def grow(levels: int) -> Any:
            return (
                [grow(levels - 1) for _ in range(branching)] if levels else generator.randint(0, 20)
            )

        return cls(grow(depth))

    @property
    def is_over(self) -> bool:
        """Is this a leaf?"""
        return not isinstance(self._branches, tuple)

    @property
    def score(self) -> float:
        """A leaf's number. Any other node gives 0."""
        return self._branches if self.is_over else 0

    @property
    def maximizing(self) -> bool:
        """Is it MAX's turn?"""
        return self._maximizing

    @property
    def name(self) -> str:
        """The name that this node was given, or ""."""
        return self._names.own if self._names else ""

    def moves(self) -> list[int]:
        """A number for each branch, from the left.

        >>> Tree([3, 12, 8]).moves()
        [0, 1, 2]
        """
        return [] if self.is_over else list(range(len(self._branches)))

    def play(self, move: int) -> Tree:
        """The subtree down one branch.

        >>> Tree([[4, 9], [1, 7]]).play(0)
        Tree([4, 9], maximizing=False)
        """
        if self.is_over:
            raise IllegalMoveError("This is a leaf, so no move is legal. Test is_over first.")
        if whole_number("A move", move, 0, IllegalMoveError) >= len(self._branches):
            raise IllegalMoveError(f"There is no move {move} here. Choose from {self.moves()}.")
        child = Tree.__new__(Tree)
        child._branches, child._maximizing = self._branches[move], not self._maximizing
        child._names = self._names.below[move] if self._names else None
        return child

    def draw(self, *, hide: Any = ()) -> Figure:
        """The unsolved tree as a matplotlib figure, for a slide or an exam.

        hide  leaves whose numbers are left out: each is a name, or the moves that lead to it

        >>> Tree([[4, 9], {"x": 1, "y": 7}]).draw(hide=["x", (0, 1)]).savefig("question.pdf")
        """
        return self._drawing(hide).figure()

    def _drawing(self, hide: Any = ()) -> Drawing:
        from .picture import tree_drawing  # A search does not need the drawing code.

        return tree_drawing(self, hide)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        if count_leaves(self) > WHOLE_LEAVES:
            return {}
        return self._drawing().for_notebook(f"The tree {self}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        same_game = self._branches == other._branches and self._maximizing == other._maximizing
        return same_game and self._names == other._names

    def __hash__(self) -> int:
        return hash(self._branches)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        self._names = None  # A pickle from before trees had names has none.
        for slot, value in state[1].items():
            setattr(self, slot, value)

    def _written(self) -> Any:
        """The lists or dicts that give this tree."""
        if self._names is None:
            return self._branches
        for _, node in walk(self):
            if len({bool(child.name) for child in children_of(node)}) > 1:
                return _with_names_first(self)  # A dict cannot name only some of the children.
        nested = _with_names_as_keys(self)
        if self.name or (isinstance(nested, dict) and len(nested) == 1):
            return {node_names(self)[()]: nested}
        return nested

    def __str__(self) -> str:
        return json.dumps(self._written(), ensure_ascii=False)

    def __repr__(self) -> str:
        return f"Tree({self})" if self.maximizing else f"Tree({self}, maximizing=False)"


def _nested(source: Any) -> Any:
    """A tree in any form but text, as nested lists or dicts."""
    if hasattr(source, "is_directed"):  # Asking this does not import networkx.
        return from_graph(source)
    if lists_a_name(source):
        return from_dict(source)
    if hasattr(source, "tolist"):
        return source.tolist()
    if not isinstance(source, list | tuple | Mapping | Turn) and not is_number(source):
        raise TypeError(f"A tree is nested lists, not a {type(source).__name__}. {EXAMPLE}")
    return source


def _with_names_as_keys(tree: Tree) -> Any:
    children = children_of(tree)
    if not children:
        return tree.score
    if children[0].name:
        return {child.name: _with_names_as_keys(child) for child in children}
    return [_with_names_as_keys(child) for child in children]


def _with_names_first(tree: Tree, has_siblings: bool = False) -> Any:
    if tree.is_over:
        return tree.score if has_siblings and not tree.name else [tree.name, tree.score]
    children = children_of(tree)
    return [tree.name, *(_with_names_first(child, len(children) > 1) for child in children)]


def children_of(tree: Tree) -> list[Tree]:
    return [tree.play(move) for move in tree.moves()]


def walk(tree: Tree) -> list[tuple[Moves, Tree]]:
    """Every node with the moves that lead to it, level by level."""
    nodes: list[tuple[Moves, Tree]] = []
    level: list[tuple[Moves, Tree]] = [((), tree)]
    while level:
        nodes += level
        level = [((*path, move), node.play(move)) for path, node in level for move in node.moves()]
    return nodes


def count_leaves(tree: Tree) -> int:
    return sum(node.is_over for _, node in walk(tree))


def node_names(tree: Tree) -> dict[Moves, str]:
    """The names given, and A, B, C… for the other inner nodes. After Z comes A1."""
    nodes = walk(tree)
    names = {path: node.name for path, node in nodes if node.name}
    taken = set(names.values())
    letters = (f"{letter}{lap or ''}" for lap in count() for letter in ascii_uppercase)
    for path, node in nodes:
        if not node.is_over and not node.name:
            names[path] = next(letter for letter in letters if letter not in taken)
    return names
