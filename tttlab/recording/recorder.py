"""Builds the tree of a search, as a tracer tells it which node is entered or left."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import inf

from ..engine.options import RECORD_LIMIT, Options
from ..engine.orders import list_moves, move_key
from ..position import Move, Position, SearchTooBigError
from ..support.checks import is_number
from .nodes import Address, Node
from .ranges import UNKNOWN, Range, add_result, backed_up, shared_range

TOP_NODES = 1_000  # How many are kept of a search that is bigger than RECORD_LIMIT.
SKIPS_PER_NODE = 10  # A skipped move takes memory too. This many are kept for a node of the limit.

# The depth to keep nodes to, below the root, whose address is (), and below other nodes.
# If it is empty, everything is kept unless that turns out to be too much.
# If it is None, everything is kept.
Depths = Mapping[Address, float] | None


def depth_to_keep(nodes_by_depth: Sequence[int]) -> int:
    """How many levels below the root fit into TOP_NODES. It is always one at least."""
    return max(1, sum(total <= TOP_NODES for total in accumulate(nodes_by_depth)) - 1)


class Recorder:
    def __init__(self, options: Options, depths: Depths, may_have_cache: bool) -> None:
        self.options, self.depths = options, dict(depths or {})
        self.may_trim = depths == {}
        self.may_have_cache = may_have_cache
        self.path: list[Node] = []  # From the root to the current node.
        self.kept_to: list[float] = []  # For each node on the path, the depth to keep below it.
        self.kept = self.kept_skips = 0
        # What is proved of each position, and whether that depends on a heuristic value.
        self.known: dict[Position, tuple[Range, bool]] = {}
        self.root: Node

    def enter(self, view: Position, move: Move) -> Node:
        """The new node. If it is kept, it has a list of `lines` for the tracer to fill."""
        parent = self.path[-1] if self.path else None
        node = Node(view, parent, move, len(self.path), self.options.chance and not view.maximizing)
        depth = self.kept_to[-1] if parent else inf
        if node.depth <= depth:
            node.lines = []
            self.kept += 1
            if parent:
                node.number, node.lines_before = len(parent.children), len(parent.lines or ())
                parent.children.append(node)
            else:
                self.root = node
                _require_known_moves(node.position)
            if self.depths:
                depth = self.depths.get(node.address, depth)
        self.path.append(node)
        self.kept_to.append(depth)
        if self.may_trim and self.kept + self.kept_skips // SKIPS_PER_NODE > RECORD_LIMIT:
            deepest = max(each.depth for each in self.root.walk())
            self._trim(max(1, deepest - 1))
        return node

    def leave(self) -> None:
        """Works out what the current node has proved, and passes that to its parent."""
        node, depth = self.path.pop(), self.kept_to.pop()
        node.is_leaf = node.view.is_over or node.depth == self.options.max_depth
        if node.tried:
            self._back_up(node, keeps_children=node.depth < depth)
        else:
            self._classify_end(node)
        if node.visited:
            node.size += 1
            node.leaves += node.is_leaf
        if parent := node.parent:
            add_result(parent.tried, move_key(node.move), node.result)
            parent.has_heuristic |= node.has_heuristic
            parent.size += node.size
            parent.leaves += node.leaves
            parent.skips += node.skips
        elif self.may_trim and self.depths:
            by_depth = Counter(each.depth for each in self.root.walk())
            self._trim(depth_to_keep([by_depth[level] for level in sorted(by_depth)]))

    def _classify_end(self, node: Node) -> None:
        """For a node that has no search below it."""
        if node.is_leaf:
            score = node.view.score
            if not is_number(score):
                raise TypeError(f"A position's score must be an int or a float, not {score!r}.")
            node.kind, node.proved = "leaf", shared_range(score, score)
            if node.depth == self.options.max_depth and not node.position.is_over:
                node.kind = "solved" if self.options.exact_horizon else "guess"
                node.has_heuristic = node.kind == "guess"
        elif self.may_have_cache and node.view in self.known:
            node.kind = "cached"
            node.proved, node.has_heuristic = self.known[node.view]
        else:
            node.kind = "stopped"

    def _back_up(self, node: Node, keeps_children: bool) -> None:
        view = node.view
        if not node.raised:
            moves = list(view.moves())
            node.untried = max(0, len(moves) - len(node.tried))
            if keeps_children:
                self._add_skipped(
                    node, [move for move in moves if move_key(move) not in node.tried]
                )
            node.skips += node.untried
            is_complete = not node.untried
            node.proved = backed_up(
                node.tried.values(), view.maximizing, is_complete, node.is_chance
            )
        if self.may_have_cache:
            proved, has_heuristic = self.known.get(view, (UNKNOWN, False))
            self.known[view] = proved.narrowed(node.proved), has_heuristic or node.has_heuristic

    def _add_skipped(self, parent: Node, moves: list[Move]) -> None:
        parent.untried = len(moves)  # A user's function may have tried illegal moves as well.
        self.kept_skips += len(moves)
        most = SKIPS_PER_NODE * self.options.limit
        if self.kept_skips > most and not self.may_trim:
            raise SearchTooBigError(f"The search skips over {most:,} moves, too many to keep.")
        for move in moves:
            view = parent.view.play(move)
            is_chance = self.options.chance and not view.maximizing
            number = len(parent.children)
            child = Node(view, parent, move, parent.depth + 1, is_chance, number, "skipped", False)
            parent.children.append(child)

    def _trim(self, depth: int) -> None:
        """Forgets the nodes below a depth. Their counts stay in the nodes above them."""
        self.depths = {(): depth}
        self.kept_to = [depth] * len(self.path)
        self.kept = self.kept_skips = 0
        for node in self.root.walk():
            self.kept += 1
            if node.depth == depth:
                node.children = []
        self.may_trim = depth > 1


def _require_known_moves(position: Position) -> None:
    """Otherwise every move that was tried would also be shown as skipped."""
    if position.is_over:
        return
    first, second = list_moves(position), list_moves(position)
    if set(map(move_key, first)) != set(map(move_key, second)):
        raise TypeError(
            "moves() gave different moves when it was called twice. If your moves are objects, "
            "they must be comparable: try @dataclass(frozen=True)."
        )
