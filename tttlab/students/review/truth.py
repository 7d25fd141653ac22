"""True values for the audit, where they can be had quickly."""

from ...board import Board
from ...engine.counting import ignore_progress
from ...engine.options import Options
from ...engine.searching import count
from ...engine.solver import Solver
from ...position import Position, SearchTooBigError
from ...support.checks import sign

MOST_EMPTY_SQUARES, MOST_NODES = 12, 30_000


class Truth:
    def __init__(self, root: Position) -> None:
        self.solver = Solver(root, float("inf")) if isinstance(root, Board) else None
        self.known: dict[Position, float | None] = {}

    def value_of(self, position: Position) -> float | None:
        """The value for MAX with best play and no weighting, or None if it is out of reach."""
        if position not in self.known:
            self.known[position] = self._work_out(position)
        return self.known[position]

    def _work_out(self, position: Position) -> float | None:
        if self.solver and isinstance(position, Board):
            in_reach = position.moves_left <= MOST_EMPTY_SQUARES
            return sign(self.solver.score(position)) if in_reach else None
        try:
            options = Options(pruning=True, cache=True, limit=MOST_NODES)
            return count(position, options, ignore_progress).value
        except SearchTooBigError:
            return None
