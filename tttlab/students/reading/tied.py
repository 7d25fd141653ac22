"""A function together with one board of the student's own kind."""

from collections.abc import Callable
from typing import Any

from ..running.snapshots import Snapshot, left_as_found
from .answers import Played
from .cells import cells_of, holders_in
from .symbols import boards_meant
from .targets import name_of
from .ways import Way


def tied_to(board: Any, function: Callable[[Any], Any]) -> Way:
    """A way that runs on this board alone, and leaves it as it was."""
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
        return Played(played[0]) if answer is None and len(played) == 1 else answer

    return Way(name_of(function), call, (function, board), has_own_board=True, roots=roots)
