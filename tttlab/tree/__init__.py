"""The game trees of textbooks and exams: nested lists with numbers at the leaves."""

from __future__ import annotations

import json
from itertools import count
from random import Random
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from ..position import BadBoardError, IllegalMoveError, Moves, SearchTooBigError
from ..support.checks import plain_seed, true_or_false, whole_number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ..drawing.canvas import Drawing
    from .notation import Branches, Names


class Tree:
    """A game given as a tree. The players alternate level by level, and moves are 0, 1, 2…

    source      nested lists, nested dicts whose keys name the nodes, or text, which may also
                be written with max(…) and min(…)
    maximizing  False if MIN moves first

    >>> Tree([[4, 9], [1, 7]]) == Tree("max(min(4, 9), min(1, 7))")
    True
    >>> Tree({"B": {"E": 3, "F": 12}, "C": {"G": 2, "H": 4}}).play(1).play(0).score
    2
    """

    __slots__ = ("_branches", "_maximizing", "_names")
    _branches: Branches
    _maximizing: bool
    _names: Names | None

    def __init__(self, source: Any, maximizing: bool | None = None) -> None:
        from .notation import read_tree

        if isinstance(source, Tree):
            maximizing = source.maximizing if maximizing is None else maximizing
            source = str(source)
        self._branches, self._names, as_written = read_tree(source)
        if maximizing is None:
            maximizing = as_written is not False
        self._maximizing = true_or_false("maximizing", maximizing)
        if as_written not in (None, self._maximizing):
            raise BadBoardError("The max and min in the tree contradict maximizing=: leave it out.")

    @classmethod
    def random(cls, branching: int, depth: int, seed: int | None = None) -> Tree:
        """A uniform tree with leaves from 0 to 20. The same seed gives the same tree.

        >>> Tree.random(2, 2, seed=1)
        Tree([[4, 18], [2, 8]])
        """
        from .notation import MAX_BRANCHING, MAX_DEPTH, MAX_NODES, TOO_BIG

        branching = whole_number("branching", branching, 1, BadBoardError)
        depth = whole_number("depth", depth, 0, BadBoardError)
        if depth > MAX_DEPTH or branching > MAX_BRANCHING or branching**depth > MAX_NODES:
            raise BadBoardError(TOO_BIG)
        dice = Random(plain_seed(seed))

        def grow(levels: int) -> Any:
            return [grow(levels - 1) for _ in range(branching)] if levels else dice.randint(0, 20)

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
        """The name that a dict gave this node, if any."""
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
        from ..drawing.scene import MOST_COLUMNS, Scene
        from .picture import find_leaves, placed_tree

        if count_leaves(self) > MOST_COLUMNS:
            raise SearchTooBigError(
                f"A figure holds {MOST_COLUMNS} leaves. Draw a part of the tree, such as play(0)."
            )
        names = node_names(self)
        root = placed_tree(self, names)
        hidden = find_leaves(root, names, hide)
        for spot in root.walk():
            spot.face_down = spot.key in hidden
        return Scene(root, label=0).drawing()

    def _repr_mimebundle_(self, **_: Any) -> Any:
        from .picture import WHOLE_LEAVES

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

    def _nested(self) -> Any:
        if self._names is None or self.is_over:
            return self._branches
        children = [self.play(move) for move in self.moves()]
        if children[0].name:
            return {child.name: child._nested() for child in children}
        return [child._nested() for child in children]

    def __str__(self) -> str:
        nested = self._nested()
        if self.name or (isinstance(nested, dict) and len(nested) == 1):
            nested = {self.name or node_names(self)[()]: nested}
        return json.dumps(nested, ensure_ascii=False)

    def __repr__(self) -> str:
        return f"Tree({self})" if self.maximizing else f"Tree({self}, maximizing=False)"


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
