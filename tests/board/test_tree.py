import json
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tttlab
from tttlab import BadBoardError, IllegalMoveError, Tree
from tttlab.tree import children_of, node_names
from tttlab.tree.editing import with_leaf

from ..helpers import TEXTBOOK, trees

PLAIN = Tree([[3, 5], [2, 9]])
NAMED = Tree({"A": {"B": {"D": 3, "E": 5}, "C": {"F": 2, "G": 9}}})


def graph(edges, kind=nx.DiGraph, **values):
    made = kind(edges)
    nx.set_node_attributes(made, values.pop("values", values), "value")
    return made


@given(trees)
def test_trees_print_and_read_back(tree):
    assert {tree, eval(repr(tree)), Tree(repr(tree)), Tree(str(tree), tree.maximizing)} == {tree}


def test_tree_forms():
    assert Tree("((3, +12, 8,), [2, 4, 6], [14, 5, 2],)") == Tree(TEXTBOOK) == TEXTBOOK
    assert Tree("[−1, 2.5]") == Tree(np.array([-1, 2.5])) != "[-1, 2.5]"
    assert Tree.random(3, 3, seed=1) == Tree.random(3, 3, seed=1) != Tree.random(3, 3, seed=2)
    for tree, move in ((TEXTBOOK, 3), (TEXTBOOK, -1), (Tree(1), 0)):
        with pytest.raises(IllegalMoveError):
            tree.play(move)
    with pytest.raises(TypeError):
        Tree({1: 2})


def test_a_copy_of_a_tree_keeps_whose_turn_it_is():
    tree = Tree([[3, 12], [2, 4]], maximizing=False)
    assert Tree(tree) == tree and tttlab.minimax(Tree(tree)) == (4, 1)
    assert Tree(tree, maximizing=True).maximizing


@pytest.mark.parametrize("source", [[10**400, 1], [1, -(10**5000)], [1e308, 1e308]], ids="abc")
def test_a_leaf_that_would_overflow_is_refused(source):
    with pytest.raises(BadBoardError, match="leaf is too big"):
        Tree(source)


def test_the_biggest_leaves_can_be_searched_and_told():
    recording = tttlab.record(Tree([[10**299, 1e300], 0.5]), chance=True)
    assert recording.move == 0 and "A is worth 5.5" in recording.steps[-1].text


def test_bad_trees():
    loop, wide = [], [1]
    loop.append(loop)
    for _ in range(40):
        wide = [wide, wide]
    for source in (loop, wide, "[" * 10**5, "1," * 10**7, [0] * 101):
        with pytest.raises(BadBoardError, match="too big"):
            Tree(source)
    for source in ([[], 1], [1, "2"], [True], [float("nan")], "[1, Infinity]", "[1, 2", "exit()"):
        with pytest.raises(BadBoardError, match="Write it like"):
            Tree(source)
    with pytest.raises(BadBoardError, match="too big"):
        Tree.random(10, 10**9)


def test_named_trees():
    tree = Tree({"B": {"E": 3, "F": 12}, "C": [2, {"A": 4, "x y": 5}]})
    assert node_names(tree) == {
        (): "D", (0,): "B", (1,): "C", (0, 0): "E", (0, 1): "F",
        (1, 1): "G", (1, 1, 0): "A", (1, 1, 1): "x y",
    }  # fmt: skip
    for each in (tree, tree.play(0), tree.play(0).play(1), Tree({"top": [1, 2]}, False)):
        assert eval(repr(each)) == pickle.loads(pickle.dumps(each)) == each
    assert Tree("{B: {E: 3, 'F': 12}, C: 2}") == Tree({"B": {"E": 3, "F": 12}, "C": 2})
    assert Tree({"B": 1, "C": 2}) != Tree([1, 2])


def test_trees_written_with_max_and_min():
    assert Tree("max(min(4, 9), min(1, 7))") == Tree([[4, 9], [1, 7]])
    assert Tree("MIN(max(4, -9.5), 1e2)") == Tree([[4, -9.5], 100], maximizing=False)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("max(max(1, 2), 3)", "must alternate"),
        ("[1, 2", "ends where a comma or “]” should come"),
        ("[1, two]", "has “two” where a number"),
        ("[1] 2", "where nothing more"),
        ("max 3", "an opening bracket"),
        ("{B: 1, B: 2}", "Two nodes are called B"),
        ({"B": {"B": 1, "C": 2}, "D": 3}, "Two nodes are called B"),
        ({"a name that is too long": 1, "C": 2}, "1 to 12 characters"),
    ],
)
def test_a_trees_errors_speak_of_trees(source, cause):
    with pytest.raises(BadBoardError, match=cause):
        Tree(source)


def test_max_and_min_may_not_contradict_the_argument():
    with pytest.raises(BadBoardError, match="contradict"):
        Tree("min(1, 2)", maximizing=True)


@pytest.mark.parametrize(
    "source",
    [
        "((3 5) (2 9))",
        "'((3 5)(2 9))",
        "[[3 5]\r\n [2 9]]",
        "[[3,5],[2,9]]",
        "[[3,5], [2,9]]",
        "[[3,5],\n [2,9]\n]",
        "［［３，５］，［２，９］］",
        "\ufeff```python\n[[3,\u00a05], [2, 9]]\n```",
        "(max (min 3 5) (min 2 9))",
        "(max (3 5) (2 9))",
        "max(min(3 5) min(2 9))",
        "max (min (3, 5), min (2, 9))",
        ["MAX", ["MIN", 3, 5], ["MIN", 2, 9]],
        "Tree([[3, 5], [2, 9]])",
        str(np.array([[3.0, 5], [2, 9]])),
        repr(np.array([[3, 5], [2, 9]], dtype=np.int8)),
        graph([(0, 1), (0, 2), (1, 3), (1, 4), (2, 5), (2, 6)], values={3: 3, 4: 5, 5: 2, 6: 9}),
    ],
    ids=str,
)
def test_other_courses_trees(source):
    assert Tree(source) == PLAIN


@pytest.mark.parametrize(
    "source",
    [
        ["A", ["B", ("D", 3), ("E", 5)], ["C", ("F", 2), ("G", 9)]],
        "['A', ['B', ('D', 3), ('E', 5)], ['C', ('F', 2), ('G', 9)]]",
        "[“A”, [“B”, [“D”, 3], [“E”, 5]], [“C”, [“F”, 2], [“G”, 9]]]",
        '("A" ("B" ("D" 3) ("E" 5)) ("C" ("F" 2) ("G" 9)))',
        {"D": 3, "E": 5, "F": 2, "G": 9, "C": ("F", "G"), "B": ["D", "E"], "A": ["B", "C"]},
        "{A: ['B', 'C'], B: ['D', 'E'], C: ['F', 'G'], D: 3, E: 5, F: 2, G: 9}",
        graph(["AB", "AC", "BD", "BE", "CF", "CG"], D=3, E=5, F=2, G=9, A=100),
    ],
    ids=str,
)
def test_other_courses_named_trees(source):
    assert Tree(source) == NAMED


def test_a_graphs_leaf_is_its_value_or_else_its_own_number():
    assert Tree(graph([("A", 9), ("A", 2)], values={2: 0})) == Tree({"A": [9, 0]})


def test_a_dict_that_lists_no_name_is_nested():
    assert Tree({"B": [3, 5], "C": [2, 9]}).play(1).name == "C"
    assert Tree({"A": ["B", 5, 5], "B": [3, 3]}) == Tree(["A", ["B", 3, 3], 5, 5])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({"A": ["B"], "B": ["A"]}, "cycle.*Write it like"),
        ({"A": ["B", "C"], "B": ["C", "B"], "C": 1}, "cycle"),
        ({"A": ["B"], "B": 1, "C": 2}, "2 roots: .*'C'.*Write it like"),
        ({"A": ["B", "C"], "B": ["D"], "C": ["D"], "D": 1}, "'D' has two parents.*Write it like"),
        ({"A": ["B", "C"], "B": 1}, "leaf 'C' has no value.*Write it like"),
        ({"A": ["B", "C"], "B": 1, "C": []}, "leaf 'C' has no value"),
        ({"A": ["B", [1, 2]], "B": 1}, r"unlike \[1, 2\]"),
        ({"A": ["B", 1], "B": 1, 1: [2, 3]}, "not also a key"),
        ({"A": [("B", 3), ("C", 5)]}, "'B' is not a number"),
        (graph(["AB", "BA"]), "cycle.*DiGraph"),
        (graph([("A", 1), ("B", 2)]), "2 roots"),
        (graph([]), "0 roots"),
        (graph([("A", "B"), ("A", 3), ("B", 3)]), "3 has two parents"),
        (graph([("A", 3), ("A", 3)], nx.MultiDiGraph), "listed twice"),
        (graph([("A", "B"), ("A", 3)]), "leaf 'B' has no value"),
        (graph([(0, 1), (0, 2)], values={1: 5}), "leaf 2 has no value"),
        (graph([("A", 1)], nx.Graph), "undirected"),
        (
            graph(list(zip(range(2000), range(1, 2001), strict=True)), values={2000: 1}),
            "too deeply",
        ),
        (("A", [("B", [3, 5]), ("C", [2, 9])]), "only child, or the list"),
        (["A", ["B"], ("C", 2)], "leaf 'B' has no value"),
        (["A", "B", "C"], "not 'B'"),
        (["3", 12, 8], "a name or a leaf"),
        ([[3, 5], ["x", 2]], "'x' is not a number"),
        ("[[3, 5], [x, 2]]", "has “x” where a number"),
        ("[x, 3, 5]", "has “x” where a number"),
        ("[f(1, 2), f(3, 4)]", "has “f” where a number"),
        ("3 5 2 9", "nothing more"),
        ("[3-2 1]", "has “3-2”"),
        ("[[3, 5], [2 9]]", "others only spaces"),
        ("[1 200, 2 500]", "others only spaces"),
        ("[1 000 2 500]", "Is 1 000 one number"),
        ("[[3,5, 2,5], [1,5, 4,0]]", "Is 3,5 one number"),
        ("[[3, -2,5], [1, 4]]", "Is -2,5 one number"),
        ("((3,5 2,5) (1,5 4,0))", "Is 3,5 one number"),
        ("{B': [3,5, 2,5], C': 1}", "Is 3,5 one number"),
        ("[3,5; 2,5]", "Is 3,5 one number"),
        ("[1,000, 2,500]", "Is 1,000 one number"),
        ("[1,000,2,500]", "Is 1,000 one number"),
        ("[7, 1,234,567.5]", "Is 1,234,567.5 one number"),
        ("[[10³, 2], [2, 1]]", "has “10³”"),
        ("[10₂, 1]", "has “10₂”"),
        ("[1½, 1]", "has “1½”"),
        ({"MAX": [1, 2], "MIN": [3, 4]}, "named as MIN is on the other player's level"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_tree_with_no_meaning_or_two_is_refused(source, cause):
    with pytest.raises(BadBoardError, match=cause):
        Tree(source)


def test_commas_that_can_only_separate_leaves():
    assert Tree("[1,2,3, 4,5,6]") == Tree([1, 2, 3, 4, 5, 6])
    assert Tree("[100,200]") == Tree([100, 200])
    assert Tree("[0.5,1.5, 2]") == Tree([0.5, 1.5, 2])


def test_a_player_in_a_name_says_who_moves():
    assert Tree({"MIN": [[1, 2], [3, 4]]}) == Tree({"MIN": [[1, 2], [3, 4]]}, maximizing=False)
    assert not Tree({"max 1": [1, 2], "max 2": [3, 4]}).maximizing
    assert Tree({"Minna": [1, 2]}).maximizing
    assert Tree("{A: max(1, 2)}") == Tree({"A": [1, 2]})
    assert Tree("(min (1 2) (3 4))") == Tree([[1, 2], [3, 4]], maximizing=False)


@pytest.mark.parametrize(
    "name", ["B'", "B''", "B’", "x₁", "x²", "a\\b", "\\alpha", 'B"', "A–B", "ﬁ"]
)
def test_a_name_is_kept_as_typed(name):
    tree = Tree({name: [1, 2], "C": 3})
    assert Tree(f"{{{name}: [1, 2], C: 3}}") == Tree(f"{{{name!r}: [1, 2], 'C': 3}}") == tree
    assert Tree(repr(tree)) == Tree(json.dumps({name: [1, 2], "C": 3})) == tree
    assert Tree(tree, maximizing=False).play(0).name == name


@given(trees, st.randoms(use_true_random=False))
def test_a_tree_with_some_names_prints_and_reads_back(tree, random):
    numbers = iter(range(10**6))

    def named(node):
        name = random.choice(["", f'n\\"{next(numbers)},5, 2'])
        return [name, *([named(child) for child in children_of(node)] or [node.score])]

    tree = Tree(["root", named(tree), named(Tree(1))], tree.maximizing)
    assert Tree(repr(tree)) == eval(repr(tree)) == Tree(tree) == tree


@given(st.text("[](){},: -.013'\"\\Axmin", max_size=30))
def test_any_text_is_a_tree_or_is_refused(text):
    try:
        tree = Tree(text)
    except BadBoardError as error:
        assert str(error).endswith(".")
    else:
        assert Tree(repr(tree)) == tree


@pytest.mark.parametrize("typed", ["10³", "3,5", "1 000", "[3]", ""])
def test_a_typed_leaf_is_one_plain_number(typed):
    with pytest.raises(BadBoardError, match="one finite number"):
        with_leaf(PLAIN, (0, 0), typed)


def test_from_leaves():
    assert Tree.from_leaves([3, 5, 2, 9]) == Tree.from_leaves(np.array([3, 5, 2, 9])) == PLAIN
    assert Tree.from_leaves([3, 12, 8, 2, 4, 6, 14, 5, 2], branching=3) == TEXTBOOK
    assert Tree.from_leaves([7]) == Tree(7)


@pytest.mark.parametrize(
    ("leaves", "branching", "cause"),
    [
        (range(6), 2, "power of 2, such as 4 or 8, but it is 6"),
        ([], 2, "but it is 0"),
        ([1, 2], 1, "at least 2"),
        ([[1, 2], [3, 4]], 2, "flat list"),
        ("3529", 2, "flat list"),
        (range(2**40), 2, "too big"),
    ],
)
def test_from_leaves_refuses(leaves, branching, cause):
    with pytest.raises(BadBoardError, match=cause):
        Tree.from_leaves(leaves, branching)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("max(min([3, 5]), min([2, 9]))", "only child"),
        ("(max (min (3 5)) (min (2 9)))", "only child"),
        ("[max [3 5] [2 9]]", "for the root"),
        ("(min (3, 12), (2, 4))", "for the root"),
    ],
)
def test_brackets_that_could_belong_to_two_nodes_are_refused(text, cause):
    with pytest.raises(BadBoardError, match=cause):
        Tree(text)


def test_a_player_anywhere_in_a_name_says_who_moves():
    for name, maximizing in {
        "root (MIN)": False,
        "MinNode": False,
        "Min-Max": True,
        "Admin": True,
    }.items():
        assert Tree({name: [1, 2]}).maximizing is maximizing
    people = Tree({"A": ["Max", "Bob"], "Max": 3, "Bob": 4})
    assert people == Tree({"A": {"Max": 3, "Bob": 4}}) and people.maximizing
