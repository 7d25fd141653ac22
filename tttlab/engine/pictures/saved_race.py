"""Writes a comparison as one web page."""

from collections.abc import Sequence
from typing import Any

from ...board import Board
from ...board.picture import board_shapes
from ...page import render
from ...page.saved import save_page
from ...position import Position
from ...support.files import FilePath
from ...support.progress import Progress
from ..rows import Row
from ..settings import describe
from .race import Race


def save_race(file: FilePath, root: Position, rows: Sequence[Row], **context: Any) -> None:
    board = None
    if isinstance(root, Board):
        board = board_shapes(root, 0, 0, cell=96 / max(root.rows, root.cols))
    context |= {"root": root, "board": board, "settings": describe(rows[0].options)}

    def html() -> str:
        with Progress("Mapping", "nodes") as progress:
            return render("saved_race.html", race=Race(root, rows, progress.show), **context)

    save_page(file, "Minimax and alpha-beta: the race", "saved_race.js", html)
