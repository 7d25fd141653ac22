"""What users stored with a release must open in every later one. tests/stored has samples."""

import base64
import json
import pickle
import shutil
from itertools import islice
from pathlib import Path

import pytest

from tttlab import Tree, compare, practice
from tttlab.cli import main
from tttlab.exercises.trees import exercise_trees
from tttlab.lesson import ask

from .helpers import DAWDLE, ROOT

VERSIONS = sorted((ROOT / "tests" / "stored").iterdir())
V2 = ROOT / "tests" / "stored" / "v2"


def stored(name):
    """Every version's samples of one kind."""
    for version in VERSIONS:
        samples = json.loads((version / f"{name}.json").read_text("utf-8"))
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
    trees = exercise_trees(*shape, case.get("varied", False))
    assert [str(tree) for tree in islice(trees, 3)] == case["sheet"]


@pytest.mark.slow
@pytest.mark.parametrize("lesson", list(stored("lessons")))
def test_students_copies_of_the_lessons_still_run(lesson, capsys):
    _, cells = lesson
    names = {"__name__": "__main__"}
    for cell in cells:
        exec(cell, names)
    # Version 2 has one exercise that starts with a wrong answer in it, and said the same of that.
    unsolved = "✗ Not yet. .O./.X./... looks good for X, so the guess should be above 0."
    assert "✗" not in capsys.readouterr().out.replace(unsolved, "")


def test_answers_come_back():
    shutil.copytree(V2 / "answers", ".tttlab-answers")
    question = ask("Who begins?", {"X": "Always.", "O": "Only if you say so."}, right="X")
    assert question.chosen == "O"
    sheet = practice(seed=3)
    assert (sheet.entries, sheet.cuts) == ({((0,), "value"): "12"}, {(0, 0, 0)})
    assert practice("max(min(4, 9), min(1, 7))").entries == {((), "value"): "4"}


def test_a_table_with_a_name_column_is_written_as_it_was():
    def mine(board):
        values = [mine(board.play(move)) for move in board.moves()]
        return (max if board.maximizing else min)(values, default=board.score)

    shutil.copy(V2 / "counts.csv", "counts.csv")
    compare(DAWDLE, mine).to_csv("counts.csv")
    assert Path("counts.csv").read_bytes() == (V2 / "counts.csv").read_bytes()


def test_marks_with_ten_columns_keep_their_rows():
    shutil.copy(V2 / "marks.csv", "marks.csv")
    main(["check", "late.py", "--csv", "marks.csv"])
    old, new = ((each / "marks.csv").read_text("utf-8-sig").splitlines() for each in (V2, Path()))
    assert new[:-1] == [f"{old[0]},likely_cause,other_files", *(f"{row},," for row in old[1:])]
    assert new[-1].startswith("late.py,")
