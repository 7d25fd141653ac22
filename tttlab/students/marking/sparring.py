"""A student's program as the opponent in a game."""

import random
import traceback
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Any

from ...board import OTHER_SIDE, Board
from ...engine.counting import OnProgress
from ...engine.options import Options
from ...opponent.players import Decision
from ...recording.walkthrough import COUNT_LIMIT
from ...support.wording import brief
from ..reading.answers import Answer
from ..reading.choosing import board_subject, checked_source, subject_for
from ..reading.formats import CLEAR_FIT
from ..reading.running import STUDENTS_ERRORS
from ..reading.subjects import Subject, UnsupportedError, Way
from ..reading.symbols import GRID
from ..running.guard import AskedForInput, TimeIsUpError, guarded, own_line
from ..running.snapshots import left_as_found

SECONDS, OPENING_SECONDS = 10, 60  # For a move. Plain minimax can need long for the very first.


class Sparring:
    chooser, notice = "Your program", ""

    def __init__(self, source: Any) -> None:
        self.source = checked_source(source)
        self.subject: Subject | None = None

    def new_game(self) -> None:
        self.subject = None

    def decide(self, board: Board, dice: random.Random, on_progress: OnProgress) -> Decision:
        """Whatever goes wrong in the program comes out as a ValueError that says so."""
        started, seed = monotonic(), dice.random()

        def poll() -> None:
            on_progress(0)

        try:
            self.subject = self.subject or guarded(self._read, 2 * SECONDS, poll)
            way = _mover(self.subject, board, seed)
            limit = OPENING_SECONDS if board.moves_left >= 9 else SECONDS
            answer = guarded(lambda: way.ask(board), limit, poll)
        except (TimeIsUpError, UnsupportedError) as error:
            raise ValueError(f"Your program made no move. {error}") from None
        except STUDENTS_ERRORS as error:
            what = (
                str(error)
                if isinstance(error, AskedForInput)
                else f"{type(error).__name__}: {error}"
            )
            where = own_line(traceback.extract_tb(error.__traceback__))
            raise ValueError(f"Your program crashed. {what.rstrip('.')}. {where}".strip()) from None
        if answer.move is None:
            raise ValueError(
                f"Your program returned {brief(answer.raw)}, which is not a legal move. "
                f"The empty squares are {board.moves()}."
            )
        options = Options(limit=COUNT_LIMIT)
        return Decision(
            board,
            options,
            answer.move,
            seconds=monotonic() - started,
            program=way.program(is_checked=False),
        )

    def _read(self) -> Subject:
        subject = subject_for(self.source)
        way = subject.ways[0]
        # A plain function that returns a number means a square, unless those are clearly values.
        has_values = way.fit >= CLEAR_FIT or subject.graph().recursive
        if way.takes_our_board and not way.gives_moves and not has_values:
            return board_subject(way.name, way.code[0], "move")
        return subject


def _mover(subject: Subject, board: Board, seed: float) -> Way:
    """A way to get a move, which gives the same one again when the stepper asks why."""
    ways = subject.ways
    if not ways[0].takes_our_board and board.grid is not GRID:
        raise UnsupportedError("It has a 3×3 board of its own.", "Choose that size.")
    o_began = board.cells.count("X") - board.cells.count("O") != (0 if board.maximizing else 1)
    pickers = [way for way in ways if way.gives_moves]
    valuers = [way for way in ways if way.scales and len(way.sides) == 2]
    fitting = [way for way in pickers if board.to_move in way.sides]
    if fitting and (fitting[0].takes_our_board or subject.is_guessed or not o_began):
        way, ask = fitting[0], fitting[0].ask
    elif valuers:
        way, ask = valuers[0], _best_by_value(valuers[0])
    elif pickers:
        way, ask = pickers[0], _with_marks_swapped(pickers[0].ask)
    else:
        raise UnsupportedError("It has nothing that picks a move.", subject.advice)

    def repeatably(position: Board) -> Answer:
        state = random.getstate()
        random.seed(seed)
        try:
            with left_as_found(subject.graph().values):
                return ask(position)
        finally:
            random.setstate(state)

    return replace(way, ask=repeatably)


def _best_by_value(way: Way) -> Callable[[Board], Answer]:
    """For a function that gives only values: asks it about each move, and takes the first best."""

    def ask(board: Board) -> Answer:
        values = {}
        for move in board.moves():
            child = board.play(move)
            answer = way.ask(child)
            if answer.value is None:
                return Answer(answer.raw, None)
            values[move] = way.scales[0].for_max(answer.value, child)
        best = (max if board.maximizing else min)(values, key=values.__getitem__)
        return Answer(best, None, best, best)

    return ask


def _with_marks_swapped(ask: Callable[[Board], Answer]) -> Callable[[Board], Answer]:
    """For a program that plays only one side, or that takes it for granted that X begins."""

    def swapped(board: Board) -> Answer:
        cells = board.cells.translate(str.maketrans("XO", "OX"))
        return ask(Board(cells, to_move=OTHER_SIDE[board.to_move]))

    return swapped
