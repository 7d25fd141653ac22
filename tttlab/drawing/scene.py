"""Turns placed spots into shapes: bodies, badges, edges, cut marks and row headings."""

from collections.abc import Sequence
from itertools import pairwise

from .canvas import Drawing
from .layout import Heading, Spot, columns, rows_of
from .shapes import Box, Point, Shape, Stroke, Text, text_width

LABEL, NOTE, FAN = 24, 14, 34  # Heights under a body: its badge, each note, and the edges.
EDGE_TEXT = 36  # The height that an edge gains when something is written on it.
MARGIN, TOP = 22, 30
GUTTER = 58  # The width of the row headings, which stand to the left of x = 0.
MOST_COLUMNS = 150  # In a figure.


class Scene:
    def __init__(
        self,
        root: Spot,
        *,
        column: float = 0,
        label: float = LABEL,
        notes: int = 0,
        note_size: float = 14,
        fan: float = FAN,
        gap: float = 6,
    ) -> None:
        """The options are minimum sizes, to keep space for what is written there later."""
        self.rows = rows_of(root)
        everyone = list(root.walk())
        self.spots = [spot for spot in everyone if spot.state != "hidden"]
        lines = max(notes, *(len(spot.notes) for spot in self.spots))
        self.note_size = note_size
        widths = [spot.body.width for spot in everyone]
        widths += [text_width(spot.label) + 4 for spot in self.spots]
        widths += [text_width(spot.edge) for spot in self.spots]
        self.column = max(column, max(widths) + gap, self._width_for_notes())
        self.body = max(spot.body.height for spot in everyone)
        self.stem = label + NOTE * lines + 3
        # `stem` is the line down from a body, and `lead` the line down into a child.
        self.lead = 11 + (EDGE_TEXT if any(spot.edge for spot in everyone) else 0)
        self.row = self.body + max(self.stem, label + 12) + fan + self.lead - 11
        self.width = columns(root) * self.column + 2 * MARGIN
        has_foot = notes or any(spot.label or spot.notes for spot in self.rows[-1])
        self.height = self._y(len(self.rows) - 1) + self.body / 2 + 12
        self.height += self.stem if has_foot else 0

    def _width_for_notes(self) -> float:
        """The narrowest column at which no note touches its neighbour's."""

        def width(spot: Spot) -> float:
            return max((text_width(note, self.note_size) for note in spot.notes), default=0)

        needs = [width(spot) - 2 * MARGIN for spot in self.spots]
        for row in self.rows:
            for left, right in pairwise(row):
                needs.append((width(left) + width(right)) / 2 / (right.column - left.column) + 4)
        return max(needs)

    def _y(self, depth: int) -> float:
        return TOP + depth * self.row + self.body / 2

    def centre(self, spot: Spot) -> Point:
        return MARGIN + (spot.column + 0.5) * self.column, self._y(len(spot.key))

    def bands(self, left: float, right: float) -> list[Shape]:
        """A stripe behind every other row."""
        stripes: list[Shape] = []
        for depth in range(1, len(self.rows), 2):
            if depth < len(self.rows) - 1 or self._headings(depth):
                middle = TOP + (depth + 0.5) * self.row - 12
                stripe = Box((left + right) / 2, middle, right - left, self.row, "band", radius=0)
                stripes.append(stripe)
        return stripes

    def headings(self) -> list[Shape]:
        shapes: list[Shape] = []
        for depth in range(len(self.rows)):
            headings = self._headings(depth)
            if len(headings) == 1:
                (title, symbol, colour), y = headings.pop(), self._y(depth)
                shapes.append(Text(-GUTTER / 2, y - 8, title, 14, colour, True))
                shapes.append(Text(-GUTTER / 2, y + 10, symbol, 14, colour))
        return shapes

    def _headings(self, depth: int) -> set[Heading]:
        row = self.rows[depth]
        return {spot.heading for spot in row if spot.heading and spot.state != "hidden"}

    def edges(self, rising: Spot | None = None) -> list[Shape]:
        """`rising` is a spot whose value is on its way up, which gets an arrow."""
        plain: list[Shape] = []
        strong: list[Shape] = []
        written: list[Shape] = []
        for spot in self.spots:
            for child in spot.children:
                if child.state == "hidden":
                    continue
                (x, y), (end_x, end_y) = self.centre(spot), self.centre(child)
                top = end_y - self.body / 2
                points = [(x, y), (x, y + self.body / 2 + self.stem), (end_x, top - self.lead)]
                points.append((end_x, end_y))
                if child is rising:
                    arrow = [(end_x, top - 17), (end_x - 7, top - 5), (end_x + 7, top - 5)]
                    strong += [Stroke(points, "path", 2), Stroke(arrow, "path", fill="path")]
                elif child.role:
                    strong.append(Stroke(points, child.role, 3.5))
                elif child.state == "seen":
                    plain.append(Stroke(points, "muted", 1.2))
                else:
                    plain.append(Stroke(points, "faint", 1.2, child.state == "skipped"))
                if child.state == "skipped" and spot.state == "seen":
                    written += _cut_mark(end_x, top - 9)
                if child.edge:
                    width = text_width(child.edge) + 6
                    written.append(Box(end_x, top - 37, width, 18, "paper", "faint"))
                    written.append(Text(end_x, top - 37, child.edge))
        return plain + strong + written

    def node(self, spot: Spot, is_current: bool = False) -> list[Shape]:
        x, y = self.centre(spot)
        width, height = spot.body.width, spot.body.height
        shapes: list[Shape] = []
        if is_current:
            shapes.append(Box(x, y, width + 9, height + 8, "paper", "path", 3, 6))
        body = spot.body.back if spot.face_down and spot.body.back else spot.body
        shapes += body.paint(x, y, spot.state)
        if spot.flagged:
            # Beside the badge, where it hides no square.
            flag = x + max(24, text_width(spot.label) + 7) / 2 + 10, y + self.body / 2 + 15
            shapes += [
                Box(*flag, 18, 18, "wrong", radius=9),
                Text(*flag, "!", 14, "paper", True),
            ]
        y += self.body / 2 + LABEL / 2 + 3
        if spot.label:
            shapes += _badge(spot, x, y)
        for line, note in enumerate(spot.notes):
            note_y = y + 19 + NOTE * line
            if spot.children:  # The stem would strike it through.
                shapes.append(
                    Box(x, note_y, text_width(note, self.note_size), NOTE, "paper", radius=3)
                )
            colour = "ink" if spot.children else "muted"
            shapes.append(Text(x, note_y, note, self.note_size, colour))
        return shapes

    def banner(self, spot: Spot, text: str) -> list[Shape]:
        """A line over a node, such as its α and β."""
        if not text:
            return []
        x, y = self.centre(spot)
        width, y = text_width(text) + 10, y - self.body / 2 - 16
        x = max(width / 2, min(x, self.width - width / 2))
        return [Box(x, y, width, 20, "path"), Text(x, y, text, 14, "paper", True)]

    def everything(self, current: Spot | None = None, rising: Spot | None = None) -> list[Shape]:
        nodes = [shape for spot in self.spots for shape in self.node(spot, spot is current)]
        return [*self.bands(-GUTTER, self.width), *self.headings(), *self.edges(rising), *nodes]

    def drawing(self, shapes: Sequence[Shape] = (), captions: Sequence[str] = ()) -> Drawing:
        """Everything, or else the shapes given, over some lines of small print."""
        width = max([GUTTER + self.width, *(0.9 * text_width(line, 13) for line in captions)])
        middle = (self.width - GUTTER) / 2
        lines = [
            Text(middle, self.height + 14 + 22 * n, line, 13, "muted")
            for n, line in enumerate(captions)
        ]
        height = self.height + (22 * len(captions) + 8 if captions else 0)
        return Drawing(width, height, [*(shapes or self.everything()), *lines], middle - width / 2)


def _badge(spot: Spot, x: float, y: float) -> list[Shape]:
    fill, ink = ("ink", "paper") if spot.badge == "solid" else ("paper", "ink")
    outline = "wrong" if spot.flagged else spot.role
    width = max(24, text_width(spot.label) + 7)
    dashed = spot.badge == "dashed"
    return [
        Box(x, y, width, 19, fill, outline or "muted", 2 if outline else 1, 9, dashed),
        Text(x, y, spot.label, 14, ink, True),
    ]


def _cut_mark(x: float, y: float) -> list[Shape]:
    """Two slashes: a cross would look like a player's mark."""
    return [Stroke([(at - 4, y + 6), (at + 4, y - 6)], "ink", 2.4) for at in (x - 3.5, x + 3.5)]
