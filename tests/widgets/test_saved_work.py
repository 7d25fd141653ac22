"""Whose answer is whose, and where it is kept. A stand-in plays the part of Lab and its kernel."""

import csv
import json
import shutil
from pathlib import Path
from secrets import token_hex
from types import SimpleNamespace

import IPython
import pytest
from IPython.core.events import EventManager, available_events

from tttlab import practice
from tttlab.lesson import ask, side_by_side
from tttlab.widgets import running_cell, saved_work
from tttlab.widgets.running_cell import ANSWER

from ..helpers import ROOT, do
from ..test_docs import blocks


class Notebook:
    def __init__(self, name, monkeypatch):
        self.path, self.monkeypatch, self.cells = Path(name).absolute(), monkeypatch, {}
        self.events, self.user_ns = EventManager(self, available_events), {}
        self.kernel = SimpleNamespace(get_parent=lambda: self.request)
        self.restart()

    def restart(self):
        running_cell._saved_answers.cache_clear()
        self.monkeypatch.setenv("JPY_SESSION_NAME", str(self.path))
        self.monkeypatch.setattr(IPython, "get_ipython", lambda: self)
        self.monkeypatch.setattr(saved_work, "display", self.display)

    def display(self, data, *, display_id, update=False, **options):
        cells = self.cells.values() if update else [self.cells[self.running]]
        for outputs in cells:
            if display_id in outputs or not update:
                outputs[display_id] = data

    def run(self, cell, code, about=None, source="the source"):
        header = {"msg_id": token_hex(), "msg_type": "execute_request"}
        about = {"cellId": cell} if about is None else about
        self.request = {"header": header, "metadata": about, "content": {"code": source}}
        self.running, self.cells[cell] = cell, {}
        widget = code()
        self.events.trigger("post_run_cell", None)
        self.request = {"header": {"msg_type": "comm_msg"}}
        return widget

    def save(self, has_ids=True):
        cells = [
            {"source": ["the ", "source"], "outputs": [{"data": data} for data in outputs.values()]}
            | ({"id": name} if has_ids else {})
            for name, outputs in self.cells.items()
        ]
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_text(json.dumps({"cells": cells}))

    def shown(self, cell):
        [data] = self.cells[cell].values()
        return data


@pytest.fixture
def book(monkeypatch):
    return Notebook("lesson.ipynb", monkeypatch)


def question():
    return ask("Is it?", {"Yes": "It is.", "=No": "It is not."}, right="Yes")


def sheet():
    return practice([[3, 12], [2, 4]])


def test_the_output_holds_the_first_prediction_and_the_last(book):
    asked = book.run("a", question)
    assert book.shown("a") == {}
    do(do(asked, "choose", "1"), "choose", "0")
    assert book.shown("a")["text/plain"] == "Your answer to “Is it?”: Yes (at first: =No)"
    do(asked, "afresh")
    assert book.run("a", question).chosen is None
    assert book.shown("a")["text/plain"] == "Your answer to “Is it?”: none (at first: =No)"


@pytest.mark.parametrize("peek", ["check", "solution"])
def test_a_trace_counts_as_the_first_when_it_is_first_marked(book, peek):
    traced = do(do(book.run("a", sheet), "type", ["0 value", "3"]), "type", ["1 value", "3"])
    do(do(do(traced, peek), "type", ["2 value", "2"]), "cut", "6")
    answer = book.shown("a")[ANSWER]
    assert (answer["first"], answer["first_right"]) == ("A = 3, B = 3", False)
    assert answer["last"] == "A = 3, B = 3, C = 2, cut branch 2 of C" and answer["last_right"]


def test_a_trace_says_when_it_is_not_of_what_was_set(book):
    traced = book.run("a", lambda: practice(seed=1, ask_bounds=True))
    do(do(do(traced, "new"), "tie", "keep"), "type", ["1 α", "-inf"])
    last = f"α at B = -inf, on {traced.exercise.tree}, cutting when α > β"
    assert book.shown("a")[ANSWER]["last"] == last


def test_no_two_cells_or_notebooks_or_calls_share_an_answer(book, monkeypatch):
    def pair():
        return [half.children[0] for half in side_by_side(practice(), practice()).children]

    for number, traced in enumerate([book.run("a", practice), *book.run("b", pair)]):
        do(traced, "type", ["0 value", str(number)])
    book.save()
    book.restart()
    again = [book.run("a", practice), *book.run("b", pair), book.run("c", practice)]
    assert [[*each.entries.values()] for each in again] == [["0"], ["1"], ["2"], []]
    assert not Notebook("other.ipynb", monkeypatch).run("a", practice).entries


@pytest.mark.parametrize("about", [{}, {"cellId": "vscode:/a#1"}, {"colab": {"cell_id": "a"}}])
def test_other_front_ends(book, about):
    do(book.run("a", question, about), "choose", "0")
    assert book.run("a", question, about).chosen == "Yes"
    assert book.run("b", question, {}, source="another").chosen is None


@pytest.mark.parametrize("has_ids", [True, False])
def test_the_notebook_alone_brings_the_work_back(book, monkeypatch, has_ids):
    do(book.run("a", question), "choose", "0")
    book.save(has_ids)
    book.path.rename("moved.ipynb")
    shutil.rmtree(".tttlab-answers")
    moved = Notebook("moved.ipynb", monkeypatch)
    assert moved.run("a" if has_ids else "new", question).chosen == "Yes"


def test_the_site_says_what_the_cell_held(book):
    do(book.run("a", question), "choose", "0")
    told = json.dumps({"notebook": "renamed.ipynb", "answers": [book.shown("a")[ANSWER]]})
    assert book.run("a", question, {"cellId": "a", "tttlab": told}).chosen == "Yes"


def test_work_since_the_last_save_wins_but_not_over_another_students(book):
    do(book.run("a", question), "choose", "1")
    book.save()
    handed_in = book.path.read_text()
    do(book.run("a", question), "choose", "0")
    book.restart()
    assert book.run("a", question).chosen == "Yes"

    book.path.write_text(handed_in.replace(book.shown("a")[ANSWER]["origin"], "another"))
    book.restart()
    assert book.run("a", question).chosen == "=No"


def test_an_answer_of_version_2_moves_into_the_cell_and_can_be_cleared(book):
    shutil.copytree(ROOT / "tests" / "stored" / "v2" / "answers", ".tttlab-answers")
    traced = book.run("a", lambda: practice(seed=3))
    assert book.shown("a")[ANSWER]["last"] == "B = 12, cut branch 1 of D"
    do(traced, "afresh")
    assert not book.run("a", lambda: practice(seed=3)).entries


def test_the_guides_table_of_students_by_questions(monkeypatch):
    for student, choices in (("ann", "10"), ("bo", "0"), ("cy", "")):
        book = Notebook(f"in/{student}.ipynb", monkeypatch)
        asked, traced = book.run("a", question), book.run("b", sheet)
        for choice in choices:
            do(asked, "choose", choice)
        if student == "bo":
            do(do(traced, "type", ["0 value", "3"]), "check")
        book.save()
    names = {}
    exec(next(b for b in blocks(ROOT / "docs" / "teaching.md", "python") if "tabulate" in b), names)
    names["tabulate"]("in", "first.csv")
    assert list(csv.reader(Path("first.csv").read_text("utf-8-sig").splitlines())) == [
        [" file", " Is it?", " Trace [[3, 12], [2, 4]]"],
        [f" {Path('in/ann.ipynb')}", " =No", " "],
        [f" {Path('in/bo.ipynb')}", " Yes", " A = 3"],
        [f" {Path('in/cy.ipynb')}", " ", " "],
    ]
    with pytest.raises(FileExistsError):
        names["tabulate"]("in", "first.csv", "last")
