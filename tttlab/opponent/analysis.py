"""Exact answers about a game in progress: what each move is worth, and where it was lost."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from ..board import Board
from ..engine.counting import OnProgress, TimeLimit
from ..engine.options import Options
from ..engine.searching import SearchResult, count
from ..engine.solver import Solution, Solver
from ..position import Move, Position, SearchTooBigError
from ..support.checks import sign
from .match import Turn
from .sides import move_name, played, side_name, to_move, winner

ANALYSIS_SECONDS = 10.0


@contextmanager
def _solving(
    game: Position, on_progress: OnProgress
) -> Iterator[Callable[..., Solution | SearchResult]]:
    """Gives a function that finds the value and a best move, for as long as time allows."""
    try:
        if isinstance(game, Board):
            yield Solver(game, ANALYSIS_SECONDS, on_progress).solve
        else:
            in_time = TimeLimit(ANALYSIS_SECONDS, on_progress)
            yield lambda position: count(position, Options(pruning=True, cache=True), in_time)
    except SearchTooBigError:
        raise ValueError(
            "The exact values are not known yet: from here, the game is too big to search."
        ) from None


def values_of_moves(position: Position, on_progress: OnProgress) -> list[Solution | SearchResult]:
    """What best play gives after each move, in the order of `moves()`."""
    with _solving(position, on_progress) as solve:
        results = [solve(position.play(move)) for move in position.moves()]
    # A move's Solution counts that move among its plies.
    return [
        Solution(each.value, each.plies + 1, None) if isinstance(each, Solution) else each
        for each in results
    ]


def find_mistake(turns: list[Turn], on_progress: OnProgress) -> tuple[str, Move]:
    """For a lost game, the loser's last move from a position that was not yet lost."""
    final = turns[-1].board
    loser = "O" if winner(final) == "X" else "X"
    name = side_name(final, loser)
    with _solving(final, on_progress) as solve:
        for number, (before, after) in reversed(list(enumerate(pairwise(turns), 1))):
            if to_move(before.board) != loser:
                continue
            best = solve(before.board)
            if sign(best.value) != sign(final.score):
                outcome = "a win" if best.value else "a draw"
                when = f"Move {number}" if isinstance(final, Board) else f"Turn {number}"
                return (
                    f"{when} lost the game: {name} {played(final, after.move)}, "
                    f"but {move_name(final, best.move)} would have led to {outcome}.",
                    after.move,
                )
    return f"No move was to blame: the game was lost for {name} from the start.", None
