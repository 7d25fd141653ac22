"""chance=True: MIN moves at random, so its nodes are averages."""

import pytest

from tttlab import Board, Tree, alphabeta, compare, record, search, step_through
from tttlab.algorithms import expectimax
from tttlab.drawing.shapes import Box, Text
from tttlab.recording.stills import still_of
from tttlab.support.wording import number, places_to_tell_apart

from ..helpers import Nim, texts

RISKY = Tree([[3, 4, 5], [0, 9, 13]])


def test_max_takes_the_best_average():
    found = search(RISKY, chance=True)
    assert (found.value, found.move, found.nodes) == (22 / 3, 1, 9)
    assert search(RISKY, expectimax) == found


def test_chance_has_no_best_move():
    assert expectimax(Tree([1, 2], maximizing=False)) == (1.5, None)


@pytest.mark.parametrize(("square", "expected"), [(0, 0.995), (4, 0.990), (1, 0.987)])
def test_the_openings_against_a_random_player(square, expected):
    assert round(search(Board().play(square), chance=True).value, 3) == expected


def test_the_transcript():
    assert texts(record(Tree([[0, 9, 13], 5]), chance=True)) == [
        "The search starts at A. MAX has two moves and wants the highest value.",
        "MAX tries B. Now MIN picks one of three moves at random, so the search needs their average.",
        "MIN might pick the leaf 0. This is a leaf, so the search returns the score 0.",
        "The leaf returns 0. This is value 1 of the 3 to be averaged.",
        "MIN might pick the leaf 9. This is a leaf, so the search returns the score 9.",
        "The leaf returns 9. This is value 2 of the 3 to be averaged.",
        "MIN might pick the leaf 13. This is a leaf, so the search returns the score 13.",
        "The leaf returns 13. This is value 3 of the 3 to be averaged.",
        "B is worth 7.33, the average of 0, 9 and 13.",
        "B returns 7.33. This is MAX's first value at A. Now A is worth at least 7.33.",
        "MAX tries the leaf 5. This is a leaf, so the search returns the score 5.",
        "The leaf returns 5. This is not higher than 7.33, so MAX's best value so far at A stays 7.33.",
        "The search is over: after 6 nodes, A is worth 7.33 on average if MIN moves at random, and MAX's best move is B.",
    ]


def test_an_average_is_unknown_until_its_last_move():
    recording = record(RISKY, chance=True)
    node = recording.root.children[0]
    labels = [recording.narrator.label(node, step) for step in range(1, node.last_step + 1)]
    assert labels == ["?"] * 6 + ["4"] * 2


def test_the_leaves_prove_the_average_of_a_function_of_ones_own():
    def highest(tree):
        return max([highest(tree.play(move)) for move in tree.moves()], default=tree.score)

    root = record(RISKY, highest, chance=True).root
    assert [tuple(child.proved) for child in root.children] == [(4, 4), (22 / 3, 22 / 3)]


@pytest.mark.parametrize(
    ("position", "circles"), [(RISKY, 2), (Nim(2), 1), (Board("XOX/OXO/.O."), 0)]
)
def test_chance_nodes_are_circles(position, circles):
    shapes = still_of(record(position, chance=True), None, None, False).shapes
    boxes = [shape for shape in shapes if isinstance(shape, Box) and shape.height > 30]
    assert sum(box.width == box.height == 2 * box.radius for box in boxes) == circles
    words = {shape.text for shape in shapes if isinstance(shape, Text)}
    assert "MIN" not in words and ("AVG" in words) == bool(circles)


def test_a_search_too_big_to_keep_has_true_averages_with_few_digits():
    stepper = step_through(Board().play(0), chance=True)
    recording = stepper.recording
    assert recording.depths and recording.nodes == 59_705
    assert recording.narrator.label(recording.root, len(recording.steps)) == "0.99"
    assert all(node.proved.low == pytest.approx(node.returned) for node in recording.root.walk())
    assert "Pruning" not in stepper.html
    with pytest.raises(ValueError, match="cannot be pruned"):
        stepper.pruning = True


def test_rounding_error_costs_no_digits():
    assert places_to_tell_apart([0.1 + 0.2, 0.3, 0.3 - 0.1 - 0.2, 191 / 192, 190 / 192]) == 3
    assert number(0.3 - 0.1 - 0.2) == "0.00"
    assert places_to_tell_apart([1e-20]) == 17


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"pruning": True}, "would change the average"),
        ({"algorithm": alphabeta}, "would change the average"),
        ({"symmetry": True}, "how likely"),
        ({"cache": True}, "no cached expectimax"),
        ({"order": "Best-First"}, "against best play"),
    ],
)
def test_what_cannot_go_with_chance_is_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        search(Board(), chance=True, **options)


@pytest.mark.parametrize("options", [{"chance": True}, {"algorithm": expectimax}])
def test_there_is_nothing_to_compare(options):
    with pytest.raises(ValueError, match="expectimax cannot be pruned"):
        compare(RISKY, **options)
