"""check(): tries a student's minimax on every position, those nearest the end first."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from types import FrameType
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

OUR_SEARCHES = {module.__file__ for module in (algorithms, searching, solver)}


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
    marking = Marking(checked_subject(subject), stated)
    time_limit = seconds("time_limit", time_limit)
    with Progress("Checking", "positions", len(positions("XO"))) as progress:
        try:
            guarded(
                marking.run,
                time_limit,
                lambda: progress.show(sum(len(t.answers) for t in marking.trials)),
            )
        except LimitError as error:
            marking.report = marking.report or verdicts.unfinished(error, time_limit, marking.trial)
        finally:
            for trial in marking.trials:
                trial.as_loaded.restore()
    return marking.final_report()


class Marking:
    """One check. Its `report` is filled in bit by bit, so a verdict stands if time runs out."""

    def __init__(self, subject: Any, stated: Stated) -> None:
        self.subject, self.stated = subject, stated
        self.report: Report | None = None
        self.trials: list[Trial] = []  # One for each call.
        self.trial: Trial | None = None  # The one that the report is about.

    def run(self) -> None:
        try:
            calls = calls_in(self.subject, self.stated)
            self.trials = [Trial(call, call.sides, Snapshot(call.graph)) for call in calls]
            if all(map(self._passes, self.trials)):
                self.trial = self.trials[0]
                self.report = verdicts.correct(self.trial)
        except UnsupportedError as error:
            self.trial, self.report = None, verdicts.unsupported(error.reason, error.advice)
        except SyntaxError as error:
            self.report = verdicts.unreadable(error)

    def final_report(self) -> Report:
        assert self.report
        report, trial = self.report, self.trial
        if trial is None:
            return report
        if (counted := trial.counted) and not counted.unfinished:
            nodes = counted.nodes if counted.nodes > 1 else None
            report = replace(report, nodes=nodes, counted_from=counted.root.position)
        if report.verdict in ("correct", "unfinished"):
            report = replace(report, recording=counted)
        elif report.verdict != "unsupported" and trial.call.kind == "adapter":
            hint = f"{report.hint} {verdicts.ADAPTER_NOTE}"
            if self.trials[0].call.name == "tttlab_value":
                hint += f" {verdicts.TRY_MOVES}"
            report = replace(report, hint=hint.strip())
        tried = self.trials if report.verdict == "correct" else [trial]
        read_as = "; ".join(verdicts.read_as(each.call, each.reading) for each in tried)
        return replace(report, read_as=read_as, checked=trial.checked)

    def _passes(self, trial: Trial) -> bool:
        self.trial, parts = trial, cs50.Parts(trial.call.module)
        _require_that_it_takes_a_board(trial)
        if not self._passes_parts(trial, parts.tests()):
            return False
        board = trial.first_failure()
        if board is None:
            return self._passes_parts(trial, parts.last_tests())
        _require_a_fair_failure(trial.call, trial.answers[board])
        memory = trial.harmful_memory(board)
        if trial.call.stated.plays or not self._is_right_on_one_side(trial, board):
            self._explain(trial, board, memory)
        return False

    def _is_right_on_one_side(self, trial: Trial, board: Board) -> bool:
        """Such a program may be meant for that side alone, or may have a bug. It must say."""
        failure = verdicts.failed(trial, board)
        for side in (OTHER_SIDE[board.to_move], board.to_move):
            self.report = verdicts.one_sided(failure, side, " as far as there was time to test")
            alone = Trial(trial.call, side, trial.as_loaded)
            failing = alone.first_failure()
            if failing is None:
                self.trial, self.report = alone, verdicts.one_sided(failure, side)
                return True
            failure = verdicts.failed(alone, failing)
        return False

    def _explain(self, trial: Trial, board: Board, memory: Snapshot | None) -> None:
        self.report, raw = verdicts.failed(trial, board), trial.answers[board]
        recording = trial.recording(board, memory)
        self.report = replace(self.report, recording=recording)
        trial.count_nodes()
        if memory:
            cause = causes.REMEMBERS
        elif isinstance(raw, BaseException):
            cause = causes.cause_of_crash(raw, recording)
        else:
            cause = causes.cause_of_wrong_answers(trial, trial.evidence(board), recording)
        self.report = replace(self.report, hint=cause.text, cause=cause.label or self.report.cause)

    def _passes_parts(
        self, trial: Trial, tests: Iterable[tuple[Callable[[Board], None], Board]]
    ) -> bool:
        for test, board in tests:
            try:
                test(trial.turn_to(board))
                continue
            except cs50.WrongPartError as fault:
                part, said, right, hint = fault.args
                cause = f"fault in {part}()"
                report = Report(
                    "wrong", verdicts.WRONG, board, hint, said=said, right=right, cause=cause
                )
            except STUDENTS_ERRORS as error:
                hint = cs50.ENDED if trial.checked else causes.cause_of_crash(error, None).text
                report = replace(verdicts.crashed(trial.call, board, error), hint=hint)
            if board.is_over:  # The stepper needs a search, so it gets the board before.
                board = next(b for b in positions("XO") if board in map(b.play, b.moves()))
            self.report = report
            self.report = replace(report, recording=trial.recording(board))
            return False
        return True


def _require_that_it_takes_a_board(trial: Trial) -> None:
    """Makes the first call, and refuses a function that is not for a Board or has no search."""
    call, borrowed = trial.call, []

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        if event == "call" and frame.f_code.co_filename in OUR_SEARCHES:
            borrowed.append(frame.f_code)

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        first = trial.ask_afresh(positions(trial.sides)[0])
    finally:
        sys.setprofile(previous)
    if borrowed and call.loader:
        reason = f"{call.name} gets its answers from tttlab's own search or solver."
        raise UnsupportedError(reason, "Only a search of its own can be marked.")
    if not isinstance(first, BaseException):
        return
    reason = f"Given a Board, {call.name} raised {in_words(first).rstrip('.')}. {line_of(first)}"
    if call.kind == "found":
        raise UnsupportedError(reason, NAME_A_FUNCTION.format(name=call.name))
    wants_own_board = "'Board'" in str(first) and not call.graph.names & {"is_over", "moves"}
    if call.kind == "function" and wants_own_board:
        raise UnsupportedError(reason)


def _require_a_fair_failure(call: Call, raw: Any) -> None:
    """Refuses a program whose failure may not be its own fault."""
    if call.loader and (missing := sorted(call.loader.stub_use.missing)):
        reason = f"It needs the module {listed(missing)}, which was not found."
        raise UnsupportedError(reason, "Install that module, or put its file beside this one.")
    parts = list(parts_of(raw).values())
    if isinstance(raw, RefusedError):
        raise UnsupportedError(f"{raw} {line_of(raw)}", "Leave that out of the search.")
    has_known_parts = len(parts) <= 3 and any(part is None or is_number(part) for part in parts)
    if (isinstance(raw, str) or (parts and not has_known_parts)) and not call.stated.returns:
        raise UnsupportedError(
            f"{call.name} returned {brief(raw)}, which is not a value, a move, or a pair of them.",
            "A value is a number. A move is a square from 0 to 8, or (row, col).",
        )
