"""What users stored with a release must open in every later one. tests/stored has samples."""

import base64
import json
import pickle
import re
import shutil
from itertools import islice
from pathlib import Path

import pytest

import tttlab
from tttlab import Board, Tree, compare, practice, record
from tttlab.cli import main
from tttlab.exercises.trees import exercise_trees
from tttlab.lesson import ask

from .helpers import ROOT, WIN_IN_ONE

VERSIONS = V1, V2, V3 = sorted((ROOT / "tests" / "stored").iterdir())
LESSON_WITH_CHECK = "07_write_your_own"
# What `check` says of each function that the lesson gives it, before the student changes any.
VERDICTS = {
    V1: {"classmate": "wrong", "my_minimax": "wrong", "buggy": "wrong"},
    V2: {"my_minimax": "wrong", "classmate": "wrong", "their_minimax": "unsupported"},
    V3: {"my_minimax": "wrong", "classmate": "wrong", "their_minimax": "unsupported"},
}
# These exercises start with a wrong answer in them, and their own release said the same.
UNSOLVED = {
    (V2, "08_bigger_boards"): [".O./.X./... looks good for X, so the guess should be above 0."],
    (V3, "08_bigger_boards"): [
        "On XOX/.OO/.X. with depth 0 it gives 0, but should give 0.111.",
        "Which squares lie on the most lines of four?",
    ],
    (V3, "10_transpositions"): ["After a search of XOX/.OO/.X., the table lacks its value."],
}
SOLVED = """
    for move in board.moves():
        value = my_alphabeta(board.play(move), alpha, beta)
        if board.maximizing:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if board.maximizing else beta
"""


def read(version, name):
    return json.loads((version / f"{name}.json").read_text("utf-8"))


def stored(name):
    """Every version's samples of one kind."""
    for version in VERSIONS:
        samples = read(version, name)
        for number, sample in enumerate(samples.items() if isinstance(samples, dict) else samples):
            yield pytest.param(sample, id=f"{version.name}-{number}")


@pytest.mark.parametrize("sample", list(stored("pickles")))
def test_pickles(sample):
    written, data = sample
    position = pickle.loads(base64.b64decode(data))
    assert repr(position) == written
    assert position == pickle.loads(pickle.dumps(position))


@pytest.mark.parametrize("case", list(stored("seeds")))
def test_a_seed_keeps_its_trees(case):
    shape = case["branching"], case["depth"], case["seed"]
    assert str(Tree.random(*shape)) == case["random"]
    trees = exercise_trees(*shape, case.get("varied", False), case.get("order"))
    assert [str(tree) for tree in islice(trees, 3)] == case["sheet"]


@pytest.mark.parametrize("case", read(V3, "orders"))
def test_a_seed_keeps_its_move_order(case):
    position = {"Board": Board, "Tree": Tree}[case["kind"]](case["position"])
    recording = record(position, pruning=True, order="random", seed=case["seed"])
    graph = recording.graph
    edges = sorted(graph.edges(data="move"), key=lambda edge: edge[1])
    moves = [move for _, child, move in edges if graph.nodes[child]["visited"]]
    assert (recording.nodes, moves[:24]) == (case["nodes"], case["first_moves"])


def run(cells, monkeypatch):
    """Runs a lesson's cells, and returns the report of each function that it checks."""
    reports, check = {}, tttlab.check

    def noted_check(function, **options):
        reports[function.__name__] = check(function, **options)
        return reports[function.__name__]

    monkeypatch.setattr(tttlab, "check", noted_check)
    names = {"__name__": "__main__"}
    for cell in cells:
        exec(cell, names)
    return reports


@pytest.mark.slow
@pytest.mark.parametrize(
    ("version", "name"),
    [
        pytest.param(version, name, id=f"{version.name}-{name}")
        for version in VERSIONS
        for name in read(version, "lessons")
    ],
)
def test_students_copies_of_the_lessons_still_run(version, name, capsys, monkeypatch):
    reports = run(read(version, "lessons")[name], monkeypatch)
    verdicts = {function: report.verdict for function, report in reports.items()}
    assert verdicts == (VERDICTS[version] if name == LESSON_WITH_CHECK else {})
    if reports:  # The lesson says that this bug shows when the last square wins the game.
        assert Board(reports["classmate"].board).moves_left <= 1
    refusals = re.findall(r"✗ Not yet\. (.*)", capsys.readouterr().out)
    assert refusals == UNSOLVED.get((version, name), [])


@pytest.mark.slow
@pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)
def test_a_right_answer_in_an_old_lesson_is_still_right(version, capsys, monkeypatch):
    imports, *cells = read(version, "lessons")[LESSON_WITH_CHECK]
    at = next(at for at, cell in enumerate(cells) if cell.startswith("def my_alphabeta"))
    marking, answer = cells[at - 1], cells[at].replace("\n    return ...\n", SOLVED)
    report = run([imports, marking, answer], monkeypatch)["my_alphabeta"]
    assert (report.verdict, report.checked, report.nodes) == ("correct", 4520, 318)
    assert "✓ Right!" in capsys.readouterr().out


@pytest.mark.parametrize(("version", "cut"), [(V2, (0, 0, 0)), (V3, (0, 0))], ids=["v2", "v3"])
def test_answers_come_back_in_a_script(version, cut):
    shutil.copytree(version / "answers", ".tttlab-answers")
    question = ask("Who begins?", {"X": "Always.", "O": "Only if you say so."}, right="X")
    assert question.chosen == "O"
    sheet = practice(seed=3)
    assert (sheet.entries, sheet.cuts) == ({((0,), "value"): "12"}, {cut})
    assert practice("max(min(4, 9), min(1, 7))").entries == {((), "value"): "4"}


@pytest.mark.parametrize("version", [V2, V3], ids=["v2", "v3"])
def test_a_table_with_a_name_column_is_written_as_it_was(version):
    def mine(board):
        values = [mine(board.play(move)) for move in board.moves()]
        return (max if board.maximizing else min)(values, default=board.score)

    shutil.copy(version / "counts.csv", "counts.csv")
    compare(WIN_IN_ONE, mine).to_csv("counts.csv")
    assert Path("counts.csv").read_bytes() == (version / "counts.csv").read_bytes()


def test_marks_with_ten_columns_keep_their_rows():
    shutil.copy(V2 / "marks.csv", "marks.csv")
    main(["check", "late.py", "--csv", "marks.csv"])
    old, new = ((each / "marks.csv").read_text("utf-8-sig").splitlines() for each in (V2, Path()))
    assert new[:-1] == [f"{old[0]},likely_cause,other_files", *(f"{row},," for row in old[1:])]
    assert new[-1].startswith("late.py,")


def test_marks_with_twelve_columns_keep_their_rows():
    shutil.copy(V3 / "marks.csv", "marks.csv")
    main(["check", "late.py", "--csv", "marks.csv"])
    old, new = ((each / "marks.csv").read_text("utf-8-sig").splitlines() for each in (V3, Path()))
    assert new[:-1] == old and new[-1].startswith("late.py,")


def test_a_sealed_worksheet_can_be_replaced():
    shutil.copy(V3 / "sheet.pdf", "sheet.pdf")
    sheet, _ = tttlab.worksheet("sheet.pdf", trees=[[1, 2]])
    assert sheet.read_bytes() != (V3 / "sheet.pdf").read_bytes()
