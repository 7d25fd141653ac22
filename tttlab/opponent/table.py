"""All that a saved page needs to know of the 3×3 game, worked out with the package's own search."""

from dataclasses import replace
from functools import cache
from math import inf
from typing import Any

from ..board import Board, all_positions
from ..board.picture import winning_strokes
from ..engine.counting import ignore_progress
from ..engine.options import Options
from ..engine.searching import count
from ..engine.solver import Solver
from ..support.progress import Progress
from .players import LOOK_AHEAD


@cache
def game_table(depth_weighting: bool, shuffle: bool) -> dict[str, list[Any]]:
    """A row for each position, by its cells. Every row starts with what a move to there is worth.

    unfinished  value, that in words, the moves that each level may choose, and the nodes of
                minimax and of alpha-beta
    finished    value, that in words, the winner's squares, and the two ends of each winning line
    """
    table, solver = {}, Solver(Board(), inf)
    with Progress("Saving", "positions", len(all_positions())) as progress:
        for done, board in enumerate(all_positions()):
            progress.show(done)
            solution = solver.solve(board)
            row = [solution.value, str(replace(solution, plies=solution.plies + 1))]
            if board.is_over:
                row += [board.winning_squares, winning_strokes(board)]
            else:
                choices = [_best_moves(board, n, depth_weighting) for n in LOOK_AHEAD.values()]
                row.append(choices if shuffle else [moves[:1] for moves in choices])
                for pruning in (False, True):
                    row.append(count(board, Options(pruning=pruning), ignore_progress).nodes)
            table[board.cells] = row
    return table


def _best_moves(board: Board, look_ahead: int | None, depth_weighting: bool) -> list[int]:
    left = None if look_ahead is None else look_ahead - 1
    values = {move: _value(board.play(move), left, depth_weighting) for move in board.moves()}
    best = max(values.values()) if board.maximizing else min(values.values())
    return [move for move, value in values.items() if value == best]


@cache
def _value(board: Board, max_depth: int | None, depth_weighting: bool) -> float:
    options = Options(pruning=True, max_depth=max_depth, depth_weighting=depth_weighting)
    return count(board, options, ignore_progress).value
