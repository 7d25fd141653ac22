"""Places the nodes of a tree in columns, at least one apart, so that no edges cross."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from .shapes import Shape

State = Literal["hidden", "waiting", "skipped", "seen"]


class Body(NamedTuple):
    """A node's own picture. `paint` is given its centre's x and y, and its State."""

    width: float
    height: float
    paint: Callable[[float, float, str], list[Shape]]
    back: Body | None = None  # What is drawn in its place while it lies face down.


class Heading(NamedTuple):
    """What stands to the left of a row, such as MAX over X."""

    title: str
    symbol: str
    colour: str


@dataclass(eq=False)
class Spot:
    """A node as it is to be drawn. A hidden one only keeps its place free."""

    body: Body
    key: tuple[Any, ...]  # It has an entry for each level above, and no two spots share one.
    heading: Heading | None = None
    state: State = "seen"
    role: Literal["", "path", "best"] = ""
    edge: str = ""  # Written on the edge that leads here.
    label: str = ""  # Written on a badge under the body.
    badge: Literal["plain", "solid", "dashed"] = "plain"
    notes: list[str] = field(default_factory=list)  # Small lines under the badge.
    flagged: bool = False
    face_down: bool = False
    children: list[Spot] = field(default_factory=list)
    column: float = 0

    def walk(self) -> Iterator[Spot]:
        yield self
        for child in self.children:
            yield from child.walk()


def place_tidily(root: Spot) -> None:
    """Each parent over the middle of its children, and subtrees as close as they can stand."""
    root.column = -min(left for left, _ in _outline(root))
    for spot in root.walk():
        for child in spot.children:
            child.column += spot.column


def _outline(spot: Spot) -> list[tuple[float, float]]:
    """Places the children beside one another, measured from their parent.

    Returns the left and the right edge of each level of the subtree.
    """
    levels: list[tuple[float, float]] = []
    for child in spot.children:
        own = _outline(child)
        gaps = [right + 1 - left for (_, right), (left, _) in zip(levels, own, strict=False)]
        child.column = max(gaps, default=0)
        for depth, (left, right) in enumerate(own):
            if depth < len(levels):
                levels[depth] = levels[depth][0], right + child.column
            else:
                levels.append((left + child.column, right + child.column))
    middle = spot.children[-1].column / 2 if spot.children else 0
    for child in spot.children:
        child.column -= middle
    return [(0, 0), *((left - middle, right - middle) for left, right in levels)]


def rows_of(root: Spot) -> list[list[Spot]]:
    rows = [[root]]
    while below := [child for spot in rows[-1] for child in spot.children]:
        rows.append(below)
    return rows


def place_in_rows(root: Spot) -> None:
    """Children as near under their parent as the widest row allows.

    It is narrower than the tidy layout, and the rows above stay put when one below unfolds.
    """
    rows = rows_of(root)
    last = max(map(len, rows)) - 1
    root.column = last / 2
    for parents, row in pairwise(rows):
        free = 0.0
        for parent in parents:
            start = max(free, parent.column - (len(parent.children) - 1) / 2)
            for offset, child in enumerate(parent.children):
                child.column = start + offset
                free = child.column + 1
        for from_right, spot in enumerate(reversed(row)):
            spot.column = min(spot.column, last - from_right)


def columns(root: Spot) -> float:
    return max(spot.column for spot in root.walk()) + 1


def column_for(root: Spot, width: float) -> float:
    """A width of column at which something this wide fits under every inner node."""
    # Two nodes that each have two moves or more are at least two columns apart.
    fewest_moves = min(len(spot.children) for spot in root.walk() if spot.children)
    return width / min(fewest_moves, 2)
