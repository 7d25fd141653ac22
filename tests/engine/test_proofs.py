"""`fewest`, against known figures and against every order of small trees."""

from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tttlab import Board, Tree, compare, open_lines, search
from tttlab.engine import proofs

from ..helpers import TEXTBOOK, WIN_IN_ONE

small = st.recursive(
    st.integers(-2, 2), lambda t: st.lists(t, min_size=1, max_size=3), max_leaves=9
)


def every_order(nested):
    if not isinstance(nested, list):
        return [nested]
    return [
        list(order) for each in product(*map(every_order, nested)) for order in permutations(each)
    ]


@pytest.mark.parametrize(
    ("position", "nodes"),
    [(Board(), 1_452), (Board().play(0), 307), (WIN_IN_ONE, 10), (TEXTBOOK, 9)],
)
def test_known_figures(position, nodes):
    assert compare(position).fewest == nodes


@given(small, st.booleans())
def test_it_is_what_the_best_of_all_orders_takes(nested, maximizing):
    trees = [Tree(order, maximizing) for order in every_order(nested)]
    assert compare(trees[0]).fewest == min(search(tree, pruning=True).nodes for tree in trees)


def test_it_depends_on_the_depth_limit_and_not_on_the_order():
    def nested(board, ahead):
        return (
            [nested(board.play(m), ahead - 1) for m in board.moves()]
            if ahead
            else open_lines(board)
        )

    options = {"max_depth": 3, "evaluate": open_lines, "order": "worst-first", "cut_on_tie": False}
    assert compare(Board(), **options).fewest == compare(Tree(nested(Board(), 3))).fewest


def test_the_sentence_names_its_tie_rule_beside_rows_that_have_another():
    ties = Tree([[1, 1], [1, 1]])
    assert search(ties, pruning=True).nodes == 6
    comparison = compare(ties, cut_on_tie=False)
    assert comparison.rows[1].nodes == 7
    assert repr(comparison).endswith("would visit 6 nodes if it cut when α ≥ β.")


def test_it_is_shown_unless_there_is_none(monkeypatch):
    said = "With a perfect move order, alpha-beta would visit 9 nodes."
    assert said in repr(compare(TEXTBOOK)) and said in compare(TEXTBOOK)._repr_html_()
    monkeypatch.setattr(proofs, "MOST_POSITIONS", 3)
    for comparison in (
        compare(WIN_IN_ONE, cache=True),
        compare(WIN_IN_ONE, symmetry=True),
        compare(Board("X../.../...")),
    ):
        assert comparison.fewest is None and "perfect" not in repr(comparison)
