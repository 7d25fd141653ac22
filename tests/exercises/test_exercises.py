import re
from collections import Counter
from io import BytesIO
from itertools import islice
from pathlib import Path

import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject

from tttlab import Tree, practice, search, worksheet
from tttlab.cli import main
from tttlab.exercises.hand_traces import Exercise
from tttlab.exercises.sheet_pages import Paper
from tttlab.exercises.traces import FAIL_SOFT, Rules, trace
from tttlab.exercises.trees import exercise_trees, has_deep_cut
from tttlab.lesson import ask

from ..figures import assert_legible
from ..helpers import STORED, TEXTBOOK, do
from .test_conventions import cuts_in

VALUES = {
    ((), "value"): "3",
    ((0,), "value"): " 3.0",
    ((1,), "value"): "<= 2",
    ((2,), "value"): "2",
}
CUTS = {(1, 1), (1, 2)}


def shown_step(sheet):
    return sheet.below.recording.steps[sheet.below.index]


@pytest.mark.parametrize(("branching", "depth"), [(2, 2), (2, 3), (3, 2), (3, 3), (2, 5), (5, 2)])
def test_generated_trees_always_have_a_cut(branching, depth):
    for tree in islice(exercise_trees(branching, depth, 0), 30):
        for rule in (True, False):
            assert search(tree, pruning=True, cut_on_tie=rule).leaves < branching**depth


@pytest.mark.parametrize(
    ("values", "cuts", "words"),
    [
        ({}, CUTS, "All right! Alpha-beta skips 2"),
        (
            {},
            {(1, 1)},
            "the branch from C to the leaf 6 is cut, because α = 3 ≥ β = 2 at C after the leaf 2. That α came from A.",
        ),
        ({}, CUTS | {(2, 2)}, "you cut the branch from D to the leaf 2, but D has α = 3 and β = 5"),
        ({((0,), "value"): "12"}, set(), "you gave 12 for the value of B. MIN takes the lowest"),
        ({((0,), "value"): ""}, CUTS, "the value of B is blank"),
        ({((0,), "value"): "three"}, CUTS, "should be a number"),
        ({((1,), "value"): "≥2"}, CUTS, "Its true value is at most 2."),
    ],
)
def test_the_first_mistake_is_explained(values, cuts, words):
    marking = Exercise(TEXTBOOK, Rules()).mark(VALUES | values, cuts)
    assert words in marking.message
    assert all(marking.marks.values()) == words.startswith("All right")


def test_a_deep_cut_names_the_node_that_its_bound_came_from():
    exercise = Exercise(Tree([5, [[[4, 9], 6]]]), Rules())
    said = "α = 5 ≥ β = 4 at D after the leaf 4. That α came from A."
    assert said in exercise.mark({}, set()).message


def test_the_tie_rule_decides():
    tree, values = Tree([[3, 5], [3, 4]]), {(path, "value"): "3" for path in ((), (0,), (1,))}
    for rule, cuts in ((True, {(1, 1)}), (False, set())):
        assert "All right" in Exercise(tree, Rules(cut_on_tie=rule)).mark(values, cuts).message
        assert "mistake" in Exercise(tree, Rules(cut_on_tie=not rule)).mark(values, cuts).message
    message = Exercise(tree, Rules(cut_on_tie=False)).mark(values, {(1, 1)}).message
    assert "C has α = 3 and β = 3 at that point, and a cutoff needs α > β." in message


def test_alpha_and_beta():
    bounds = {((0,), "α"): "−∞", ((1,), "α"): "3", ((2,), "α"): "3"}
    bounds |= {((move,), "β"): "+inf" for move in range(3)}
    exercise = Exercise(TEXTBOOK, Rules(), True)
    assert "All right" in exercise.mark(VALUES | bounds, CUTS).message
    assert (
        "A has α = 3 and β = ∞ at that point, and C starts with those"
        in exercise.mark(VALUES | bounds | {((1,), "β"): "2"}, CUTS).message
    )


def test_the_widget():
    panel = practice(str(TEXTBOOK))
    sheet = panel
    for number, value in enumerate(["3", "3", "2", '"><b>']):
        sheet.act("type", [f"{number} value", value])
    sheet.act("cut", "8")
    sheet.act("check")
    assert "the leaf 6 is cut" in sheet.html and "✗" in sheet.html and '"><b>' not in sheet.html
    sheet.act("solution")
    assert shown_step(panel).kind == "cut"
    sheet.act("solution")
    sheet.act("cut", "9")
    sheet.act("type", ["3 value", "2"])
    sheet.act("tie", "strict")
    sheet.act("check")
    assert "All right" in sheet.html and panel.below is None
    sheet.act("bounds")
    assert "α of B" in sheet.html


def test_typing_that_arrives_after_a_new_tree_does_no_harm():
    sheet = do(practice(seed=4), "type", ["14 value", "3"])  # In this tree, that is a leaf.
    assert not sheet.entries and not do(sheet, "check").error


def test_seeds_and_sizes():
    sheet = practice(seed=4)
    assert sheet.exercise.tree == practice(seed=4).exercise.tree
    sheet.act("new")
    assert sheet.exercise.tree == practice(seed=5).exercise.tree != practice(seed=4).exercise.tree
    for options in ({"depth": 9}, {"branching": 1}, {"tree": 3}, {"tree": Tree.random(6, 2)}):
        with pytest.raises(ValueError):
            practice(**options)


@pytest.mark.slow
def test_the_worksheet_and_its_key(tmp_path):
    sheet, key = worksheet(tmp_path / "week 3.pdf", count=3, seed=7)
    assert key.name == "week 3-answers.pdf"
    questions, answers = (
        [page.extract_text() for page in PdfReader(f).pages] for f in (sheet, key)
    )
    assert len(questions) == len(answers) == 2
    for n, tree in enumerate(islice(exercise_trees(2, 3, 7), 3), 1):
        found = search(tree, pruning=True)
        assert f"Tree {n}. Value of A: {found.value} Leaves visited: {found.leaves}" in " ".join(
            "".join(answers).split()
        )
    assert "".join(questions).count("Value of A: ___") == 3
    assert main(["worksheet", str(tmp_path / "again.pdf"), "--count", "3", "--seed", "7"]) == 0
    assert (tmp_path / "again.pdf").read_bytes() == sheet.read_bytes()
    assert worksheet(tmp_path / "other.pdf", count=3, seed=8)[0].read_bytes() != sheet.read_bytes()


def test_bad_worksheets_write_nothing(tmp_path):
    for name, options in (
        ("a.png", {}),
        ("a.pdf", {"count": 0}),
        ("a.pdf", {"count": 101}),
        ("a.pdf", {"depth": 8}),
        ("a.pdf", {"trees": []}),
        ("a.pdf", {"trees": ["[1, 2]", "[1, x]"]}),
        ("a.pdf", {"order": "best-first"}),
        ("a.pdf", {"pruning": False, "fail_hard": True}),
        ("a.pdf", {"pruning": False, "ask_bounds": True}),
        ("a.pdf", {"instructions": "Far too long. " * 200}),
    ):
        with pytest.raises(ValueError):
            worksheet(tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["week.pdf", "week-answers.pdf"])
def test_a_worksheet_replaces_only_a_worksheet(tmp_path, name):
    for seed in (1, 2):
        worksheet(tmp_path / "week.pdf", count=1, seed=seed)
    (tmp_path / name).write_bytes(b"%PDF my homework")
    with pytest.raises(ValueError, match="another name"):
        worksheet(tmp_path / "week.pdf")
    assert (tmp_path / name).read_bytes() == b"%PDF my homework"


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


@pytest.mark.parametrize(("cut_on_tie", "rule"), [(True, "α ≥ β"), (False, "α > β")])
def test_a_sheet_states_the_rule_that_its_key_follows(cut_on_tie, rule):
    sheet, key = map(text_of, worksheet("q.pdf", trees=[[[3, 5], [3, 4]]], cut_on_tie=cut_on_tie))
    assert f"from left to right, and cut when {rule}. ▲ is MAX and ▼ is MIN." in sheet
    assert f"cut when {rule}." in key and f"Leaves visited: {3 if cut_on_tie else 4} of 4" in key


def test_the_key_shows_a_bound_and_never_a_range():
    key = text_of(worksheet("q.pdf", trees=[[5, [[1, [3, 9]]], 0]])[1])
    assert "C ≤ 3" in key and "…" not in key


def test_a_fail_hard_sheet_with_its_own_words():
    words = ["--title", "Exam $1 & $2", "--instructions", "Show your work.\nUse a pen."]
    tree = "[[5, 8], [[[3, 0], [2, 1]], 9]]"
    assert main(["worksheet", "q.pdf", "--tree", tree, "--fail-hard", *words]) == 0
    sheet, key = text_of("q.pdf"), text_of("q-answers.pdf")
    assert sheet.startswith("Exam $1 & $2 Search") and key.startswith("Exam $1 & $2: answers")
    assert "Show your work. Use a pen." in sheet and "Write the value" not in sheet
    assert "Fail-hard" in sheet and "Fail-hard" in key
    assert re.findall(r"\b([B-F]) ([≤≥]? ?\d)", key) == [("B", "5"), *((n, "≤ 5") for n in "CDEF")]


def test_a_plain_minimax_sheet():
    assert main(["worksheet", "q.pdf", "--tree", str(TEXTBOOK), "--no-pruning"]) == 0
    sheet, key = text_of("q.pdf"), text_of("q-answers.pdf")
    assert sheet.startswith("Minimax by hand") and not re.search("cut|α|≤|soft", sheet + key)
    assert "C 2 2 4 6" in key


def test_the_key_to_a_teachers_own_trees():
    """Worked out on paper, from the right."""
    trees = [{"B": {"E": 3, "F": 1}, "C": {"G": 2, "H": 4}}, "min(max(9, 8), max(5, 6))"]
    sheet, key = map(
        text_of, worksheet("q.pdf", trees=trees, order="right-to-left", ask_bounds=True)
    )
    assert "Value of A: 2 Leaves visited: 3 of 4 Leaves evaluated, in order: H, G, F" in key
    assert "B ≤ 1 α = 2 β = ∞" in key and "C 2 α = −∞ β = ∞" in key
    assert "in order: 6, 5, 8" in key and "B ≥ 8 α = −∞ β = 6" in key
    assert "from right to left" in sheet and "≤" not in sheet and sheet.count(" α β") == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"varied": True, "ask_bounds": True}, {"branching": 3}], ids=str
)
@pytest.mark.parametrize("answers", [False, True])
def test_pages_are_legible(options, answers):
    trees = exercise_trees(options.get("branching", 2), 3, 1, options.get("varied", False))
    exercises = [Exercise(tree, Rules(), "ask_bounds" in options) for tree in islice(trees, 3)]
    for page in Paper(exercises, FAIL_SOFT, "A title", is_key=answers).pages():
        assert_legible(page, smallest=7.5)


@pytest.mark.slow
def test_varied_trees_cannot_be_guessed():
    trees = list(islice(exercise_trees(2, 3, 0, varied=True), 200))
    cuts = [frozenset(cuts_in(trace(tree, Rules()))) for tree in trees]
    assert (
        len(set(cuts)) > 60 and max(Counter(path for each in cuts for path in each).values()) < 100
    )
    assert 5 < cuts.count(frozenset()) < 40 and sum(map(has_deep_cut, trees)) > 40
    ties = [
        search(t, pruning=True).leaves < search(t, pruning=True, cut_on_tie=False).leaves
        for t in trees
    ]
    assert sum(ties) > 40
    assert has_deep_cut(Tree([5, [[[4, 9], 6]]])) and not has_deep_cut(TEXTBOOK)


@pytest.mark.slow
@pytest.mark.parametrize(("branching", "depth"), [(2, 2), (3, 2), (3, 3), (2, 5), (5, 2)])
def test_varied_trees_come_in_every_size(branching, depth):
    trees = islice(exercise_trees(branching, depth, 0, varied=True), 6)
    assert all(6 <= search(tree).leaves <= 32 for tree in trees)


def test_from_the_right_a_random_tree_has_the_same_cuts():
    left, right = (practice(seed=2, order=order).exercise for order in (None, "right-to-left"))
    seen = [
        [leaf.score for leaf in trace(each.tree, each.rules).visited_leaves()]
        for each in (left, right)
    ]
    assert seen[0] == seen[1] and left.tree != right.tree


@pytest.mark.parametrize(
    ("typed", "is_right"),
    [
        ("0.125", True),
        ("0,125", True),
        (".125", True),
        ("0.12", False),
        ("0.1 25", False),
        ("nan", False),
    ],
)
def test_decimals_are_marked_as_they_are_shown(typed, is_right):
    values = {((0,), "value"): typed, ((1,), "value"): "0.33", ((), "value"): "0.33"}
    message = Exercise(Tree([[0.125, 0.5], [1 / 3, 0.9]]), Rules()).mark(values, set()).message
    assert message.startswith("All right") == is_right
    assert typed != "0.12" or "so it returns 0.125" in message


def test_a_verdict_does_not_outlast_the_answers():
    sheet = practice([[3, 12], [2, 4]])
    for entry in (["0 value", "3"], ["1 value", "1 2"], ["2 value", "2"]):
        sheet.act("type", entry)
    assert "not “1 2”" in do(sheet, "check").html
    assert shown_step(do(sheet, "solution")).at.path == (0,)
    sheet.act("type", ["1 value", "3"])
    assert shown_step(do(sheet, "check")).kind == "cut"
    assert "All right" in do(do(sheet, "cut", "6"), "check").html
    assert "All right" not in do(sheet, "type", ["0 value", "4"]).html


def test_work_comes_back_until_it_is_started_afresh():
    do(do(do(practice(seed=1), "new"), "type", ["0 value", "17"]), "cut", "2")
    sheet = practice(seed=1)
    assert (sheet.seed, sheet.cuts) == (2, {(1,)}) and 'value="17"' in sheet.html
    assert not practice(seed=1, ask_bounds=True).entries
    assert (do(sheet, "afresh").seed, sheet.entries) == (2, {})
    assert (practice(seed=1).seed, practice(seed=1).entries) == (1, {})

    do(ask("1 < 2?", {"Yes": "It is.", "No": "No."}, right="Yes"), "choose", "1")
    question = ask("1 < 2?", {"Yes": "It is.", "No": "No."}, right="Yes")
    assert question.chosen == "No" and do(question, "afresh").chosen is None


def test_work_is_kept_in_memory_where_no_folder_can_be_made(tmp_path):
    (tmp_path / ".tttlab-answers").write_text("in the way")
    do(practice(TEXTBOOK), "cut", "2")
    assert practice(TEXTBOOK).cuts == {(1,)}


def test_an_old_worksheet_is_replaced_but_never_an_annotated_one(tmp_path):
    old = (STORED / "sheet.pdf").read_bytes()
    (tmp_path / "w.pdf").write_bytes(old)
    new = worksheet("w.pdf", count=1)[0].read_bytes()
    for original in (old, new):
        for incremental in (False, True):
            annotated = (
                PdfWriter(clone_from=BytesIO(original))
                if not incremental
                else PdfWriter(BytesIO(original), incremental=True)
            )
            annotated.add_annotation(0, Highlight(rect=(0, 0, 9, 9), quad_points=ArrayObject()))
            annotated.write("w.pdf")
            with pytest.raises(ValueError, match="another name"):
                worksheet("w.pdf", count=1)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["write_bytes", "replace"])
def test_an_interruption_leaves_a_sheet_and_its_own_key(tmp_path, monkeypatch, method):
    worksheet("w.pdf", count=1, seed=1)
    real, calls = getattr(Path, method), []

    def interrupted(path, argument):
        calls.extend([path] if argument else [])
        if len(calls) == 2:
            calls.append(None)
            raise KeyboardInterrupt
        return real(path, argument)

    monkeypatch.setattr(Path, method, interrupted)
    with pytest.raises(KeyboardInterrupt):
        worksheet("w.pdf", count=1, seed=2)
    seeds = [re.search(r"sheet (\d)", text_of(file))[1] for file in tmp_path.iterdir()]
    assert seeds == ["1" if method == "write_bytes" else "2"] * 2
