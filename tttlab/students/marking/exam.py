"""One program's check, from loading it to its verdict."""

import random
from dataclasses import replace
from itertools import islice
from typing import Any

from ...board import Board
from ..reading.readings import readings
from ..reading.targets import Contents
from ..reading.ways import UnavoidableError, UnsupportedError, Way
from ..running.guard import STUDENTS_ERRORS, LimitError, in_words
from ..running.snapshots import Snapshot
from . import cs50, verdicts
from .diagnosis import diagnosed
from .doubts import doubt_about, require_its_own_search, values_may_serve
from .questions import Failure, Questions
from .report import Report

MOST_READINGS, MOST_EXAMINED = 24, 4


class Exam:
    def __init__(self, source: Any, function: str | None, returns: str) -> None:
        self.source, self.function, self.returns = source, function, returns
        self.contents: Contents | None = None
        self.questions: Questions | None = None
        self.report: Report | None = None
        self.as_found, self.random_state = Snapshot([]), random.getstate()

    @property
    def checked(self) -> int:
        return self.questions.checked or len(self.questions.picked) if self.questions else 0

    def run(self) -> None:
        random.seed(0)  # So that a program that breaks ties at random gets one report.
        try:
            self.contents = contents = Contents(self.source)
            self.as_found = Snapshot(contents.graph.things)
            self._examine(contents)
        except UnsupportedError as error:
            self.report = verdicts.unsupported(error.reason, error.advice)
        except SyntaxError as error:
            self.report = verdicts.unreadable(error)
        except UnavoidableError as error:
            self.report = verdicts.unavoidable(error.cause)
        except STUDENTS_ERRORS as error:
            self.report = self.report or verdicts.unsupported(f"Trying it gave {in_words(error)}")

    def stop(self, error: LimitError, time_limit: float) -> None:
        stage = "loading" if self.contents is None else "trials"
        self.report = self.report or verdicts.unfinished(error, time_limit, self.questions, stage)

    def tidy_up(self) -> None:
        self.as_found.restore()
        random.setstate(self.random_state)

    def final_report(self) -> Report:
        assert self.report
        report, questions = self.report, self.questions
        if questions is None or report.verdict == "unsupported":
            return report
        counted = questions.counted
        if counted and counted.nodes > 1 and not counted.crash:
            report = replace(report, nodes=counted.nodes, counted_from=counted.root.position)
        if report.verdict in ("correct", "unfinished"):
            report = replace(report, story=counted)
        read_as = report.read_as or questions.reading.read_as()
        return replace(
            report, read_as=read_as, checked=self.checked, slower_wins=questions.slower_wins
        )

    def _examine(self, contents: Contents) -> None:
        """A guessed call may acquit a program, so it fails only if every reading of it does."""
        failed: list[tuple[Questions, Failure]] = []
        for reading in islice(readings(contents, self.function, self.returns), MOST_READINGS):
            questions = Questions(reading)
            if failed and not _could_do_better(questions, failed[0][1]):
                continue
            self.questions = questions
            if contents.imports_us:
                for way in reading.ways:
                    require_its_own_search(way)
            if reading.cs50 and (report := cs50.fault_in_a_part(questions)):
                self.report = report
                return
            failure = self._first_failure(questions)
            if failure is None:
                contents.require_that_it_loads()
                self.report = (
                    reading.cs50 and cs50.fault_at_the_end(questions)
                ) or verdicts.correct(questions)
                return
            failed.append((questions, failure))
            questions.forget()
            if len(failed) == MOST_EXAMINED or failure.memory or contents.stub_use.missing:
                break
        self.questions, failure = max(failed, key=lambda each: _standing(each[0]))
        self._judge(self.questions, failure, contents)

    def _first_failure(self, questions: Questions) -> Failure | None:
        main = questions.reading.main
        return (main and questions.every_position(main)) or self._in_its_games(questions)

    def _in_its_games(self, questions: Questions) -> Failure | None:
        pickers = questions.reading.pickers
        failures = [questions.own_games(way, _starts_for(way)) for way in pickers]
        failure = next(filter(None, failures), None)
        if failure and None in failures:
            right = pickers[failures.index(None)]
            raise UnsupportedError(
                f"{right.name} never throws a game away, but {failure.way.name} fails on "
                f"{failure.board}, and tttlab cannot tell which of them is played.",
                "Choose one with function=.",
            )
        return failure

    def _judge(self, questions: Questions, failure: Failure, contents: Contents) -> None:
        reading = questions.reading
        doubt = doubt_about(failure, reading, contents)
        is_unavoidable = failure.error is not None and contents.is_unavoidable(failure.error)
        has_picker = reading.is_guessed and reading.pickers and failure.way is reading.main
        if (
            has_picker
            and not is_unavoidable
            and not contents.stub_use.missing
            and (doubt or values_may_serve(failure, questions))
        ):
            # What is played is the picker, and we may have misread the values behind it.
            in_games = self._in_its_games(questions)
            if in_games is None:
                questions.checked = 0
                self.report = verdicts.correct(questions, failure)
                return
            if doubt:
                failure, doubt = in_games, doubt_about(in_games, reading, contents)
        if doubt:
            self.report = verdicts.in_doubt(failure, doubt, reading)
            return
        for report in diagnosed(questions, failure):
            self.report = report


def _standing(questions: Questions) -> tuple[float, int]:
    """The reading under which it does best is the one to report on."""
    return questions.reading.ways[0].fit, questions.checked


def _could_do_better(questions: Questions, failure: Failure) -> bool:
    """Is another reading right on the board where the first one failed?"""
    reading = questions.reading
    ways = [reading.main] if reading.main and failure.way.scales else reading.pickers
    fitting = [way for way in ways if failure.board.to_move in way.sides]
    return any(
        questions.is_right_afresh(way, failure.board, list(way.scales[:1])) for way in fitting
    )


def _starts_for(way: Way) -> list[tuple[Board, str]]:
    """X begins. But a picker that always writes X may be meant to answer a person who begins."""
    starts = [(Board(), side) for side in way.sides]
    return (
        [*starts, (Board(to_move="O"), "X")] if way.sides == "X" and way.may_move_second else starts
    )
