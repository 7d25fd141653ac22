"""search, compare and record. Each loads no more of the package than its arguments call for."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from . import algorithms
from .engine.comparison import SWITCHES, Comparison, compare_with, comparison_options
from .engine.options import RECORD_LIMIT, Options, read_options
from .engine.searching import SearchResult, count
from .engine.signatures import shows_options
from .position import Position, SearchTooBigError
from .support.progress import Progress

if TYPE_CHECKING:
    from .recording.recording import Recording


def prepare(position: Any, algorithm: Any, options: Options) -> tuple[Position, Options]:
    """The position to search and the checked options, whatever form the algorithm came in."""
    if algorithm is algorithms.alphabeta:
        options = replace(options, pruning=True)
    elif algorithm is not None and algorithm is not algorithms.minimax:
        from .students.reading.adapting import program_for

        position, program = program_for(position, algorithm, options)
        options = replace(options, program=program)
    return position, options.checked(position)


@shows_options()
def search(position: Any, algorithm: Any = None, **options: Any) -> SearchResult:
    """Searches a position, and gives its `value`, a best `move`, and the `nodes` and `leaves`.

    position         a Board, a Tree, or with a function of yours, a board of your own kind
    algorithm        your function of that position, or the path of a file that has one
    {options}

    >>> search(Board(), pruning=True)
    SearchResult(value=0, move=0, nodes=18297, leaves=7330)
    """
    position, checked = prepare(position, algorithm, read_options(options))
    with Progress("Searching", "nodes") as progress:
        return count(position, checked, progress.show)


@shows_options(without=SWITCHES)
def compare(position: Any, algorithm: Any = None, **options: Any) -> Comparison:
    """Searches with and without pruning and depth weighting, and gives a table of the counts.

    algorithm        a function or file of yours, as for `search`, to get a row of its own
    {options}

    >>> [row.nodes for row in compare(Board("X.X/OO./X..")).rows]
    [34, 34, 15, 15]
    """
    given = comparison_options(options)
    # These two are for tttlab's rows alone, since a student's function decides them itself.
    position, theirs = prepare(position, algorithm, replace(given, cache=False, cut_on_tie=True))
    with Progress("Comparing", "nodes") as progress:
        return compare_with(position, given.checked(position), progress.show, theirs.program)


@shows_options(limit=RECORD_LIMIT)
def record(position: Any, algorithm: Any = None, **options: Any) -> Recording:
    """Runs a search as `search` does and keeps every node, to draw, to save, or for networkx.

    {options}

    >>> recording = record(Tree([[3, 12], [2, 4]]), pruning=True)
    >>> recording.steps[-1].text
    "The search is over: after 6 nodes, A is worth 3, and MAX's best move is B."
    """
    from .recording.recording import Recording
    from .recording.story import Story

    given = read_options({"limit": RECORD_LIMIT} | options)
    position, checked = prepare(position, algorithm, given)
    with Progress("Recording", "nodes") as progress:
        try:
            story = Story(position, checked, progress.show)
        except SearchTooBigError as error:
            advice = "step_through() can show the top levels of a search too big to record."
            raise SearchTooBigError(f"{error} {advice}") from None
    if story.error:
        raise story.error
    return Recording(story)
