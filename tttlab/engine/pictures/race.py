"""The map as a race: each piece of it comes with the node count at which it is first visited.

So the page can run a whole race by itself, however far away Python is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ...drawing.canvas import Drawing
from ...position import Position
from ..counting import OnProgress
from .coverage import Coverage, all_nodes, whole_tree
from .maps import FIRST_MOVES, LEFT, MAP_KEY, SPAN, Row, borders, coverage_of, first_moves, map_note

ROW, GAP = 20, 2  # The height of a depth, and of the space under it. A bin is 1 wide.
KEY = MAP_KEY | {"pale": "not visited"}  # In mid-race, it may not have been skipped.
LEAST_SECONDS = 3.5  # For the winner, at the usual speed.


@dataclass(frozen=True)
class Lane:
    """One search. `path` is SVG, with one piece for each of `times`."""

    row: Row
    path: str
    times: list[int]
    remarks: list[tuple[int, str]]  # What to say of it, from each node count on.


class Race:
    """`whole` and `borders` are SVG paths, like a lane's. `speed` is in nodes a second."""

    key = KEY

    def __init__(self, root: Position, rows: Sequence[Row], on_progress: OnProgress) -> None:
        max_depth = rows[0].options.max_depth
        tree = whole_tree(root, max_depth, on_progress)
        whole = all_nodes(tree, root)
        self.nodes, self.bins, self.depths = tree.nodes, whole.bins, len(tree.games)
        self.height, self.note = ROW * self.depths, map_note(max_depth is not None)
        self.heading = Drawing(SPAN, FIRST_MOVES, first_moves(root, tree), LEFT)
        self.whole = "".join(piece for _, piece in _pieces(whole, is_timed=False))
        self.borders = "".join(
            f"M{offset * whole.bins_a_game:.2f} {ROW * depth}v{self.height if depth == 1 else ROW}"
            for depth, offset in borders(tree, tree.width, 0, 0)
        )
        covered = [coverage_of(row, root, tree, on_progress) for row in rows]
        slowest = max(zip(rows, covered, strict=True), key=lambda pair: pair[0].nodes)
        self.length = slowest[0].nodes
        self.lanes = [_lane(*pair, *slowest) for pair in zip(rows, covered, strict=True)]
        self.speed = _round_speed(min(row.nodes for row in rows) / LEAST_SECONDS)


def _lane(row: Row, coverage: Coverage, slowest: Row, its_coverage: Coverage) -> Lane:
    starts, finish = coverage.first_moves, "finished"
    remarks = [(at, f"on {_place(starts, at)}") for at in starts]
    if row.nodes < slowest.nodes and row.nodes > 1:
        finish += f", with {slowest.name} on {_place(its_coverage.first_moves, row.nodes)}"
    pieces = sorted(_pieces(coverage, is_timed=True))
    path, times = "".join(piece for _, piece in pieces), [time for time, _ in pieces]
    return Lane(row, path, times, [(0, ""), *remarks, (row.nodes, finish)])


def _place(starts: list[int], nodes: int) -> str:
    nth = sum(start <= nodes for start in starts)
    ending = "th" if 10 < nth % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(nth % 10, "th")
    return f"its {nth}{ending} move of {len(starts)}"


def _pieces(coverage: Coverage, is_timed: bool) -> Iterator[tuple[int, str]]:
    """A rectangle for each run of bins that are filled as deeply, and at the same time."""
    for depth, (shares, times) in enumerate(zip(coverage.rows, coverage.times, strict=True)):
        # A visit that is too small to see at this size still gets a hairline.
        bins = [
            (time if is_timed else 0, max(1, round((ROW - GAP) * min(1, share))) if time else 0)
            for share, time in zip(shares, times, strict=True)
        ]
        left = 0
        for (time, height), run in groupby(bins):
            width = len(list(run))
            if height:
                yield time, f"M{left} {ROW * depth}h{width}v{height}h-{width}z"
            left += width


def _round_speed(most: float) -> int:
    """The highest of 1, 2, 5, 10, 20… nodes a second that is no more than `most`."""
    speeds = [digit * 10**power for power in range(8) for digit in (1, 2, 5)]
    return max((speed for speed in speeds if speed <= most), default=1)
