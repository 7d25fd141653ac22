"""Asks one reading of a program about every position, and plays whole games against it."""

import random
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from time import monotonic
from typing import Any

from ...board import Board
from ...engine.counting import Tally, ignore_progress
from ...engine.options import RECORD_LIMIT, Options
from ...engine.truth import result_of
from ..programs import StudentProgram, afresh
from ..reading.answers import Answer
from ..reading.scales import Scale
from ..reading.ways import Reading, Way, positions
from ..review.stories import StudentStory
from ..running.guard import STUDENTS_ERRORS
from ..running.snapshots import Snapshot, left_as_found
from .best_play import is_slower_win, move_is_right

COUNTED_FROM = {"O": Board("X../.O./..X"), "X": Board("X../.O./...")}
EARLY_BOARDS = ("X../.O./...", "XO./.../...", ".X./O../...")
MOST_FAILURES = 30  # From one start. By then a small board has come up.
RANDOM_TRIES = 4  # On each small board, for a picker that uses `random`.


@dataclass
class Failure:
    """A wrong answer, or an error, on the smallest board that shows one."""

    way: Way
    board: Board
    answers: dict[Board, Answer]  # All that this way has given so far.
    error: BaseException | None = None
    memory: Snapshot | None = None  # If it fails only with what it remembered: that.
    random_state: Any = None  # To make the same choices again.
    good_games: list[tuple[Board, str]] = field(
        default_factory=list
    )  # The starts from which it never fails.


def _plainness(failure: Failure) -> tuple[bool, bool, int]:
    """The plainest needs no memory, and is in a game that was not yet lost."""
    board = failure.board
    is_lost = result_of(board) == (-1 if board.maximizing else 1)
    return bool(failure.memory), is_lost, board.moves_left


class Questions:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.graph = reading, reading.graph()
        self.graph.empty_caches()
        self.as_loaded = Snapshot(self.graph.things)
        self.board: Board | None = None  # What it is being asked now, and since when.
        self.asked_at = monotonic()
        self.checked = self.slower_wins = self.proved_to = self.excused = 0
        self.picked: set[Board] = set()
        self.counted: StudentStory | None = None
        self.is_random = "random" in self.graph.names or "choice" in self.graph.names
        self._programs: dict[tuple[Way, bool], StudentProgram] = {}

    def turn_to(self, board: Board) -> Board:
        self.board, self.asked_at = board, monotonic()
        return board

    def forget(self) -> None:
        self.as_loaded.restore()
        self.graph.empty_caches()

    @contextmanager
    def remembering(self, memory: Snapshot | None) -> Iterator[None]:
        """Inside this the program remembers that, or nothing. After it, all is as before."""
        with left_as_found(self.graph.things):
            self.forget()
            if memory:
                memory.restore()
            yield

    def ask_afresh(self, way: Way, board: Board) -> Answer:
        self.forget()
        return way.ask(self.turn_to(board))

    def is_right_afresh(self, way: Way, board: Board, scales: list[Scale]) -> bool:
        with suppress(*STUDENTS_ERRORS), self.remembering(None):
            answer = way.ask(self.turn_to(board))
            fits = not way.scales or any(each.is_right(answer.value, board) for each in scales)
            return fits and move_is_right(board, answer)
        return False

    def program(self, way: Way, may_guess: bool = False) -> StudentProgram:
        key = way, may_guess
        if key not in self._programs:
            self._programs[key] = StudentProgram(afresh(way), is_quiet=True, may_guess=may_guess)
        return self._programs[key]

    def story(
        self, way: Way, board: Board, memory: Snapshot | None = None, may_guess: bool = False
    ) -> StudentStory | None:
        options = Options(limit=10 * RECORD_LIMIT)
        self.turn_to(board)
        # A check does not depend on its recording, so a failure to record is no verdict.
        with (
            suppress(Exception),
            warnings.catch_warnings(action="ignore"),
            self.remembering(memory),
        ):
            program = self.program(way, may_guess)
            return program.story(board, options, lambda: Tally(options.limit, ignore_progress), {})
        return None

    def story_of(self, failure: Failure) -> StudentStory | None:
        if failure.random_state:
            random.setstate(failure.random_state)
        return self.story(failure.way, failure.board, failure.memory)

    def count_nodes(self, way: Way) -> None:
        if self.counted is None:
            self.counted = self.story(way, COUNTED_FROM[way.sides[-1]], may_guess=True)

    def every_position(self, way: Way) -> Failure | None:
        """Those nearest the end come first."""
        answers: dict[Board, Answer] = {}
        scales = list(way.scales)
        # Our guessed call starts afresh each time. Its author's own call keeps what it keeps.
        may_remember = not self.reading.is_guessed
        for board in positions():
            if board.is_over or board.to_move not in way.sides:
                continue
            if board.moves_left > 2 and self.proved_to < 2:
                may_remember = self._prepare_for_bigger_boards(way)
            self.proved_to = board.moves_left - 1
            failure = self._failure_on(way, board, answers, scales, may_remember)
            if failure and may_remember and self.reading.is_guessed:
                may_remember = False
                failure = self._failure_on(way, board, answers, scales, may_remember)
            if failure and 9 - board.moves_left < way.fewest_marks:
                self.excused += 1
            elif failure:
                if may_remember and not self.is_random and self.is_right_afresh(way, board, scales):
                    failure.memory = Snapshot(self.graph.things)
                return failure
            else:
                answer = answers[board]
                scales = [scale for scale in scales if scale.is_right(answer.value, board)]
                self.checked += 1
                self.slower_wins += answer.move is not None and is_slower_win(board, answer.move)
        self.proved_to = 9
        return None

    def _prepare_for_bigger_boards(self, way: Way) -> bool:
        """Counts its nodes, and says whether it may keep its cache from one board to the next."""
        self.count_nodes(way)
        if self.reading.is_guessed:
            # Working backwards fills a cache with exact values, which would hide any shortcut's
            # faults. A search that takes none has nothing to hide, and is far quicker with it.
            nodes = list(self.counted.root.walk()) if self.counted else []
            return bool(nodes) and not any(node.kind in ("skipped", "stopped") for node in nodes)
        for cells in EARLY_BOARDS:  # These put into its cache what a real game would.
            with suppress(*STUDENTS_ERRORS):
                way.ask(self.turn_to(Board(cells)))
        return True

    def _failure_on(
        self,
        way: Way,
        board: Board,
        answers: dict[Board, Answer],
        scales: list[Scale],
        may_remember: bool,
    ) -> Failure | None:
        random_state = random.getstate() if self.is_random else None
        try:
            answer = way.ask(self.turn_to(board)) if may_remember else self.ask_afresh(way, board)
        except STUDENTS_ERRORS as error:
            return Failure(way, board, answers, error, random_state=random_state)
        answers[board] = answer
        fits = not way.scales or any(scale.is_right(answer.value, board) for scale in scales)
        if fits and move_is_right(board, answer):
            return None
        return Failure(way, board, answers, random_state=random_state)

    def own_games(self, way: Way, starts: list[tuple[Board, str]]) -> Failure | None:
        """Plays it against every reply, from each start as that side."""
        answers: dict[Board, Answer] = {}
        failures, good_games = list[Failure](), []
        for start, side in starts:
            self.forget()
            found = list(islice(self._failures_from(start, side, way, answers), MOST_FAILURES))
            failures += found
            good_games += [] if found else [(start, side)]
        if not failures:
            self.count_nodes(way)
            ours = {b: a for b, a in answers.items() if b.moves_left % 2 == b.maximizing}
            self.picked |= ours.keys()
            if way is self.reading.pickers[0]:
                self.slower_wins = sum(is_slower_win(b, a.move) for b, a in ours.items())
            return None
        failure = min(failures, key=_plainness)
        failure.good_games = good_games
        return failure

    def _failures_from(
        self, board: Board, side: str, way: Way, answers: dict[Board, Answer]
    ) -> Iterator[Failure]:
        """What each move leaves in its variables is there at its next, as in its own game."""
        if board.is_over:
            return
        memory = Snapshot(self.graph.things)
        if board.to_move != side:
            for reply in board.moves():
                memory.restore()
                yield from self._failures_from(board.play(reply), side, way, answers)
            return
        for _ in range(RANDOM_TRIES if self.is_random and board.moves_left <= 6 else 1):
            memory.restore()
            failure = self._failure_on(way, board, answers, [], may_remember=True)
            if failure:
                # A copy, since another game may come to this board and get another answer.
                needs_memory = not self.is_random and self.is_right_afresh(way, board, [])
                yield replace(
                    failure, answers=dict(answers), memory=memory if needs_memory else None
                )
                break
        move = None if failure and failure.error else answers[board].move
        if move is not None:  # Even after a blunder: a smaller board may show the fault better.
            yield from self._failures_from(board.play(move), side, way, answers)
