"""A student's program as the opponent in a game. It plays what it returns."""

from dataclasses import replace
from pathlib import Path
from random import Random
from time import monotonic
from types import FunctionType
from typing import Any

from ..engine.counting import OnProgress
from ..engine.options import Options
from ..opponent.players import Decision
from ..position import Position
from ..recording.walkthrough import COUNT_LIMIT
from ..support.wording import brief
from .call_graph import CallGraph
from .contract import Call, Stated, checked_subject
from .limits import guarded, in_words, line_of
from .program import StudentProgram, first_call, reading_for, require_fit
from .readings import Reading
from .state import Snapshot

SECONDS, OPENING_SECONDS = 10, 60  # For a move. Plain minimax can need long for the very first.
BY_VALUE = "Your program gives values and no move, so tttlab picks the move with the best value."


class StudentOpponent:
    """What a move leaves in the program's variables is still there at its next move."""

    chooser = "Your program"

    def __init__(self, subject: Any, returns: str | None, scores_for: str | None) -> None:
        self.subject = checked_subject(subject)
        self.stated = Stated(returns, scores_for).checked()
        self.first_definitions = _definitions(subject)
        self.new_game()

    def new_game(self) -> None:
        self.from_file: Call | None = None  # So a file that has been changed is read again.
        self.before_move: dict[int, Snapshot] = {}  # Its variables, by the moves left.
        self.saved_at = self._saved_at()

    def _saved_at(self) -> float | None:
        is_there = isinstance(self.subject, Path) and self.subject.is_file()
        return self.subject.stat().st_mtime_ns if is_there else None

    @property
    def notice(self) -> str:
        if self._saved_at() != self.saved_at:
            return f"{self.subject.name} has been changed. New game reads it again."
        for function, definition in _definitions(self.subject).items():
            if self.first_definitions.get(function, definition) is not definition:
                name = _top_name(function)
                return f"{name} has been redefined. Run this cell again to play the new one."
        return BY_VALUE if self.chooser == "tttlab" else ""

    def decide(self, position: Position, random: Random, on_progress: OnProgress) -> Decision:
        """Whatever goes wrong in the program comes out as a ValueError that says so."""
        started, moves_left = monotonic(), getattr(position, "moves_left", 9)
        # A function is inspected again each time, since its helpers may have been redefined.
        call = self.from_file or first_call(self.subject, self.stated)
        require_fit(call, position)
        if call.loader:  # If it has been this far into the game before, a move has been undone.
            self.from_file = call
            self.before_move.get(moves_left, Snapshot(call.graph)).restore()
        start = self.before_move[moves_left] = Snapshot(call.graph)
        call, reading, raw = guarded(
            lambda: self._move(replace(call, seed=random.random()), position),
            OPENING_SECONDS if moves_left >= 9 else SECONDS,
            lambda: on_progress(0),
        )
        if isinstance(raw, BaseException):
            raise ValueError(f"Your program crashed. {in_words(raw).rstrip('.')}. {line_of(raw)}")
        move = reading.read(raw, position).move
        if move is None:
            raise ValueError(
                f"Your program returned {brief(raw)}, which is not a legal move. "
                f"The legal moves are {brief(list(position.moves()))}."
            )
        program = StudentProgram(call, reading, start, is_quiet=True)
        options = Options(limit=COUNT_LIMIT)
        return Decision(position, options, move, seconds=monotonic() - started, program=program)

    def _move(self, call: Call, position: Position) -> tuple[Call, Reading, Any]:
        reading = reading_for(call, position)
        self.chooser = "Your program" if reading.has_move else "tttlab"
        if not reading.has_move:
            call, reading = _picker_by_value(call, reading), Reading("move")
        return call, reading, call.attempt(position)


def _definitions(subject: Any) -> dict[FunctionType, Any]:
    """Each function that the subject can reach, with what its global name now stands for."""
    return {each: each.__globals__.get(_top_name(each)) for each in CallGraph(subject).functions}


def _top_name(function: FunctionType) -> str:
    """Its own name, or that of the class or function in which it was defined."""
    return function.__qualname__.split(".")[0]


def _picker_by_value(call: Call, reading: Reading) -> Call:
    """For a function that gives only values: asks it about each move, and takes the first best."""
    if call.sides != "XO":
        raise ValueError(
            "Your program gives values for one side's positions only, so tttlab cannot compare "
            "its moves. Add tttlab_move to it."
        )

    def value_for_max(position: Position) -> float:
        return reading.scale.sign_at(position) * call.function(position)  # type: ignore[no-any-return]

    def pick(position: Position) -> Any:
        best = max if position.maximizing else min
        return best(position.moves(), key=lambda move: value_for_max(position.play(move)))

    return replace(call, function=pick, kind="picked")
