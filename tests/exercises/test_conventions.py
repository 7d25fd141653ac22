"""Traces by separate code for each convention, marked by `practice`."""

from math import inf
from random import Random

import pytest

from tttlab import Tree, practice
from tttlab.algorithms import fail_hard_alphabeta
from tttlab.exercises.hand_traces import Exercise
from tttlab.exercises.sheet_pages import _write_solution
from tttlab.exercises.traces import FAIL_HARD, FAIL_SOFT, OWN_BOUND, Rules, trace
from tttlab.exercises.typed import read_answer
from tttlab.tree import walk
from tttlab.tree.picture import placed_tree

from ..helpers import TEXTBOOK, do

EXAMPLE = Tree([[5, 8], [[[3, 0], [2, 1]], 9]])
B, C, D, E, F = (0,), (1,), (1, 0), (1, 0, 0), (1, 0, 1)


class Student:
    """Does an exercise on nested lists, and writes the answers down."""

    def __init__(self, nested, maximizing, rules):
        self.rules, self.entries, self.cuts = rules, {}, set()
        self.visit(nested, (), maximizing, -inf, inf)

    def visit(self, node, path, maximizing, alpha, beta):
        if not isinstance(node, list):
            return node
        self.entries[path, "α"], self.entries[path, "β"] = str(alpha), str(beta)
        start, seen = (alpha, beta), []
        for move in sorted(range(len(node)), reverse=bool(self.rules.order)):
            if alpha > beta or (alpha == beta and self.rules.cut_on_tie):
                self.cuts.add((*path, move))
                continue
            seen.append(self.visit(node[move], (*path, move), not maximizing, alpha, beta))
            alpha, beta = (max(alpha, *seen), beta) if maximizing else (alpha, min(beta, *seen))
        value = self.returns(
            max(seen) if maximizing else min(seen), alpha if maximizing else beta, start
        )
        self.entries[path, "value"] = str(value)
        return value


class FailSoft(Student):
    name = FAIL_SOFT

    def returns(self, best, own_bound, start):
        return best


class OwnBound(Student):
    name = OWN_BOUND

    def returns(self, best, own_bound, start):
        return own_bound


class FailHard(Student):
    name = FAIL_HARD

    def returns(self, best, own_bound, start):
        return sorted([best, *start])[1]


def random_cases(count, rules):
    random = Random(1)

    def grow(levels):
        if not levels or (levels < 4 and random.random() < 0.2):
            return random.randint(-3, 6)
        return [grow(levels - 1) for _ in range(2)]

    for _ in range(count):
        nested, maximizing = grow(random.choice([4, 5])), random.random() < 0.7
        students = [kind(nested, maximizing, rules) for kind in (FailSoft, OwnBound, FailHard)]
        yield Exercise(Tree(nested, maximizing), rules, ask_bounds=True), students


def cuts_in(root):
    return [node.path for node in root.walk() if not node.visited and node.above[0].visited]


def true_value(tree):
    if tree.is_over:
        return tree.score
    return (max if tree.maximizing else min)(true_value(tree.play(move)) for move in tree.moves())


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(cut_on_tie=False), Rules(order="right-to-left")], ids=str
)
def test_a_right_trace_passes_and_its_convention_is_named(rules):
    for exercise, students in random_cases(20, rules):
        for student in students:
            message = exercise.mark(student.entries, student.cuts).message
            assert message.startswith("All right!")
            for other in students:
                is_the_same = (other.entries, other.cuts) == (student.entries, student.cuts)
                assert (other.name in message) == is_the_same
            root = placed_tree(exercise.tree, exercise.names)
            _write_solution(root, trace(exercise.tree, rules, student.name), False)
            key = {(spot.key, "value"): spot.label for spot in root.walk() if spot.label}
            assert "All right" in exercise.mark(student.entries | key, student.cuts).message
            nodes = dict(walk(exercise.tree))
            for (path, _), label in key.items():
                low, high = read_answer(label)
                assert low <= true_value(nodes[path]) <= high


def test_the_proved_range_of_every_node_is_a_right_trace():
    for exercise, (student, *_) in random_cases(30, Rules()):
        calls = trace(exercise.tree, Rules()).walk()
        ranges = {(call.path, "value"): "[{}, {}]".format(*call.proved()) for call in calls}
        assert "All right" in exercise.mark(student.entries | ranges, student.cuts).message


def test_a_mixed_trace_is_told_so_and_a_wrong_one_is_not():
    random, mixed = Random(2), 0
    for exercise, students in random_cases(40, Rules()):
        entries = {box: random.choice(students).entries[box] for box in students[0].entries}
        message = exercise.mark(entries, students[0].cuts).message
        is_mixed = all(entries != student.entries for student in students)
        assert ("mixes two conventions" if is_mixed else "All right!") in message
        mixed += is_mixed
        student = random.choice(students)
        box = random.choice([box for box in entries if box[1] == "value"])
        marking = exercise.mark(student.entries | {box: "99"}, student.cuts)
        assert "you gave 99" in marking.message and not marking.marks[box]
    assert mixed > 10


def test_fail_hard_is_what_the_algorithm_of_that_name_returns():
    for exercise, _ in random_cases(10, Rules()):
        for call in trace(exercise.tree, Rules(), FAIL_HARD).walk():
            if call.children and call.visited:
                assert call.value == fail_hard_alphabeta(call, call.alpha, call.beta)[0]


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ("5 3 3 3 2", "the fail-soft convention."),
        ("5 5 5 3 2", "the “return α or β” convention"),
        ("5 5 5 5 5", "the fail-hard convention"),
        ("[5,5] (-inf,3] ]-∞;3] <=3 ≤2", "the fail-soft convention"),
        ("5 <=5 <=5 <=5 (-∞,5]", "the fail-hard convention"),
        ("5 3 3 3 5", "at F follows fail-hard, but other answers follow fail-soft"),
        ("5 5 5 5 4", "F starts with α = 5 and β = ∞. F receives 2, so it returns 5"),
        ("5 3 3 [3,∞) 2", "Its true value is at most 3."),
        ("[5,∞) 3 3 3 2", "Its true value is 5."),
        ("5 3 3 (-∞,3) 2", "should be a number such as"),
    ],
)
def test_the_example_that_tells_the_conventions_apart(answers, said):
    entries = {
        (path, "value"): text for path, text in zip((B, C, D, E, F), answers.split(), strict=True)
    }
    cuts = {(1, 1), (*E, 1), (*F, 1)}
    assert said in Exercise(EXAMPLE, Rules()).mark(entries | {((), "value"): "5"}, cuts).message


def test_an_interval_may_give_both_ends_that_are_proved():
    exercise = Exercise(Tree([5, [[1, [3, 9]]]]), Rules())
    entries = {((), "value"): "5", ((1,), "value"): "3", ((1, 0, 1), "value"): "3"}
    for typed, is_right in (("[1, 3]", True), ("[2, 3]", False), ("[3, 1]", False)):
        marking = exercise.mark(entries | {((1, 0), "value"): typed}, {(1, 0, 1, 1)})
        assert marking.message.startswith("All right") == is_right


@pytest.mark.parametrize(
    ("typed", "stated"),
    [
        ("[3, ∞)", (3, inf)),
        ("[3,+inf]", (3, inf)),
        ("[3; ∞[", (3, inf)),
        ("(−∞, 0,5]", (-inf, 0.5)),
        ("[0,5, 2]", (0.5, 2)),
        ("[0,5]", (0, 5)),
        ("=> - 2", (-2, inf)),
        ("(3, ∞)", None),
        ("[3]", None),
        ("10³", None),
        ("1,000", None),
        ("0,125", (0.125, 0.125)),
    ],
)
def test_what_is_typed(typed, stated):
    assert read_answer(typed) == stated


def test_plain_minimax_has_no_cuts_and_no_bounds():
    sheet = practice(TEXTBOOK, pruning=False)
    assert "Cut" not in sheet.html and "α" not in sheet.html
    for number, value in enumerate(["3", "3", "<=2", "2"]):
        sheet.act("type", [f"{number} value", value])
    assert "Its true value is 2." in do(sheet, "check").html
    assert not do(sheet, "solution").below.pruning
    sheet.act("type", ["2 value", "2"])
    assert "All right!" in do(sheet, "check").html
    assert not practice(TEXTBOOK).entries
    assert practice(seed=4, pruning=False).exercise.tree == practice(seed=4).exercise.tree
