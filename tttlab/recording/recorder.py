"""Builds the tree of a search from the visits that the tracer reports."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import inf

from ..engine.counting import Counted, OnProgress, Tally
from ..engine.options import RECORD_LIMIT, Options
from ..position import Position
from ..tracing.visits import Visit, move_key
from ..tree import Tree
from .nodes import Address, Node
from .ranges import add_result, backed_up, shared_range

TOP_NODES = 1_000  # How many are kept of a search that is bigger than that.


def depth_to_keep(nodes_by_depth: Sequence[int]) -> int:
    """How many levels below the root fit into TOP_NODES. It is always one at least."""
    return max(1, sum(total <= TOP_NODES for total in accumulate(nodes_by_depth)) - 1)


class Recorder:
    def __init__(
        self,
        options: Options,
        depths: Mapping[Address, float] | None,
        on_progress: OnProgress,
        is_textbook: bool,
    ) -> None:
        """`depths` gives the depth to keep nodes to, below the root, (), and below other nodes.

        If it is empty, the recorder keeps everything unless that turns out to be too much.
        If it is None, it keeps everything.
        """
        self.options, self.depths = options, dict(depths or {})
        self.may_trim = depths is not None and not depths
        self.may_remember = options.cache or not is_textbook
        self.is_plain_minimax = not (self.may_remember or options.pruning or options.max_depth)
        self.on_progress = on_progress
        self.counted_apart = 0  # Nodes that were counted at full speed.
        self.path: list[Node] = []
        self.kept_to: list[float] = []  # For each node on the path.
        self.kept = 0
        self.known: dict[Position, Node] = {}
        self.root: Node

    def enter(self, visit: Visit) -> None:
        parent = self.path[-1] if self.path else None
        node = Node(visit, parent, self.options.chance and not visit.position.maximizing)
        depth = self.kept_to[-1] if parent else inf
        if visit.depth <= depth:
            visit.moments, visit.keeper = [], node
            self.kept += 1
            if parent:
                node.number = len(parent.children)
                parent.children.append(node)
            else:
                self.root = node
            if self.depths:
                depth = self.depths.get(node.address, depth)
        elif self.is_plain_minimax and not visit.position.is_over:
            self._count_at_full_speed(node)
        self.path.append(node)
        self.kept_to.append(depth)
        if self.may_trim and self.kept > RECORD_LIMIT:
            deepest = max(each.depth for each in self.root.walk())
            self._trim(max(1, deepest - 1))

    def _count_at_full_speed(self, node: Node) -> None:
        """Plain minimax, or expectimax, gives a subtree the same value whatever came before.

        So one that is not kept need not be followed. It is counted apart, and stands as a leaf.
        """
        tally = Tally(
            self.options.limit, lambda nodes: self.on_progress(self.counted_apart + nodes)
        )
        value, _ = self.options.textbook_function()(Counted.root(node.view, tally))
        node.size, node.leaves = sum(tally.nodes_by_depth()) - 1, tally.leaves() - 1
        node.visit.position = Tree(value)
        self.counted_apart += node.size

    def leave(self, visit: Visit) -> None:
        node, depth = self.path.pop(), self.kept_to.pop()
        node.is_leaf = visit.position.is_over or visit.depth == self.options.max_depth
        self._classify(node)
        if visit.counted:
            node.size += 1
            node.leaves += node.is_leaf
        if node.untried:
            node.skips += len(node.untried)
            if visit.depth < depth:
                self._add_skipped(node)
        if parent := node.parent:
            add_result(parent.tried, move_key(visit.move), node.result)
            parent.has_guess = parent.has_guess or node.has_guess
            parent.size += node.size
            parent.leaves += node.leaves
            parent.skips += node.skips
        elif self.may_trim and self.depths:
            by_depth = Counter(each.depth for each in self.root.walk())
            self._trim(depth_to_keep([by_depth[level] for level in sorted(by_depth)]))

    def _classify(self, node: Node) -> None:
        view, options = node.visit.position, self.options
        if node.is_leaf and not node.tried:
            score = view.score
            node.kind, node.proved = "leaf", shared_range(score, score)
            if node.visit.depth == options.max_depth and not node.position.is_over:
                node.kind = "solved" if options.exact_horizon else "guess"
                node.has_guess = node.kind == "guess"
        elif node.tried:
            if not node.visit.raised:
                node.untried = [move for move in view.moves() if move_key(move) not in node.tried]
                is_complete = not node.untried
                node.proved = backed_up(
                    node.tried.values(), view.maximizing, is_complete, node.is_chance
                )
            if self.may_remember:
                self._remember(node)
        elif self.may_remember and view in self.known:
            earlier = self.known[view]
            node.kind, node.proved, node.has_guess = "cached", earlier.proved, earlier.has_guess
        else:
            node.kind = "stopped"

    def _remember(self, node: Node) -> None:
        """Keeps what is proved of a position, but not the tree below it."""
        entry = self.known.get(node.view)
        if entry is None:
            entry = self.known[node.view] = Node(Visit(node.view, None, None), None)
        entry.proved = entry.proved.narrowed(node.proved)
        entry.has_guess = entry.has_guess or node.has_guess

    def _trim(self, depth: int) -> None:
        self.depths = {(): depth}
        self.kept_to = [depth] * len(self.path)
        self.kept = 0
        for node in self.root.walk():
            self.kept += 1
            if node.depth == depth:
                node.children = []
        self.may_trim = depth > 1

    def _add_skipped(self, parent: Node) -> None:
        for move in parent.untried:
            position = parent.visit.position.play(move)
            is_chance = self.options.chance and not position.maximizing
            visit = Visit(position, parent.visit, move)
            parent.children.append(Node(visit, parent, is_chance, len(parent.children), "skipped"))
