"""What a board looks like."""

from functools import partial

from ..drawing.canvas import Drawing
from ..drawing.layout import Body
from ..drawing.shapes import Box, Point, Shape, Stroke, Text
from . import Board
from .grid import mask_of, squares_in

NODE_CELL = {4: 13, 5: 12}  # The side of a square in a tree's node, by the board's longer side.


def mark_shapes(mark: str, x: float, y: float, cell: float, colour: str = "") -> list[Shape]:
    reach, weight = 0.26 * cell, max(1.4, 0.1 * cell)
    if mark == "O":
        return [Box(x, y, 2.2 * reach, 2.2 * reach, None, colour or "min", weight, 1.1 * reach)]
    return [
        Stroke([(x - reach, y - slope), (x + reach, y + slope)], colour or "max", weight)
        for slope in (reach, -reach)
    ]


def board_shapes(
    board: Board,
    x: float,
    y: float,
    state: str = "seen",
    *,
    cell: float,
    last_move: int | None = None,
    numbered: bool = False,
) -> list[Shape]:
    """A board centred on the point (x, y). It is grey unless seen, and dashed if skipped."""
    is_grey = state != "seen"
    rows, cols = board.rows, board.cols
    width, height = cols * cell, rows * cell
    left, top = x - width / 2, y - height / 2

    def centre(square: int) -> Point:
        row, col = divmod(square, cols)
        return left + (col + 0.5) * cell, top + (row + 0.5) * cell

    shapes: list[Shape] = [Box(x, y, width, height, "paper", radius=2)]
    if last_move is not None and not is_grey:
        shapes.append(Box(*centre(last_move), cell, cell, "shade", radius=0))
    for at in (left + col * cell for col in range(1, cols)):
        shapes.append(Stroke([(at, top), (at, top + height)], "faint", 0.7))
    for at in (top + row * cell for row in range(1, rows)):
        shapes.append(Stroke([(left, at), (left + width, at)], "faint", 0.7))
    shapes.append(
        Box(x, y, width, height, None, "faint" if is_grey else "muted", 1, 2, state == "skipped")
    )
    for square, mark in enumerate(board.cells):
        if mark != ".":
            shapes += mark_shapes(mark, *centre(square), cell, "faint" if is_grey else "")
        elif numbered:
            shapes.append(Text(*centre(square), str(square), 13, "muted"))
    if not is_grey:
        for first, last in winning_strokes(board):
            shapes.append(Stroke([centre(first), centre(last)], "ink", max(1.2, cell / 16)))
    return shapes


def winning_strokes(board: Board) -> list[tuple[int, int]]:
    """The two end squares of each completed line."""
    lines = map(squares_in, board.grid.lines_within(mask_of(board.winning_squares)))
    return [(squares[0], squares[-1]) for squares in lines]


def board_body(board: Board, last_move: int | None = None) -> Body:
    """A board as a node of a tree."""
    side = max(board.rows, board.cols)
    cell = 15 if side <= 3 else NODE_CELL.get(side, 10)
    paint = partial(board_shapes, board, cell=cell, last_move=last_move)
    return Body(board.cols * cell, board.rows * cell, paint)


def board_drawing(board: Board, caption: str) -> Drawing:
    """A board by itself, with its empty squares numbered."""
    rows, cols = board.rows, board.cols
    cell = 44 if max(rows, cols) <= 5 else 32
    width, height = max(100, cols * cell + 16), rows * cell + 38
    shapes = board_shapes(board, width / 2, 8 + rows * cell / 2, cell=cell, numbered=True)
    return Drawing(width, height, [*shapes, Text(width / 2, height - 15, caption)])
