"""check(): tries a student's minimax on every position, those nearest the end first."""

import sys
from collections.abc import Iterable
from typing import Any

from .. import algorithms
from ..board import OTHER_SIDE, Board
from ..engine import searching, solver
from ..support.checks import is_number, seconds
from ..support.progress import Progress
from ..support.wording import brief, listed
from . import causes, cs50, verdicts
from .contract import NAME_A_FUNCTION, Call, Stated, UnsupportedError, calls_in, checked_subject
from .limits import STUDENTS_ERRORS, LimitError, RefusedError, guarded, in_words, line_of
from .readings import parts_of
from .report import Report
from .samples import positions
from .state import Snapshot
from .trial import Trial

OUR_SEARCHES = {algorithms.__file__, searching.__file__, solver.__file__}


def check(
    subject: Any,
    *,
    function: str | None = None,
    returns: str | None = None,
    scores_for: str | None = None,
    plays: str | None = None,
    time_limit: float = 60,
) -> Report:
    """Marks a minimax on every 3×3 position. This runs the code, and is no sandbox.

    subject     a function of a Board, or a module, a .py file or a notebook. A program with a
                board of its own needs an adapter, tttlab_move(position) or
                tttlab_value(position), unless it is in the form of CS50.
    function    the name of the function to call with a Board, if there are several
    returns     "value", "move", "value, move" or "move, value"
    scores_for  whom a high value is good for: "X", "O" or "mover"
    plays       "X", "O" or "both"
    time_limit  seconds, after which the verdict is "unfinished"

    >>> report = check(lambda board: board.moves()[0])
    >>> report.verdict, report.board
    ('wrong', Board('..O/OXX/XXO'))
    """
    stated = Stated(returns, scores_for, plays, function).checked()
    subject = checked_subject(subject)
    trials: list[Trial] = []  # One for each call.

    def work() -> None:
        for call in calls_in(subject, stated):
            trials.append(Trial(call, call.sides, Snapshot(call.graph)))
        for trial in trials:
            _mark(trial)
            if trial.has_failed:
                break

    progress = Progress("Checking", "positions", len(positions("XO")))
    try:
        with progress:
            limit = seconds("time_limit", time_limit)
            guarded(work, limit, lambda: progress.show(sum(len(each.answers) for each in trials)))
    except UnsupportedError as error:
        return Report("unsupported", verdicts.NOT_TOLD, hint=error.advice, said=error.reason)
    except SyntaxError as error:
        return verdicts.unreadable(error)
    except LimitError as error:
        if not trials:
            return verdicts.never_loaded(error)
        for trial in trials:
            trial.report = trial.report or verdicts.unfinished(error, limit, trial)
    finally:
        for trial in trials:
            trial.as_loaded.restore()
    return verdicts.final_report(trials)


def _mark(trial: Trial) -> None:
    """The verdict is set as soon as it is known, so that it stands if the time then runs out."""
    call = trial.call
    _require_that_it_takes_a_board(trial)
    if not _passes_parts(trial, cs50.first_questions(call.module)):
        return
    board = trial.first_failure()
    if board is None:
        if _passes_parts(trial, cs50.last_questions(call.module)):
            trial.report = verdicts.correct(trial)
        return
    _require_a_fair_failure(call, trial.answers[board])
    memory = trial.harmful_memory(board)
    if call.stated.plays or not _is_right_on_one_side(trial, board):
        report = trial.report = verdicts.failed(trial, board)
        report.recording = trial.recording(board, memory)
        if report.recording and not report.recording.narrator.first_mistake:
            report.recording = None  # It did not fail again, perhaps by chance.
        trial.count_nodes()
        label, report.hint = causes.REMEMBERS if memory else causes.cause_of(trial, board)
        report.cause = label or report.cause


def _is_right_on_one_side(trial: Trial, board: Board) -> bool:
    """Such a program may be meant for that side alone, or may have a bug. It must say which."""
    failure = verdicts.failed(trial, board)
    for side in (OTHER_SIDE[board.to_move], board.to_move):
        trial.report = verdicts.one_sided(failure, side, " as far as there was time to test")
        alone = Trial(trial.call, side, trial.as_loaded)
        failing = alone.first_failure()
        if failing is None:
            trial.report = verdicts.one_sided(failure, side)
            return True
        failure = verdicts.failed(alone, failing)
    return False


def _passes_parts(trial: Trial, questions: Iterable[cs50.Question]) -> bool:
    for question in questions:
        board = trial.turn_to(question.board)
        try:
            report = cs50.fault_in(trial.call.module, question)
        except STUDENTS_ERRORS as error:
            report = verdicts.crashed(trial.call, board, error)
            report.hint = cs50.ENDED if trial.checked else causes.cause_of_crash(error, None).text
        if report:
            trial.report = report
            if board.is_over:  # The stepper needs a search, so it gets the board before.
                board = next(b for b in positions("XO") if board in map(b.play, b.moves()))
            report.recording = trial.recording(board)
            return False
    return True


def _require_that_it_takes_a_board(trial: Trial) -> None:
    """Makes the first call, and refuses a function that is not for a Board or has no search."""
    call = trial.call
    files_run = set()
    previous = sys.getprofile()
    sys.setprofile(lambda frame, *event: files_run.add(frame.f_code.co_filename))
    try:
        first = trial.ask_from_start(positions(trial.sides)[0])
    finally:
        sys.setprofile(previous)
    if call.loader and files_run & OUR_SEARCHES:
        reason = f"{call.name} gets its answers from tttlab's own search or solver."
        raise UnsupportedError(reason, "Only a search of its own can be marked.")
    if isinstance(first, BaseException):
        reason = f"Given a Board, {call.name} raised {in_words(first)}\n{line_of(first)}"
        if call.kind == "found":
            raise UnsupportedError(reason, NAME_A_FUNCTION.format(call.name))
        wants_own_board = "'Board'" in reason and not call.graph.names & {"is_over", "moves"}
        if call.kind == "function" and wants_own_board:
            raise UnsupportedError(reason)


def _require_a_fair_failure(call: Call, raw: Any) -> None:
    """Refuses a program whose failure may not be its own fault."""
    if call.loader and (missing := sorted(call.loader.stub_use.missing)):
        raise UnsupportedError(
            f"It needs the module {listed(missing)}, which was not loaded.",
            "If that module is missing, install it, or put its file beside this one. tttlab never "
            "opens a window, so the search must not read its board from one.",
        )
    if isinstance(raw, NameError) and call.loader and call.loader.syntax_error:
        raise call.loader.syntax_error  # The name may be in the cell that could not be read.
    if isinstance(raw, RefusedError):
        raise UnsupportedError(f"{raw} {line_of(raw)}", "Leave that out of the search.")
    parts = parts_of(raw).values()
    is_unreadable = len(parts) > 3 or (
        parts and not any(each is None or is_number(each) for each in parts)
    )
    if (isinstance(raw, str | Board) or is_unreadable) and not call.stated.returns:
        raise UnsupportedError(
            f"{call.name} returned {brief(raw)}, which is not a value, a move, or a pair of them.",
            "A value is a number. A move is a square from 0 to 8, or (row, col).",
        )
