"""What a template needs to show a clickable board, or the position of any other game."""

from typing import Any

from markupsafe import Markup

from ..board import Board
from ..board.picture import mark_shapes, winning_strokes
from ..drawing.scene import Scene
from ..opponent.players import LOOK_AHEAD
from ..opponent.sides import side_name
from ..position import Position
from ..recording.bodies import position_text
from ..tree import WHOLE_LEAVES, Tree, count_leaves, node_names
from ..tree.picture import placed_tree

SIZES = {"3×3": 3, "3×4": 3, "4×4": 4, "5×5": 4}  # With the k that each starts with.


def board_context(board: Board) -> dict[str, Any]:
    size = f"{board.rows}×{board.cols}"
    return {
        "board": board,
        "marks": {mark: mark_shapes(mark, 50, 50, 100) for mark in "XO"},
        "strokes": winning_strokes(board),
        "size": size,
        "sizes": {name: name for name in (*SIZES, size)},
        "ks": {str(k): k for k in range(min(3, board.k), max(board.rows, board.cols) + 1)},
    }


def game_context(position: Position) -> dict[str, Any]:
    """What game.html needs to know of a position."""
    context = board_context(position) if isinstance(position, Board) else _other_context(position)
    return context | {
        "is_board": isinstance(position, Board),
        "has_winners": not isinstance(position, Tree),
        "levels": {level: level.title() for level in LOOK_AHEAD},
        "sides": {side: side_name(position, side) for side in "XO"} | {"both": "Two people"},
    }


def _other_context(position: Position) -> dict[str, Any]:
    """A tree's own picture, or the text that the stepper shows for the position."""
    tree = ""
    if isinstance(position, Tree) and count_leaves(position) <= WHOLE_LEAVES:
        scene = Scene(placed_tree(position, node_names(position)), label=0)
        tree = Markup(scene.drawing().svg(f"The tree {position}"))
    text = position_text(position).expandtabs()
    lines = text.splitlines() or [""]
    return {
        "name": type(position).__name__,
        "tree": tree,
        "text": text,
        "columns": max(map(len, lines)),
        "lines": len(lines),
    }


def empty_board(size: str) -> Board:
    rows, cols = map(int, size.split("×"))
    return Board(rows=rows, cols=cols, k=SIZES.get(size))
