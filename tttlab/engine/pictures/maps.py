"""The geometry of the maps, which the figure and the race share.

A map is the whole game tree, with one band for each depth. Across it, the unit is one bin of a
`Coverage`. Down it, each depth is `BAND` units high.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...board import Board
from ...board.picture import board_shapes
from ...drawing.canvas import Drawing
from ...drawing.shapes import Shape, Stroke, Text, text_width
from ...position import Position
from ...support.wording import number
from ...tree import Tree, node_names
from ..counting import OnProgress, Tally
from ..orders import move_key
from ..rows import Row
from ..searching import root_view
from .coverage import Coverage, Subtree, all_nodes, visited_nodes, whole_tree

BAND, GAP = 20, 2  # The height of one depth, and of the space under it.
LEFT, SPAN, HEADING = 56, 908, 84  # In pixels: a map's margin and width, and its heading's height.
NARROWEST_NODE = 7  # Narrower nodes get no borders and no heading.
KEY = {"max": "visited", "pale": "not visited", "paper": "the game has ended"}
NOTE = (
    "A node's width shows how many leaves are below it. "
    "Where nodes are too thin to draw, the height of a colour shows its share."
)


class Bar(NamedTuple):
    """A rectangle of a map. `time` is the node count at which the search first reaches it."""

    time: int
    left: int
    top: int
    width: int
    height: int


class Lane(NamedTuple):
    """One search's map. `starts` has the node count at which it begins each first move."""

    row: Row
    bars: list[Bar]
    starts: list[int]


class Maps:
    """The maps of several searches of one tree, which has `nodes` nodes in all.

    whole    the bars of every node
    borders  vertical lines between nodes, each as (x, top, bottom)
    heading  the first moves, to be drawn above the maps
    """

    def __init__(self, root: Position, rows: Sequence[Row], on_progress: OnProgress) -> None:
        tree = whole_tree(root, rows[0].options.max_depth, on_progress)
        whole = all_nodes(tree, root)
        self.nodes, self.bins, self.depths = tree.nodes, whole.bins, len(tree.games)
        self.height = BAND * self.depths
        self.whole = list(_bars(whole, is_timed=False))
        self.borders = [
            (offset * whole.bins_per_game, top, self.height if top == BAND else top + BAND)
            for offset, top in _borders(tree, tree.width, 0, BAND)
        ]
        self.heading = Drawing(SPAN, HEADING, _first_moves(root, tree), LEFT)
        self.lanes = []
        for row in rows:
            if row.nodes == tree.nodes and row.pruning is not None:
                view = root_view(root, row.options, Tally(row.options.limit, on_progress))
                visited = all_nodes(tree, view)
            else:
                visited = visited_nodes(row.rerun, tree, on_progress)
            self.lanes.append(Lane(row, sorted(_bars(visited)), visited.first_moves))


def _bars(coverage: Coverage, is_timed: bool = True) -> Iterator[Bar]:
    """A bar for each run of bins that are filled to the same height at the same time."""
    for depth, shares in enumerate(coverage.shares):
        # A visit that is too small to see at this size still gets a thin line.
        heights = [max(1, round((BAND - GAP) * share)) for share in shares]
        times = [time if is_timed else min(time, 1) for time in coverage.times[depth]]
        left = 0
        for (time, height), run in groupby(zip(times, heights, strict=True)):
            width = len(list(run))
            if time:
                yield Bar(time, left, BAND * depth, width, height)
            left += width


def _has_wide_children(subtree: Subtree, all_games: int) -> bool:
    return SPAN * subtree.width >= NARROWEST_NODE * len(subtree.children) * all_games


def _borders(subtree: Subtree, all_games: int, offset: int, top: int) -> Iterator[tuple[int, int]]:
    """Where each node below this one begins, as (offset, top)."""
    if _has_wide_children(subtree, all_games):
        for shift, child in subtree.children.values():
            yield offset + shift, top
            yield from _borders(child, all_games, offset + shift, top + BAND)


def _first_moves(root: Position, tree: Subtree) -> list[Shape]:
    """They are evenly spaced, and each has a funnel down to its part of the map."""
    if not tree.children or not _has_wide_children(tree, tree.width):
        return []
    shapes: list[Shape] = []
    space = SPAN / len(tree.children)
    cell = min(54 / root.rows, (space - 5) / root.cols) if isinstance(root, Board) else 0
    names = node_names(root) if isinstance(root, Tree) else None
    for index, move in enumerate(root.moves()):
        offset, child = tree.children[move_key(move)]
        x = LEFT + space * (index + 0.5)
        left = LEFT + SPAN * offset / tree.width
        right = left + SPAN * child.width / tree.width
        funnel = [(x - 3, 64), (x + 3, 64), (right - 1, HEADING), (left + 1, HEADING)]
        shapes.append(Stroke(funnel, "faint", fill="band"))
        text = str(move) if names is None else names.get((move,)) or number(root.play(move).score)
        if isinstance(root, Board) and cell >= 6:
            y = 60 - cell * root.rows / 2
            shapes += board_shapes(root.play(move), x, y, cell=cell, last_move=move)
        elif text_width(text, 19) <= space:
            shapes.append(Text(x, 50, text, 19, bold=True))
    return shapes
