"""search, compare and record. Each loads only the parts of the package that it needs."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from . import algorithms
from .engine.comparison import SWITCHES, Comparison, Row, compare_with, comparison_options
from .engine.counting import OnProgress
from .engine.options import RECORD_LIMIT, Options, read_options
from .engine.orders import is_same_move
from .engine.searching import SearchResult, count
from .engine.signatures import shows_options
from .notation import read_position
from .position import Position, SearchTooBigError
from .support.progress import Progress

if TYPE_CHECKING:
    from .recording.recording import Program, Recording


def prepare(
    position: Any, algorithm: Any, options: Options, **stated: str | None
) -> tuple[Position, Program, Options]:
    """The position to search, the program to run, and the checked options.

    `stated` says how to read the algorithm's answers.
    """
    from .recording.textbook import TEXTBOOK

    if algorithm is None and any(stated.values()):
        raise ValueError("returns and scores_for describe your own function, so give one too.")
    if algorithm is algorithms.alphabeta:
        options = replace(options, pruning=True)
    elif algorithm is algorithms.expectimax:
        options = replace(options, chance=True)
    elif algorithm is not None and (options.chance or algorithm is not algorithms.minimax):
        from .students.program import program_for

        if getattr(algorithm, "__module__", "") == algorithms.__name__:
            scale = "mover" if algorithm is algorithms.negamax else "X"
            stated = {"returns": "value, move", "scores_for": scale}
        position, program = program_for(position, algorithm, **stated)
        return position, program, program.checked(position, options)
    position = read_position(position)
    return position, TEXTBOOK, options.checked(position)


@shows_options()
def search(
    position: Any,
    algorithm: Any = None,
    *,
    returns: str | None = None,
    scores_for: str | None = None,
    **options: Any,
) -> SearchResult:
    """Searches a position, and gives its `value`, a best `move`, and the `nodes` and `leaves`.

    position         a Board, a Tree, or with a function of yours, a board of your own kind
    algorithm        your function of that position, or a module or file that `check` can call
    returns          what yours returns: "value", "move", "value, move" or "move, value"
    scores_for       whom a high value of yours is good for: "X", "O" or "mover"
    {options}

    >>> search(Board(), pruning=True)
    SearchResult(value=0, move=0, nodes=18297, leaves=7330)
    """
    given = read_options(options)
    with Progress("Searching", "nodes") as progress:
        if algorithm is None and not (returns or scores_for):  # This needs the engine alone.
            position = read_position(position)
            return count(position, given.checked(position), progress.show)
        position, program, checked = prepare(
            position, algorithm, given, returns=returns, scores_for=scores_for
        )
        return program.count(position, checked, progress.show)


@shows_options(without=(*SWITCHES, "chance"))
def compare(
    position: Any,
    algorithm: Any = None,
    *,
    returns: str | None = None,
    scores_for: str | None = None,
    **options: Any,
) -> Comparison:
    """Searches with and without pruning and depth weighting, and gives a table of the counts.

    algorithm        a function or file of yours, as for `search`, to get a row of its own
    {options}

    >>> [row.nodes for row in compare(Board("X.X/OO./X..")).rows]
    [34, 34, 15, 15]
    """
    if algorithm is algorithms.expectimax:
        options["chance"] = True
    given = comparison_options(options)
    with Progress("Comparing", "nodes") as progress:
        is_ours = algorithm in (algorithms.minimax, algorithms.alphabeta)
        if is_ours or (algorithm is None and not (returns or scores_for)):
            position = read_position(position)
            return compare_with(position, given.checked(position), progress.show)
        # These two are for tttlab's rows alone, since a student's function decides them itself.
        theirs = replace(given, cache=False, cut_on_tie=True)
        position, program, theirs = prepare(
            position, algorithm, theirs, returns=returns, scores_for=scores_for
        )
        comparison = compare_with(position, given.checked(position), progress.show)
        comparison.rows.append(_row_for(program, theirs, comparison, progress.show))
        return comparison


def _row_for(
    program: Program, options: Options, comparison: Comparison, on_progress: OnProgress
) -> Row:
    position, true = comparison.position, comparison.rows[0]
    rerun = partial(program.count, position, options)
    row = comparison.next_row(program.name, options, rerun, on_progress)
    row = replace(row, pruning=None, depth_weighting=None)
    if row.value in (None, true.value) and (row.move is None or is_same_move(row.move, true.move)):
        return row
    # It may just use another scale, or pick another best move. Only a recording can tell.
    recording = program.record(position, options, on_progress, {})
    if step := recording.narrator.first_mistake:
        return replace(row, mistake=f"Its first mistake is at {step.at.position}. {step.text}")
    return row


@shows_options(limit=RECORD_LIMIT)
def record(
    position: Any,
    algorithm: Any = None,
    *,
    returns: str | None = None,
    scores_for: str | None = None,
    **options: Any,
) -> Recording:
    """Runs a search as `search` does and keeps every node, to draw, to save, or for networkx.

    {options}

    >>> recording = record(Tree([[3, 12], [2, 4]]), pruning=True)
    >>> recording.steps[-1].text
    "The search is over: after 6 nodes, A is worth 3, and MAX's best move is B."
    """
    given = read_options({"limit": RECORD_LIMIT} | options)
    position, program, checked = prepare(
        position, algorithm, given, returns=returns, scores_for=scores_for
    )
    with Progress("Recording", "nodes") as progress:
        try:
            recording = program.record(position, checked, progress.show)
        except SearchTooBigError as error:
            advice = "step_through() can show the top levels of a search too big to record."
            raise SearchTooBigError(f"{error} {advice}") from None
    if recording.narrator.error:
        raise recording.narrator.error
    return recording
