"""Evaluation functions, which give a value to an unfinished position at the depth limit."""

import inspect
import warnings
from collections.abc import Callable
from functools import wraps
from math import isclose
from typing import Any

from ..board import Board, unchecked_board
from ..notation import read_as
from ..position import Position
from ..support.checks import is_number
from ..support.wording import for_console, number

Evaluate = Callable[[Any], float]

MOST_REMEMBERED = 200_000  # Boards whose mirror images have been checked.
_warned_of: set[object] = set()  # The evaluation functions that have rated a board above a win.


def open_lines(board: Board) -> float:
    """An estimate of a board's value: the lines still open to X, minus those open to O.

    It is scaled to lie strictly between −1 and 1, so that a real win is always worth more.

    >>> search(Board(), max_depth=1, evaluate=open_lines).move
    4
    """
    board = read_as(Board, board)
    lines, x_mask, o_mask = board.grid.lines, board.x_mask, board.o_mask
    open_to_x = len([line for line in lines if not line & o_mask])
    open_to_o = len([line for line in lines if not line & x_mask])
    return (open_to_x - open_to_o) / (len(lines) + 1)


def heuristic_value(position: Position, evaluate: Evaluate | None, is_weighted: bool) -> float:
    if evaluate is None:
        return 0
    value = evaluate(position)
    if not is_number(value):
        raise TypeError(f"evaluate must return a number, not {value!r}.")
    if abs(value) > 1 and isinstance(position, Board):  # In other games, a win may be worth more.
        win = 1 + position.moves_left if is_weighted else 1
        if abs(value) > win:
            _warn_once(evaluate, position, value, win)
    return value


def _warn_once(evaluate: Evaluate, board: Board, value: float, win: int) -> None:
    evaluate = inspect.unwrap(evaluate)
    code = getattr(evaluate, "__code__", type(evaluate))  # A lambda is made anew for each search.
    if code not in _warned_of:
        _warned_of.add(code)
        winner, win = ("X", win) if value > 0 else ("O", -win)
        message = (
            f"evaluate rates {board} at {number(value)}, which is better for {winner} than a real "
            f"win, worth {number(win)}. So the search may miss a win. "
            "Keep the values of evaluate between −1 and 1."
        )
        warnings.warn_explicit(for_console(message), UserWarning, "<evaluate>", 1)


def checked_for_symmetry(evaluate: Evaluate) -> Evaluate:
    """The same function, but it raises an error if a board's mirror image gets another value."""
    checked_cells: set[str] = set()

    @wraps(evaluate)
    def checked(board: Board) -> float:
        value, cells = evaluate(board), board.cells
        if cells in checked_cells or not is_number(value):
            return value
        if len(checked_cells) > MOST_REMEMBERED:
            checked_cells.clear()
        images = ["".join([cells[s] for s in squares]) for squares in board.grid.symmetries]
        checked_cells.update(images)
        for image_cells in images[1:]:
            image = unchecked_board(board.grid, image_cells, board.to_move)
            image_value = evaluate(image)
            # The same terms, added up in another order, may differ by a rounding error.
            if not isclose(value, image_value, abs_tol=1e-12):
                raise ValueError(
                    f"symmetry=True treats mirror images as one position, but evaluate rates "
                    f"{board} at {value}, and its mirror image {image} at {image_value}. "
                    "Give mirror images the same value, or leave out symmetry=True."
                )
        return value

    return checked
