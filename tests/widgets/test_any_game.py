"""play() with games other than tic-tac-toe, and what the board keeps between clicks."""

from dataclasses import dataclass

import pytest

from tttlab import Board, algorithms, play
from tttlab.opponent import analysis, players

from ..helpers import TEXTBOOK, Endless, Nim, click, do, settle
from ..opponent.games import Coins, ConnectFour, Payouts


def choose(game, *moves):
    for move in moves:
        do(game, "move", f"{list(game.board.moves()).index(move)}@{game.version}")
    return game


def words(widget):
    return " ".join(widget.html.split())


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(players, "PROOF_SECONDS", 0)
    monkeypatch.setattr(players, "DEEPENING_SECONDS", 0)
    monkeypatch.setattr(analysis, "ANALYSIS_SECONDS", 0)


def test_a_game_of_nim():
    game = settle(play(Nim(10), show_values=True))
    assert "Your turn (MAX)" in game.html and "<pre>10</pre>" in game.html
    assert "<b>1</b> <span>worth −1" in game.html and "<b>2</b> <span>worth 1" in game.html
    assert "Depth weighting" not in game.html and "Board size" not in game.html
    assert choose(game, 3).board == Nim(4) and "MIN chose move 3 after" in words(game)
    why = settle(do(game, "why").below)
    assert "Why MIN chose move 3" in why.html
    assert (why.recording.move, why.recording.nodes) == (3, game.match.last_decision.nodes)
    assert "The computer wins." in choose(game, 1).html
    lost = "Turn 1 lost the game: MAX chose move 3, but move 2 would have led to a win."
    assert lost in do(game, "review").html
    assert do(do(game, "undo"), "undo").board == Nim(10)
    while not game.board.is_over:
        choose(game, game.board.stones % 4)
    assert "You win!" in game.html


def test_a_late_click_on_a_move_does_nothing():
    game = play(Nim(9), human="both")
    assert do(do(game, "move", "0@1"), "move", "0@1").board == Nim(8, False)
    assert "MIN&#39;s turn" in game.html


def test_a_program_can_play_another_game():
    def leaves_a_multiple_of_four(nim):
        return nim.stones % 4 or 1

    game = choose(play(Nim(10), opponent=leaves_a_multiple_of_four), 3)
    assert game.board == Nim(4) and "Your program chose move 3" in game.html


def test_the_levels_look_as_far_as_on_a_board():
    def replies(stones, level):
        games = (play(Nim(stones), human="O", level=level, seed=seed) for seed in range(12))
        return {settle(game).board.stones for game in games}

    assert (replies(5, "easy"), replies(5, "medium")) == ({2, 3, 4}, {4})
    assert (replies(13, "hard"), replies(13, "impossible")) == ({10, 11, 12}, {12})


def test_a_long_game_is_proved_with_a_cache(monkeypatch):
    limit, seconds = players.TimeLimit, iter([0, 600])
    monkeypatch.setattr(players, "TimeLimit", lambda _, watch: limit(next(seconds), watch))
    game = settle(play(Nim(62), human="O"))
    assert game.board.stones == 60 and "used pruning and a cache" in game.html


def test_connect_four_is_too_big_to_prove(hurried):
    game = play(ConnectFour(("XX", "OO", "", "", "", "", "")), seed=0)
    assert choose(game, 0).board.columns[0] == "XXXO" and "Not proved" in game.html
    assert "X O . . . . .</pre>" in game.html and "Depth weighting" in game.html
    assert settle(do(game, "why").below).recording.move == 0
    assert "too big to search" in do(game, "values").error


def test_the_quicker_of_two_amounts_is_taken_only_if_they_are_equal():
    game = settle(play(Payouts(((3, 0), (5, 4), (5, 2))), human="O"))
    assert "MAX chose move 2" in words(game) and "Not proved" not in game.html
    assert settle(do(game, "why").below).recording.value == 5


def test_a_game_that_never_ends_can_be_played(hurried):
    assert "Not proved" in choose(play(Endless(3)), 0).html


def test_margins_extra_turns_and_odd_moves():
    game = play(Coins((5, 1, 11, 2)))
    assert "&lt;left&gt;" in game.html and "<left>" not in game.html
    assert "Your turn" in choose(game, ["<left>"]).html and game.match.last_decision is None
    choose(game, ["right"], ["right"])
    assert "The computer wins. MAX gets −3." in game.html
    assert "lost for MAX from the start" in do(game, "review").html


def test_a_tree_ends_in_an_amount_and_not_a_win():
    game = play(TEXTBOOK)
    assert 'aria-label="The tree' in game.html
    assert "MAX gets 2." in choose(game, 2).html
    assert not any(text in game.html for text in ("win", "Score", "Where was it lost"))


def test_the_board_can_be_set_to_another_game():
    game = play("XX./OO./...", human="both")
    click(game, 2)
    game.board = Nim(2)
    assert choose(game, 2).match.score() == {"MAX": 1, "MIN": 0, "Draws": 0}
    game.board = "X../.../..."
    assert game.match.score() == {"X": 0, "O": 0, "Draws": 0}


def test_broken_rules_are_named():
    @dataclass(frozen=True)
    class NoReturn(Nim):
        def play(self, take):
            pass

    @dataclass(frozen=True)
    class NeverOver(Nim):
        is_over = False

    assert "returned None" in choose(play(NoReturn(3)), 1).error
    for human in "XO":
        assert "has no moves" in settle(play(NeverOver(0), human=human)).html
    with pytest.raises(TypeError, match="not the class"):
        play(Nim)
    with pytest.raises(TypeError, match="it has no is_over, score, maximizing, play"):
        play(type("Half", (), {"moves": list})())


def test_each_level_has_its_own_score():
    game = play("XX./OO./...", level="easy")
    click(game, 2)
    for _ in ("while the game is on the board", "and after it"):
        assert do(game, "level", "impossible").match.score()["You"] == 0
        assert do(game, "level", "easy").match.score()["You"] == 1
        do(game, "new")


def test_a_win_counts_for_the_easiest_level_that_played():
    game = play("X../.../..O", level="easy", shuffle=False)
    click(game, 3)
    do(game, "level", "impossible")
    click(game, 6)
    assert game.match.status() == "You win!" and "You <b>1</b>" in game.html
    assert "the score above are for <b>Easy</b>" in game.html
    assert "You <b>0</b>" in do(game, "new").html and "was changed" not in game.html
    assert "You <b>1</b>" in do(game, "level", "easy").html


def test_each_starting_position_has_its_own_score():
    start = Board("XXX./OOO./..../....")
    game = play(start)
    click(game, 3)
    assert "You <b>1</b>" in game.html and "You <b>0</b>" in do(game, "size", "3×3").html
    game.board = start
    assert "You <b>1</b>" in game.html


def test_a_crash_stays_on_the_board_until_the_game_moves_on():
    def crashes(board: Board):
        return board.moves()[0] if board.moves_left > 8 else {}["oops"]

    game = play(opponent=crashes)
    click(game, 4)
    message = game.error
    assert "oops" in message
    for _ in range(2):
        assert "oops" in do(game, "values").html
    assert "oops" not in do(game, "undo").html


def test_a_program_that_counts_on_chance_is_explained_by_averages():
    def expectimax(board):
        values = [expectimax(board.play(move)) for move in board.moves()] or [board.score]
        return max(values) if board.maximizing else sum(values) / len(values)

    for opponent in (expectimax, algorithms.expectimax):
        game = settle(play("X../.O./..X", human="O", opponent=opponent, chance=True))
        click(game, 1)
        why = do(settle(do(game, "why").below), "move", "end")
        assert "average" in why.html and "First mistake" not in why.html and not why.error
    with pytest.raises(ValueError, match="give opponent="):
        play(chance=True)
