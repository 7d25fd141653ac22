"""The true value of a position, where it can be found quickly."""

from functools import cache, lru_cache
from math import inf

from ..board import Board
from ..position import Move, Position, SearchTooBigError
from ..support.checks import sign
from .counting import ignore_progress
from .options import Options
from .searching import count
from .solver import Solver

MOST_EMPTY_SQUARES, MOST_NODES = 12, 30_000


def true_value(position: Position) -> float | None:
    """The value for MAX with best play and no weighting, or None if it takes too long."""
    if isinstance(position, Board):
        return result_of(position) if position.moves_left <= MOST_EMPTY_SQUARES else None
    try:
        options = Options(pruning=True, cache=True, limit=MOST_NODES)
        return count(position, options, ignore_progress).value
    except SearchTooBigError:
        return None


def best_moves(position: Position) -> list[Move]:
    """The moves that keep the true value."""
    value = true_value(position)
    return [move for move in position.moves() if true_value(position.play(move)) == value]


def result_of(board: Board) -> int:
    """1 if X wins a small board with best play, -1 if O does, and 0 for a draw."""
    return sign(weighted_value(board))


@lru_cache(maxsize=50_000)
def weighted_value(board: Board) -> int:
    """A small board's value when a quicker win is worth more."""
    return _solver(board.rows, board.cols, board.k).score(board)


@cache
def _solver(rows: int, cols: int, k: int) -> Solver:
    return Solver(Board(rows=rows, cols=cols, k=k), inf)
