"""The graded homework, marked by nbgrader with the commands in the teacher's guide."""

import csv
import os
import re
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from tools import build_site
from tools.browser import BIN
from tttlab.cli import main

from ..helpers import ROOT

NOTEBOOK = Path("pawns", "pawns.ipynb")
SOURCE = nbformat.read(ROOT / "homework" / "source" / NOTEBOOK, 4)
SOLUTIONS = {cell.id: cell.source for cell in SOURCE.cells if cell.metadata.nbgrader.solution}


def nbgrader(command):
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    ended = subprocess.run(command.split(), env=environment, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr


def hand_in(student, answers):
    book = nbformat.read("release" / NOTEBOOK, 4)
    for cell in book.cells:
        cell.source = answers.get(cell.metadata.nbgrader.grade_id, cell.source)
    file = Path("submitted", student, NOTEBOOK)
    file.parent.mkdir(parents=True)
    nbformat.write(book, file)


@pytest.mark.slow
def test_from_release_to_exported_marks():
    guide = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    release, *marking = re.findall(r"^nbgrader .*", guide, re.MULTILINE)
    shutil.copytree(ROOT / "homework" / "source", "source")
    shutil.copy(ROOT / "homework" / "nbgrader_config.py", ".")
    nbgrader(release)
    released = ("release" / NOTEBOOK).read_text("utf-8")
    assert not re.search("SOLUTION|HIDDEN|Horizon|attackers|record", released)

    hand_in("right", SOLUTIONS | {"student-id": "STUDENT_ID = ' Right'"})
    hand_in("wrong", {
        "student-id": "STUDENT_ID = 'wrong'",
        "trace": SOLUTIONS["trace"] + "\nleaves_seen.pop()",  # 1 of 4
        "search": SOLUTIONS["search"].replace("alpha >= beta", "alpha > beta"),  # 3 of 6
        "order": "def order(p): return sorted(p.moves(), key=p.is_capture, reverse=True)",  # 3 of 5
        "evaluate": "evaluate = material",  # 0 of 5
    })  # fmt: skip
    hand_in("copier", {"student-id": "STUDENT_ID = 'right'", "trace": SOLUTIONS["trace"]})
    hand_in("empty", {})
    for command in marking:
        nbgrader(command)
    rows = list(csv.DictReader(Path("grades.csv").read_text().splitlines()))
    points = {row["student_id"]: float(row["score"]) for row in rows}
    assert points == {"right": 20, "wrong": 7, "copier": 0, "empty": 0}
    assert {row["max_score"] for row in rows} == {"20.0"}
    assert "Your id is copier" in Path("feedback/copier/pawns/pawns.html").read_text("utf-8")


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
