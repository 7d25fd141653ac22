from collections import Counter
from itertools import pairwise

import pytest

from tttlab import Board, SearchTooBigError, Tree, compare, compare_live, record
from tttlab.engine.pictures import coverage
from tttlab.engine.pictures.coverage import all_nodes, visited_nodes, whole_tree
from tttlab.engine.pictures.map_figure import map_drawing
from tttlab.engine.pictures.maps import Maps

from ..figures import assert_legible, written
from ..helpers import TEXTBOOK, WIN_IN_ONE, Nim, settle, unwatched
from ..programs import on_boards, scales


def covered(position, row):
    tree = whole_tree(position, row.options.max_depth, unwatched)
    return tree, visited_nodes(row.rerun, tree, unwatched)


def test_a_small_tree_by_hand():
    position = Tree([[3, 12], 1, [2, [4, 6]]])
    tree, visited = covered(position, compare(position).rows[1])
    assert all_nodes(tree, position).shares == [
        [1] * 6,
        [1] * 6,
        [1, 1, 0, 1, 1, 1],
        [0, 0, 0, 0, 1, 1],
    ]
    assert visited.shares == [[1] * 6, [1] * 6, [1, 1, 0, 1, 0, 0], [0] * 6]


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
    assert [sum(row) / visited.bins_per_game for row in visited.shares] == pytest.approx(
        [widths[d] for d in range(7)]
    )


def test_the_whole_game():
    tree = whole_tree(Board(), None, unwatched)
    assert (tree.width, tree.nodes, tree.games[9]) == (255_168, 549_946, 127_872)
    whole = all_nodes(tree, Board())
    assert [sum(row) / whole.bins_per_game for row in whole.shares] == pytest.approx(tree.games)


def area(polygon):
    edges = pairwise([*polygon.points, polygon.points[0]])
    return abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in edges)) / 2


def test_minimax_has_one_map_unless_weighting_changes_it():
    def titles(**options):
        rows = written(compare(WIN_IN_ONE, **options).map())
        return [row.split(":")[0] for row in rows if ":" in row]

    assert titles() == ["minimax", "alpha-beta", "alpha-beta, weighted"]
    assert "minimax, weighted" in titles(cache=True, order="best-first")


def test_a_wide_tree_is_walked_as_often_as_a_narrow_one(monkeypatch):
    moves, play = [], Tree.play
    monkeypatch.setattr(Tree, "play", lambda tree, move: moves.append(move) or play(tree, move))
    plays_a_node = []
    for branching in (10, 40):
        moves.clear()
        live = settle(compare_live(Tree.random(branching, 2, seed=1)))
        plays_a_node.append(len(moves) / live.comparison.rows[0].nodes)
    assert plays_a_node[1] < 1.2 * plays_a_node[0]


def test_nodes_that_are_too_thin_get_no_borders_and_no_heading():
    class Wide(Nim):
        def moves(self):
            return range(1_000)

        def play(self, move):
            return Wide(0)

    maps = Maps(Wide(1), compare(Wide(1)).rows, unwatched)
    assert (maps.nodes, maps.borders, maps.heading.shapes) == (1_001, [], [])


def test_what_the_map_says_and_paints():
    rows = written(compare(TEXTBOOK).map())
    assert rows[0] == "B|C|D" and "alpha-beta: 11 nodes of 13" in rows and "2|7" in rows
    assert "visited|not visited|the game has ended" in rows
    shapes = map_drawing(Maps(TEXTBOOK, compare(TEXTBOOK).rows[1:], unwatched)).shapes
    whole, visited = [shape for shape in shapes if shape.fill in ("pale", "max")][:2]
    assert (whole.fill, visited.fill) == ("pale", "max")
    assert area(visited) / area(whole) == pytest.approx((9 + 9 + 7) / (9 + 9 + 9))
    keys = [(box.fill, text.text) for box, text in pairwise(shapes[-7:-1]) if hasattr(text, "text")]
    assert keys == [("max", "visited"), ("pale", "not visited"), ("paper", "the game has ended")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("position", "options"),
    [
        (WIN_IN_ONE, {"algorithm": on_boards.negamax}),
        (Board("XOX/.OO/.X."), {"algorithm": on_boards.not_restored}),
        (Board("XXX/OO./..."), {}),
        (Board(rows=5, cols=5), {"max_depth": 2}),
        (Nim(9), {"cache": True}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_it_is_legible(position, options):
    assert_legible(compare(position, **options).map())


@pytest.mark.parametrize("limit", ["MOST_POSITIONS", "MOST_MOVES"])
def test_a_tree_that_is_out_of_reach_is_refused(monkeypatch, limit):
    monkeypatch.setattr(coverage, limit, 100)
    with pytest.raises(SearchTooBigError, match="too big to map"):
        compare(Board("X../.O./..."), cache=True).map()
    assert "too big to map" in settle(compare_live("X../.O./...", cache=True)).html
