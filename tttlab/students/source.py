"""read(): the one way from a student's function, module or file to something that can be run."""

from typing import Any

from ..board import Board
from ..engine.counting import ignore_progress
from ..position import Position, missing_members
from ..support.checks import require_function, takes_one_argument
from .opponents import StudentOpponent
from .programs import StudentProgram, afresh
from .reading.symbols import GRID
from .reading.targets import name_of
from .reading.tied import tied_to
from .reading.ways import UnsupportedError, Way
from .understanding import checked_source, understand


class Source:
    """What a user gave as a program. Nothing is run until it is needed."""

    def __init__(self, given: Any) -> None:
        self.given = given

    def program_for(self, position: Any) -> tuple[Position, StudentProgram]:
        """The position that is meant, which may be a board of its own kind, and the program."""
        given = self.given
        if isinstance(position, Board) and not (callable(given) and takes_one_argument(given)):
            return position, self._as_check_would_call(position)
        require_function("The algorithm", given)
        if isinstance(position, type) or not missing_members(position):
            return position, StudentProgram(Way(name_of(given), given, [given]))
        way = tied_to(position, given)
        return way.roots[0], StudentProgram(way)

    def as_opponent(self) -> StudentOpponent:
        return StudentOpponent(checked_source(self.given))

    def _as_check_would_call(self, board: Board) -> StudentProgram:
        try:
            reading = understand(checked_source(self.given), ignore_progress)
        except UnsupportedError:
            if callable(self.given):
                require_function("The algorithm", self.given)
            raise
        ways = [afresh(way) for way in reading.ways if board.to_move in way.sides]
        if not ways:
            raise ValueError(
                f"It is {board.to_move}'s turn, and this program plays only the other side."
            )
        if ways[0].has_own_board and board.grid is not GRID:
            raise ValueError("This program has a 3×3 board of its own, so give it a 3×3 position.")
        picker = StudentProgram(ways[1], is_quiet=True) if ways[1:] else None
        return StudentProgram(ways[0], is_quiet=True, picker=picker)


def read(given: Any) -> Source:
    return Source(given)
