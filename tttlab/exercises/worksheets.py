"""worksheet(): trees to search by hand on paper, and their answer key."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from ..drawing.canvas import require_matplotlib
from ..notation import read_as
from ..support.checks import true_or_false, whole_number
from ..support.files import FilePath, output_path, require_ours, write_whole
from ..tree import Tree
from .hand_traces import Exercise, read_rules
from .traces import FAIL_HARD, FAIL_SOFT
from .trees import exercise_trees, pick_seed

MOST_TREES = 100


def worksheet(
    path: FilePath,
    *,
    trees: Iterable[Any] | None = None,
    count: int = 4,
    seed: int | None = None,
    branching: int = 2,
    depth: int = 3,
    varied: bool = False,
    order: str | None = None,
    cut_on_tie: bool = True,
    ask_bounds: bool = False,
    pruning: bool = True,
    fail_hard: bool = False,
    title: str | None = None,
    instructions: str | None = None,
) -> tuple[Path, Path]:
    """Writes a PDF of trees to trace, and its key as NAME-answers.pdf. Returns both paths.

    trees             a list of your own trees, in place of random ones
    count, seed       how many random trees, and which: the same seed gives the same sheet
    branching, depth  their shape
    varied            mix the shapes, with deep cuts, ties, and now and then no cut
    order             "right-to-left" to search that way
    cut_on_tie        cut when α ≥ β; if False, only when α > β
    ask_bounds        also ask for the α and β that each node starts with
    pruning           if False, the exercise is plain minimax
    fail_hard         each node returns a value from its starting α to its starting β
    title             your own heading
    instructions      your own words, in place of those that say what to write

    >>> [path.name for path in worksheet("quiz.pdf", trees=["max(min(4, 9), min(1, 7))"])]
    ['quiz.pdf', 'quiz-answers.pdf']
    """
    sheet = output_path(path, ".pdf")
    if sheet.suffix.lower() != ".pdf":
        raise ValueError(f"A worksheet is a PDF: call it {sheet.stem}.pdf.")
    key = output_path(sheet.with_stem(f"{sheet.stem}-answers"), ".pdf")
    require_ours(sheet)
    require_ours(key)  # Its name is our choice, and could be a student's answers.
    rules, label = read_rules(pruning, cut_on_tie, order), ""
    if true_or_false("fail_hard", fail_hard) and not pruning:
        raise ValueError("fail_hard needs pruning, because plain minimax has no α or β.")
    for name, text in (("title", title), ("instructions", instructions)):
        if not isinstance(text, str | None):
            raise TypeError(f"{name} must be text, not {text!r}.")
    if trees is None:
        seed, varied = pick_seed(seed), true_or_false("varied", varied)
        endless = exercise_trees(branching, depth, seed, varied, rules.order)
        trees = islice(endless, whole_number("count", count, 1))
        label = f" (sheet {seed}{', varied' if varied else ''})"
    elif isinstance(trees, str | Tree | dict):
        raise TypeError("trees is a list of trees, even if there is only one: trees=[...].")
    chosen = [read_as(Tree, each) for each in islice(trees, MOST_TREES + 1)]
    if not 1 <= len(chosen) <= MOST_TREES:
        raise ValueError(f"A worksheet has from 1 to {MOST_TREES} trees.")
    exercises = [Exercise(tree, rules, ask_bounds) for tree in chosen]

    require_matplotlib()
    from .sheet_pages import Paper  # It loads matplotlib, which is slow.

    if title is None:
        title = f"{exercises[0].algorithm.capitalize()} by hand"
    convention = FAIL_HARD if fail_hard else FAIL_SOFT
    questions = Paper(exercises, convention, title + label, instructions)
    answers = Paper(exercises, convention, f"{title}: answers{label}", is_key=True)
    write_whole({sheet: questions.pdf(), key: answers.pdf()})
    return sheet, key
