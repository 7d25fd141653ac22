"""check() on programs that were not written for tttlab."""

import json
import sys

import numpy as np
import psutil
import pytest

from tttlab import Board, check, play, search
from tttlab.students.reading.cells import square_named

from ..helpers import click, do, settle
from ..programs import own_boards, scales
from ..programs.own_boards import PRUNING, TUTORIAL

AMPLE = 600


def checked(subject, **options):
    return check(subject, time_limit=AMPLE, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "read_as"),
    [
        ("PRUNING", "minimax(board, 0, is_max) on a 3×3 list of 'X', 'O' and ' '; O maximises; best_move(board) picks the move for O"),
        ("GLOBAL_DICT", "dfs(x_turn, -inf, inf) on a dict of 'x', 'o' and '-'; X maximises; computer_move() picks the move for O"),
        ("ARRAY_NEGAMAX", "negamax(grid, colour, -inf, inf) on a 3×3 array of 1 for X, -1 for O and 0 for a blank; values are for the side to move; it picks the move for either side"),
        ("WINDOW", "Robot.my_minimax(state, player) on a flat list of 'X', 'O' and ''; X maximises; it picks the move for either side"),
        ("STRING_PAIR", "max_value(text, -inf, inf) and min_value(text, -inf, inf) on a string of 'X', 'O' and '_'; X maximises"),
        ("NUMBERED", "buscar(tablero, empty squares, turno, -inf, inf) on a flat list of 'X', 'O' and the squares' numbers from 1; X maximises"),
    ],
    ids=lambda text: text[:14],
)  # fmt: skip
def test_correct_programs_are_read_and_passed(submit, name, read_as, capsys):
    report = checked(submit(text=getattr(own_boards, name)))
    assert (report.verdict, report.checked, report.nodes) == ("correct", 4520, 318)
    assert report.read_as == read_as and capsys.readouterr().out == ""
    assert "minimax visits 1,053, and its alpha-beta 318" in repr(report) and report.story
    assert not {"tkinter", "pygame"} & sys.modules.keys()


@pytest.mark.slow
def test_the_commonest_shape(submit):
    report = checked(submit(text=PRUNING))
    assert report.verdict == "correct" and "own moves never throw a game away" in report.headline


@pytest.mark.slow
@pytest.mark.parametrize(
    "function",
    [f for f in scales.PERFECT if f is not scales.scores_leaves_itself],
    ids=lambda f: f.__name__,
)
def test_correct_functions_on_a_board_pass_on_any_scale(function):
    report = check(function, time_limit=1.5)
    assert report.verdict in ("correct", "unfinished") and not report.board


@pytest.mark.parametrize(
    ("old", "new", "verdict", "cause"),
    [
        ('                board[r][c] = " "\n', "", "wrong", "not taken back"),
        ("depth + 1, not is_max", "depth + 1, is_max", "wrong", "moves twice in a row"),
        ("(0, 4, 8), (2, 4, 6)]", "(0, 4, 8)]", "wrong", "squares 2-4-6"),
        ("if is_max else min(", "if is_max else max(", "wrong", ""),
        ("-inf if is_max else inf", "0", "wrong", "starts at 0"),
        ('"O" if is_max else "X"', '"X" if is_max else "O"', "wrong", "moves twice"),
        ("    if not blanks(board):\n        return 0\n", "", "wrong", "misses a full board"),
        ("    if won(board, \"O\"):", "    if depth > 2:\n        return 0\n    if won(board, \"O\"):", "wrong", "not look far enough"),
        ("    return best\n\ndef best", "\ndef best", "wrong", "nothing but None"),
        ("return 0", "return zero", "crashed", ""),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_planted_bugs(submit, old, new, verdict, cause):
    report = checked(submit(old, new, text=TUTORIAL))
    assert report.verdict == verdict and cause in report.hint and report.board
    assert report.story.review.first_mistake and "minimax(board, 0, is_max)" in report.read_as
    assert "O maximises" in report.read_as


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [("minimax(board, 0, False)", "minimax(board, 0, True)"), ("worth > top", "top < 0")],
)
def test_a_bug_in_the_function_that_picks_the_move(submit, old, new):
    report = checked(submit(old, new, text=PRUNING))
    assert report.verdict == "wrong" and report.said.startswith("best_move returned (")
    assert "in its own games" in report.headline and report.story.review.first_mistake


@pytest.mark.slow
def test_a_picker_need_not_cope_with_games_that_it_never_gets_into(submit):
    assert (
        checked(submit("top, choice = -inf", "top, choice = -1", text=PRUNING)).verdict == "correct"
    )


@pytest.mark.slow
def test_choosing_among_several(submit):
    second = PRUNING[PRUNING.index("def minimax") : PRUNING.index("def best")]
    file = submit(text=PRUNING + second.replace("minimax", "other").replace("return 0", "return 1"))
    assert "Not checked: other" in checked(file).hint
    assert checked(file, function="other").verdict == "wrong"
    report = checked(file, function="nothing")
    assert report.verdict == "unsupported" and "best_move" in report.said


@pytest.mark.slow
def test_a_notebook(tmp_path):
    cells = ["%matplotlib inline\n!pip install pygame", "this is not Python", "1 / 0", PRUNING]
    cells.append("%time best_move(board)\nwhile True:\n    print('again')")
    book = {"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]}
    (tmp_path / "mine.ipynb").write_text(json.dumps(book))
    report = checked("mine.ipynb")
    assert report.verdict == "correct" and "    return best" in report.story.source.values()
    (tmp_path / "mine.ipynb").write_text(json.dumps(book).replace("def minimax", "def minimax("))
    assert checked("mine.ipynb").verdict == "crashed"
    (tmp_path / "mine.ipynb").write_text("{")
    assert "not a notebook" in repr(checked("mine.ipynb"))


def test_when_it_cannot_tell_it_says_what_to_write(submit):
    report = checked(submit(text=own_boards.BITBOARDS))
    assert report.verdict == "unsupported" and report.board is None
    assert (
        "from tictactoe import *\n    check(lambda board: minimax(list(board.cells" in report.hint
    )


def test_the_line_that_it_suggests_works_and_opens_the_stepper():
    names = {}
    exec(own_boards.STRING_PAIR.replace("int(has_line", "-int(has_line"), names)
    report = checked(
        lambda board: names["max_value" if board.maximizing else "min_value"](
            board.cells.replace(".", "_"), -2, 2
        )
    )
    assert report.verdict == "wrong" and "can get a win" in report.first_mistake


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("from tttlab import *", "no function of its own"),
        ("x = 1", "No minimax was found"),
        (PRUNING.replace("return has_line(", "from rules import f\n    return f("), "rules, which was not found"),
        (PRUNING.replace("return 0", "return DRAW") + "DRAW = int(input())", "only its game would have set up"),
        (PRUNING.replace('board[r][c] = "O" if is_max', 'board[r][c] = "O" if turn').replace("is_max, alpha=", "is_max, turn, alpha=").replace("not is_max,", "not is_max, not turn,").partition("def best_move")[0], "disagree"),
    ],
    ids=range(5),
)  # fmt: skip
@pytest.mark.slow
def test_no_verdict_is_better_than_a_false_one(submit, text, words):
    report = checked(submit(text=text))
    assert report.verdict == "unsupported" and words in repr(report)


@pytest.mark.slow
def test_a_program_with_a_winner_of_its_own_is_not_taken_for_cs50(submit):
    report = checked(submit("def won(", "def winner(", "won(", "winner(", text=PRUNING))
    assert report.verdict == "correct"


@pytest.mark.slow
@pytest.mark.parametrize(
    "head",
    [
        "@cache\ndef minimax(b):\n",
        "memo = {}\ndef minimax(b):\n    if b in memo:\n        return memo[b]\n",
        "def minimax(b):\n    assert isinstance(b, Board) and len(str(b)) == 11\n",
    ],
)
def test_a_file_for_a_board_is_known_whatever_it_does_first(submit, head):
    text = f"from functools import cache\nfrom tttlab import Board, solve\n{head}"
    assert (
        checked(submit(text=f"{text}    return b.score if b.is_over else solve(b).value")).verdict
        == "correct"
    )


def test_a_function_on_a_board_with_a_flag():
    def minimax(board, depth, is_maximizing, alpha, beta):
        if board.is_over or depth == 0:
            return board.score
        for move in board.moves():
            value = minimax(board.play(move), depth - 1, not is_maximizing, alpha, beta)
            alpha, beta = (max(alpha, value), beta) if is_maximizing else (alpha, min(beta, value))
            if alpha >= beta:
                break
        return alpha if is_maximizing else beta

    assert checked(minimax).verdict == "correct"


@pytest.mark.slow
def test_two_students_packages_never_meet(tmp_path):
    verdicts = []
    for student, text in (("a", PRUNING), ("b", PRUNING.replace("return 0", "return 1"))):
        (tmp_path / student / "game").mkdir(parents=True)
        rules, _, search = text.partition("def won")
        (tmp_path / student / "game" / "rules.py").write_text(rules)
        (tmp_path / student / "game" / "ai.py").write_text(f"from .rules import *\ndef won{search}")
        (tmp_path / student / "main.py").write_text(
            "import game.rules\nfrom game.ai import minimax"
        )
        verdicts.append(checked(tmp_path / student / "main.py").verdict)
    assert verdicts == ["correct", "wrong"] and "game" not in sys.modules


@pytest.mark.slow
def test_unfinished_says_how_far_it_got(submit):
    stalls = "    while len(blanks(board)) > 6:\n        pass\n    best ="
    report = check(
        submit("    best =", stalls, text=PRUNING.replace("        best =", "        best  =")),
        time_limit=12,
    )
    assert (
        report.verdict == "unfinished" and "wherever six or fewer squares are empty" in report.hint
    )
    assert "Try a time limit of" in report.hint and report.nodes == 318


def test_a_child_process_does_not_outlive_the_check(submit, tmp_path):
    start = "import subprocess, sys\nsleeper = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\n"
    checked(submit(text=f"{start}open('pid', 'w').write(str(sleeper.pid))"))
    sleeper = psutil.Process(int((tmp_path / "pid").read_text()))
    assert sleeper.wait(60) != 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["PRUNING", "STRING_PAIR", "GLOBAL_DICT", "WINDOW"])
def test_playing_against_a_file(submit, name):
    game = play("X.X/OO./...", opponent=submit(text=getattr(own_boards, name)))
    click(game, 8)
    assert game.board.winner == "O" and "Your program took square 5" in game.html
    why = settle(do(game, "why").below)
    assert why.recording.move == 5 and why.recording.first_mistake is None
    do(game, "human", "O")
    assert game.board.winner == "X" and not game.error


def test_playing_against_a_function():
    game = play(opponent=lambda board: board.moves()[-1])
    click(game, 0)
    assert game.board == Board("X../.../..O") and "Level" not in game.html
    big = settle(play(Board(rows=4, cols=4), human="O", opponent=lambda board: (3, 2)))
    assert big.board.cells[14] == "X"
    assert settle(play("X.X/OO./X..", opponent=scales.fades)).board.winner == "O"


@pytest.mark.slow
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
        monkeypatch.setattr("tttlab.students.marking.sparring.SECONDS", 1)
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


@pytest.mark.slow
def test_a_memo_that_was_filled_while_loading_misleads_no_reading(submit):
    report = checked(submit(text=own_boards.FILLED_MEMO))
    assert report.verdict == "correct"
    assert "a string of 'X', 'O' and ' '; X maximises" in report.read_as


@pytest.mark.slow
def test_a_picker_for_one_side_is_not_wrong_for_the_other(submit):
    report = checked(submit(text=own_boards.KEEPS_THE_TURN))
    assert report.verdict == "unsupported" and "plays O perfectly" in report.said


@pytest.mark.slow
def test_a_cut_that_comes_before_the_undo(submit):
    undo, cut = '                board[r][c] = " "\n', "                    return best\n"
    report = checked(
        submit(undo, "", cut, cut.replace("return best", "break") + undo, text=PRUNING)
    )
    assert report.verdict == "wrong" and "not taken back" in report.first_mistake


def test_a_move_may_be_an_array():
    assert square_named((1, np.array([0, 2])), None) is None
    assert square_named(np.array([1, 2]), None) == 5
