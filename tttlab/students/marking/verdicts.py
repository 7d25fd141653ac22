"""The report for each verdict, in words that claim no more than was shown."""

import re
import sys
from collections.abc import Iterator
from math import ceil
from time import monotonic

from ...board import Board
from ...engine.truth import best_moves, result_of
from ...support.wording import WORDS, brief, listed, number, plural
from ..reading.advice import GENERAL
from ..reading.descents import MOST_LINES, Stuck
from ..reading.scales import Favours, Scale
from ..reading.ways import Reading, positions
from ..running.guard import LimitError, in_words, line_of
from .best_play import best_play, move_is_right, outcome
from .questions import Failure, Questions
from .report import Proof, Report

# Later Pythons allow more inside an f-string, `type X = ...`, `def f[T]` and `except A, B`.
NEWER_SYNTAX = re.compile(r"^\s*(type \w+ *[=\[]|(def|class) \w+\[|except [\w.]+ *,)")
GUARD = 'Put the code that starts a game under `if __name__ == "__main__":`.'
ENDLESS = "endless loop"


def unsupported(reason: str, advice: str = GENERAL) -> Report:
    headline = "Not marked: tttlab cannot prove how this program is meant to be called."
    return Report("unsupported", hint=advice, headline=headline, said=reason)


def in_doubt(failure: Failure, doubt: str, reading: Reading) -> Report:
    way, error = failure.way, failure.error
    if error:
        what = f"raised {in_words(error).rstrip('.')}. {line_of(error)}"
    else:
        what = f"returned {brief(failure.answers[failure.board].raw)}, which looks wrong."
    tried = f"tttlab tried {reading.read_as()}. On {failure.board}, {way.name} {what}"
    return unsupported(f"{doubt} {tried}", reading.advice or GENERAL)


def unreadable(error: SyntaxError) -> Report:
    text, version = (error.text or "").strip(), f"{sys.version_info[0]}.{sys.version_info[1]}"
    where = f"Line {error.lineno}: {text}" if error.lineno else ""
    is_whole_f_string = "f-string" in error.msg and 0 < text.count("{") == text.count("}")
    if sys.version_info < (3, 14) and (is_whole_f_string or NEWER_SYNTAX.match(text)):
        reason = f"Python {version} cannot read it, but a later Python may. {where}"
        return unsupported(reason, "Check it with Python 3.14.")
    hint = f"Python {version} cannot read the file. Fix that line, and save it as plain UTF-8 text."
    headline = "Crashed while it was loading."
    return Report(
        "crashed",
        None,
        hint,
        headline=headline,
        said=in_words(error),
        where=where,
        cause="syntax error",
    )


def unavoidable(error: BaseException) -> Report:
    """For an error that came before any search was seen, and that no other call would avoid."""
    if isinstance(error, SyntaxError):
        return unreadable(error)
    if isinstance(error, Stuck):
        hint = f"It ran {MOST_LINES:,} lines and hardly searched: look for an {ENDLESS}."
        return Report("unfinished", None, hint, headline="Unfinished.", where=line_of(error))
    headline, cause = "Crashed, however it is called.", type(error).__name__
    return Report(
        "crashed", headline=headline, said=in_words(error), where=line_of(error), cause=cause
    )


def crashed(board: Board, error: BaseException) -> Report:
    headline, cause = "Crashed on this board.", type(error).__name__
    return Report(
        "crashed", board, headline=headline, said=in_words(error), where=line_of(error), cause=cause
    )


def wrong(failure: Failure, scale: Scale | None, reading: Reading) -> Report:
    way, board = failure.way, failure.board
    answer, right = failure.answers[board], f"With best play {outcome(board)}"
    if scale:
        relation = {1: "above ", 0: "", -1: "below "}[scale.sign_at(board) * result_of(board)]
        right += f", so the value is {relation}{number(scale.draw)}"
        right += f" for {board.to_move}, the side to move" if scale.favours is Favours.MOVER else ""
    if answer.gives_move:
        moves = [
            f"{divmod(m, 3)} on square {m}" if reading.cs50 else f"square {m}"
            for m in best_moves(board)
        ]
        right += f". The move should be {listed(moves, 'or')}"
    proofs: list[Proof] = [("Best play", best_play(board))]
    if answer.move is not None and not move_is_right(board, answer):
        proofs.append(("After your move", best_play(board, answer.move)))
    where = " in its own games" if way in reading.pickers else ""
    who = way.name if reading.is_guessed or where else "Your code"
    return Report(
        "wrong",
        board,
        read_as=reading.read_as(scale),
        headline=f"Wrong. This is the smallest board on which it fails{where}.",
        said=f"{who} returned {brief(answer.raw)}.",
        right=f"{right}.",
        proofs=proofs,
    )


def correct(questions: Questions, odd_value: Failure | None = None) -> Report:
    reading = questions.reading
    if reading.objection:
        return unsupported(
            reading.objection, f"To mark the search alone, use function={reading.ways[0].name!r}."
        )
    main = None if odd_value else reading.main
    if main is None:
        headline = (
            f"Correct on all {len(questions.picked):,} positions that its own games can reach."
        )
    else:
        side = "a move to make" if len(main.sides) == 2 else f"{main.sides} to move"
        some = "" if questions.excused else "all "
        headline = f"Correct on {some}{questions.checked:,} positions with {side}."
        headline += " Its own moves never throw a game away." if reading.pickers else ""
    notes = [*_what_was_not_checked(questions, odd_value)]
    if questions.slower_wins:
        notes.append(
            f"It passes over a quicker win in {plural(questions.slower_wins, 'position')}. That is "
            "no bug: to minimax, all wins are equal. Depth weighting (lesson 03) makes it hurry."
        )
    return Report("correct", hint=" ".join(notes), headline=headline)


def _what_was_not_checked(questions: Questions, odd_value: Failure | None) -> Iterator[str]:
    reading = questions.reading
    if odd_value:
        yield (
            f"Its values were not checked: as tttlab calls {odd_value.way.name}, it does not give "
            f"the true one on {odd_value.board}."
        )
    elif reading.main is None:
        yield "Its values were not checked, only its moves."
    elif reading.is_guessed and not reading.pickers:
        yield "Only its values were checked: nothing was found that picks a move."
    if questions.excused:
        yield f"Not counted: {plural(questions.excused, 'opening')} that its game never asks about."
    if questions.is_random and (reading.pickers or reading.ways[0].gives_moves):
        yield "If it picks at random, only the moves that it happened to pick were checked."
    if reading.unchecked:
        yield f"Not checked: {listed(reading.unchecked)}."


def unfinished(
    error: LimitError, time_limit: float, questions: Questions | None, stage: str
) -> Report:
    board = questions.board if questions else None
    checked = questions.checked if questions else 0
    headline = f"Unfinished: {checked:,} positions checked."
    if "memory." in error.what[:40]:
        hint = f"{error.what} Look for an {ENDLESS} that fills a list."
    elif stage == "loading":
        hint = f"It never finished loading: something at its top level is slow, or endless. {GUARD}"
    elif questions is None or board is None:
        hint = (
            "The time ran out while tttlab was still trying how to call it. "
            f"It may only be slow, or this line may be in an {ENDLESS}."
        )
    elif board.moves_left <= 4 and monotonic() - questions.asked_at > time_limit / 2:
        hint = f"It spent most of the time on this one small board: look for an {ENDLESS}."
    else:
        board, hint = None, _slow(questions, time_limit)
    return Report("unfinished", board, hint, headline=headline, where=error.where)


def _slow(questions: Questions, time_limit: float) -> str:
    proved = f"It is right wherever {WORDS[questions.proved_to]} or fewer squares are empty"
    text = f"{proved if questions.proved_to else 'No fault was found so far'}, but it is slow. "
    text += f"Try a time limit of {ceil(time_limit * _work_left(questions.checked)):,} seconds"
    counted = questions.counted
    is_plain = counted and all(node.kind in ("inner", "leaf") for node in counted.root.walk())
    return f"{text}, or add pruning or a cache." if is_plain else f"{text}."


def _work_left(checked: int) -> float:
    """About how many times longer a whole check takes than this one got, with room to spare."""
    sizes: dict[Board, int] = {}
    for board in positions():  # Children come first.
        sizes[board] = 1 + sum(sizes[board.play(move)] for move in board.moves())
    work = [size for board, size in sizes.items() if not board.is_over]
    return min(2 * sum(work) / max(1, sum(work[:checked])), 50)
