"""The depth limit is in the function that runs and is shown."""

import warnings
from itertools import product

import pytest

from tttlab import Board, Tree, compare, open_lines, record, search

from ..helpers import Nim

NEARLY_OVER = Board("X.X/OO./X..")
SWITCHES = [
    {"pruning": pruning, "cache": cache, "cut_on_tie": cut_on_tie}
    for pruning, cache, cut_on_tie in product([False, True], repeat=3)
]


@pytest.mark.parametrize("switches", SWITCHES, ids=str)
def test_the_marker_tells_a_heuristic_value_from_a_finished_game(switches):
    recording = record(NEARLY_OVER, max_depth=2, evaluate=open_lines, **switches)
    source = recording.source
    marked = {
        (step.at.kind, source[step.line].strip()) for step in recording.steps if step.at.is_leaf
    }
    assert marked == {
        ("leaf", "return position.score, None"),
        ("guess", "return evaluate(position), None"),
    }
    assert "    if depth == 0:" in source.values()
    assert max(map(len, source.values())) <= 55  # As wide as the plain functions.


@pytest.mark.parametrize("switches", SWITCHES, ids=str)
@pytest.mark.parametrize("depth", [0, 1, 3, 9])
def test_counting_and_recording_agree(switches, depth):
    found = search(Nim(7), max_depth=depth, **switches)
    kept = record(Nim(7), max_depth=depth, **switches)
    assert (found.value, found.nodes, found.leaves) == (kept.value, kept.nodes, kept.leaves)
    assert (kept.steps[-1].nodes, kept.steps[-1].leaves) == (found.nodes, found.leaves)


def test_nodes_at_the_limit_are_leaves():
    found = search(Board(), max_depth=2)
    assert (found.nodes, found.leaves) == (1 + 9 + 72, 72)


def test_without_a_limit_the_source_has_no_depth():
    assert "depth" not in "".join(record(NEARLY_OVER, pruning=True).source.values())


def test_a_heuristic_value_that_outranks_a_win_gets_one_warning():
    with pytest.warns(UserWarning) as caught:
        for _ in range(2):
            compare(NEARLY_OVER, max_depth=1, evaluate=lambda board: -3)
    assert [str(warning.message) for warning in caught] == [
        "evaluate rates XOX/OO./X.. at −3, which is better for O than a real win, worth −1. "
        "So the search may miss a win. Keep the values of evaluate between −1 and 1."
    ]


def test_a_weighted_win_is_harder_to_outrank():
    with pytest.warns(UserWarning, match="at 5, which is better for X than a real win, worth 4"):
        search(NEARLY_OVER, max_depth=1, evaluate=lambda board: 5, depth_weighting=True)


@pytest.mark.parametrize(
    ("position", "options"),
    [
        (NEARLY_OVER, {"evaluate": open_lines}),
        (NEARLY_OVER, {"evaluate": lambda board: 1}),
        (NEARLY_OVER, {"evaluate": lambda board: 4, "depth_weighting": True}),
        (Tree([1, [2, 3]]), {"evaluate": lambda tree: 50}),
    ],
)
def test_other_heuristic_values_get_no_warning(position, options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        search(position, max_depth=1, **options)
    assert caught == []
