"""Which parts of the whole game tree a search visits.

The games are laid side by side, in the order of their moves. A node is as wide as the games that
pass through it, so at each depth it covers a stretch of that line.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import count
from math import ceil

from ...position import Move, Position, SearchTooBigError
from ..counting import OnProgress
from ..orders import move_key
from ..searching import Search

MOST_POSITIONS, MOST_MOVES = 100_000, 1_000_000
BINS = 400  # The line is cut into at most this many stretches, and each is filled as one.


@dataclass
class Subtree:
    """A node and all that is below it.

    games     `games[n]` is how many of its games last for at least n more moves
    children  for each move, the games to the left of that child, and the child
    """

    games: list[int]
    nodes: int = 1
    children: dict[Hashable, tuple[int, Subtree]] = field(default_factory=dict)

    @property
    def width(self) -> int:
        return self.games[0]


LEAF = Subtree([1])
OFF_THE_MAP = Subtree([0])  # Where a user's function gets to by an illegal move.


def whole_tree(root: Position, max_depth: int | None, on_progress: OnProgress) -> Subtree:
    """Each position is measured once, however many paths lead to it."""
    known: dict[tuple[Position, int | None], Subtree] = {}
    moves_played = count()

    def measure(position: Position, ahead: int | None) -> Subtree:
        if position.is_over or ahead == 0:
            return LEAF
        if (position, ahead) in known:
            return known[position, ahead]
        tree = Subtree([0])
        for move in position.moves():
            played = next(moves_played)
            if played % 1_000 == 0:
                on_progress(played)
            if played > MOST_MOVES or len(known) > MOST_POSITIONS:
                raise SearchTooBigError(
                    f"The whole tree is too big to map: it has over {MOST_POSITIONS:,} different "
                    f"positions or {MOST_MOVES:,} moves. Start later, or set max_depth=."
                )
            child = measure(position.play(move), None if ahead is None else ahead - 1)
            tree.children[move_key(move)] = tree.width, child
            tree.nodes += child.nodes
            tree.games += [0] * (len(child.games) + 1 - len(tree.games))
            for depth, games in enumerate([child.width, *child.games]):
                tree.games[depth] += games
        known[position, ahead] = tree
        return tree

    return measure(root, max_depth)


class Coverage:
    """The part of the whole tree that a search has visited.

    shares       for each depth and each bin, the share of the bin that is visited
    times        likewise, the node count at which the bin was first reached, or else 0
    first_moves  the node count at which each of the root's moves was begun
    """

    def __init__(self, tree: Subtree) -> None:
        self.bins = min(BINS, tree.width)
        self.bins_per_game = self.bins / tree.width
        self.shares = [[0.0] * self.bins for _ in tree.games]
        self.times = [[0] * self.bins for _ in tree.games]
        self.first_moves: list[int] = []

    def add(self, time: int, depth: int, offset: int, games: int, share: float = 1) -> None:
        shares, times = self.shares[depth], self.times[depth]
        start = offset * self.bins_per_game
        end = min(self.bins, start + games * self.bins_per_game)
        for at in range(int(start), ceil(end)):
            shares[at] += share * (min(end, at + 1) - max(start, at))
            if shares[at] > 1e-9 and not times[at]:  # Any less is a rounding error.
                times[at] = time
        if depth == 1:
            self.first_moves.append(time)


def all_nodes(tree: Subtree, root: Position) -> Coverage:
    """What plain minimax visits, and when, without the cost of running it."""
    coverage = Coverage(tree)

    def add(subtree: Subtree, position: Position, time: int, depth: int, offset: int) -> None:
        first = int(offset * coverage.bins_per_game)
        last = int((offset + subtree.width) * coverage.bins_per_game)
        if first == last or subtree.width == 1:  # In one bin or one game, only totals matter.
            for below, games in enumerate(subtree.games):
                share = games / subtree.width
                coverage.add(time + below, depth + below, offset, subtree.width, share)
            return
        coverage.add(time, depth, offset, subtree.width)
        for move in position.moves():
            shift, child = subtree.children[move_key(move)]
            add(child, position.play(move), time + 1, depth + 1, offset + shift)
            time += child.nodes

    add(tree, root, 1, 0, 0)
    return coverage


def visited_nodes(search: Search, tree: Subtree, on_progress: OnProgress) -> Coverage:
    """Runs the search again, and notes where each of its nodes lies."""
    coverage = Coverage(tree)
    path: list[tuple[int, Subtree]] = []  # The offset and subtree of each node on it.
    seen: set[tuple[int, int]] = set()
    clock = count(1)

    def on_visit(depth: int, move: Move) -> None:
        time = next(clock)
        del path[depth:]
        offset, subtree = 0, tree
        if depth:
            offset, parent = path[-1]
            shift, subtree = parent.children.get(move_key(move), (0, OFF_THE_MAP))
            offset += shift
        path.append((offset, subtree))
        if subtree is not OFF_THE_MAP and (depth, offset) not in seen:
            coverage.add(time, depth, offset, subtree.width)
            seen.add((depth, offset))  # A user's function may visit a node twice.

    search(on_progress, on_visit)
    return coverage
