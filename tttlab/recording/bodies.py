"""Picks the picture for a position: a small board, a triangle, a grid of text or a label."""

from dataclasses import fields, is_dataclass
from functools import partial
from math import hypot

from ..board import Board
from ..board.picture import board_body
from ..drawing.layout import Body
from ..drawing.shapes import Box, Shape, Text, text_width
from ..position import Move, Position
from ..tree import Tree
from ..tree.picture import tree_body

LONGEST_LABEL, MOST_ROWS, MOST_COLS = 16, 12, 30
LETTER_WIDTH, LINE_HEIGHT = 12.0, 15.0


def body_of(position: Position, move: Move, name: str, is_chance: bool = False) -> Body:
    if isinstance(position, Tree):
        return tree_body(position, name, is_chance)
    body = board_body(position, move) if isinstance(position, Board) else _text_body(position)
    return _circled(body) if is_chance and not position.is_over else body


def _circled(body: Body) -> Body:
    """A chance node. Around a line of text, the circle is stretched sideways."""
    height = hypot(min(body.width, body.height), body.height)
    width = height + max(0, body.width - body.height)

    def paint(x: float, y: float, state: str) -> list[Shape]:
        colour = "min" if state == "seen" else "faint"
        return [Box(x, y, width, height, "paper", colour, 2, height / 2), *body.paint(x, y, state)]

    return Body(width, height, paint)


def _text_body(position: Position) -> Body:
    text, colour = position_text(position), "max" if position.maximizing else "min"
    if "\n" in text:
        rows = _grid(text)
        width, height = LETTER_WIDTH * len(rows[0]) + 10, LINE_HEIGHT * len(rows) + 8
        return Body(width, height, partial(_framed, width, height, colour, rows))
    text = shortened(text)
    width = text_width(text) + 10
    return Body(width, 30, partial(_framed, width, 30, colour, text))


def position_text(position: Position) -> str:
    text = str(position)
    if " object at 0x" in text:
        return "·"
    # A dataclass prints as Name(field=1, other=True). Only its values fit in a node.
    if text.startswith((f"{type(position).__name__}(", f"{type(position).__qualname__}(")):
        names = (
            [each.name for each in fields(position) if each.repr]
            if is_dataclass(position)
            else getattr(position, "_fields", ())
        )
        values = [repr(getattr(position, name)) for name in names if name != "maximizing"]
        text = ", ".join(values) or text[text.index("(") + 1 :].removesuffix(")")
    return text.strip("\n")


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"


def _grid(text: str) -> list[str]:
    """Rows of equal length. If every second column has only spaces, those are removed."""
    rows = text.expandtabs().splitlines()[:MOST_ROWS]
    width = max(map(len, rows))
    rows = [row.ljust(width) for row in rows]
    if not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    return [row[:MOST_COLS] for row in rows]


def _framed(
    width: float,
    height: float,
    colour: str,
    content: str | list[str],
    x: float,
    y: float,
    state: str,
) -> list[Shape]:
    outline, ink = (colour, "ink") if state == "seen" else ("faint", "muted")
    shapes: list[Shape] = [Box(x, y, width, height, "paper", outline, 1.5, 4, state == "skipped")]
    if isinstance(content, str):
        return [*shapes, Text(x, y, content, 14, ink)]
    # Letter by letter, so that the columns line up in any font.
    for row, line in enumerate(content):
        for col, letter in enumerate(line):
            if letter != " ":
                across = LETTER_WIDTH * (col - (len(line) - 1) / 2)
                down = LINE_HEIGHT * (row - (len(content) - 1) / 2)
                shapes.append(Text(x + across, y + down, letter, 14, ink))
    return shapes
