"""check() on files and notebooks as students save them."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest

from tttlab import Board, check
from tttlab.students.readings import legal_move

from ..helpers import PROGRAMS
from ..programs import scales

PRUNING = (PROGRAMS / "pruning.py").read_text()
pytestmark = pytest.mark.usefixtures("fewer_positions")
ON_A_BOARD = (PROGRAMS / "index_for_square.py").read_text()
AMPLE = 600


def checked(subject, **options):
    return check(subject, time_limit=AMPLE, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    "function",
    scales.PERFECT,
    ids=lambda f: f.__name__,
)
def test_correct_functions_on_a_board_pass_on_any_scale(function):
    assert checked(function).verdict == "correct"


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
    assert report.verdict == "correct" and "    return best" in report.recording.source.values()
    (tmp_path / "mine.ipynb").write_text(json.dumps(book).replace("def minimax", "def minimax("))
    assert checked("mine.ipynb").verdict == "crashed"
    (tmp_path / "mine.ipynb").write_text("{")
    assert "not a notebook" in repr(checked("mine.ipynb"))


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


@pytest.mark.slow
def test_two_students_packages_never_meet(tmp_path):
    verdicts = []
    for student, text in (("a", PRUNING), ("b", PRUNING.replace("return 0", "return 1"))):
        (tmp_path / student / "game").mkdir(parents=True)
        rules, _, search = text.partition("def won")
        (tmp_path / student / "game" / "rules.py").write_text(rules)
        (tmp_path / student / "game" / "ai.py").write_text(f"from .rules import *\ndef won{search}")
        (tmp_path / student / "main.py").write_text("import game.rules\nfrom game.ai import *")
        verdicts.append(checked(tmp_path / student / "main.py").verdict)
    assert verdicts == ["correct", "wrong"] and "game" not in sys.modules


def test_a_move_may_be_an_array():
    assert legal_move((1, np.array([0, 2])), Board()) is None
    assert legal_move(np.array([1, 2]), Board()) == 5


def test_a_lessons_folded_marking_is_not_the_students_program():
    cells = [
        {
            "cell_type": "code",
            "source": ON_A_BOARD,
            "metadata": {"jupyter": {"source_hidden": True}},
        },
        {"cell_type": "code", "source": "from tttlab import check, play\ncheck(minimax)\nplay()"},
    ]
    Path("lesson.ipynb").write_text(json.dumps({"cells": cells}))
    report = checked("lesson.ipynb")
    assert report.verdict == "unsupported" and "no adapter" in report.said


def test_too_much_memory_ends_it_with_its_line(monkeypatch):
    def hoards(board):
        kept = [board.cells]
        while True:
            kept.append(kept[0] * 1000)

    monkeypatch.setattr("tttlab.students.limits.MOST_MEGABYTES", 50)
    report = checked(hoards)
    assert report.verdict == "unfinished" and "50 MB" in report.said and "in hoards" in report.where


def test_a_crash_in_an_installed_library_is_blamed_on_the_line_that_called_it():
    library = {}
    exec(compile("def fails(): 1 / 0", "/usr/lib/python3/dist-packages/np.py", "exec"), library)

    def careless(board):
        return board.moves() and library["fails"]()

    assert "in careless" in checked(careless).where


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    Path("mine.ipynb").write_text(json.dumps({"cells": cells}))
    return "mine.ipynb"


def test_a_cell_magic_runs_its_cell_only_if_ipython_would():
    spoils = "\ndef tttlab_move(position):\n    return None"
    file = notebook(f"\n%%time\n{PRUNING}", f"%%writefile a.py{spoils}", f"%%script false{spoils}")
    assert checked(file).verdict == "correct"


def test_a_name_that_was_never_defined_is_traced_to_the_loading():
    adapter = "def tttlab_move(position):\n    return best_move(position)"
    assert checked(notebook("def best_move(board)\n    pass", adapter)).cause == "syntax error"
    assert "skips magics such as %run" in checked(notebook("%run engine.py", adapter)).hint


def test_a_program_may_pickle_its_own_class():
    copies = """
import pickle
class State:
    pass
picks = tttlab_move
def tttlab_move(position):
    pickle.loads(pickle.dumps(State()))
    return picks(position)
"""
    Path("mine.py").write_text(PRUNING + copies)
    assert checked("mine.py").verdict == "correct"
