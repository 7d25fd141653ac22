"""What nbval cannot see: the form of the lessons, and the claims in their prose."""

import json
import re
import symtable
from collections import defaultdict
from functools import cache
from itertools import pairwise, takewhile

import nbformat
import pytest

from tttlab import Board, Tree, compare, record, search
from tttlab.cli import launch

from ..helpers import ROOT
from .exercises import exercises_of

LESSONS = launch.lessons()
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@cache
def cells_of(path):
    return nbformat.read(path, 4).cells


def prose_of(path):
    return " ".join(cell.source for cell in cells_of(path) if cell.cell_type == "markdown")


def test_the_course_is_whole():
    assert [path.name[:2] for path in LESSONS] == [f"{n:02}" for n in range(11)]
    assert sum(len(cells_of(path)) for path in LESSONS[:10]) <= 270
    for before, path in pairwise(LESSONS):
        cells = cells_of(path)
        assert cells[0].source.splitlines()[0].endswith("?")
        assert any("ask(" in cell.source for cell in cells)
        assert 2 <= len(list(exercises_of(path))) <= 4
        assert f"({path.name})" in prose_of(LESSONS[0]) and f"({path.name})" in prose_of(before)
        last_exercise = re.findall(r"\*\*(?:Exercise )?\d\.[^*]*\*\*", prose_of(path))[-1]
        assert "Exam question" in last_exercise
        assert re.match(r"## In short\n\n(- .*\n){3}\n", cells[-1].source)


@each_lesson
def test_saved_outputs_need_no_kernel(path):
    book = nbformat.read(path, 4)
    assert book.metadata.tttlab == {"format": 4}  # So it never reads an old release's answers.
    assert "widgets" not in book.metadata and "jupyter.widget-view" not in path.read_text("utf-8")
    shown = [o.data for cell in book.cells for o in cell.get("outputs", ()) if "data" in o]
    widgets = [data for data in shown if "run this cell" in data["text/plain"]]
    assert widgets and all("image/png" in data for data in widgets)


@each_lesson
def test_only_a_cell_that_plots_needs_matplotlib(path):
    """The site fetches it late, and may fail to. The rest of the lesson must not depend on it."""
    for cell in cells_of(path):
        if "import matplotlib" in cell.source:
            assert "plt.figure" in cell.source and "tttlab" not in cell.source


@each_lesson
def test_a_hidden_output_is_saved_folded(path):
    for cell in cells_of(path):
        is_folded = cell.metadata.get("jupyter", {}).get("outputs_hidden", False)
        assert is_folded == ("hide_output()" in cell.source)
        if is_folded:  # A folded output still shows its first line.
            assert cell.outputs[0].data == {"text/plain": "Answer before you read this output."}


@each_lesson
def test_the_cell_after_a_question_does_not_show_its_answer(path):
    """A stepper is safe, since it opens at its first step."""
    for question, cell in pairwise(cells_of(path)):
        if question.source.startswith("# Predict") and cell.cell_type == "code":
            assert re.match(r"hide_output\(|step_through\(|# Predict", cell.source)
    if any("ask(" in cell.source for cell in cells_of(path)):
        assert not any("show-end" in cell.metadata.get("tags", ()) for cell in cells_of(path))


@each_lesson
def test_no_lesson_needs_a_keyboard_shortcut(path):
    assert not re.search(r"(Shift|Ctrl)\+", prose_of(path))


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
        (2, ["minimax equation", "branching factor", "principal variation"]),
        (4, ["alpha cutoff", "beta cutoff", "fail-soft", "fail-hard", "negamax"]),
        (5, ["heuristic"]),
        (8, ["evaluation function", "horizon", "iterative deepening"]),
        (8, ["horizon effect", "quiescence search"]),
        (9, ["expected value", "chance nodes"]),
        (10, ["transposition table"]),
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


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_a_name_that_another_cell_uses_is_set_in_one_cell_only(path):
    """Otherwise a cell's result would depend on which cells were run before it."""
    setters, users = defaultdict(set), defaultdict(set)
    for number, cell in enumerate(cells_of(path)):
        if cell.cell_type != "code":
            continue
        scopes = [top := symtable.symtable(cell.source, "cell", "exec")]
        for symbol in top.get_symbols():
            if symbol.is_local():
                setters[symbol.get_name()].add(number)
        for scope in scopes:
            scopes.extend(scope.get_children())
            for symbol in scope.get_symbols():
                if symbol.is_global() and symbol.is_referenced():
                    users[symbol.get_name()].add(number)
    shared = [name for name in setters if users[name] - setters[name]]
    assert shared and [name for name in shared if len(setters[name]) > 1] == []


def printed_by(lesson, words):
    """The saved lines of the cell that has these words in it."""
    cell = next(cell for cell in cells_of(LESSONS[lesson]) if words in cell.source)
    return "".join(output.get("text", "") for output in cell.outputs).splitlines()


def test_the_growth_in_lesson_05_is_as_it_says():
    rows = [json.loads(line[line.index("[") :]) for line in printed_by(5, "plt.yscale")]
    worst, random, best = ((row[-1] / row[0]) ** (1 / (len(row) - 1)) for row in rows)
    assert worst > 2.8
    assert f"about {random:.1f}. For the best order it is about {best:.1f}" in prose_of(LESSONS[5])


def test_the_slider_in_lesson_05_shows_what_it_says():
    nodes = [search(Board(), pruning=True, order=[first]).nodes for first in range(9)]
    assert nodes.index(min(nodes)) == 4
    assert [first for first in range(9) if nodes[first] > nodes[0]] == [1, 3, 5, 7]
    assert "centre saves the most nodes, and every edge makes the count higher" in prose_of(
        LESSONS[5]
    )


def test_weighting_costs_the_node_that_lesson_05_says():
    searches = [
        record(Board(".../OXO/XX."), pruning=True, depth_weighting=w) for w in (False, True)
    ]
    cuts = [next(step for step in each.steps if step.kind == "cut") for each in searches]
    assert [each.nodes for each in searches] == [23, 24]
    assert [cut.window for cut in cuts] == [(1, 1), (3, 3)] and cuts[1].nodes == cuts[0].nodes + 1


def test_the_horizon_in_lesson_08_is_as_it_says():
    rows = [[*map(float, line.split()[1:])] for line in printed_by(8, "ahead  corner")[1:5]]
    assert [(corner > edge) - (corner < edge) for corner, edge in rows] == [-1, -1, 0, 1]


def test_iterative_deepening_in_lesson_08_costs_what_it_says():
    printed = "\n".join(printed_by(8, "budget = "))
    counts = [int(nodes.replace(",", "")) for nodes in re.findall(r"([\d,]+) nodes", printed)]
    *shallow, deepest, unfinished, _ = counts
    assert 4 * sum(shallow) < deepest
    assert 0.45 < unfinished / (sum(shallow) + deepest + unfinished) < 0.5
    assert "Depth 3: square 12" in printed


def test_the_forms_in_lesson_04_differ_only_in_what_a_node_returns():
    rows = {name: row for *row, name in map(str.split, printed_by(4, "for form in")[1:])}
    returned = {name: " ".join(row[:6]) for name, row in rows.items()}
    assert returned == {
        "alphabeta": "5 5 3 3 3 2",
        "max_value": "5 5 3 3 3 2",
        "fail_hard_alphabeta": "5 5 5 5 5 5",
        "negamax": "5 -5 -3 3 -3 -2",
    }
    assert {" ".join(row[6:]) for row in rows.values()} == {"5 8 3 2"}


def test_the_first_cached_board_is_where_lesson_10_says():
    board = Board("OX./XO./..X")
    recording = record(board, cache=True)
    nodes = recording.graph.nodes
    step = [nodes[each.node]["kind"] for each in recording.steps].index("cached")
    assert nodes[recording.steps[step].node]["position"] == board.play(5).play(6).play(2)
    assert f"step {step + 1}, where the moves 5, 6, 2" in prose_of(LESSONS[10])


def test_the_guides_contest_has_the_figures_that_it_gives():
    guide = " ".join((ROOT / "docs" / "teaching.md").read_text("utf-8").split())
    corner = Board().play(0)
    order = re.search(r"best fixed order, ([\d ]+),", guide)[1]
    nodes = search(corner, pruning=True, order=[*map(int, order.split())]).nodes
    assert f"{order}, takes {nodes:,}" in guide and f" {compare(corner).fewest}" in guide
