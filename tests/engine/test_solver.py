from random import Random

import pytest

from tttlab import Board, SearchTooBigError, move_values, search, solve
from tttlab.board import all_positions
from tttlab.engine import solver

from ..helpers import TEXTBOOK, WIN_IN_ONE, cases, random_board, sign, weighted


def score_of(solution, board):
    return solution.value * (board.moves_left + 1 - solution.plies)


@pytest.mark.slow
def test_all_of_three_by_three():
    for board in all_positions():
        solution = solve(board)
        assert score_of(solution, board) == weighted(board)
        assert solution.value == sign(weighted(board))
        if board.is_over:
            assert (solution.move, solution.plies, move_values(board)) == (None, 0, {})
            continue
        assert weighted(board.play(solution.move)) == weighted(board)
        values = {move: score_of(result, board) for move, result in move_values(board).items()}
        assert values == {move: weighted(board.play(move)) for move in board.moves()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "cols", "k", "empty"),
    [(3, 4, 3, 11), (3, 4, 3, 8), (4, 4, 3, 12), (4, 4, 4, 10), (4, 5, 4, 10), (5, 5, 4, 10),
     (6, 6, 4, 9), (2, 6, 3, 10), (1, 9, 3, 8), (3, 3, 2, 8), (2, 2, 1, 4)],
)  # fmt: skip
def test_samples_of_bigger_boards(rows, cols, k, empty):
    dice = Random(rows * cols * k)
    size = {"rows": rows, "cols": cols, "k": k}
    for board in {random_board(dice, empty, **size, to_move=dice.choice("XO")) for _ in range(15)}:
        solution = solve(board)
        for position in (board, board.play(solution.move)):
            textbook = search(
                position, pruning=True, cache=True, depth_weighting=True, order="center-first"
            )
            assert score_of(solution, board) == textbook.value


@pytest.mark.parametrize(
    ("rows", "cols", "k", "value"), [(3, 4, 3, 1), (4, 4, 3, 1), (4, 4, 4, 0), (5, 5, 4, 0)]
)
def test_known_results(rows, cols, k, value):
    assert solve(Board(rows=rows, cols=cols, k=k), time_limit=600).value == value


@pytest.mark.parametrize("case", cases("positions")["positions"], ids=lambda case: case["fault"])
def test_where_published_programs_went_wrong(case):
    board = Board(case["board"], to_move=case["to_move"])
    assert solve(board).move in case["best"]
    assert search(board, depth_weighting=True).move in case["best"]


def test_results_in_words():
    assert [str(result) for result in move_values(WIN_IN_ONE).values()] == [
        "O wins in 3", "O wins in 1", "X wins in 2", "X wins in 2",
    ]  # fmt: skip
    assert (str(solve(Board())), solve(Board()).plies) == ("draw", 9)


def test_the_table_keeps_to_its_cap(monkeypatch):
    monkeypatch.setattr(solver, "TABLE_CAP", 700)
    board, sizes = Board(rows=4, cols=5, k=4), []
    capped = solver.Solver(board, 600, lambda nodes: sizes.append(len(capped.table)))
    assert capped.solve(board).value == 0
    assert 0 in sizes and max(sizes) <= 700


def test_out_of_reach_and_bad_input():
    with pytest.raises(SearchTooBigError, match=r"0\.05 seconds.*smaller board"):
        solve(Board(rows=10, cols=10, k=5), time_limit=0.05)
    with pytest.raises(TypeError, match="Board"):
        solve(TEXTBOOK)
    with pytest.raises(ValueError, match="more than 0"):
        solve(WIN_IN_ONE, time_limit=0)
    with pytest.raises(TypeError, match="seconds"):
        solve(WIN_IN_ONE, time_limit="1")
