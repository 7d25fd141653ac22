"""Asks a program about every position, and tests each possible reading on the answers."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from time import monotonic
from typing import Any

from ..board import Board
from ..engine.counting import Tally, ignore_progress
from ..engine.options import RECORD_LIMIT, Options
from ..recording.recording import Recording
from .contract import Call
from .program import StudentProgram
from .readings import Answer, Reading, Scale, choose_reading, possible_readings
from .report import Report
from .samples import positions
from .state import Snapshot, left_as_found

COUNTED_FROM = {"O": Board("X../.O./..X"), "X": Board("X../.O./...")}
EARLY_BOARDS = {"X": ["X../.O./...", "XO./.../...", ".X./O../..."], "O": ["XO./.../..X"]}
EVIDENCE_SQUARES = 4  # A cause must explain the answers on every board with this many empty.
MOVES = Reading("move")
REPEATS = 8  # Enough to tell a fault in what it remembers from bad luck.


@dataclass
class Trial:
    """One call on the positions of some sides. It keeps its variables from board to board."""

    call: Call
    sides: str
    as_loaded: Snapshot
    answers: dict[Board, Any] = field(default_factory=dict)  # What it returned or raised.
    reading: Reading = MOVES
    board: Board = COUNTED_FROM["O"]  # What it is being asked, and since when.
    asked_at: float = 0
    checked: int = 0  # How many boards it got right.
    proved_to: int = 0  # It is right on every board with up to this many empty squares.
    counted: Recording | None = None
    report: Report | None = None

    @property
    def has_failed(self) -> bool:
        return not self.report or self.report.verdict != "correct"

    def turn_to(self, board: Board) -> Board:
        self.board = board
        self.asked_at = monotonic()
        return board

    def ask_from_start(self, board: Board) -> Any:
        return self.call.attempt(self.turn_to(board), self.as_loaded)

    def first_failure(self) -> Board | None:
        """The smallest board on which it fails, unless some reading is right on every board."""
        self.reading = choose_reading(self.call, Board(), self.ask_from_start)
        self.as_loaded.restore()
        readings = [self.reading, *possible_readings(self.call)]
        for empty, boards in groupby(positions(self.sides), lambda board: board.moves_left):
            if empty in (3, 4) and not self.counted:
                # Small boards fill a cache with exact values. These add what a real game would.
                self.count_nodes()
                for cells in EARLY_BOARDS[self.sides[0]]:
                    self.call.attempt(self.turn_to(Board(cells)))
            for board in boards:
                raw = self.answers[board] = self.call.attempt(self.turn_to(board))
                if isinstance(raw, BaseException):
                    break
            readings = [reading for reading in readings if reading.fits(self.answers)]
            if not readings:
                return self._first_wrong()
            self.checked = len(self.answers)
            self.proved_to = empty
        self.reading = readings[0].fitted_to(self.answers)
        return None

    def _first_wrong(self) -> Board:
        """If two values clash but both are near the typical ones, their signs decide."""
        by_sign = Reading(self.reading.returns, Scale(self.reading.scale.scores_for))
        for reading in (self.reading, by_sign):
            for count, (board, raw) in enumerate(self.answers.items()):
                if not reading.is_right(raw, board):
                    self.reading, self.checked = reading, count
                    return board
        raise AssertionError("Values that all have the right sign are in the right order.")

    def count_nodes(self) -> None:
        self.counted = self.counted or self.recording(COUNTED_FROM[self.sides[-1]])

    def recording(self, board: Board, memory: Snapshot | None = None) -> Recording | None:
        """A verdict never depends on a recording, so one that cannot be made is left out."""
        start = memory or self.as_loaded
        options = Options(limit=10 * RECORD_LIMIT)
        program = StudentProgram(self.call, self.reading, start, is_quiet=True, may_estimate=False)
        with suppress(Exception), left_as_found(self.call.graph, start):
            tally = Tally(options.limit, ignore_progress)
            return program.recording(self.turn_to(board), options, tally, {})
        return None

    def harmful_memory(self, board: Board) -> Snapshot | None:
        """What it remembers now, if it fails every time with that and never without it."""
        memory = Snapshot(self.call.graph)
        is_right = self.reading.is_right
        if any(is_right(self.call.attempt(board), board) for _ in range(REPEATS)):
            return None
        is_right_alone = all(is_right(self.ask_from_start(board), board) for _ in range(REPEATS))
        return memory if is_right_alone else None

    def evidence(self, failing: Board) -> dict[Board, Answer]:
        """Its answers on the small boards. Wrong ones come first, to rule out a cause quickly."""
        boards = [board for board in positions(self.sides) if board.moves_left <= EVIDENCE_SQUARES]
        answers = {board: self.ask_from_start(board) for board in [*boards, failing]}
        boards.sort(key=lambda board: self.reading.is_right(answers[board], board))
        return {
            board: self.reading.read(answers[board], board)
            for board in [*boards, failing]
            if not isinstance(answers[board], BaseException)
        }
