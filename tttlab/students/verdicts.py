"""The report for each verdict, in words that claim no more than was shown."""

import re
import sys
from dataclasses import replace
from math import ceil
from time import monotonic

from ..board import OTHER_SIDE, Board
from ..engine.truth import best_moves, result_of, weighted_value
from ..support.wording import brief, in_words, listed, plural
from . import limits
from .call_graph import nested_codes
from .contract import Call
from .readings import FOR_MOVER, is_best
from .report import OUTCOMES, WRONG, Report
from .trial import Trial

# Later Pythons allow more inside an f-string, `type X = ...`, `def f[T]` and `except A, B`.
NEWER_SYNTAX = re.compile(r"type \w+ *[=\[]|(def|class) \w+\[|except [\w.]+ *,")
NOT_TOLD = "Not marked: tttlab has not been told how to call this program."
AS_IN_CS50 = "minimax(board) on a 3×3 list of 'X', 'O' and None, as in CS50; it returns a move"


def unreadable(error: SyntaxError) -> Report:
    text = (error.text or "").strip()
    where = f"Line {error.lineno}: {text}" if text else ""
    is_whole_f_string = "f-string" in error.msg and 0 < text.count("{") == text.count("}")
    if sys.version_info < (3, 14) and (is_whole_f_string or NEWER_SYNTAX.match(text)):
        headline = "Not marked: this version of Python cannot read it, but a later one may."
        return Report("unsupported", headline, hint="Check it with Python 3.14.", where=where)
    return Report(
        "crashed",
        "Crashed while it was loading.",
        hint="Python cannot read the file. Fix that line, and save it as plain UTF-8 text.",
        said=limits.in_words(error),
        where=where,
        cause="syntax error",
    )


def crashed(call: Call, board: Board, error: BaseException) -> Report:
    headline = "Crashed on this board."
    cause = type(error).__name__
    failing = limits.failing_line(error)
    if call.kind == "adapter" and failing and failing[0] in nested_codes(call.graph.codes[0]):
        headline = "Crashed in the adapter's own lines."
        cause = "crash in the adapter's lines"
    said = limits.in_words(error)
    where = limits.line_of(error)
    return Report("crashed", headline, board, said=said, where=where, cause=cause)


def failed(trial: Trial, board: Board) -> Report:
    reading = trial.reading
    raw = trial.answers[board]
    if isinstance(raw, BaseException):
        return crashed(trial.call, board, raw)
    right = f"With best play, {OUTCOMES[result_of(board)]}."
    if reading.has_value:
        right += f" So on your code's scale, the value must be {reading.scale.requirement(board)}."
    if reading.has_move:
        form = "{1} on square {0}" if trial.call.module else "square {0}"
        moves = [form.format(move, divmod(move, 3)) for move in best_moves(board)]
        right += f" The move should be {listed(moves, 'or')}."
    proofs = [("Best play", _best_play(board))]
    move = reading.read(raw, board).move
    if move is not None and not is_best(move, board):
        proofs.append(("After your move", _best_play(board, move)))
    said = f"Your code returned {brief(raw)}."
    return Report("wrong", WRONG, board, said=said, right=right, proofs=proofs)


def _best_play(board: Board, move: int | None = None) -> list[tuple[int, Board]]:
    """Each move, and the board after it, to the end of the game. The first move may be given."""
    if board.is_over:
        return []
    if move is None:
        move = next(each for each in board.moves() if _is_quickest(each, board))
    after = board.play(move)
    return [(move, after), *_best_play(after)]


def _is_quickest(move: int, board: Board) -> bool:
    return weighted_value(board.play(move)) == weighted_value(board)


def one_sided(failure: Report, side: str, proviso: str = "") -> Report:
    headline = (
        f"Not marked: it is right as {side}{proviso}, but it fails as {OTHER_SIDE[side]} on this "
        "board."
    )
    hint = (
        f'Say which side it plays. If it is meant to play one side, give plays="{side}" to check. '
        'If it is meant to play both sides, give plays="both". In a file, a line such as '
        'tttlab_plays = "both" says the same.'
    )
    return replace(failure, verdict="unsupported", headline=headline, hint=hint, cause="")


def correct(trial: Trial) -> Report:
    side = "a move to make" if trial.sides == "XO" else f"{trial.sides} to move"
    report = Report("correct", f"Correct on all {trial.checked:,} positions with {side}.")
    if not trial.reading.has_move:
        report.hint = "Only its values were checked. Its choice of move was not tested."
        return report
    for board, raw in trial.answers.items():
        if FOR_MOVER.result_at(board) > 0:
            report.slower_wins += not _is_quickest(trial.reading.read(raw, board).move, board)
    if report.slower_wins:
        report.hint = (
            f"In {plural(report.slower_wins, 'position')} it does not take the quickest win. That "
            "is not a bug: to minimax, all wins are equal. Depth weighting (lesson 03) prefers a "
            "quick win."
        )
    if trial.call.graph.names & {"random", "choice", "shuffle"}:
        report.add_hint("If it picks at random, only the moves that it picked were checked.")
    return report


def never_loaded(error: limits.LimitError) -> Report:
    hint = limits.NEVER_LOADED
    return Report("unfinished", "Unfinished.", None, hint, said=error.what, where=error.where)


def unfinished(error: limits.LimitError, time_limit: float, trial: Trial) -> Report:
    headline = f"Unfinished: {trial.checked:,} positions checked."
    report = Report("unfinished", headline, said=error.what, where=error.where)
    is_stuck = trial.board.moves_left <= 4 and monotonic() - trial.asked_at > time_limit / 2
    if is_stuck or error.what.startswith(limits.TOO_MUCH_MEMORY):
        report.board = trial.board
        report.hint = "It was on this board. Look for an endless loop."
        return report
    if trial.proved_to:
        what = trial.reading.returns.replace(", ", "s and ")
        size = in_words(trial.proved_to, "empty square")
        report.hint = f"Its {what}s are right on the boards with up to {size}."
    # Plain minimax does about a third of its work on the boards with up to six empty squares.
    longer = ceil(time_limit * (4 if trial.proved_to >= 6 else 20))
    report.add_hint(f"It is slow. Try a time limit of {longer:,} seconds, or make it quicker.")
    return report


def final_report(trials: list[Trial]) -> Report:
    """The report of the first trial that failed, or else of the first, with its counts."""
    trial = next((each for each in trials if each.has_failed), trials[0])
    report = trial.report
    counted = trial.counted
    assert report
    report.checked = trial.checked
    report.read_as = "; ".join(map(_read_as, [trial] if trial.has_failed else trials))
    if counted and not counted.unfinished:
        report.counted_from = counted.root.position
        report.nodes = counted.nodes if counted.root.tried else None
    if report.verdict in ("correct", "unfinished"):
        report.recording = counted
    elif report.verdict != "unsupported" and trial.call.kind == "adapter":
        report.add_hint(
            "The fault may be in the adapter. Does it set every variable that is needed?"
        )
        if trials[0].call.name == "tttlab_value":
            report.add_hint("If its values are not meant to be exact, write tttlab_move instead.")
    return report


def _read_as(trial: Trial) -> str:
    call = trial.call
    plays = f', plays="{call.stated.plays}"' if call.stated.plays else ""
    return AS_IN_CS50 if call.module else f"{call.name} on a Board, with {trial.reading}{plays}"
