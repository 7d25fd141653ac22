"""A tree with its leaves face down, and what is proved as they are turned over in any order."""

from collections.abc import Sequence

from ..drawing.layout import Spot, column_for
from ..drawing.scene import Scene
from ..drawing.shapes import text_width
from ..engine.counting import ignore_progress
from ..engine.options import Options
from ..engine.proofs import fewest_nodes
from ..position import Moves
from ..recording.ranges import is_better
from ..support.wording import listed
from ..tree import Tree
from ..tree.picture import placed_tree
from .traces import Node, Rules, root_node, trace

RANGE_PADDING = 26  # What a label such as 3…14 needs besides its two numbers, in pixels.


class Puzzle:
    def __init__(self, tree: Tree, turned: Sequence[Moves] = ()) -> None:
        """`turned` are the leaves that are face up, in the order in which they were turned over."""
        self.tree, self.root = tree, root_node(tree)
        self.words = self.root.words
        self.nodes = {node.path: node for node in self.root.walk()}
        self.leaves = [path for path, node in self.nodes.items() if node.is_over]
        self.sentence = (
            f"Turn over as few leaves as you can, and prove what {self.root.name} is worth."
        )
        self.value: float | None = None
        self.verdict = ""
        for count, path in enumerate(turned, 1):
            self.sentence = self._turn(self.nodes[path])
            if not self.verdict and self.root.proved().exact:
                self._conclude(count)

    def _turn(self, leaf: Node) -> str:
        """Turns a leaf over, and says what it has shown."""
        reason = self._why_needless(leaf)
        before = {node: node.proved() for node in leaf.above}
        leaf.visited = True
        news = f"{self.words.names.get(leaf.path, 'That leaf')} is {self.words.number(leaf.score)}"
        if reason:
            return f"{news}, but no number there could change the result: {reason}."
        changes = [
            f"{node.name} is worth {self.words.worth(node.proved())}"
            for node in leaf.above
            if node.proved() != before[node]
        ]
        if changes:
            return f"{news}, so {listed(changes)}."
        return f"{news}, which changes nothing: {self._guarantee(leaf.above[0])}."

    def _why_needless(self, leaf: Node) -> str:
        """A leaf cannot matter if one side is sure of as much as it could get by going there."""
        for depth, upper in enumerate(leaf.above):
            maximizing = upper.maximizing
            for lower in leaf.above[:depth][::-2]:  # The other side's nodes on the way down.
                limit = lower.proved().hope_for(maximizing)
                if not is_better(limit, upper.proved().sure_for(maximizing), maximizing):
                    return (
                        f"{self._guarantee(upper)}, and {lower.name} is worth "
                        f"at {'most' if maximizing else 'least'} {self.words.number(limit)}"
                    )
        return ""

    def _guarantee(self, node: Node) -> str:
        sure = self.words.number(node.proved().sure_for(node.maximizing))
        return f"{self.words.side(node.maximizing)} can already get {sure} at {node.name}"

    def _conclude(self, count: int) -> None:
        alphabeta = trace(self.tree, Rules())
        self.value = value = alphabeta.value
        fewest = fewest_nodes(self.tree, value, Options(), ignore_progress, leaves_only=True)
        self.verdict = (
            f"Proved: {self.root.name} is worth {self.words.number(value)}. "
            f"Your proof used {count} of the {len(self.leaves)} leaves. "
            f"Alpha-beta from left to right needs {len(alphabeta.visited_leaves())}, "
            f"and the fewest possible is {fewest}."
        )

    def scene(self) -> Scene:
        """It has space for the widest label from the start, so it never changes size."""
        root = placed_tree(self.tree, self.words.names)
        widest = max(text_width(self.words.number(self.nodes[leaf].score)) for leaf in self.leaves)
        scene = Scene(root, column=column_for(root, 2 * widest + RANGE_PADDING))
        for spot in scene.spots:
            node = self.nodes[spot.key]
            if node.is_over:
                spot.face_down = not node.visited
            else:
                spot.label = self.words.badge(node.proved())
        return scene

    def describe(self, spot: Spot) -> str:
        """A spot in words, for a screen reader."""
        node = self.nodes[spot.key]
        if node.children:
            return f"{node.name}, {self.words.side(node.maximizing)}: {spot.label}"
        name = self.words.names.get(node.path, node.path[-1] + 1)
        face = self.words.number(node.score) if node.visited else "face down"
        return f"Leaf {name} of {node.above[0].name}: {face}"
