"""The forms in which books print alpha-beta."""

from math import inf
from random import Random

import pytest

from tttlab import Board, Tree, algorithms
from tttlab.algorithms import alphabeta, minimax
from tttlab.engine.counting import Counted, Tally, ignore_progress

from .recording.random_trees import random_trees


def two_functions(position, alpha=-inf, beta=inf):
    start = algorithms.max_value if position.maximizing else algorithms.min_value
    return start(position, alpha, beta)


def negamax_for_max(position):
    value, move = algorithms.negamax(position)
    return (value if position.maximizing else -value), move


FORMS = [two_functions, algorithms.fail_hard_alphabeta, negamax_for_max]


def counted(function, position):
    tally = Tally(100_000, ignore_progress)
    return function(Counted.root(position, tally)), tally.nodes_by_depth()


@pytest.mark.parametrize("form", FORMS)
def test_every_form_visits_the_same_nodes_and_agrees_at_the_root(form):
    for tree in random_trees(200):
        assert counted(form, tree) == counted(alphabeta, tree)
    answer, nodes = counted(form, Board().play(0))
    assert (answer, sum(nodes)) == ((0, 4), 2338)


@pytest.mark.parametrize(
    ("name", "returned"),
    [("min_value", [5, 3, 2, 3]), ("fail_hard_alphabeta", [5, 5, 5, 5])],
)
def test_what_the_min_nodes_return(name, returned):
    tree = Tree([[5, 8], [[[3, 0], [2, 1]], 9]])
    b, c = tree.play(0), tree.play(1)
    e, f = c.play(0).play(0), c.play(0).play(1)
    function = getattr(algorithms, name)
    assert [function(b)[0], *(function(node, 5, inf)[0] for node in (e, f, c))] == returned


def test_fail_hard_returns_the_true_value_kept_within_the_window():
    dice = Random(1)
    for tree in [Tree(9), Tree(-9), *random_trees(200)]:
        alpha, beta = sorted(dice.sample(range(-5, 6), 2))
        value, _ = algorithms.fail_hard_alphabeta(tree, alpha, beta)
        assert value == max(alpha, min(minimax(tree)[0], beta))


def test_the_value_of_negamax_is_for_the_side_to_move():
    assert algorithms.negamax(Board("XX./OO./X..")) == (1, 5)
    assert minimax(Board("XX./OO./X..")) == (-1, 5)
