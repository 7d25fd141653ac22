"""Every claim that `uncover` makes, checked against all the ways to fill in the hidden leaves."""

import re
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tttlab import Tree, search
from tttlab.exercises.uncovering import Puzzle
from tttlab.tree import count_leaves

from ..helpers import TEXTBOOK

FAR = 99  # Beyond every leaf, so it stands for ∞.
nested = st.recursive(
    st.integers(-2, 2), lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=7
)
puzzles = (
    st.builds(Tree, st.lists(nested, min_size=1, max_size=3), st.booleans())
    .filter(lambda tree: 2 <= count_leaves(tree) <= 8)
    .map(Puzzle)
)


def worth(puzzle, scores, path=()):
    node = puzzle.nodes[path]
    if node.is_over:
        return scores[path]
    below = [worth(puzzle, scores, (*path, move)) for move in range(len(node.children))]
    return max(below) if node.maximizing else min(below)


def fillings(puzzle, turned):
    hidden = [leaf for leaf in puzzle.leaves if leaf not in turned]
    known = {leaf: puzzle.nodes[leaf].score for leaf in turned}
    for scores in product((-FAR, FAR), repeat=len(hidden)):
        yield known | dict(zip(hidden, scores, strict=True))


def reach(puzzle, turned, path=()):
    values = [worth(puzzle, scores, path) for scores in fillings(puzzle, turned)]
    return min(values), max(values)


@given(puzzles, st.randoms())
def test_each_range_and_each_needless_leaf(puzzle, dice):
    order = dice.sample(puzzle.leaves, len(puzzle.leaves))
    paths = {name: path for path, name in puzzle.words.names.items()}
    for count, leaf in enumerate(order):
        earlier, turned = order[:count], order[: count + 1]
        now = Puzzle(puzzle.tree, turned)
        for path in paths.values():
            shown = tuple(max(-FAR, min(end, FAR)) for end in now.nodes[path].proved())
            assert shown == reach(puzzle, turned, path)
        matters = any(
            worth(puzzle, scores | {leaf: -FAR}) != worth(puzzle, scores | {leaf: FAR})
            for scores in fillings(puzzle, earlier)
        )
        said = now.sentence.replace("−", "-")
        assert ("no number there could change" not in said) == matters and "∞" not in said
        claims = re.findall(r"(M..) can already get (\S+) at (\w)", said)
        for name, limit, number in re.findall(r"at \w, and (\w) is worth at (\w+) (\S+)\.$", said):
            claims.append(("MIN" if limit == "most" else "MAX", number, name))
        assert len(claims) == (2 if not matters else "changes nothing" in said)
        for side, number, name in claims:
            low, high = reach(puzzle, earlier, paths[name])
            assert puzzle.nodes[paths[name]].maximizing == (side == "MAX")
            assert low >= int(number) if side == "MAX" else high <= int(number)


@given(puzzles)
def test_no_fewer_leaves_prove_the_value(puzzle):
    def proves(size):
        return any(len(set(reach(puzzle, some))) == 1 for some in combinations(puzzle.leaves, size))

    finished = Puzzle(puzzle.tree, puzzle.leaves)
    fewest = int(re.search(r"fewest possible is (\d+)", finished.verdict)[1])
    assert proves(fewest) and not proves(fewest - 1)
    assert finished.value == search(puzzle.tree).value


@pytest.mark.parametrize(
    ("tree", "turned", "said"),
    [
        (TEXTBOOK, [], "Turn over as few leaves as you can, and prove what A is worth."),
        (TEXTBOOK, [(0, 0)], "That leaf is 3, so B is worth at most 3."),
        (
            TEXTBOOK,
            [(0, 0), (0, 1)],
            "That leaf is 12, which changes nothing: MIN can already get 3 at B.",
        ),
        (
            TEXTBOOK,
            [(0, 0), (0, 1), (0, 2)],
            "That leaf is 8, so B is worth 3 and A is worth at least 3.",
        ),
        (
            Tree([[3], {"p": 2, "q": 4}]),
            [(1, 0), (0, 0), (1, 1)],
            "q is 4, but no number there could change the result: MAX can already get 3 at A, "
            "and C is worth at most 2.",
        ),
        (
            Tree([1, [[[5, 0], 7], 2]], maximizing=False),
            [(0,), (1, 0, 0, 0), (1, 0, 0, 1)],
            "That leaf is 0, but no number there could change the result: MIN can already get 1 at A, "
            "and D is worth at least 5.",
        ),
    ],
)
def test_the_words(tree, turned, said):
    assert Puzzle(tree, turned).sentence == said


def test_leaves_turned_after_the_proof_are_not_counted():
    turned = [(2, 0), (0, 0), (0, 1), (0, 2), (1, 0), (2, 2), (1, 1)]
    early = Puzzle(TEXTBOOK, turned[:5])
    assert (early.verdict, early.value) == ("", None)
    assert Puzzle(TEXTBOOK, turned).verdict == (
        "Proved: A is worth 3. Your proof used 6 of the 9 leaves. "
        "Alpha-beta from left to right needs 7, and the fewest possible is 5."
    )


def test_the_picture_keeps_its_size():
    puzzle = Puzzle(Tree([[[-100, 250], [7, -0.5]], [[1000, 3], [-1200, 4]]]))
    scenes = [Puzzle(puzzle.tree, puzzle.leaves[::-1][:count]).scene() for count in range(9)]
    assert len({(scene.width, scene.height) for scene in scenes}) == 1
