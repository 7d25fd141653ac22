"""One program's check, from loading it to its report."""

import random
import re
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import ceil
from time import monotonic
from typing import Any

from ...board import OTHER_SIDE, Board
from ...engine.counting import ignore_progress
from ...engine.options import RECORD_LIMIT, Options
from ...recording.story import Story
from ...support.wording import WORDS, brief, listed, number, plural
from ..reading.answers import Answer
from ..reading.choosing import subject_for
from ..reading.cs50 import ENDED
from ..reading.foreign import how_to_call
from ..reading.formats import is_right
from ..reading.running import STUDENTS_ERRORS
from ..reading.scales import FOR_MOVER, Scale
from ..reading.subjects import Subject, UnsupportedError, Way, WrongPartError
from ..review.stories import record_program
from ..running.guard import AskedForInput, own_line
from ..running.snapshots import Snapshot, left_as_found
from .diagnosis import REMEMBERS, explain, explain_crash
from .report import Proof, Report
from .truth import best_play, good_moves, is_slower_win, move_is_right, outcome, scores, value_of

COUNTED_FROM = {"O": Board("X../.O./..X"), "X": Board("X../.O./...")}
EARLY_BOARDS = ("X../.O./...", "XO./.../...", ".X./O../...")
EVIDENCE_SQUARES = 4  # A cause must explain the answers on every board with this many empty.
UNREADABLE = (
    f"Python {sys.version_info.major}.{sys.version_info.minor} cannot read the file. "
    "Fix that line, and save it as plain UTF-8 text."
)
# Python 3.12 allows more inside an f-string, and adds `type X = ...` and `def f[T]`.
NEWER_SYNTAX = re.compile(r"^f-string|^\s*(type \w+ *[=\[]|(def|class) \w+\[)", re.MULTILINE)
GUARD = 'Put the code that starts a game under `if __name__ == "__main__":`.'


class Exam:
    def __init__(self, source: Any, function: str | None, returns: str) -> None:
        self.source, self.function, self.returns = source, function, returns
        self.subject: Subject | None = None
        self.report: Report | None = None
        self.as_loaded, self.dice = Snapshot([]), random.getstate()
        self.board: Board | None = None  # What it is being asked now, and in which way.
        self.way: Way | None = None
        self.asked_at = monotonic()
        self.checked = self.slower_wins = self.proved_to = self.picked = 0
        self.counted: Story | None = None

    def sit(self) -> None:
        random.seed(0)  # So that a program that breaks ties at random gets one report.
        try:
            self.subject = subject = subject_for(self.source, self.function, self.returns)
            self.way = subject.ways[0]
            graph = subject.graph()
            graph.empty_caches()
            self.as_loaded = Snapshot(graph.values)
            self._examine(subject)
        except UnsupportedError as error:
            self._unsupported(error)
        except WrongPartError as fault:
            self._failed("wrong", hint=fault.hint, said=fault.said, right=fault.right)
            self._add(story=self._story_near(self.board))
        except STUDENTS_ERRORS as error:
            if self.report is None:
                self._crashed(error)

    def tidy_up(self) -> None:
        self.as_loaded.restore()
        random.setstate(self.dice)

    def final_report(self) -> Report:
        assert self.report
        report, subject, counted = self.report, self.subject, self.counted
        if subject and report.verdict != "unsupported":
            report = replace(report, read_as=subject.read_as)
        if (
            counted
            and counted.nodes > 1
            and not counted.review.error
            and report.verdict != "unsupported"
        ):
            report = replace(report, nodes=counted.nodes, counted_from=counted.root.position)
        if report.verdict in ("correct", "unfinished"):
            report = replace(report, story=counted)
        return replace(report, checked=self.checked, slower_wins=self.slower_wins)

    def _examine(self, subject: Subject) -> None:
        for board, check_part in subject.checks_before():
            check_part(self._turn_to(board))
        if subject.main and not self._passes_everywhere(subject, subject.main):
            return
        if subject.picker and not self._passes_own_games(subject, subject.picker):
            return
        for board, check_part in subject.checks_after():
            check_part(self._turn_to(board))
        self._correct(subject)

    def _turn_to(self, board: Board) -> Board:
        self.board, self.asked_at = board, monotonic()
        return board

    def _ask(self, way: Way, board: Board) -> Answer:
        self.way = way
        return way.ask(self._turn_to(board))

    def _passes_everywhere(self, subject: Subject, way: Way) -> bool:
        answers: dict[Board, Answer] = {}
        scales = list(way.scales)
        for board in scores():
            if board.is_over or board.to_move not in way.sides:
                continue
            if board.moves_left > 2 and self.proved_to < 2:
                self._count_nodes(way)
                if not subject.is_guessed:
                    # Working backwards would fill a cache with exact values only, and hide its
                    # faults. So, once the quickest boards are done, a few early ones come first.
                    for cells in EARLY_BOARDS:
                        with suppress(*STUDENTS_ERRORS):
                            self._ask(way, Board(cells))
            self.proved_to = board.moves_left - 1
            answer = answers[board] = self._ask(way, board)
            scales = [scale for scale in scales if is_right(answer.value, board, scale)]
            if (way.scales and not scales) or not move_is_right(board, answer):
                self._diagnose(subject, way, answers)
                return False
            self.checked += 1
            self.slower_wins += answer.move is not None and is_slower_win(board, answer.move)
        self.proved_to = 9
        return True

    def _passes_own_games(self, subject: Subject, way: Way) -> bool:
        """Plays it against every reply. It need not cope with positions that it never gets into."""
        answers: dict[Board, Answer] = {}
        for side in way.sides:
            level = [Board()]
            while level:
                following = []
                for board in level:
                    moves: Any = board.moves()
                    if board.to_move == side:
                        answers[board] = answers.get(board) or self._ask(way, board)
                        moves = [answers[board].move] if answers[board].move is not None else []
                    following += [board.play(move) for move in moves]
                level = [board for board in dict.fromkeys(following) if not board.is_over]
        failing = {board.to_move for board in answers if not move_is_right(board, answers[board])}
        has_wrong_values = subject.main and self.proved_to < 9
        if len(failing) == 1 and len(way.sides) == 2 and not has_wrong_values:
            raise subject.plays_one_side(OTHER_SIDE[failing.pop()])
        if failing:
            self._diagnose(subject, way, answers)
            return False
        self._count_nodes(way)
        self.picked = len(answers)
        self.checked = self.checked or self.picked
        self.slower_wins = sum(
            is_slower_win(board, answer.move) for board, answer in answers.items()
        )
        return True

    @contextmanager
    def _afresh(self) -> Iterator[None]:
        """The program remembers nothing inside this, and all that it did before, after it."""
        assert self.subject
        with left_as_found(self.subject.graph().values):
            self.as_loaded.restore()
            yield

    def _story(
        self, way: Way, board: Board, scale: Scale | None, is_checked: bool = True
    ) -> Story | None:
        options = Options(limit=10 * RECORD_LIMIT)
        self._turn_to(board)
        # A check does not depend on its recording, so a failure to record is no verdict.
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            return record_program(
                way.program(scale, is_checked), board, options, ignore_progress, {}
            )
        return None

    def _story_near(self, board: Board | None) -> Story | None:
        """A search of this board, or of the one before it if the game is over."""
        if board is None or self.way is None:
            return None
        if board.is_over:
            earlier = (b for b in scores() if board in map(b.play, b.moves()))
            board = next(earlier)
        with self._afresh():
            return self._story(self.way, board, self.way.scales[0] if self.way.scales else None)

    def _count_nodes(self, way: Way) -> None:
        if self.counted is None:
            with self._afresh():
                self.counted = self._story(way, COUNTED_FROM[way.sides[-1]], None, is_checked=False)

    def _diagnose(self, subject: Subject, way: Way, answers: dict[Board, Answer]) -> None:
        scale = way.scales[0] if way.scales else None

        def fails(board: Board) -> bool:
            value_is_wrong = scale and not is_right(answers[board].value, board, scale)
            return bool(value_is_wrong) or not move_is_right(board, answers[board])

        board = min(filter(fails, answers), key=lambda board: board.moves_left)
        if self._is_in_doubt(subject, way, board):
            return
        # The verdict is settled first, in case the program hangs while we ask it more.
        self._wrong_on(subject, board, answers[board], scale, way)
        with self._afresh():
            story = self._story(way, board, scale)
            self._add(story=story)
        if (
            story
            and story.review.line
            and not subject.is_guessed
            and not story.review.first_mistake
        ):
            later = self._story(way, board, scale)
            if later and later.review.first_mistake and subject.graph().values:
                self._add(story=later, hint=REMEMBERS)
                return
        for other in scores():
            is_evidence = other.moves_left <= EVIDENCE_SQUARES and other.to_move in way.sides
            if is_evidence and not other.is_over and other not in answers:
                with suppress(*STUDENTS_ERRORS):
                    answers[other] = way.ask(other)
        self._count_nodes(way)
        depth = max(node.depth for node in self.counted.root.walk()) if self.counted else None
        evidence = {board: answers[board] for board in sorted(answers, key=fails, reverse=True)}
        self._add(hint=explain(way, evidence, subject.move_order, story, depth))

    def _is_in_doubt(self, subject: Subject, way: Way, board: Board) -> bool:
        """A wrong value from a call that we guessed is held against the program's own moves."""
        if doubt := subject.doubt(None):
            raise doubt
        if way is not subject.main or subject.picker is None:
            return False
        story = self._story(way, board, None, is_checked=False)
        if story and story.review.first_mistake:
            return False
        if self._passes_own_games(subject, subject.picker):
            raise UnsupportedError(
                f"{subject.picker.name} never throws a game away, but the values of {way.name} "
                f"are not right as tttlab reads them, which is: {subject.read_as}.",
                subject.advice,
            )
        return True

    def _wrong_on(
        self, subject: Subject, board: Board, answer: Answer, scale: Scale | None, way: Way
    ) -> None:
        right = f"With best play {outcome(board)}"
        if scale:
            relation = {1: "above ", 0: "", -1: "below "}[scale.sign_at(board) * value_of(board)]
            right += f", so the value is {relation}{number(scale.draw)}"
            right += f" for {board.to_move}, the side to move" if scale == FOR_MOVER else ""
        if answer.gives_move:
            moves = [subject.name_move(move) for move in good_moves(board)]
            right += f". The move should be {listed(moves, 'or')}"
        proofs: list[Proof] = [("Best play", best_play(board))]
        if answer.move is not None and not move_is_right(board, answer):
            proofs.append(("After your move", best_play(board, answer.move)))
        who = way.name if subject.is_guessed else "Your code"
        self.board, said = board, f"{who} returned {brief(answer.raw)}."
        self._failed("wrong", said=said, right=f"{right}.", proofs=proofs)
        if way is subject.picker:
            self._add(
                headline="Wrong. This is the smallest board on which it fails in its own games."
            )

    def _crashed(self, error: BaseException) -> None:
        if self.subject and (doubt := self.subject.doubt(error)):
            return self._unsupported(doubt)
        where, hint, board = own_line(traceback.extract_tb(error.__traceback__)), "", self.board
        if isinstance(error, SyntaxError):
            where = f"Line {error.lineno}: {(error.text or '').strip()}" if error.lineno else ""
            hint = UNREADABLE
            if sys.version_info < (3, 12) and NEWER_SYNTAX.search(f"{error.msg}\n{error.text}"):
                reason = f"Python 3.11 cannot read it, but a later Python may. {where}"
                return self._unsupported(UnsupportedError(reason, "Check it with Python 3.12."))
        elif not where and not isinstance(error, AskedForInput):  # None of its lines was running.
            return self._unsupported(
                UnsupportedError(f"Calling it gave {error!r}.", how_to_call(None))
            )
        elif isinstance(error, AskedForInput | SystemExit):
            hint = "It should return its answer, without input() or exit()."
        elif board and board.is_over and self.proved_to == 9:
            hint = f"Every move is right, but it must cope with a finished game too. {ENDED}"
        name = "" if isinstance(error, AskedForInput) else f"{type(error).__name__}: "
        self._failed("crashed", hint=hint, said=f"{name}{error}"[:500], where=where)
        story = self._story_near(board)
        self._add(story=story, hint=hint or explain_crash(error, where, story))
        return None

    def _unsupported(self, error: UnsupportedError) -> None:
        headline = "Not marked: tttlab cannot tell how to call this program."
        self.report = Report("unsupported", hint=error.advice, headline=headline, said=error.reason)
        self.checked = self.slower_wins = 0

    def _failed(self, verdict: Any, **findings: Any) -> None:
        if self.subject and (doubt := self.subject.doubt(None)):
            return self._unsupported(doubt)
        headline = "Wrong. This is the smallest board on which it fails."
        if verdict == "crashed":
            headline = "Crashed on this board." if self.board else "Crashed while it was loading."
        self.report = Report(verdict, self.board, headline=headline, **findings)
        return None

    def _add(self, **findings: Any) -> None:
        if self.report and self.report.verdict != "unsupported":
            self.report = replace(self.report, **findings)

    def _correct(self, subject: Subject) -> None:
        headline = f"Correct on all {self.checked:,} positions with a move to make."
        if subject.main is None:
            headline = f"Correct on all {self.checked:,} positions that its own games can reach."
        elif len(subject.main.sides) == 1:
            headline = (
                f"Correct on all {self.checked:,} positions with {subject.main.sides} to move."
            )
        if subject.main and subject.picker:
            headline += " Its own moves never throw a game away."
        notes = []
        if self.slower_wins:
            notes.append(
                f"It passes over a quicker win in {plural(self.slower_wins, 'position')}. That is "
                "no bug: to minimax, all wins are equal. Depth weighting (lesson 03) makes it "
                "hurry."
            )
        if subject.other_searches:
            notes.append(f"Not checked: {listed(subject.other_searches)}. Choose with function=.")
        self.report = Report("correct", hint=" ".join(notes), headline=headline)

    def run_out_of_time(self, where: str, time_limit: float) -> None:
        if self.report:
            return
        board, headline = self.board, f"Unfinished: {self.checked:,} positions checked."
        is_stuck = monotonic() - self.asked_at > time_limit / 2
        if board is None:
            hint = f"It never finished loading or answering: look for an endless loop. {GUARD}"
        elif board.moves_left <= 4 and is_stuck:
            hint = "It spent most of the time on this one small board: look for an endless loop."
        else:
            proved = f"It is right wherever {WORDS[self.proved_to]} or fewer squares are empty"
            hint = f"{proved if self.proved_to else 'No fault was found so far'}, but it is slow. "
            limit = ceil(time_limit * self._work_left())
            hint += f"Try a time limit of {limit:,} seconds, or add pruning or a cache."
            board = None
        self.report = Report("unfinished", board, hint, headline=headline, where=where)

    def _work_left(self) -> float:
        """About how many times longer a whole check takes than this one got, with room to spare."""
        sizes: dict[Board, int] = {}
        for board in scores():  # Children come first.
            sizes[board] = 1 + sum(sizes[board.play(move)] for move in board.moves())
        work = [size for board, size in sizes.items() if not board.is_over]
        by_nodes = sum(work) / max(1, sum(work[: self.checked]))
        return min(2 * by_nodes, 50)
