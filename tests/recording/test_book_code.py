"""The forms of alpha-beta that books print, followed in the way that a user's function is."""

import re
from random import Random

import pytest

from tttlab import Tree, compare, minimax, record, search, step_through
from tttlab.algorithms import fail_hard_alphabeta, max_value, min_value, negamax

from ..helpers import TEXTBOOK, UNFINISHED, texts
from .random_trees import random_trees
from .test_sentences import NUMBER, read

FORMS = ["two functions", "fail-hard", "negamax"]


def function_for(form, position):
    first = max_value if position.maximizing else min_value
    return {"two functions": first, "fail-hard": fail_hard_alphabeta, "negamax": negamax}[form]


def check_labels(recording, sign_at):
    """A number with no ≤ or ≥ is the node's true value, and a bound is a true bound."""
    for node in recording.graph.nodes.values():
        if node["visited"]:
            label = node["label"].splitlines()[-1]
            true = sign_at(node["position"]) * minimax(node["position"])[0]
            shown = read(label.lstrip("≤≥ "))
            assert shown == node["returned"]
            assert {"≤": true <= shown, "≥": true >= shown}.get(label[0], true == shown), node


def check_cut(step, textbook_step):
    """Its test is true, and it names the same moves as the textbook's sentence does."""
    left, test, right = re.search(rf"({NUMBER}) ([≤≥]) [αβ] = ({NUMBER})", step.text).groups()
    assert read(left) <= read(right) if test == "≤" else read(left) >= read(right)
    for letter, shown in re.findall(rf"([αβ]) = ({NUMBER})", step.text):
        assert read(shown) == step.window["αβ".index(letter)]
    for part in (r"so .* skipped", r"just come from [^,]*", r"comes from .*"):
        assert re.search(part, step.text)[0] == re.search(part, textbook_step.text)[0]


@pytest.mark.parametrize("form", FORMS)
def test_its_recording_is_true_and_has_no_mistake(form):
    def sign_at(position):
        return -1 if form == "negamax" and not position.maximizing else 1

    boards = Random(0).sample([board for board in UNFINISHED if board.moves_left < 6], 8)
    for position in [Tree(3), Tree([0, 0]), *random_trees(25, 4), *random_trees(8, 1), *boards]:
        recording = record(position, function_for(form, position))
        textbook = record(position, pruning=True)
        assert recording.first_mistake is None
        assert recording.value == sign_at(position) * textbook.value
        assert (recording.move, recording.nodes) == (textbook.move, textbook.nodes)
        assert ("for the side to move" in repr(recording)) == (form == "negamax")
        check_labels(recording, sign_at)
        for step, textbook_step in zip(recording.steps, textbook.steps, strict=True):
            assert step.kind == textbook_step.kind and step.line in recording.source
            assert "your" not in step.text.lower()
            if step.kind == "cut":
                check_cut(step, textbook_step)


def test_a_users_own_pruning_shows_bounds():
    def prune(tree, a=-99, b=99):
        best = -99 if tree.maximizing else 99
        for move in tree.moves():
            value = prune(tree.play(move), a, b)
            best = max(best, value) if tree.maximizing else min(best, value)
            a, b = (max(a, best), b) if tree.maximizing else (a, min(b, best))
            if a >= b:
                break
        return tree.score if tree.is_over else best

    for tree in random_trees(25, 4):
        check_labels(record(tree, prune), lambda position: 1)
    assert record(TEXTBOOK, prune).graph.nodes[5]["label"] == "C\n≤ 2"


def test_the_sentences_of_negamax():
    assert texts(record(Tree([3, [2, 4]]), negamax))[3:] == [
        "MAX tries B. Now MIN has two moves and wants the highest value.",
        "MIN tries the leaf 2. This is a leaf, and the function returns 2.",
        "The leaf returns 2. For MIN this is −2, and α rises to −2.",
        "At B, α = −2 ≥ β = −3, so MIN's other move cannot matter and is skipped. α has just come from the leaf 2, and β comes from A, where MAX can choose the leaf 3 instead.",
        "The function returns −2 at B. This is only a lower bound.",
        "B returns −2 (a lower bound). For MAX this is 2.",
        "The search is over: after 4 nodes, the function returns 3 and chooses the leaf 3.",
    ]


def test_whatever_shows_a_value_of_negamax_says_whose_it_is():
    tree = Tree([[3, 5], [1, 2]], maximizing=False)
    figure = record(tree, negamax).draw()
    captions = " ".join(text.get_text() for text in figure.axes[0].texts)
    outputs = search(tree, negamax), compare(tree, negamax), step_through(tree, negamax).html
    assert all("for the side to move" in str(output) for output in (*outputs, captions))


def test_max_value_is_a_mistake_where_min_is_to_move():
    trees = [tree for tree in random_trees(40, 3) if not tree.maximizing]
    wrong = [tree for tree in trees if max_value(tree)[0] != minimax(tree)[0]]
    assert wrong and all(record(tree, max_value).first_mistake is not None for tree in wrong)
    assert (
        "but MIN can get 3" in compare(Tree([3, 5], maximizing=False), max_value).rows[-1].mistake
    )


def test_a_users_expectimax_is_told_with_averages():
    def expected(tree):
        values = [expected(tree.play(move)) for move in tree.moves()] or [tree.score]
        return max(values) if tree.maximizing else sum(values) / len(values)

    recording = record(Tree([[0, 9, 13], 5]), expected, chance=True)
    assert recording.first_mistake is None
    assert texts(recording)[1].endswith("at random, so the search needs their average.")
    assert texts(recording)[3] == "The leaf returns 0. This is value 1 of the 3 to be averaged."
