from collections import Counter
from itertools import pairwise

import pytest

from tttlab import Board, SearchTooBigError, Tree, compare, compare_live, record
from tttlab.engine.pictures import coverage
from tttlab.engine.pictures.coverage import all_nodes, visited_nodes, whole_tree
from tttlab.engine.pictures.maps import map_drawing

from ..figures import assert_legible, written
from ..helpers import DAWDLE, TEXTBOOK, Nim, settle, unwatched
from ..programs import on_boards, scales


def covered(position, row):
    tree = whole_tree(position, row.options.max_depth, unwatched)
    return tree, visited_nodes(row.rerun, tree, unwatched)


def test_a_small_tree_by_hand():
    position = Tree([[3, 12], 1, [2, [4, 6]]])
    tree, visited = covered(position, compare(position).rows[1])
    assert all_nodes(tree, position).rows == [
        [1] * 6,
        [1] * 6,
        [1, 1, 0, 1, 1, 1],
        [0, 0, 0, 0, 1, 1],
    ]
    assert visited.rows == [[1] * 6, [1] * 6, [1, 1, 0, 1, 0, 0], [0] * 6]


def games_below(position):
    return sum(games_below(position.play(move)) for move in position.moves()) or 1


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"order": "right-to-left", "cut_on_tie": False},
        {"cache": True, "symmetry": True},
        {"algorithm": scales.sorts_moves},
    ],
)
def test_the_filled_area_is_that_of_the_nodes_that_were_visited(options):
    position = Board("X../.O./..X")
    tree, visited = covered(position, compare(position, **options).rows[-1])
    switches = {} if "algorithm" in options else {"pruning": True, "depth_weighting": True}
    widths = Counter()
    for node in record(position, **options, **switches).graph.nodes.values():
        widths[node["depth"]] += games_below(node["position"]) * node["visited"]
    assert tree.width > visited.bins  # So several games share a bin.
    assert [sum(row) / visited.bins_a_game for row in visited.rows] == pytest.approx(
        [widths[d] for d in range(7)]
    )


def test_the_whole_game():
    tree = whole_tree(Board(), None, unwatched)
    assert (tree.width, tree.nodes, tree.games[9]) == (255_168, 549_946, 127_872)
    whole = all_nodes(tree, Board())
    assert [sum(row) / whole.bins_a_game for row in whole.rows] == pytest.approx(tree.games)


def test_what_the_map_says_and_paints():
    rows = written(compare(TEXTBOOK).map())
    assert rows[0] == "B|C|D" and "alpha-beta: 11 nodes of 13" in rows and "2|7" in rows
    assert "visited|skipped|the game has ended" in rows
    shapes = map_drawing(TEXTBOOK, compare(TEXTBOOK).rows[1:], unwatched).shapes
    whole, visited = [shape for shape in shapes if shape.fill in ("pale", "max")][4:6]
    assert (whole.fill, visited.fill) == ("pale", "max") and len(visited.points) > len(whole.points)
    keys = [(box.fill, text.text) for box, text in pairwise(shapes[-7:-1]) if hasattr(text, "text")]
    assert keys == [("max", "visited"), ("pale", "skipped"), ("paper", "the game has ended")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("position", "options"),
    [
        (DAWDLE, {"algorithm": on_boards.negamax}),
        (Board("XOX/.OO/.X."), {"algorithm": on_boards.not_restored}),
        (Board("XXX/OO./..."), {}),
        (Board(rows=5, cols=5), {"max_depth": 2}),
        (Nim(9), {"cache": True}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_it_is_legible(position, options):
    assert_legible(compare(position, **options).map())


def test_a_tree_that_is_out_of_reach_is_refused(monkeypatch):
    monkeypatch.setattr(coverage, "MOST_POSITIONS", 100)
    with pytest.raises(SearchTooBigError, match="too many to map"):
        compare(Board("X../.O./..."), cache=True).map()
    assert "too big to map" in settle(compare_live("X../.O./...", cache=True)).html
