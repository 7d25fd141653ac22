"""An opponent is the student's program, crashes and all."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tttlab import Board, play, search

from ..helpers import PROGRAMS, Nim, click, do, settle, texts
from ..programs import on_boards, scales


@pytest.mark.parametrize("name", ["pruning", "global_dict", "window"])
def test_playing_against_a_file(name):
    game = play("X.X/OO./...", opponent=PROGRAMS / f"{name}.py")
    click(game, 8)
    assert game.board.winner == "O" and "Your program took square 5" in game.html
    why = settle(do(game, "why").below)
    assert why.recording.move == 5 and why.recording.first_mistake is None
    do(game, "human", "O")
    if name == "window":
        assert game.board.winner == "X" and not game.error
    else:
        assert "plays only O" in game.error


def test_playing_against_a_function():
    game = play(opponent=lambda board: board.moves()[-1])
    click(game, 0)
    assert game.board == Board("X../.../..O") and "Level" not in game.html
    big = settle(
        play(
            Board(rows=4, cols=4),
            human="O",
            opponent=lambda board: divmod(board.moves()[-2], 4),
            returns="move",
        )
    )
    assert big.board.cells[14] == "X"
    assert settle(play("X.X/OO./X..", opponent=scales.fades)).board.winner == "O"


@pytest.mark.parametrize(
    ("opponent", "words"),
    [
        (lambda board: 0, "returned 0, which is not a legal move"),
        (lambda board: {}[board.to_move], "crashed. KeyError: 'O'. Line"),
        (lambda board: input(), "nobody is there to type"),
        (lambda board: sys.exit(), "SystemExit"),
        (
            lambda board: all(board.moves() for _ in iter(int, 1)),
            "had not finished after",
        ),
    ],
)
def test_an_opponents_fault_is_a_message_on_the_board(opponent, words, monkeypatch):
    if "finished" in words:
        monkeypatch.setattr("tttlab.students.opponent.SECONDS", 0.2)
    game = play(opponent=opponent)
    click(game, 0)
    assert words in game.error and "No move was made" in game.html
    assert do(game, "undo").board == Board()


def test_an_opponent_that_calls_our_search_is_shown_without_a_false_mistake():
    def two_ahead(board):
        return search(board, pruning=True, max_depth=2, evaluate=lambda position: 0).move

    game = play("X../.O./...", opponent=two_ahead)
    click(game, 1)
    assert game.board.cells[2] == "O"
    why = settle(do(game, "why").below)
    assert why.recording.move == 2 and why.recording.first_mistake is None


def test_the_board_says_when_tttlab_picks_from_its_values():
    game = play("X.X/OO./...", opponent=PROGRAMS / "string_pair.py")
    click(game, 8)
    assert game.board.winner == "O" and "tttlab took square 5" in game.html
    assert "gives values and no move" in game.html and "Your program took" not in game.html


def test_a_picker_that_crashes_is_not_played_for():
    game = play("X../.O./...", opponent=PROGRAMS / "picker_has_a_typo.py")
    click(game, 8)
    assert "NameError" in game.error and "return mvoe" in game.error
    assert game.board == Board("X../.O./..X")


def test_it_remembers_within_a_game_and_forgets_on_undo():
    game = play("X../.O./...", opponent=PROGRAMS / "best_score_never_reset.py")
    click(game, 1)
    assert game.board.cells[2] == "O"
    click(game, 6)
    assert "returned 2, which is not a legal move" in game.error
    do(game, "undo"), do(game, "undo")
    click(game, 3)
    assert game.board == Board("X../XO./O..")


def test_new_game_reads_a_changed_file_again():
    shutil.copy(PROGRAMS / "picker_has_a_typo.py", "mine.py")
    game = play("X../.O./...", opponent="mine.py")
    click(game, 8)
    Path("mine.py").write_text(Path("mine.py").read_text().replace("mvoe", "move"))
    os.utime("mine.py", (1, 1))
    do(game, "undo")
    click(game, 8)
    assert "return mvoe" in game.error and "mine.py has been changed" in game.html
    do(game, "new")
    click(game, 8)
    assert game.board.moves_left == 5 and not game.error and "changed" not in game.html


HELPER = "def pick(board): return board.moves()[{}]"
CLASS = "class Player:\n    def move(self, board): return board.moves()[{}]"


@pytest.mark.parametrize(
    ("cell", "opponent", "old_name"),
    [
        (HELPER, "pick", "pick"),
        (HELPER, "lambda board: pick(board)", None),
        (HELPER, "lambda board, pick=pick: pick(board)", "pick"),
        (HELPER, "(lambda chosen: lambda board: chosen(board))(pick)", "pick"),
        (f"from functools import cache\n@cache\n{HELPER}", "pick", "pick"),
        (CLASS, "Player().move", "Player"),
    ],
)
def test_a_redefined_function_plays_or_is_pointed_out(cell, opponent, old_name):
    names = {"__name__": "__main__"}
    exec(cell.format(0), names)
    game = play("X../.O./...", opponent=eval(opponent, names), returns="move")
    assert "redefined" not in game.html
    exec(cell.format(-1), names)
    click(game, 1)
    assert game.match.turns[-1].move == (2 if old_name else 8)
    assert ("redefined" in game.html) == (f"{old_name} has been redefined" in game.html)
    assert ("redefined" in do(game, "new").html) == bool(old_name)


def test_cache_hits_are_not_cutoffs_or_heuristic_values():
    game = play("X../.O./...", opponent=PROGRAMS / "cached_strings.py")
    click(game, 8)
    recording = settle(do(game, "why").below).recording
    assert recording.first_mistake is None and recording.steps[-1].skipped == 0
    assert not any("guess" in text for text in texts(recording))
    assert sum("a cache hit" in text for text in texts(recording)) == 421 - recording.nodes


@pytest.mark.parametrize(
    ("opponent", "take", "chooser"),
    [
        (on_boards.negamax, 2, "Your program"),
        (on_boards.nested, 2, "tttlab"),
        (lambda nim: nim.moves()[-1], 3, "Your program"),
    ],
)
def test_in_another_game(opponent, take, chooser):
    game = settle(play(Nim(6), human="O", opponent=opponent))
    assert game.board == Nim(6 - take, False) and game.program.chooser == chooser
