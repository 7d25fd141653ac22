"""Options that must never change which move is better."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf
from random import Random

import pytest

from tttlab import Board, Tree, algorithms, compare, record, search
from tttlab.support.averages import average

from ..opponent.games import Payouts


@pytest.mark.parametrize(
    ("offers", "move"),
    [
        (((3, 0), (5, 1)), 1),
        (((1, 0), (2, 20)), 1),
        (((1, 0), (1.000001, 20)), 1),
        (((10**17, 0), (10**17 + 1, 20)), 1),
        (((-5, 20), (-3, 0)), 1),
        (((5, 3), (5, 1), (5, 2)), 1),
        (((-5, 1), (-5, 3), (-5, 2)), 1),
        (((0, 3), (0, 1)), 0),
    ],
)
@pytest.mark.parametrize("side", [1, -1])
def test_depth_weighting_only_breaks_ties(offers, move, side):
    game = Payouts(tuple((side * score, delay) for score, delay in offers), side > 0)
    expected = game.offers[move][0], move
    for options in ({}, {"pruning": True, "cache": True}, {"order": "best-first"}):
        found = search(game, depth_weighting=True, **options)
        assert (found.value, found.move) == expected and type(found.value) is type(expected[0])
    recording = record(game, pruning=True, depth_weighting=True)
    assert (recording.value, recording.move) == expected
    assert {row.value for row in compare(game).rows} == {expected[0]}


@dataclass(frozen=True)
class Timed:
    """A tree as a game with `moves_left`."""

    tree: Tree
    moves_left: int = 5
    is_over = property(lambda self: self.tree.is_over)
    maximizing = property(lambda self: self.tree.maximizing)
    score = property(lambda self: self.tree.score)

    def moves(self):
        return self.tree.moves()

    def play(self, move):
        return Timed(self.tree.play(move), self.moves_left - 1)


def ragged(random, leaves, depth):
    if depth == 0 or (depth < 4 and random.random() < 0.3):
        return random.choice(leaves)
    return [ragged(random, leaves, depth - 1) for _ in range(random.randint(1, 3))]


def test_weighted_searches_agree_with_a_ranking_by_score_and_then_speed():
    def rank(game):
        if game.is_over:
            return game.score, game.moves_left * ((game.score > 0) - (game.score < 0))
        return (max if game.maximizing else min)(rank(game.play(move)) for move in game.moves())

    random = Random(0)
    for _ in range(150):
        game = Timed(Tree(ragged(random, range(-2, 3), 4), random.random() < 0.5))
        best = next(move for move in game.moves() if rank(game.play(move)) == rank(game))
        for pruning, cache in ((False, False), (True, False), (True, True)):
            found = search(game, depth_weighting=True, pruning=pruning, cache=cache)
            assert (found.value, found.move) == (rank(game)[0], best)


@pytest.mark.parametrize(
    ("branches", "value", "move"),
    [
        ([[0.3, 0.3], [0.2, 0.4]], 0.3, 0),
        ([[0, 0], [0.1, 0.2, -0.3]], 0, 0),
        ([[1e-20, 1e-20], [1e-20, 3e-20]], 2e-20, 1),
        ([[10**14, 10**14], [10**14, 10**14 + 2]], 10**14 + 1, 1),
        ([[1, 2], [inf, 0]], inf, 1),
    ],
)
def test_a_rounding_error_breaks_no_tie_between_averages(branches, value, move):
    assert average(branches[move]) == value
    if value < inf:
        recording = record(Tree(branches), chance=True)
        assert algorithms.expectimax(Tree(branches)) == (value, move)
        assert (recording.value, recording.move) == (value, move)


def test_expectimax_agrees_with_exact_fractions():
    def exact(tree):
        if tree.is_over:
            return Fraction(str(tree.score))
        values = [exact(tree.play(move)) for move in tree.moves()]
        return max(values) if tree.maximizing else sum(values) / len(values)

    random = Random(0)
    for _ in range(300):
        tree = Tree(ragged(random, (0.1, 0.2, 0.3, 0.4), 4))
        best = next(move for move in tree.moves() if exact(tree.play(move)) == exact(tree))
        assert algorithms.expectimax(tree) == (float(exact(tree)), best)


@pytest.mark.parametrize("run", [search, record, compare])
def test_symmetry_refuses_an_evaluation_that_tells_mirror_images_apart(run):
    def likes_the_last_corner(board):
        return 0.5 * (board.cells[8] == "X")

    with pytest.raises(ValueError, match=r"X\.\./\.\.\./\.\.\. at 0.0, .* \.\.\./\.\.\./\.\.X at"):
        run(Board(), max_depth=1, evaluate=likes_the_last_corner, symmetry=True)


def test_symmetry_accepts_the_same_terms_in_another_order():
    def evaluate(board):
        weights = (0.1, 0.07, 0.1, 0.07, 0.3, 0.07, 0.1, 0.07, 0.1)
        signs = [{"X": 1, "O": -1, ".": 0}[mark] for mark in board.cells]
        return sum(weight * sign for weight, sign in zip(weights, signs, strict=True))

    found = search(Board(), max_depth=4, evaluate=evaluate, symmetry=True)
    assert found.value == pytest.approx(search(Board(), max_depth=4, evaluate=evaluate).value)
    with pytest.raises(TypeError, match="must return a number"):
        search(Board(), max_depth=1, evaluate=str, symmetry=True)
