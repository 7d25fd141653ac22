"""What nbval cannot see: the form of the lessons, and the claims in their prose."""

import re
from itertools import pairwise, takewhile

import nbformat
import pytest

from tttlab import Tree, record
from tttlab.cli import launch

from ..helpers import cells_of, is_exercise

LESSONS = launch.lessons()
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def prose_of(path):
    return " ".join(cell.source for cell in cells_of(path) if cell.cell_type == "markdown")


def test_the_course_is_whole():
    assert [path.name[:2] for path in LESSONS] == [f"{n:02}" for n in range(10)]
    for before, path in pairwise(LESSONS):
        cells = cells_of(path)
        assert cells[0].source.splitlines()[0].endswith("?")
        assert any("ask(" in cell.source for cell in cells)
        assert 2 <= sum(map(is_exercise, cells)) <= 4
        assert f"({path.name})" in prose_of(LESSONS[0]) and f"({path.name})" in prose_of(before)
        last_exercise = re.findall(r"\*\*(?:Exercise )?\d\.[^*]*\*\*", prose_of(path))[-1]
        assert "Exam question" in last_exercise


@each_lesson
def test_saved_outputs_need_no_kernel(path):
    book = nbformat.read(path, 4)
    assert "widgets" not in book.metadata and "jupyter.widget-view" not in path.read_text("utf-8")
    shown = [o.data for cell in book.cells for o in cell.get("outputs", ()) if "data" in o]
    widgets = [data for data in shown if "run this cell" in data["text/plain"]]
    assert widgets and all("image/png" in data for data in widgets)


@each_lesson
def test_a_saved_output_gives_no_prediction_away(path):
    for cell in cells_of(path):
        if "reveal" in cell.metadata.get("tags", ()):
            assert cell.metadata.jupyter.outputs_hidden


@each_lesson
def test_big_numbers_in_the_prose_come_from_a_cell(path):
    def numbers(text):
        return {*re.findall(r"\b(?:\d{1,3}(?:,\d{3})+|\d{3,})\b", text)}

    outputs = [output for cell in cells_of(path) for output in cell.get("outputs", ())]
    shown = " ".join(output.get("text") or output.data["text/plain"] for output in outputs)
    assert numbers(prose_of(path)) <= numbers(shown)


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        (1, ["perfect information", "ply", "terminal", "utility", "zero-sum", "optimal"]),
        (1, ["transposition"]),
        (2, ["minimax equation"]),
        (5, ["heuristic"]),
        (8, ["transposition table", "evaluation function", "horizon"]),
    ],
)
def test_the_textbooks_words_are_defined_where_they_first_appear(lesson, words):
    for word in words:
        assert f"**{word}**" in prose_of(LESSONS[lesson])
        assert not any(re.search(rf"\b{word}\b", prose_of(path)) for path in LESSONS[:lesson])


def test_the_trace_in_lesson_04_is_the_real_one():
    rows = re.findall(r"^\| ([A-C]) \|[^|]*\| (\S+) \| (\S+) \|", prose_of(LESSONS[4]), re.M)
    recording = record(Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), pruning=True)
    steps = takewhile(lambda step: step.kind != "cut", recording.steps)
    names = recording.graph.nodes("name")
    traced = [(names[s.node], *map(str, s.window)) for s in steps if s.at.depth < 2]
    in_the_table = [tuple(x.replace("−", "-").replace("∞", "inf") for x in row) for row in rows]
    assert [*dict.fromkeys(in_the_table)] == [*dict.fromkeys(traced)]


def test_lesson_09s_stepper_marks_what_minimax_would_not_give():
    names = {}
    exec(next(c.source for c in cells_of(LESSONS[9]) if "def expectimax" in c.source), names)
    story = record(Tree([[3, 4, 5], [0, 9, 12]]), names["expectimax"]).story
    assert {node.path for node in story.review.mistakes} == {(), (0,), (1,)}
