"""The report for each verdict, in words that claim no more than was shown."""

import re
import sys
from dataclasses import replace
from math import ceil
from time import monotonic

from ..board import OTHER_SIDE, Board
from ..engine.truth import best_moves, result_of, weighted_value
from ..support.wording import WORDS, brief, listed, plural
from .call_graph import nested_codes
from .contract import WRITE_AN_ADAPTER, Call
from .limits import LimitError, failing_line, in_words, line_of
from .readings import Reading, is_best
from .report import Report, outcome
from .trial import Trial

# Later Pythons allow more inside an f-string, `type X = ...`, `def f[T]` and `except A, B`.
NEWER_SYNTAX = re.compile(r"^\s*(type \w+ *[=\[]|(def|class) \w+\[|except [\w.]+ *,)")
WRONG = "Wrong. This is the smallest board on which it fails."
TRY_MOVES = "If its values are not meant to be exact, write tttlab_move to check its moves."
ADAPTER_NOTE = "The fault may be in the adapter: it must set up everything that the game would."


def unsupported(reason: str, advice: str = WRITE_AN_ADAPTER) -> Report:
    headline = "Not marked: tttlab has not been told how to call this program."
    return Report("unsupported", headline, hint=advice, said=reason)


def unreadable(error: SyntaxError) -> Report:
    text, version = (error.text or "").strip(), f"{sys.version_info[0]}.{sys.version_info[1]}"
    where = f"Line {error.lineno}: {text}" if error.lineno else ""
    is_whole_f_string = "f-string" in error.msg and 0 < text.count("{") == text.count("}")
    if sys.version_info < (3, 14) and (is_whole_f_string or NEWER_SYNTAX.match(text)):
        headline = f"Not marked: Python {version} cannot read it, but a later Python may."
        return Report("unsupported", headline, hint="Check it with Python 3.14.", where=where)
    hint = f"Python {version} cannot read the file. Fix that line, and save it as plain UTF-8 text."
    report = Report("crashed", "Crashed while it was loading.", hint=hint, cause="syntax error")
    return replace(report, said=in_words(error), where=where)


def crashed(call: Call, board: Board, error: BaseException) -> Report:
    headline, cause = "Crashed on this board.", type(error).__name__
    failing = failing_line(error)
    if call.kind == "adapter" and failing and failing[0] in nested_codes(call.graph.codes[0]):
        headline, cause = f"Crashed in the adapter's own lines, in {call.name}.", "error in adapter"
    said, where = in_words(error), line_of(error)
    return Report("crashed", headline, board, said=said, where=where, cause=cause)


def failed(trial: Trial, board: Board) -> Report:
    reading, raw, scale = trial.reading, trial.answers[board], trial.reading.scale
    if isinstance(raw, BaseException):
        return crashed(trial.call, board, raw)
    right = f"With best play {outcome(board)}"
    if reading.has_value:
        right += f", so the value is {scale.requirement(board)}"
        right += f" for {board.to_move}, the side to move" if scale.scores_for == "mover" else ""
    if reading.has_move:
        form = "{1} on square {0}" if trial.call.kind == "cs50" else "square {0}"
        moves = [form.format(move, divmod(move, 3)) for move in best_moves(board)]
        right += f". The move should be {listed(moves, 'or')}"
    proofs = [("Best play", _best_play(board))]
    move = reading.read(raw, board).move
    if move is not None and not is_best(move, board):
        proofs.append(("After your move", _best_play(board, move)))
    said = f"Your code returned {brief(raw)}."
    return Report("wrong", WRONG, board, said=said, right=f"{right}.", proofs=proofs)


def _best_play(board: Board, move: int | None = None) -> list[tuple[int, Board]]:
    """Each move, and the board after it, to the end of the game. The first move may be given."""
    if board.is_over:
        return []
    if move is None:
        move = next(each for each in board.moves() if _is_quickest(each, board))
    return [(move, board.play(move)), *_best_play(board.play(move))]


def _is_quickest(move: int, board: Board) -> bool:
    return weighted_value(board.play(move)) == weighted_value(board)


def one_sided(failure: Report, good: str, proviso: str = "") -> Report:
    bad = OTHER_SIDE[good]
    headline = f"Not marked: it is right as {good}{proviso}, but it fails as {bad} on this board."
    hint = (
        f'Say which side it plays. If it is meant to play only {good}, give plays="{good}" to '
        f'check. If it is meant to play both sides, give plays="both". A file can say the same '
        f'with the line tttlab_plays = "{good}" or tttlab_plays = "both".'
    )
    return replace(failure, verdict="unsupported", headline=headline, hint=hint, cause="")


def correct(trial: Trial) -> Report:
    reading, hint, slower_wins = trial.reading, "", 0
    if not reading.has_move:
        hint = "Only its values were checked. Its choice of move was not tested."
    elif trial.call.graph.names & {"random", "choice", "shuffle", "randint"}:
        hint = "If it picks at random, only the moves that it picked were checked."
    for board, raw in trial.answers.items():
        if reading.has_move and result_of(board) == (1 if board.maximizing else -1):
            slower_wins += not _is_quickest(reading.read(raw, board).move, board)
    if slower_wins:
        hint += (
            f" In {plural(slower_wins, 'position')} it does not take the quickest win. That is no "
            "bug: to minimax, all wins are equal. Depth weighting (lesson 03) prefers a quick win."
        )
    side = "a move to make" if trial.sides == "XO" else f"{trial.sides} to move"
    headline = f"Correct on all {trial.checked:,} positions with {side}."
    return Report("correct", headline, hint=hint.strip(), slower_wins=slower_wins)


def unfinished(error: LimitError, time_limit: float, trial: Trial | None) -> Report:
    board = None
    if error.is_memory:
        hint = "Look for an endless loop that fills a list."
    elif trial is None:
        hint = (
            "It never finished loading: something at its top level is slow, or endless. "
            'Put the code that starts a game under `if __name__ == "__main__":`.'
        )
    elif trial.board.moves_left <= 4 and monotonic() - trial.asked_at > time_limit / 2:
        board = trial.board
        hint = "It spent most of the time on this one small board: look for an endless loop."
    else:
        what = trial.reading.returns.replace(", ", "s and ")
        hint = "No fault was found so far"
        if empty := trial.proved_to:
            hint = f"Its {what}s are right wherever {WORDS[empty]} or fewer squares are empty"
        # Plain minimax does about a third of its work on the boards with up to six empty squares.
        limit = ceil(time_limit * (4 if empty >= 6 else 20))
        hint += f", but it is slow. Try a time limit of {limit:,} seconds, or make it quicker."
    headline = f"Unfinished: {trial.checked if trial else 0:,} positions checked."
    return Report("unfinished", headline, board, hint, said=error.what, where=error.where)


def read_as(call: Call, reading: Reading) -> str:
    if call.kind == "cs50":
        return "minimax(board) on a 3×3 list of 'X', 'O' and None, as in CS50; it returns a move"
    plays = f', plays="{call.stated.plays}"' if call.stated.plays else ""
    return f"{call.name} on a Board, with {reading}{plays}"
