"""check() on programs that were not written for tttlab."""

import json
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from tttlab import Board, check
from tttlab.students.marking.questions import EARLY_BOARDS
from tttlab.students.reading.answers import USUAL, legal_move

from ..helpers import PROGRAMS
from ..programs import on_boards, scales

PRUNING = (PROGRAMS / "pruning.py").read_text()
pytestmark = pytest.mark.usefixtures("fewer_positions")
AMPLE = 600


def checked(subject, **options):
    return check(subject, time_limit=AMPLE, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    "function",
    [f for f in scales.PERFECT if f is not scales.scores_leaves_itself],
    ids=lambda f: f.__name__,
)
def test_correct_functions_on_a_board_pass_on_any_scale(function):
    assert checked(function).verdict == "correct"


@pytest.mark.slow
def test_choosing_among_several():
    file = PROGRAMS / "pruning_two_searches.py"
    assert "Not checked: other" in checked(file).hint
    assert checked(file, function="other").verdict == "wrong"
    report = checked(file, function="nothing")
    assert report.verdict == "unsupported" and "best_move" in report.said


@pytest.mark.slow
def test_a_notebook(tmp_path):
    cells = [
        "%matplotlib inline\n!pip install pygame",
        "this is not Python",
        "minimax?",
        "1 / 0",
        PRUNING,
    ]
    cells.append("%time best_move(board)\nwhile True:\n    print('again')")
    book = {"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]}
    (tmp_path / "mine.ipynb").write_text(json.dumps(book))
    report = checked("mine.ipynb")
    assert report.verdict == "correct" and "    return best" in report.story.source.values()
    (tmp_path / "mine.ipynb").write_text(json.dumps(book).replace("def minimax", "def minimax("))
    assert checked("mine.ipynb").verdict == "crashed"
    (tmp_path / "mine.ipynb").write_text("{")
    assert "not a notebook" in repr(checked("mine.ipynb"))


def test_a_call_that_its_author_writes_opens_the_stepper():
    names = {}
    exec((PROGRAMS / "string_pair_wrong_sign.py").read_text(), names)
    report = checked(
        lambda board: names["max_value" if board.maximizing else "min_value"](
            board.cells.replace(".", "_"), -2, 2
        )
    )
    assert report.verdict == "wrong" and "can get a win" in report.first_mistake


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
    text = f"from functools import cache\nfrom tttlab import Board\nfrom tests.helpers import weighted\n{head}"
    assert (
        checked(submit(text=f"{text}    return b.score if b.is_over else weighted(b)")).verdict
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


def test_a_move_may_be_an_array():
    assert legal_move((1, np.array([0, 2])), Board(), USUAL) is None
    assert legal_move(np.array([1, 2]), Board(), USUAL) == 5


@pytest.mark.parametrize(
    ("text", "words"),
    [("from tttlab import *", "no function of its own"), ("x = 1", "No minimax was found")],
)
def test_a_file_with_no_search(submit, text, words):
    report = checked(submit(text=text))
    assert report.verdict == "unsupported" and words in repr(report)


def test_a_right_search_in_a_script_that_cannot_run(submit):
    report = checked(submit(text=f"{PRUNING}\nif _name_ == '__main__':\n    pass"))
    assert report.verdict == "crashed" and "_name_" in report.said


def test_a_lessons_folded_marking_is_not_the_students_program():
    cells = [
        {"cell_type": "code", "source": PRUNING, "metadata": {"jupyter": {"source_hidden": True}}},
        {"cell_type": "code", "source": "from tttlab import check, play\ncheck(minimax)\nplay()"},
    ]
    Path("lesson.ipynb").write_text(json.dumps({"cells": cells}))
    report = checked("lesson.ipynb")
    assert report.verdict == "unsupported" and "folded away" in report.said


def test_too_much_memory_ends_it_with_its_line(monkeypatch):
    def hoards(board):
        kept = [board.cells]
        while True:
            kept.append(kept[0] * 1000)

    monkeypatch.setattr("tttlab.students.running.guard.MOST_MEGABYTES", 50)
    report = checked(hoards)
    assert report.verdict == "unfinished" and "50 MB" in report.hint and "in hoards" in report.where


def test_a_crash_in_an_installed_library_is_blamed_on_the_line_that_called_it():
    library = {}
    exec(compile("def fails(): 1 / 0", "/usr/lib/python3/dist-packages/np.py", "exec"), library)

    def careless(board):
        return board.moves() and library["fails"]()

    assert "in careless" in checked(careless).where


@pytest.mark.parametrize(
    ("function", "advice"), [(on_boards.nested, True), (on_boards.cached, False)]
)
def test_unfinished_says_how_far_it_got(function, advice, monkeypatch):
    stalled = threading.Event()

    def stalls(board):
        while board.moves_left == 7 and str(board) not in EARLY_BOARDS:
            stalled.set()
        return function(board)

    monkeypatch.setattr("tttlab.students.running.guard.monotonic", lambda: 10**6 * stalled.is_set())
    report = checked(stalls)
    assert report.verdict == "unfinished" and "wherever six or fewer squares" in report.hint
    assert "Try a time limit of" in report.hint and ("or a cache" in report.hint) == advice
