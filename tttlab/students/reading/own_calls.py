"""Makes a program of a student's own board and a function of it."""

from collections.abc import Callable
from typing import Any

from ...board import Board
from ..running.snapshots import Snapshot, left_as_found
from .answers import Answer
from .cells import cells_of, holders_in
from .programs import StudentProgram
from .symbols import boards_meant


def on_own_board(
    board: Any, function: Callable[[Any], Any], name: str
) -> tuple[Board, StudentProgram]:
    """The position that the board stands for, and a program that leaves the board as it was."""
    for _, holder in holders_in(board):
        cells = cells_of(holder) or ()
        if roots := boards_meant(cells):
            break
    else:
        raise TypeError(
            f"No 3×3 board was found in this {type(board).__name__}. Pass nine cells of at most "
            "three kinds, in lists, a string, a dict, an array or an attribute. For another game, "
            "give its positions is_over, score, maximizing, moves() and play()."
        )
    as_given = Snapshot([board])

    def call(_: Any) -> Any:
        # The real board, since the code may know it as a global too. The stepper may run this
        # again after the student has moved on, so it is first put back as it was given.
        with left_as_found([board]):
            as_given.restore()
            answer = function(board)
            played = [s for s, now in enumerate(cells_of(holder) or cells) if now != cells[s]]
        if answer is None and len(played) == 1:  # It made its move instead of returning it.
            return Answer(None, None, played[0], played[0])
        return answer

    return roots[0], StudentProgram(call, name, (function, board), roots, has_own_board=True)
