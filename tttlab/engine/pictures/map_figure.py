"""Draws the maps as one figure."""

from ...drawing.canvas import Drawing
from ...drawing.shapes import Box, Point, Shape, Stroke, Text, text_width
from ...support.wording import plural
from .maps import HEADING, KEY, LEFT, NOTE, SPAN, Lane, Maps

WIDTH = 1040  # The margins hold the depths and the counts.
TITLE_HEIGHT, KEY_HEIGHT = 36, 58


def map_drawing(maps: Maps) -> Drawing:
    shapes = list(maps.heading.shapes)
    top = HEADING if shapes else 0
    band = max(16, min(28, 130 // maps.depths))  # The pixels of one depth.
    for lane in maps.lanes:
        title = f"{lane.row.name}: {plural(lane.row.nodes, 'node')}"
        if lane.row.nodes != maps.nodes:
            title += f" of {maps.nodes:,}"
        shapes.append(Text(LEFT, top + 22, title, 17, bold=True, anchor="start"))
        top += TITLE_HEIGHT
        shapes += _margins("depth", "nodes", top - 12)
        for depth in range(maps.depths):
            count = dict(enumerate(lane.row.nodes_by_depth)).get(depth, 0)
            shapes += _margins(str(depth), f"{count:,}", top + band * (depth + 0.5))
        shapes += _map(maps, lane, top, band * maps.depths)
        top += band * maps.depths
    return Drawing(WIDTH, top + KEY_HEIGHT, shapes + _key(top + 22))


def _margins(left: str, right: str, y: float) -> list[Shape]:
    return [
        Text(LEFT - 8, y, left, 13, "muted", anchor="end"),
        Text(WIDTH - 6, y, right, 13, anchor="end"),
    ]


def _map(maps: Maps, lane: Lane, top: float, height: float) -> list[Shape]:
    def in_pixels(*points: Point) -> list[Point]:
        return [(LEFT + SPAN * x / maps.bins, top + height * y / maps.height) for x, y in points]

    shapes: list[Shape] = []
    for colour, bars in (("pale", maps.whole), ("max", lane.bars)):
        # Separate rectangles would be slow and show seams. So they make one polygon, which
        # goes to each bar from the left edge and comes back by the same line.
        outline = []
        for bar in bars:
            edge, right, bottom = (0, bar.top), bar.left + bar.width, bar.top + bar.height
            corners = (bar.left, bar.top), (bar.left, bottom), (right, bottom), (right, bar.top)
            outline += in_pixels(edge, *corners, edge)
        shapes.append(Stroke(outline, None, fill=colour))
    for x, start, end in maps.borders:
        shapes.append(Stroke(in_pixels((x, start), (x, end)), "paper"))
    return [*shapes, Box(LEFT + SPAN / 2, top + height / 2, SPAN, height, None, "faint", radius=0)]


def _key(y: float) -> list[Shape]:
    shapes: list[Shape] = []
    x: float = LEFT
    for colour, text in KEY.items():
        shapes.append(Box(x + 11, y, 22, 15, colour, "faint", radius=0))
        shapes.append(Text(x + 29, y, text, 15, anchor="start"))
        x += 45 + text_width(text, 15)
    return [*shapes, Text(LEFT, y + 23, NOTE, 13, "muted", anchor="start")]
