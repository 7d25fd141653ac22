import sys
from dataclasses import dataclass
from itertools import pairwise

import networkx
import pytest
from hypothesis import given
from IPython.core.formatters import DisplayFormatter
from IPython.core.pylabtools import print_figure
from matplotlib.figure import Figure

from tttlab import Board, SearchTooBigError, Tree, compare, open_lines, record
from tttlab.drawing.layout import place_in_rows
from tttlab.drawing.palette import DARK, LIGHT
from tttlab.recording.scenes import folded
from tttlab.tree.picture import placed_tree, tree_body

from ..figures import assert_legible, written
from ..helpers import TEXTBOOK, WIN_IN_ONE, Nim, texts, trees


def assert_apart_and_in_order(root):
    row = [root]
    while row := [child for spot in row for child in spot.children]:
        assert row[0].column >= -1e-9
        assert all(right.column - left.column > 0.999 for left, right in pairwise(row))


@given(trees)
def test_no_two_nodes_overlap_and_no_edges_cross(tree):
    root = placed_tree(tree, {})
    assert_apart_and_in_order(root)
    place_in_rows(root)
    assert_apart_and_in_order(root)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("position", "options"),
    [
        (TEXTBOOK, {}),
        (Tree([[-1000.25, 123456], 7, [[1, [2, 3]], 0.001]]), {}),
        (Tree.random(3, 4, seed=1), {}),
        (WIN_IN_ONE, {}),
        (Board(), {}),
        (Board(rows=4, cols=4), {"max_depth": 2, "evaluate": open_lines, "symmetry": True}),
        (Nim(6), {"cache": True}),
        (Tree(5), {}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_labels_neither_overlap_nor_leave_the_figure(position, options):
    recording = record(position, pruning=True, **options)
    assert_legible(recording.draw())
    assert_legible(recording.draw(step=len(recording.steps) // 2, bounds=True))


def test_cutting_to_a_depth():
    recording = record(Board().play(0), pruning=True)
    labels = [text.get_text() for text in recording.draw(depth=1).axes[0].texts]
    folded = [int(count) for count, word in pairwise(labels) if word == "nodes"]
    assert 1 + 8 + sum(folded) == 2338
    with pytest.raises(SearchTooBigError, match="fewer levels"):
        recording.draw(depth=6)


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_saving(suffix, start, tmp_path):
    record(TEXTBOOK).draw().savefig(tmp_path / f"tree.{suffix}")
    assert (tmp_path / f"tree.{suffix}").read_bytes().startswith(start)


def test_things_show_themselves():
    assert record(TEXTBOOK).draw()._repr_png_().startswith(b"\x89PNG")
    for thing in (Board(), Board("XXX/OO./..."), TEXTBOOK):
        bundle, _ = thing._repr_mimebundle_()
        assert bundle["image/png"].startswith(b"\x89PNG") and "var(--ttt-" in bundle["text/html"]
    assert Tree.random(4, 4)._repr_mimebundle_() == {}
    assert "<b>" not in Tree({"<b>": 1, "C": 2})._repr_mimebundle_()[0]["text/html"]


def test_without_matplotlib_a_figure_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert list(Board()._repr_mimebundle_()[0]) == ["text/html"]
    table = compare(WIN_IN_ONE)
    for figure in (Board().draw(), record(TEXTBOOK).draw(), table.plot(), table.map()):
        assert "needs matplotlib" in repr(figure)
    with pytest.raises(ModuleNotFoundError, match="needs matplotlib"):
        figure.savefig("map.png")


def test_what_a_figure_says():
    assert written(record(TEXTBOOK, pruning=True).draw(bounds=True)) == [
        "MAX", "A", "▲", "3", "α = −∞ → 3", "β = ∞",
        "MIN", "B|C|D", "▼", "3|≤ 2|2",
        "α = −∞|α = 3|α = 3", "β = ∞ → 3|β = ∞ → 2|β = ∞ → 2",
        "3|12|8|2|4|6|14|5|2",
        "11 nodes visited, 7 of them leaves",
        "// skipped   ·   ≤ ≥ only a bound   ·   first value → latest value   ·   thick line: best play",
    ]  # fmt: skip


def test_what_a_figure_says_part_way():
    recording = record(TEXTBOOK, pruning=True)
    rows = written(recording.draw(step=13))
    assert {"≥ 3", "α = 3   β = 2", "3|≤ 2", "7 nodes visited, 4 of them leaves"} <= set(rows)
    assert recording.steps[13].text in " ".join(rows)
    assert written(record(Board("XOX/.OO/.X.")).draw(depth=1))[:6] == [
        "MAX",
        "X",
        "0",
        "MIN",
        "O",
        "0|−1|−1",
    ]
    with pytest.raises(ValueError, match="from 0 to 25"):
        recording.draw(step=26)
    with pytest.raises(ValueError, match="pruning=True"):
        record(TEXTBOOK).draw(bounds=True)


def test_the_question_alone():
    tree = Tree({"B": {"E": 3, "F": 12}, "C": {"G": 2, "H": 4}}, maximizing=False)
    assert written(tree.draw()) == ["MIN", "A", "▼", "MAX", "B|C", "▲", "E|F|G|H", "3|12|2|4"]
    assert written(Board("XX./OO./...").draw()) == ["2", "5", "6|7|8", "X to move"]
    assert written(Board("XXX/OO./...").draw())[-1] == "X has won"
    with pytest.raises(SearchTooBigError, match="150 leaves"):
        Tree.random(4, 4).draw()


def test_maxs_triangle_points_up_and_mins_down():
    for maximizing, corners_on_top in ((True, 1), (False, 2)):
        triangle, _ = tree_body(Tree([1, 2], maximizing), "A").paint(0, 0, "seen")
        assert sum(y < 0 for _, y in triangle.points) == corners_on_top  # y grows downwards.


def test_right_to_left_keeps_the_tree_as_drawn():
    recording = record(Tree([[1, 4], [3, 12]]), pruning=True, order="right-to-left")
    assert "1|4|3|12" in written(recording.draw()) and recording.leaves == 4
    places = recording.layout()
    leaves = sorted((places[n][0], data["label"]) for n, data in recording.graph.nodes.items())
    assert [label for _, label in leaves if "\n" not in label] == ["1", "4", "3", "12"]
    assert [text[:11] for text in texts(recording)[1:3]] == ["MAX tries C", "MIN tries t"]


def test_a_game_of_ones_own_shows_its_moves_and_its_grid():
    class Stacks(Nim):
        def __str__(self):
            return f"a {self.stones}\n. ."

    rows = written(record(Stacks(2), max_depth=1).draw())
    rows = {row.removeprefix("MAX|").removeprefix("MIN|") for row in rows}
    assert {"1|2", "a|2", "a|1|a|0", ".|.|.|."} <= rows


def test_networkx_draws_a_tidy_labelled_tree():
    recording = record(TEXTBOOK, pruning=True)
    figure = Figure()
    labels = dict(recording.graph.nodes("label"))
    networkx.draw(recording.graph, recording.layout(), figure.add_subplot(), labels=labels)
    assert [text.get_text() for text in figure.axes[0].texts][:7] == [
        "A\n3",
        "B\n3",
        "3",
        "12",
        "8",
        "C\n≤ 2",
        "2",
    ]
    places = recording.layout()
    assert [places[n] for n in (0, 1, 2, 5, 12)] == [(4, 0), (1, -1), (0, -2), (4, -1), (8, -2)]
    assert record(WIN_IN_ONE).graph.nodes[0]["label"] == "X.X\nOO.\nX..\n−1"


def test_the_chart_shows_the_rows():
    comparison = compare(WIN_IN_ONE)
    totals, depths = comparison.plot().axes
    assert [bar.get_width() for bar in totals.patches] == [row.nodes for row in comparison.rows]
    assert [tuple(line.get_ydata()) for line in depths.lines] == [
        r.nodes_by_depth for r in comparison.rows
    ]


@pytest.mark.slow
def test_a_big_search_stays_small_on_screen():
    recording = record(Board().play(0), pruning=True)
    for index in range(0, len(recording.steps), 7):
        shown = folded(recording, index, ()).nodes.values()
        assert len(shown) <= 37 and recording.steps[index].at in shown


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_colours_have_enough_contrast(theme):
    def luminance(role):
        parts = [byte / 255 for byte in bytes.fromhex(theme[role][1:])]
        linear = [p / 12.92 if p < 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.05 + sum(
            p * share for p, share in zip(linear, (0.2126, 0.7152, 0.0722), strict=True)
        )

    for text in ("ink", "muted", "max", "min", "path", "best", "wrong"):
        for ground in ("paper", "band"):
            darker, lighter = sorted(map(luminance, (text, ground)))
            assert lighter / darker >= 4.5


def test_a_question_with_numbers_left_out():
    tree = Tree([[3, 12], {"x": -1000.25, "y": 4}])
    assert written(tree.draw(hide="x"))[-3:] == ["x|y", "3|12", "?|4"]
    assert written(tree.draw(hide=["y", (0, 1)]))[-2:] == ["3|?", "−1000.25|?"]
    with pytest.raises(ValueError, match=r"no leaf 'B'.*\['x'\]"):
        tree.draw(hide=["B"])


def test_a_dataclass_is_labelled_with_its_values_whatever_they_hold():
    @dataclass(frozen=True)
    class Named(Nim):
        note: str = "a=1, b"

    assert record(Named(1)).graph.nodes[0]["name"] == "1, 'a=1, b'"


@pytest.mark.parametrize("pyplot_has_drawn", [False, True])
def test_a_figure_is_shown_at_half_its_pixels(pyplot_has_drawn):
    figure, notebook = record(TEXTBOOK).draw(), DisplayFormatter()
    if pyplot_has_drawn:
        notebook.formatters["image/png"].for_type(Figure, print_figure)
    data, metadata = notebook.format(figure)
    assert "image/png" in data
    assert metadata["image/png"]["width"] == pytest.approx(figure.bbox.width / 2, abs=1)
