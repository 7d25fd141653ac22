"""A tree with its leaves face down, and what is proved as they are turned over in any order."""

from collections.abc import Sequence
from typing import Any

from ..drawing.layout import Spot
from ..drawing.scene import Scene
from ..drawing.shapes import text_width
from ..engine.counting import ignore_progress
from ..engine.options import Options
from ..engine.proofs import fewest_nodes
from ..position import Moves, SearchTooBigError
from ..recording.ranges import UNKNOWN, Range, backed_up, is_better
from ..recording.wording import Words
from ..support.wording import listed
from ..tree import Tree, count_leaves, walk
from ..tree.picture import WHOLE_LEAVES, find_leaves, placed_tree
from .traces import Rules, trace

Turned = Sequence[Moves]  # Leaves, in the order in which they were turned over.


class Puzzle:
    def __init__(self, tree: Tree) -> None:
        if count_leaves(tree) < 2:
            raise ValueError(
                "This tree has one leaf. Give a bigger one, such as [[3, 12], [2, 4]]."
            )
        if count_leaves(tree) > WHOLE_LEAVES:
            raise SearchTooBigError(f"A tree to uncover can have at most {WHOLE_LEAVES} leaves.")
        self.tree, self.nodes = tree, dict(walk(tree))
        self.leaves = sorted(path for path, node in self.nodes.items() if node.is_over)
        self.scores = [self.nodes[leaf].score for leaf in self.leaves]
        self.words = Words(tree, self.scores)
        self.names = self.words.names
        self.alphabeta = trace(tree, Rules())
        value = self.alphabeta.value
        self.fewest = fewest_nodes(tree, value, Options(), ignore_progress, leaves_only=True)

    def find(self, leaves: Any) -> tuple[Moves, ...]:
        return find_leaves(placed_tree(self.tree, self.names), self.names, leaves)

    def proved(self, turned: Turned, path: Moves = ()) -> Range:
        node = self.nodes[path]
        if node.is_over:
            return Range(node.score, node.score) if path in turned else UNKNOWN
        below = [self.proved(turned, (*path, move)) for move in node.moves()]
        return backed_up(below, node.maximizing, is_complete=True)

    def value(self, turned: Turned) -> float | None:
        proved = self.proved(turned)
        return proved.low if proved.exact else None

    def sentence(self, turned: Turned) -> str:
        """What the latest leaf has shown."""
        if not turned:
            return f"Turn over as few leaves as you can, and prove what {self.names[()]} is worth."
        *earlier, leaf = turned
        name, score = self.names.get(leaf), self.words.number(self.nodes[leaf].score)
        news = f"{name or 'That leaf'} is {score}"
        if reason := self._why_needless(earlier, leaf):
            return f"{news}, but no number there could change the result: {reason}."
        changes = [
            f"{self.names[path]} is worth {self.words.worth(self.proved(turned, path))}"
            for path in _above(leaf)
            if self.proved(turned, path) != self.proved(earlier, path)
        ]
        if changes:
            return f"{news}, so {listed(changes)}."
        parent = leaf[:-1]
        mover, had = self.nodes[parent].maximizing, self.proved(earlier, parent)
        side, best = self.words.side(mover), self.words.number(had.sure_for(mover))
        return (
            f"{news}, which is no better for {side} than the {best} "
            f"that it can already get at {self.names[parent]}."
        )

    def _why_needless(self, turned: Turned, leaf: Moves) -> str:
        """A leaf cannot matter if one side is sure of as much as it could get by going there."""
        above = _above(leaf)
        for depth, upper in enumerate(above):
            maximizing = self.nodes[upper].maximizing
            sure = self.proved(turned, upper).sure_for(maximizing)
            for lower in above[:depth][::-2]:  # The other side's nodes, between it and the leaf.
                limit = self.proved(turned, lower).hope_for(maximizing)
                if not is_better(limit, sure, maximizing):
                    side, branch = self.words.side(maximizing), self.names[lower]
                    return (
                        f"{side} can already get {self.words.number(sure)} at {self.names[upper]}, "
                        f"and {branch} is worth at {'most' if maximizing else 'least'} "
                        f"{self.words.number(limit)}, so {side} gains nothing from {branch}"
                    )
        return ""

    def verdict(self, turned: Turned) -> str:
        """Nothing, until the value is proved. Leaves that are turned after that do not count."""
        value = self.value(turned)
        if value is None:
            return ""
        took = next(n for n in range(1, len(turned) + 1) if self.proved(turned[:n]).exact)
        return (
            f"Proved: {self.names[()]} is worth {self.words.number(value)}. "
            f"Your proof used {took} of the {len(self.leaves)} leaves. "
            f"Alpha-beta from left to right needs {len(self.alphabeta.leaves())}, "
            f"and the fewest possible is {self.fewest}."
        )

    def scene(self, turned: Turned) -> Scene:
        """It has room for the widest label from the start, so it never changes size."""
        root = placed_tree(self.tree, self.names)
        widest = max(map(self.words.number, self.scores), key=text_width)
        # Two nodes that each have two moves or more are at least two columns apart.
        apart = min(len(spot.children) for spot in root.walk() if spot.children)
        scene = Scene(root, column=text_width(f" {widest}…{widest} ") / min(apart, 2))
        for spot in scene.spots:
            if spot.children:
                spot.label = self.words.badge(self.proved(turned, spot.key))
            else:
                spot.face_down = spot.key not in turned
        return scene

    def describe(self, spot: Spot) -> str:
        """A spot in words, for a screen reader."""
        if spot.children:
            side = self.words.side(self.nodes[spot.key].maximizing)
            return f"{self.names[spot.key]}, {side}: {spot.label}"
        name = self.names.get(spot.key, spot.key[-1] + 1)
        face = "face down" if spot.face_down else self.words.number(self.nodes[spot.key].score)
        return f"Leaf {name} of {self.names[spot.key[:-1]]}: {face}"


def _above(leaf: Moves) -> list[Moves]:
    """The nodes on the way to a leaf, nearest first."""
    return [leaf[:depth] for depth in reversed(range(len(leaf)))]
