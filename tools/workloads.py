"""The work that the benchmark times. Each function imports only its own library, and returns
the call to time with the answer that it must give, so that a wrong answer is never timed.
"""

import gc
import json
import resource
import sys
from collections.abc import Callable
from time import process_time
from typing import Any

Work = tuple[Callable[[], Any], Any]
RUNS, ENOUGH_SECONDS = 30, 12


def count(nodes: int, **options: Any) -> Work:
    from tttlab import Board, search

    return lambda: search(Board(), **options).nodes, nodes


def students_function(nodes: int, by: str) -> Work:
    import tttlab

    def minimax(board: tttlab.Board) -> float:
        if board.is_over:
            return board.score
        values = [minimax(board.play(move)) for move in board.moves()]
        return max(values) if board.maximizing else min(values)

    board = tttlab.Board().play(0)
    return lambda: getattr(tttlab, by)(board, minimax, limit=10**6).nodes, nodes


def marking() -> Work:
    """Plain minimax on a list, as most students write it, behind an adapter."""
    import tttlab

    lines = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

    def has_won(cells: list[str], mark: str) -> bool:
        return any(all(cells[square] == mark for square in line) for line in lines)

    def minimax(cells: list[str], x_moves: bool) -> int:
        if has_won(cells, "X"):
            return 1
        if has_won(cells, "O"):
            return -1
        values = []
        for square in range(9):
            if cells[square] == ".":
                cells[square] = "X" if x_moves else "O"
                values.append(minimax(cells, not x_moves))
                cells[square] = "."
        return max(values, default=0) if x_moves else min(values, default=0)

    def tttlab_value(position: tttlab.Board) -> int:
        return minimax(list(position.cells), position.maximizing)

    return lambda: tttlab.check(tttlab_value, time_limit=600).verdict, "correct"


def solve(value: int, side: int, k: int) -> Work:
    import tttlab

    return lambda: tttlab.solve(tttlab.Board(rows=side, cols=side, k=k)).value, value


def count_to_the_limit() -> Work:
    from tttlab import Board, SearchTooBigError, search

    def work() -> bool:
        try:
            search(Board(rows=4, cols=4), limit=5_000_000)
        except SearchTooBigError:
            return True
        return False

    return work, True


def record(nodes: int, **options: Any) -> Work:
    import tttlab

    def work() -> str:
        """It reads the last sentence too, since steps are worked out only when asked for."""
        return tttlab.record(tttlab.Board(), limit=10**6, **options).steps[-1].text.split(", ")[0]

    return work, f"The search is over: after {nodes:,} nodes"


def live_comparison(branching: int, depth: int) -> Work:
    import tttlab

    tree = tttlab.Tree.random(branching, depth, seed=1)

    def work() -> tuple[int, bool]:
        live = tttlab.compare_live(tree)
        found = live.comparison.rows[0].leaves, "Race" in live.html
        live.close()
        return found

    return work, (branching**depth, True)


def open_spiel(pruning: bool) -> Work:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search, expectiminimax

    game = pyspiel.load_game("tic_tac_toe")
    if pruning:
        return lambda: alpha_beta_search(game)[0], 0
    return lambda: expectiminimax(game.new_initial_state(), 9, None, 0)[0], 0


def easy_ai() -> Work:
    from easyAI import AI_Player, Negamax
    from easyAI.games import TicTacToe

    player = AI_Player(Negamax(9))
    return lambda: player.ask_move(TicTacToe([player, player])), 1  # Its squares start at 1.


def measure(work: Callable[[], Any], answer: Any) -> dict[str, float]:
    times: list[float] = []
    while len(times) < RUNS and (len(times) < 3 or sum(times) < ENOUGH_SECONDS):
        gc.collect()  # The last run's garbage must not count in this run.
        started = process_time()
        found = work()
        times.append(process_time() - started)
        if found != answer:
            raise SystemExit(f"Expected {answer}, but got {found}.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    # Other work on the machine only ever adds time, so the best run is the most accurate.
    return {"first": times[0], "seconds": min(times[1:]), "megabytes": megabytes}


if __name__ == "__main__":
    name, arguments, options = json.loads(sys.argv[1])
    print(json.dumps(measure(*globals()[name](*arguments, **options))))
