"""worksheet(): alpha-beta exercises on paper, and their answer key."""

from collections.abc import Iterable
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

from ..drawing.canvas import require_matplotlib
from ..notation import read_as
from ..support.checks import true_or_false, whole_number
from ..support.files import BLANK_SEAL, FilePath, output_path, require_ours, sealed, write_whole
from ..tree import Tree
from .hand_traces import Exercise, checked_direction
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
) -> tuple[Path, Path]:
    """Writes a PDF of trees to trace, and its key as NAME-answers.pdf. Returns both paths.

    trees             a list of your own trees, in place of random ones
    count, seed       how many random trees, and which: the same seed gives the same sheet
    branching, depth  their shape
    varied            mix the shapes, with deep cuts, ties, and now and then no cut
    order             "right-to-left" to search that way
    cut_on_tie        cut when α ≥ β; if False, only when α > β
    ask_bounds        also ask for the α and β that each node starts with

    >>> [path.name for path in worksheet("quiz.pdf", trees=["max(min(4, 9), min(1, 7))"])]
    ['quiz.pdf', 'quiz-answers.pdf']
    """
    sheet = output_path(path, ".pdf")
    if sheet.suffix.lower() != ".pdf":
        raise ValueError(f"A worksheet is a PDF: call it {sheet.stem}.pdf.")
    key = output_path(sheet.with_stem(f"{sheet.stem}-answers"), ".pdf")
    require_ours(sheet)
    require_ours(key)  # Its name is our choice, and could be a student's answers.
    order, label = checked_direction(order), ""
    if trees is None:
        seed, varied = pick_seed(seed), true_or_false("varied", varied)
        count = min(whole_number("count", count, 1), MOST_TREES + 1)
        trees = islice(exercise_trees(branching, depth, seed, varied, order), count)
        label = f" (sheet {seed}{', varied' if varied else ''})"
    elif isinstance(trees, str | Tree | dict):
        raise TypeError("trees is a list of trees, even if there is only one: trees=[...].")
    chosen = [read_as(Tree, each) for each in islice(trees, MOST_TREES + 1)]
    if not 1 <= len(chosen) <= MOST_TREES:
        raise ValueError(f"A worksheet has from 1 to {MOST_TREES} trees.")
    exercises = [Exercise(tree, cut_on_tie, ask_bounds, order) for tree in chosen]
    write_whole({sheet: _pdf(exercises, label, False), key: _pdf(exercises, label, True)})
    return sheet, key


def _pdf(exercises: list[Exercise], label: str, answers: bool) -> bytes:
    require_matplotlib()
    from matplotlib.backends.backend_pdf import PdfPages

    from .sheet_pages import pages

    content = BytesIO()
    # With no date in it, the same seed gives the same bytes.
    about = {"CreationDate": None, "Creator": "tttlab worksheet", "Keywords": BLANK_SEAL}
    with PdfPages(content, metadata=about) as pdf:
        for page in pages(exercises, label, answers):
            pdf.savefig(page)
    return sealed(content.getvalue())
