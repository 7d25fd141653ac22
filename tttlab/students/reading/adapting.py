"""Turns whatever a user gives as an algorithm into a program that can be followed."""

from typing import Any

from ...board import Board
from ...position import Position, missing_members
from ...support.checks import require_function, takes_one_argument
from ..running.guard import muted
from .choosing import checked_source, subject_for
from .own_calls import on_own_board
from .programs import StudentProgram
from .subjects import UnsupportedError
from .symbols import GRID


def program_for(position: Any, algorithm: Any) -> tuple[Position, StudentProgram]:
    is_ours = isinstance(position, type) or not missing_members(position)
    if (
        is_ours
        and isinstance(position, Board)
        and not (callable(algorithm) and takes_one_argument(algorithm))
    ):
        return position, _as_check_would_call(position, algorithm)
    require_function("The algorithm", algorithm)
    name = getattr(algorithm, "__name__", "<")
    name = "your function" if name.startswith("<") else name
    if is_ours:
        return position, StudentProgram(algorithm, name)
    return on_own_board(position, algorithm, name)


def _as_check_would_call(board: Board, source: Any) -> StudentProgram:
    try:
        with muted():
            subject = subject_for(checked_source(source))
    except UnsupportedError:
        if callable(source):
            require_function("The algorithm", source)
        raise
    ways = [way for way in subject.ways if board.to_move in way.sides]
    if not ways:
        raise ValueError(
            f"It is {board.to_move}'s turn, and this program plays only the other side."
        )
    if not ways[0].takes_our_board and board.grid is not GRID:
        raise ValueError("This program has a 3×3 board of its own, so give it a 3×3 position.")
    return ways[0].program(is_checked=False)
