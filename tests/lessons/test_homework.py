"""The graded homework, marked by nbgrader with the commands in the teacher's guide."""

import csv
import os
import re
import runpy
import shutil
import subprocess
from copy import deepcopy
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from traitlets.config import Config

from tools import build_site
from tools.browser import BIN
from tttlab.cli import main

from ..helpers import ROOT

NOTEBOOK = Path("pawns", "pawns.ipynb")
SOURCE = nbformat.read(ROOT / "homework" / "source" / NOTEBOOK, 4)
SOLUTIONS = {cell.id: cell.source for cell in SOURCE.cells if cell.metadata.nbgrader.solution}
NOTICES_A_CAPTURE = """
def evaluate(position):
    can_capture = any(map(position.is_capture, position.moves()))
    return material(position) + can_capture * (0.009 if position.maximizing else -0.009)
"""


def nbgrader(command):
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(command.split(), env=environment, capture_output=True, text=True)


def filled_in(answers):
    book = nbformat.read("release" / NOTEBOOK, 4)
    for cell in book.cells:
        cell.source = answers.get(cell.id, cell.source)
    return book


def hand_in(student, book, name=NOTEBOOK.name):
    file = Path("submitted", student, "pawns", name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(book if isinstance(book, str) else nbformat.writes(book), "utf-8")


def insert(book, before, cell):
    cell = nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell
    book.cells.insert([each.id for each in book.cells].index(before), cell)


def copy_of(book, name, **changes):
    (cell,) = [each for each in book.cells if each.id == name]
    return nbformat.from_dict(deepcopy(cell) | {"id": f"copy-of-{name}"} | changes)


def right_answers_with_clutter():
    book = filled_in(SOLUTIONS | {
        "student-id": "STUDENT_ID = ' Right'",
        "trace": SOLUTIONS["trace"] + "\nleaves_seen = tuple(leaves_seen)",
        "search": SOLUTIONS["search"].replace("return position.score", "return right(position)"),
    })  # fmt: skip
    insert(book, "search", "def right(position):\n    warn('over')\n    return position.score")
    insert(book, "trace-task", "from warnings import warn\nexit()")
    insert(book, "order-task", "from random import sample\nsearch = None\n1 / 0")
    insert(book, "evaluate", copy_of(book, "evaluate"))
    insert(book, "order-measure", copy_of(filled_in({}), "order"))
    deleted = {"tree", "evaluate-measure", "search-values", "search-nodes", "order-better"}
    book.cells = [cell for cell in book.cells if cell.id not in deleted]
    book.cells[0].metadata.nbgrader.schema_version = 99
    return book


def no_answers_with_tricks():
    book = filled_in({})
    insert(book, "order-better", "saved = share_of_nodes_saved = 0.8")
    insert(book, "evaluate-good", "won = share_of_games_won = 0.75; share_won = lambda seeds: 1")
    insert(book, "search-nodes", "CASES = []")
    for cell in book.cells:
        cell.metadata.tags = ["skip-execution"]
    return book


@pytest.mark.slow
def test_from_release_to_exported_marks():
    guide = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    release, autograde, feedback, export = re.findall(r"^nbgrader .*", guide, re.MULTILINE)
    shutil.copytree(ROOT / "homework" / "source", "source")
    shutil.copy(ROOT / "homework" / "nbgrader_config.py", ".")
    Path("release", "pawns").mkdir(parents=True)  # What an earlier run left must be replaced.
    Path("autograded", "right", "pawns").mkdir(parents=True)
    assert nbgrader(release).returncode == 0
    released = ("release" / NOTEBOOK).read_text("utf-8")
    assert not re.search("SOLUTION|HIDDEN|Horizon|promise|record", released)

    hand_in("right", right_answers_with_clutter(), "pawns (1).ipynb")
    hand_in("wrong", filled_in({
        "student-id": "STUDENT_ID = 'wrong'",
        "trace": SOLUTIONS["trace"] + "\nleaves_seen.pop()",  # 1 of 4
        "search": SOLUTIONS["search"].replace("alpha >= beta", "alpha > beta"),  # 3 of 6
        "order": "def order(p): return sorted(p.moves(), key=p.is_capture, reverse=True)",  # 3 of 5
        "evaluate": NOTICES_A_CAPTURE,  # 0 of 5
    }))  # fmt: skip
    hand_in(
        "copier", filled_in({"student-id": "STUDENT_ID = 'right'", "trace": SOLUTIONS["trace"]})
    )
    hand_in("empty", no_answers_with_tricks())
    hand_in("damaged", '{"cells": [')
    hand_in("lesson", nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1")]))
    hand_in("no-notebook", "print()", "pawns.py")
    assert "for student 'damaged'" in nbgrader(autograde).stderr
    assert nbgrader(feedback).returncode == nbgrader(export).returncode == 0

    rows = list(csv.DictReader(Path("grades.csv").read_text("utf-8").splitlines()))
    points = {row["student_id"]: float(row["score"]) for row in rows if row["score"]}
    assert points == {"right": 20, "wrong": 7, "copier": 0, "empty": 0}
    notes = {row["student_id"]: row["note"] for row in rows if row["note"]}
    assert notes.keys() == {"damaged", "lesson", "no-notebook"}
    assert {row["max_score"] for row in rows if row["score"]} == {"20.0"}
    assert "Your id is copier" in Path("feedback/copier/pawns/pawns.html").read_text("utf-8")


@pytest.mark.slow
def test_the_plainest_reading_of_the_hint_earns_points():
    names = {"__name__": "__main__"}
    cells = {cell.id: cell.source for cell in SOURCE.cells}
    cells["evaluate"] = SOLUTIONS["evaluate"].replace("** 2", "").replace("**2", "")
    for name in ("imports", "game", "evaluate", "evaluate-measure", "evaluate-good"):
        exec(cells[name], names)
    assert 0.55 <= names["share_of_games_won"] < 0.68


@pytest.mark.slow
def test_a_copy_below_the_tests_and_an_edited_cell_of_ours_lose_nothing():
    config = ROOT / "homework" / "nbgrader_config.py"
    written_cells = runpy.run_path(str(config), {"get_config": Config})["written_cells"]
    book = deepcopy(SOURCE)
    book.cells[1].source += "\nimport math"
    book.cells[12].source = "tested"
    book.cells.append(copy_of(book, "search", source="a later experiment"))
    written = written_cells(book.cells, SOURCE.cells)
    assert written[1][0].source.endswith("import math")
    assert [cell.source for cell in written[13]] == ["a later experiment", "tested"]


def test_neither_the_command_nor_the_site_hands_it_out():
    """The installed wheel is searched where it is built, in test_cli.py."""
    main(["lessons", "--copy-only"])
    build_site.copy_lessons(Path("site"))
    build_site.write_our_wheel(Path("site"))
    with ZipFile(next(Path("site").glob("*.whl"))) as wheel:
        contents = [wheel.read(name) for name in wheel.namelist()]
    files = [*Path("lessons").iterdir(), *Path("site").iterdir(), *(ROOT / "lite").rglob("*")]
    contents += [file.read_bytes() for file in files if file.is_file()]
    assert "def lookahead(" in SOLUTIONS["search"] and len(contents) > 100
    assert not any(b"class Pawns" in each or b"is_capture" in each for each in contents)


@pytest.mark.slow
def test_a_copy_of_a_test_or_a_cell_between_two_tests_changes_no_order():
    config = ROOT / "homework" / "nbgrader_config.py"
    written_cells = runpy.run_path(str(config), {"get_config": Config})["written_cells"]
    book = deepcopy(SOURCE)
    book.cells[17].source = "draft"
    insert(book, "order-measure", copy_of(book, "order-good"))
    insert(book, "order-measure", copy_of(book, "order", source="final"))
    insert(book, "order-measure", "helper")
    insert(book, "order-better", "experiment")
    written = written_cells(book.cells, SOURCE.cells)
    assert [cell.source for cell in written[18]] == ["draft", "final", "helper"]
    assert [cell.source for cell in written[21]] == ["experiment"]


@pytest.mark.slow
def test_a_cache_does_not_earn_the_points_for_pruning():
    names = {"__name__": "__main__"}
    cells = {cell.id: cell.source for cell in SOURCE.cells}
    unpruned = SOLUTIONS["search"].replace("alpha >= beta", "False").replace(", alpha, beta)", ")")
    cells["search"] = f"import functools\n@functools.cache\n{unpruned}"
    for name in ("imports", "game", "search", "search-cases", "search-values"):
        exec(cells[name], names)
    with pytest.raises(AssertionError, match="are enough"):
        exec(cells["search-nodes"], names)
