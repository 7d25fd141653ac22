from functools import cache
from random import Random

import pytest

from tttlab import Board, IllegalMoveError, Tree, choose_move, open_lines, solve
from tttlab.engine.options import Options
from tttlab.engine.searching import count
from tttlab.opponent import players
from tttlab.opponent.analysis import find_mistake
from tttlab.opponent.match import Match
from tttlab.opponent.players import LOOK_AHEAD, Style, decide
from tttlab.recording.textbook import TEXTBOOK

from ..helpers import UNFINISHED, WIN_IN_ONE, random_board, sign, unwatched, weighted
from .games import Payouts, Wide


class Loaded(Random):
    """Dice that put one move first. A move can win some shuffle only if it wins this one."""

    def __init__(self, first):
        self.first = first

    def shuffle(self, moves):
        moves.sort(key=lambda move: move != self.first)


@cache
def possible_moves(board, style):
    return {decide(board, style, Loaded(m), unwatched).move for m in board.moves()}


@pytest.mark.parametrize("weighting", [False, True])
@pytest.mark.slow
def test_impossible_plays_every_best_move_and_no_other(weighting):
    """Holding the value in every position is never losing, in any game, as either side."""
    scale = (lambda value: value) if weighting else sign
    for board in UNFINISHED:
        best = {
            m for m in board.moves() if scale(weighted(board.play(m))) == scale(weighted(board))
        }
        assert possible_moves(board, Style(depth_weighting=weighting)) == best


@pytest.mark.parametrize(
    ("level", "expert", "beginner"),
    [
        ("easy", 0.995, 0.395),
        ("medium", 0.927, 0.090),
        ("hard", 0.875, 0.044),
        ("impossible", 0, 0),
    ],
)
@pytest.mark.slow
def test_the_chance_of_beating_each_level(level, expert, beginner):
    def mean(values):
        return sum(values) / len(values)

    @cache
    def chance(board, person):
        if board.is_over:
            return board.winner == "X"
        if board.maximizing:
            return person([chance(board.play(move), person) for move in board.moves()])
        return mean([chance(board.play(m), person) for m in possible_moves(board, Style(level))])

    assert (round(chance(Board(), max), 3), round(chance(Board(), mean), 3)) == (expert, beginner)


def test_choose_move():
    assert choose_move(WIN_IN_ONE) == choose_move(WIN_IN_ONE, "Easy") == 5
    assert choose_move(Board(), seed=3) == choose_move(Board(), seed=3)
    assert len({choose_move(Board(), seed=seed) for seed in range(10)}) > 1
    with pytest.raises(ValueError, match="'impossible'"):
        choose_move(WIN_IN_ONE, "insane")
    with pytest.raises(IllegalMoveError, match="over"):
        choose_move(Board("XXX/OO./..."))


def assert_can_be_replayed(decision):
    replay = TEXTBOOK.record(decision.position, decision.options, unwatched)
    assert (replay.move, replay.nodes) == (decision.move, decision.nodes)
    assert f"square {replay.move}" in replay.steps[-1].text
    assert all(step.text for step in replay.steps[:200])


@pytest.mark.slow
@pytest.mark.parametrize("level", LOOK_AHEAD)
def test_a_decision_can_be_replayed(level):
    for seed in range(5):
        assert_can_be_replayed(decide(Board("X../.O./..X"), Style(level), Random(seed), unwatched))


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "cols", "k"), [(3, 4, 3), (4, 4, 3), (4, 4, 4), (4, 5, 4)])
def test_impossible_is_exact_on_bigger_boards(rows, cols, k, monkeypatch):
    monkeypatch.setattr(players, "PROOF_SECONDS", 600)
    dice = Random(k)
    for empty in range(10, rows * cols + 1):
        board = random_board(dice, empty, rows=rows, cols=cols, k=k)
        decision = decide(board, Style(), dice, unwatched)
        before, after = solve(board), solve(board.play(decision.move))
        assert (after.value, after.plies + 1, decision.unproved) == (
            before.value,
            before.plies,
            False,
        )
        assert_can_be_replayed(decision)


def test_a_proved_move_is_kept_when_time_runs_out_on_the_others(monkeypatch):
    def count_once_out_of_time(board, options, watch):
        monkeypatch.setattr(players, "count", count)
        return count(board, Options(limit=1), watch)

    monkeypatch.setattr(players, "count", count_once_out_of_time)
    board = Board(rows=4, cols=4, k=3)
    decision = decide(board, Style(), Random(0), unwatched)
    assert (decision.move, decision.unproved) == (solve(board).move, False)


def test_an_unproved_move_says_so(monkeypatch):
    monkeypatch.setattr(players, "PROOF_SECONDS", 1e-9)
    monkeypatch.setattr(players, "DEEPENING_SECONDS", 0)
    board = Board("XXX../O..../...../...../....O", k=4)
    decision = players._deepen(board, Options(depth_weighting=True, evaluate=open_lines), unwatched)
    assert (decision.move, decision.unproved) == (3, True)
    assert_can_be_replayed(decision)
    assert not players._deepen(board.play(20), Options(), unwatched).unproved
    choice = decide(Board(rows=7, cols=7, k=5), Style(), Random(0), unwatched)
    assert choice.unproved and choice.solver_nodes and choice.earlier_nodes
    assert "positions in the solver and" in choice.unseen_work


@pytest.mark.parametrize(
    ("offers", "move", "unproved"),
    [
        (((3, 0), (5, 1)), 1, False),
        (((1, 0), (100, 20)), 1, False),
        (((1, 0), (100, 200)), 0, True),
        (((-1, 0), (-100, 200)), 1, True),
        (((0.5, 0), (0.25, 3)), 0, False),
    ],
)
def test_deepening_proves_a_move_only_when_it_has_seen_every_game_end(offers, move, unproved):
    options = Options(depth_weighting=True)
    decision = players._deepen(Payouts(offers), options, unwatched)
    assert (decision.move, decision.unproved) == (move, unproved)
    assert count(decision.position, decision.options, unwatched).nodes == decision.nodes


def test_deepening_does_not_put_off_a_win_that_it_has_found():
    offers = (1, 5), (1, 1), (0, 200)
    assert players._deepen(Payouts(offers), Options(), unwatched).move == 1


def test_a_small_amount_is_no_proof_when_time_runs_out(monkeypatch):
    monkeypatch.setattr(players, "PROOF_SECONDS", 0)
    monkeypatch.setattr(players, "DEEPENING_SECONDS", 0)
    decision = decide(Tree([1, [[[15]]]]), Style(), Random(0), unwatched)
    assert (decision.move, decision.unproved) == (0, True)


@pytest.mark.parametrize("level", ["medium", "impossible"])
def test_every_level_moves_in_a_very_wide_game(level, monkeypatch):
    for name in ("LEVEL_SECONDS", "PROOF_SECONDS"):
        monkeypatch.setattr(players, name, 0)
    monkeypatch.setattr(players, "TWO_PLY_NODES", 1_000)
    decision = decide(Wide(2_000), Style(level), Random(0), unwatched)
    assert (decision.unproved, decision.options.max_depth) == (True, 1)


def played(*moves, start=None, human="both"):
    match = Match(start or Board(), human)
    for move in moves:
        match.play(move)
    return match


def test_the_score_follows_undo():
    match = played(0, 3, 1, 4, 2)
    assert (match.status(), match.score()) == ("X wins!", {"X": 1, "O": 0, "Draws": 0})
    match.undo()
    assert (match.status(), match.score()["X"]) == ("X's turn", 0)
    match.play(2)
    match.restart()
    assert (match.board, match.score()["X"], match.can_undo) == (Board(), 1, False)
    assert played(0, 4, 8, 1, 7, 6, 2, 5, 3).status() == "It is a draw."


def test_each_kind_of_game_has_its_own_score():
    match = played(0, 4, 8, 1, 7, 6, 2, 5, 3, human="X")
    match.restart(human="both")
    assert match.score() == {"X": 0, "O": 0, "Draws": 0}
    match.restart(human="O")
    assert match.score() == {"You": 0, "Computer": 0, "Draws": 1}


def test_the_move_that_lost():
    text, square = find_mistake(played(0, 1, 4, 8, 3, 5, 6).turns, unwatched)
    assert (text.startswith("Move 2 "), "square 4 would have led to a draw" in text, square) == (
        True,
        True,
        1,
    )
    assert (
        "would have led to a win"
        in find_mistake(played(7, 1, start=WIN_IN_ONE).turns, unwatched)[0]
    )
    assert find_mistake(played(0, 6, start=Board(".../..O/.XX")).turns, unwatched)[1] is None
