"""Which parts of the whole game tree a search visits.

The games are laid side by side, in the order of their moves. A node is as wide as the games that
pass through it, so at each depth it covers a stretch of that line.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import count

from ...position import Move, Position, SearchTooBigError
from ..counting import OnProgress
from ..searching import Search

MOST_POSITIONS = 100_000
BINS = 400  # The line is cut into at most this many stretches, and each has one reading.


@dataclass
class Subtree:
    """`games[n]` is how many of its games are still there n moves further down."""

    games: list[int]
    nodes: int = 1
    children: dict[str, tuple[int, Subtree]] = field(default_factory=dict)  # With their offsets.

    @property
    def width(self) -> int:
        return self.games[0]


ONE_GAME = Subtree([1])


def whole_tree(root: Position, max_depth: int | None, on_progress: OnProgress) -> Subtree:
    """Each position is measured once, however many ways lead to it."""
    known: dict[tuple[Position, int | None], Subtree] = {}

    def measure(position: Position, ahead: int | None) -> Subtree:
        if position.is_over or ahead == 0:
            return ONE_GAME
        if (position, ahead) in known:
            return known[position, ahead]
        if len(known) % 1_000 == 0:
            on_progress(len(known))
        if len(known) > MOST_POSITIONS:
            raise SearchTooBigError(
                f"The whole tree has over {MOST_POSITIONS:,} different positions, too many to map. "
                "Start from a later position, or set max_depth=."
            )
        tree = Subtree([0])
        for move in position.moves():
            child = measure(position.play(move), None if ahead is None else ahead - 1)
            tree.children[repr(move)] = tree.width, child
            tree.nodes += child.nodes
            tree.games += [0] * (len(child.games) + 1 - len(tree.games))
            for depth, games in enumerate([child.width, *child.games]):
                tree.games[depth] += games
        known[position, ahead] = tree
        return tree

    return measure(root, max_depth)


class Coverage:
    """For each depth and each bin, the share of the bin that some nodes cover.

    `times` has the count of nodes at which each was first reached, or else 0, and `first_moves`
    the count at which each of the root's moves was.
    """

    def __init__(self, tree: Subtree) -> None:
        self.bins = min(BINS, tree.width)
        self.bins_a_game = self.bins / tree.width
        self.rows = [[0.0] * self.bins for _ in tree.games]
        self.times = [[0] * self.bins for _ in tree.games]
        self.first_moves: list[int] = []

    def add(self, time: int, depth: int, offset: int, games: int, share: float = 1) -> None:
        row, times, start = self.rows[depth], self.times[depth], offset * self.bins_a_game
        end = min(self.bins, start + games * self.bins_a_game)
        at = int(start)
        while at < end:
            row[at] += share * (min(end, at + 1) - max(start, at))
            if row[at] > 1e-9 and not times[at]:  # Any less is a rounding error.
                times[at] = time
            at += 1
        if depth == 1:
            self.first_moves.append(time)


def all_nodes(tree: Subtree, root: Position) -> Coverage:
    """What plain minimax visits, and when, without the cost of running it."""
    coverage = Coverage(tree)

    def add(subtree: Subtree, position: Position, time: int, depth: int, offset: int) -> None:
        first, last = (int(at * coverage.bins_a_game) for at in (offset, offset + subtree.width))
        if first == last or subtree.width == 1:  # In one bin or one game, only totals matter.
            for below, games in enumerate(subtree.games):
                share = games / subtree.width
                coverage.add(time + below, depth + below, offset, subtree.width, share)
            return
        coverage.add(time, depth, offset, subtree.width)
        for move in position.moves():
            shift, child = subtree.children[repr(move)]
            add(child, position.play(move), time + 1, depth + 1, offset + shift)
            time += child.nodes

    add(tree, root, 1, 0, 0)
    return coverage


def visited_nodes(search: Search, tree: Subtree, on_progress: OnProgress) -> Coverage:
    """Runs the search again, and notes where each of its nodes lies."""
    coverage = Coverage(tree)
    path: list[tuple[int, Subtree] | None] = []
    seen: set[tuple[int, int]] = set()
    clock = count(1)

    def on_visit(depth: int, move: Move) -> None:
        time = next(clock)
        del path[depth:]
        place: tuple[int, Subtree] | None = 0, tree
        if depth:
            above = path[-1]
            child = above[1].children.get(repr(move)) if above else None
            place = (above[0] + child[0], child[1]) if above and child else None
        path.append(place)
        if place and (depth, place[0]) not in seen:
            coverage.add(time, depth, place[0], place[1].width)
            seen.add((depth, place[0]))  # A function may visit a node twice.

    search(on_progress, on_visit)
    return coverage
