"""Whose answer is whose, and where it is kept.

A stand-in plays a front end that lacks our extension, and its kernel. tests/browser/test_answers.py
tries the extension in JupyterLab.
"""

import csv
import gzip
import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path
from secrets import token_hex
from types import SimpleNamespace

import IPython
import pytest
from IPython.core.events import EventManager, available_events

from tttlab import practice
from tttlab.exercises.traces import trace
from tttlab.lesson import ask, side_by_side
from tttlab.widgets import saved_work
from tttlab.widgets.running_cell import ANSWER

from ..exercises.test_conventions import cuts_in
from ..helpers import ROOT, do
from ..test_docs import blocks

STORED = ROOT / "tests" / "stored"
PICTURE, ERROR = {"output_type": "execute_result", "data": {}}, {"output_type": "error"}
MARK = {"tttlab": {"format": 4}}
LESSON_06 = [
    ("α = −∞, β = 6", "α = 6, β = ∞"),
    ("B = 42", "A = 8, B = 42, cut branch 2 of C"),
    ("", "B = 7"),
    ("A = 5", "B = <=6, on [[[2, 10], [5, 6]], [[5, 11], [8, 11], [2, 2, 10]]]"),
]


class Notebook:
    def __init__(self, name, monkeypatch, metadata=None):
        self.path, self.monkeypatch, self.cells = Path(name).absolute(), monkeypatch, {}
        self.events, self.user_ns = EventManager(self, available_events), {}
        self.kernel = SimpleNamespace(get_parent=lambda: self.request)
        self.metadata = metadata or {}
        self.restart()

    def restart(self, knows_its_name=True):
        self.drafts, self.session = {}, str(self.path) if knows_its_name else ""
        self.use()

    def use(self):
        self.monkeypatch.setenv("JPY_SESSION_NAME", self.session)
        self.monkeypatch.setattr(IPython, "get_ipython", lambda: self)
        self.monkeypatch.setattr(saved_work, "display", self.display)
        self.monkeypatch.setattr(saved_work, "_drafts", self.drafts)

    def display(self, data, *, display_id, update, **options):
        cells = self.cells.values() if update else [self.cells[self.running]]
        for outputs in cells:
            if display_id in outputs or not update:
                outputs[display_id] = {"output_type": "display_data", "data": data}

    def run(self, cell, code, about=None, source="the source", queued_for=0):
        sent = datetime.now() - timedelta(seconds=queued_for)
        header = {"msg_id": token_hex(), "msg_type": "execute_request", "date": sent}
        about = {"cellId": cell} if about is None else about
        self.request = {"header": header, "metadata": about, "content": {"code": source}}
        self.running, self.cells[cell] = cell, {}
        widget = code()
        self.events.trigger("post_run_cell", None)
        self.request = {"header": {"msg_type": "comm_msg"}}
        return widget

    def save(self, has_ids=True, **outputs):
        """Each keyword replaces the outputs of the cell of that name."""
        self.cells |= {name: dict(enumerate(each)) for name, each in outputs.items()}
        cells = [
            {"source": ["the ", "source"], "outputs": list(outputs.values())}
            | ({"id": name} if has_ids else {})
            for name, outputs in self.cells.items()
        ]
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_bytes(json.dumps({"cells": cells, "metadata": self.metadata}).encode())

    def shown(self, cell):
        [output] = self.cells[cell].values()
        return output["data"]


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
        return side_by_side(practice(), practice()).children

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


def test_the_extension_says_what_the_cell_held(book):
    do(book.run("a", question), "choose", "0")
    told = json.dumps({"notebook": "renamed.ipynb", "outputs": book.cells["a"]})
    assert book.run("a", question, {"cellId": "a", "tttlab": told}).chosen == "Yes"
    cleared = json.dumps({"notebook": "lesson.ipynb", "outputs": {}})
    assert book.run("a", question, {"cellId": "a", "tttlab": cleared}).chosen is None


def test_work_since_the_last_save_wins_but_not_over_another_students(book):
    do(book.run("a", question), "choose", "1")
    book.save()
    handed_in = book.path.read_text("utf-8")
    do(book.run("a", question), "choose", "0")
    book.restart()
    assert book.run("a", question).chosen == "Yes"

    book.path.write_text(handed_in.replace(book.shown("a")[ANSWER]["origin"], "another"), "utf-8")
    book.restart()
    assert book.run("a", question).chosen == "=No"


def test_an_answer_of_version_2_moves_into_the_cell_and_can_be_cleared(book):
    shutil.copytree(STORED / "v2" / "answers", ".tttlab-answers")
    traced = book.run("a", lambda: practice(seed=3))
    assert book.shown("a")[ANSWER]["last"] == "B = 12, cut branch 1 of D"
    do(traced, "afresh")
    assert not book.run("a", lambda: practice(seed=3)).entries


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("outputs", [[PICTURE], []], ids=["fresh", "cleared"])
def test_a_fresh_or_cleared_copy_is_blank(book, outputs, restarts):
    book.save(earlier=[PICTURE], a=[PICTURE])
    do(book.run("a", question), "choose", "1")
    book.save(earlier=[PICTURE] * 2, a=outputs)
    if restarts:
        book.restart()
    asked = book.run("a", question)
    assert asked.chosen is None
    do(asked, "choose", "0")
    assert book.shown("a")[ANSWER]["first"] == "Yes"


@pytest.mark.parametrize(
    ("outputs", "queued_for"),
    [({"a": [ERROR]}, 0), ({"earlier": [ERROR], "a": []}, 0), ({"a": []}, 60)],
    ids=["it failed", "Run All failed before it", "saved during Run All"],
)
def test_a_run_that_did_not_end_loses_nothing(book, outputs, queued_for):
    book.save(earlier=[])
    do(book.run("a", question), "choose", "1")
    book.save()
    book.restart()
    book.save(**outputs)
    assert book.run("a", question, queued_for=queued_for).chosen == "=No"


def test_kernels_with_no_notebook_name_share_nothing(book):
    book.restart(knows_its_name=False)
    do(book.run("a", question), "choose", "1")
    assert book.run("a", question).chosen == "=No"
    book.restart(knows_its_name=False)
    assert book.run("a", question).chosen is None


def test_a_second_kernel_does_not_take_a_checked_trace_away(book, monkeypatch):
    book.save(a=[PICTURE])
    other = Notebook("lesson.ipynb", monkeypatch)
    theirs = other.run("a", sheet)
    book.use()
    do(do(book.run("a", sheet), "type", ["0 value", "3"]), "check")
    other.use()
    do(theirs, "type", ["0 value", "9"])
    book.use()
    assert book.run("a", sheet).entries == {((), "value"): "3"}
    assert book.shown("a")[ANSWER]["first"] == "A = 3"


def solve(traced):
    root = trace(traced.exercise.tree, traced.exercise.rules)
    for node in root.walk():
        if node.children and node.visited:
            traced.act("type", [f"{traced.paths.index(node.path)} value", str(node.value)])
    for path in cuts_in(root):
        traced.act("cut", str(traced.paths.index(path)))
    return do(traced, "check")


def test_a_new_tree_keeps_the_right_answers(book):
    def run():
        return book.run("a", lambda: practice(seed=1, depth=2))

    traced = run()
    for _ in range(3):
        last = solve(traced).work.answer.last
        do(traced, "new")
    do(traced, "type", ["0 value", "99"])
    traced = run()
    answer = book.shown("a")[ANSWER]
    assert (answer["last"], answer["last_right"], len(answer["solved"])) == (last, True, 3)
    do(traced, "check")
    assert book.shown("a")[ANSWER]["last"].startswith("A = 99, on ")


@pytest.mark.parametrize(
    ("damage", "kept"),
    [
        (
            {"entries": [[[7, 7], "value", "1"], [[0], "value", "3"]], "cuts": [[7, 7], []]},
            "B = 3, ",
        ),
        ({"entries": 5}, ""),
        ({"ask_bounds": "maybe"}, ""),
    ],
)
def test_a_damaged_answer_does_not_block_new_ones(book, damage, kept):
    do(book.run("a", sheet), "type", ["1 value", "3"])
    answer = book.shown("a")[ANSWER]
    answer |= {"work": answer["work"] | damage, "changed": "today", "first": None}
    book.save()
    traced = do(do(book.run("a", sheet), "type", ["2 value", "2"]), "check")
    assert not traced.error and book.shown("a")[ANSWER]["first"] == f"{kept}C = 2"


@pytest.mark.parametrize("knows_its_name", [True, False])
@pytest.mark.parametrize(("metadata", "entries"), [({}, {((0,), "value"): "12"}), (MARK, {})])
def test_only_an_old_notebook_reads_version_2s_files(book, metadata, entries, knows_its_name):
    shutil.copytree(STORED / "v2" / "answers", ".tttlab-answers")
    book.metadata = metadata
    book.save(a=[PICTURE])
    book.restart(knows_its_name)
    assert book.run("a", lambda: practice(seed=3)).entries == entries


@pytest.mark.parametrize("is_new_copy", [False, True])
def test_lesson_06_as_version_3_left_it(monkeypatch, capsys, is_new_copy):
    """A = 8, and the second sheet's B = 7, were typed after the last save."""
    shutil.copytree(STORED / "v3" / "lab" / "answers", ".tttlab-answers")
    saved = json.loads(gzip.decompress((STORED / "v3/lab/06_practice.ipynb.gz").read_bytes()))
    cells = [cell for cell in saved["cells"] if cell["cell_type"] == "code"]
    if is_new_copy:
        saved["metadata"] |= MARK
        for cell in cells:
            cell["outputs"] = [PICTURE]
    Path("06_practice.ipynb").write_bytes(json.dumps(saved).encode())
    book, names, lines = Notebook("06_practice.ipynb", monkeypatch), {}, []
    for cell in cells:
        source = "".join(cell["source"])
        book.run(cell["id"], lambda source=source: exec(source, names), source=source)
        answers = [output["data"].get(ANSWER) for output in book.cells[cell["id"]].values()]
        lines += [(each["first"], each["last"]) for each in answers if each]
    assert sorted(lines) == ([] if is_new_copy else sorted(LESSON_06))


def test_any_of_several_choices_may_be_right():
    asked = ask("Which is even?", {"4": "Yes.", "5": "No.", "6": "Yes."}, right=["4", "6"])
    assert ["✓" in do(asked, "choose", at).html for at in "012"] == [True, False, True]
    for right in (["4", "7"], [], 4):
        with pytest.raises(ValueError, match="not among the choices"):
            ask("Which?", {"4": "", "5": ""}, right=right)


def test_the_guides_table_of_students_by_questions(monkeypatch, capsys):
    for student, choices in (("ann", "10"), ("bo", "0"), ("cy", "")):
        book = Notebook(f"in/{student}.ipynb", monkeypatch)
        asked, traced = book.run("a", question), book.run("b", sheet)
        for choice in choices:
            do(asked, "choose", choice)
        if student == "bo":
            do(do(traced, "type", ["0 value", "3"]), "check")
        book.save()
    shutil.copytree("in", "in/.ipynb_checkpoints")
    Path("in/bad.ipynb").write_bytes(b'{"cells": [')
    names = {}
    exec(next(b for b in blocks(ROOT / "docs" / "teaching.md", "python") if "tabulate" in b), names)
    names["tabulate"]("in", "first.csv")
    assert f"{Path('in/bad.ipynb')} is damaged" in capsys.readouterr().out
    assert list(csv.reader(Path("first.csv").read_text("utf-8-sig").splitlines())) == [
        [" file", " Is it?", " problem", " Trace [[3, 12], [2, 4]]"],
        [f" {Path('in/ann.ipynb')}", " =No", " ", " "],
        [f" {Path('in/bad.ipynb')}", " ", " This file is damaged.", " "],
        [f" {Path('in/bo.ipynb')}", " Yes", " ", " A = 3"],
        [f" {Path('in/cy.ipynb')}", " ", " ", " "],
    ]
    with pytest.raises(FileExistsError):
        names["tabulate"]("in", "first.csv", "last")
