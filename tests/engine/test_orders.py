"""Random orders, and orders given as functions."""

import random
from collections import Counter

import pytest

from tttlab import Board, Tree, compare, record, search, step_through
from tttlab.engine.counting import ignore_progress

START = Board("X../.O./..X")


def visits(row):
    seen = []
    row.rerun(ignore_progress, lambda depth, move: seen.append((depth, move)))
    return seen


def shuffled(board):
    return random.sample(board.moves(), len(board.moves()))


def winning_first(board):
    return sorted(board.moves(), key=lambda move: not board.play(move).is_over)


def own_minimax(board):
    if board.is_over:
        return board.score
    values = [own_minimax(board.play(move)) for move in board.moves()]
    return max(values) if board.maximizing else min(values)


def test_a_seed_gives_one_search_in_every_release():
    found = [search(START, pruning=True, order="random", seed=seed) for seed in range(4)]
    assert [each.nodes for each in found] == [322, 299, 333, 307]
    assert {each.value for each in found} == {0}
    assert len({search(START, pruning=True, order="random").nodes for _ in range(10)}) > 1


def test_each_node_has_a_fair_order_of_its_own():
    tree = Tree([[[1, 2, 3]] * 30] * 20)
    leaves = [
        move for depth, move in visits(compare(tree, order="random", seed=1).rows[0]) if depth == 3
    ]
    orders = Counter(zip(leaves[::3], leaves[1::3], leaves[2::3], strict=True))
    assert len(orders) == 6 and min(orders.values()) > 70


@pytest.mark.parametrize("order", ["random", shuffled])
def test_a_search_that_is_run_again_is_the_same_search(order):
    minimax, _, pruned, _, own = compare(START, own_minimax, order=order).rows
    assert visits(pruned) == visits(pruned) and len(visits(pruned)) == pruned.nodes
    if order == "random":
        assert visits(own) == visits(minimax)
    stepper = step_through(START, pruning=True, order=order)
    before = [step.text for step in stepper.recording.steps]
    stepper.pruning = False
    stepper.pruning = True
    assert [step.text for step in stepper.recording.steps] == before


def test_a_function_orders_every_node_and_its_own_looking_ahead_is_not_counted():
    backwards = search(START, pruning=True, order=lambda board: reversed(board.moves()))
    assert backwards == search(START, pruning=True, order="right-to-left")
    found = search(START, pruning=True, order=winning_first)
    assert found.nodes < search(START, pruning=True).nodes
    assert record(START, pruning=True, order=winning_first).nodes == found.nodes
    assert search(START, own_minimax, order=winning_first).nodes == search(START).nodes


@pytest.mark.parametrize("answer", [None, 1, [0], [0, 0], [0, 1, 1], [0, 1, 2], "01"])
def test_a_function_must_return_exactly_the_legal_moves(answer):
    with pytest.raises(ValueError, match=r"each legal move once. For Tree\(\[3, 4\]\) .* \[0, 1\]"):
        search(Tree([3, 4]), order=lambda tree: answer)


def test_bad_seeds_and_functions():
    with pytest.raises(ValueError, match='set order="random" too'):
        search(START, seed=1)
    with pytest.raises(TypeError, match="seed must be a whole number"):
        search(START, order="random", seed="1")
    with pytest.raises(TypeError, match="order must be callable with a position alone"):
        search(START, order=lambda board, depth: [])


def test_the_centre_is_that_of_the_board_in_hand():
    options = {"pruning": True, "order": "center-first", "max_depth": 1}
    small, big = Board(), Board(rows=4, cols=4)
    stepper = step_through(big, **options)
    for board, centre in ((small, 4), (big, 5)):
        stepper.position = board
        assert stepper.recording.move == centre
