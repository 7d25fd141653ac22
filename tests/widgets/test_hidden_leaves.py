"""`uncover` and `hide_leaves`: a leaf that lies face down is nowhere on the page."""

import pytest

from tttlab import Tree, step_through, uncover
from tttlab.recording import scenes

from ..helpers import TEXTBOOK, WIN_IN_ONE, do, settle

# Numbers that no size or place in a picture could be taken for.
SECRET = Tree([[70003, 70012], [70002, [70004, 70005]], 70001, [70000, 70009]])
NUMBERS = [70003, 70012, 70002, 70004, 70005, 70001, 70000, 70009]


def on_show(widget):
    assert not widget.error
    return {number for number in NUMBERS if str(number) in widget.html + repr(widget)}


def test_only_turned_leaves_are_on_the_page():
    cards = uncover(SECRET)
    assert on_show(cards) == set() and cards.html.count(": face down") == 8
    for count, leaf in enumerate("42601357", 1):
        assert len(on_show(do(cards, "turn", leaf))) == count
        assert NUMBERS[int(leaf)] in on_show(cards)
    assert len(on_show(do(cards, "undo"))) == 7 and on_show(do(cards, "again")) == set()


def test_the_traits_of_uncover():
    cards, values = uncover({"B": {"e": 3, "f": 12}, "C": {"g": 2, "h": 4}}), []
    cards.observe(lambda change: values.append(change.new), "value")
    cards.turned = ["g", [0, 0], (0, 0)]
    assert (cards.turned, cards.value) == (((1, 0), (0, 0)), None) and "Proved" not in cards.html
    assert "Proved: A is worth 3" in do(cards, "turn", "1").html
    assert do(cards, "turn", "1").turned == ((1, 0), (0, 0), (0, 1))
    for bad in (None, (0, 1), ["B"], [(0,)], [(0, 2)]):
        with pytest.raises((TypeError, ValueError), match="list of leaves"):
            cards.turned = bad
    assert do(cards, "undo").value is None and values == [3, None]


def test_a_seed_gives_its_own_tree():
    first, second = do(uncover(seed=1), "turn", "0"), uncover(seed=2)
    assert first.puzzle.tree != second.puzzle.tree and "New tree" not in uncover(SECRET).html
    assert do(first, "new").html == second.html


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"tree": [[5]]}, "one leaf"),
        ({"tree": Tree.random(2, 6)}, "32 leaves"),
        ({"tree": TEXTBOOK, "seed": 1}, "not both"),
        ({"seed": -1}, "at least 0"),
    ],
)
def test_what_cannot_be_uncovered(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        uncover(**arguments)


def first_move_only(tree):
    return (tree.score, None) if tree.is_over else (first_move_only(tree.play(0))[0], 2)


@pytest.mark.parametrize("is_whole", [True, False])
@pytest.mark.parametrize(
    "options",
    [{"pruning": True}, {"order": "right-to-left", "max_depth": 2}, {"algorithm": first_move_only}],
    ids=["cuts", "horizon", "mistakes"],
)
def test_a_leaf_is_shown_once_the_search_has_reached_it(options, is_whole, monkeypatch):
    if not is_whole:
        monkeypatch.setattr(scenes, "WHOLE_LEAVES", 0)
        monkeypatch.setattr(scenes, "WHOLE_NODES", 0)
    stepper, reached = step_through(SECRET, hide_leaves=True, **options), set()
    for step in stepper.recording.steps:
        stepper.index = step.index
        if step.at.position.is_over:
            reached.add(step.at.position.score)
        assert on_show(stepper) == reached if is_whole else on_show(stepper) <= reached
    assert reached < set(NUMBERS)


def test_the_switch_keeps_the_place_and_outlives_the_search():
    stepper = do(step_through(SECRET), "go", 2)
    assert len(on_show(stepper)) == 8
    assert on_show(do(stepper, "switch", "hide_leaves")) == {70003} and stepper.index == 2
    assert on_show(do(stepper, "switch", "pruning")) == set() and stepper.hide_leaves
    stepper.position = WIN_IN_ONE
    assert "Hide leaves" not in settle(stepper).html
    with pytest.raises(ValueError, match="needs a Tree"):
        step_through(WIN_IN_ONE, hide_leaves=True)
