"""A student's program as the opponent in a game. It plays what it returns."""

from dataclasses import replace
from pathlib import Path
from random import Random
from time import monotonic
from types import FunctionType
from typing import Any

from ..board import Board
from ..engine.counting import OnProgress
from ..engine.options import Options
from ..opponent.players import Decision
from ..position import Position
from ..recording.walkthrough import COUNT_LIMIT
from ..support.checks import require_function
from ..support.wording import brief
from .call_graph import CallGraph
from .contract import Call, Stated, UnsupportedError, checked_subject
from .limits import STUDENTS_ERRORS, LimitError, guarded, in_words, line_of
from .program import StudentProgram, first_call, reading_for, require_fit
from .readings import Reading
from .state import Snapshot

SECONDS, OPENING_SECONDS = 10, 60  # For a move. Plain minimax can need long for the very first.
BY_VALUE = "Your program gives values and no move, so tttlab picks the move with the best value."


class StudentOpponent:
    """What a move leaves in the program's variables is still there at its next move."""

    def __init__(self, subject: Any, returns: str | None, scores_for: str | None) -> None:
        self.subject, self.stated = checked_subject(subject), Stated(returns, scores_for).checked()
        if callable(subject):
            require_function("opponent", subject)
        self.chooser = "Your program"
        self.first_definitions = _definitions(subject) if callable(subject) else {}
        self.new_game()

    def new_game(self) -> None:
        self.loaded: Call | None = None  # So a file that has been changed is read again.
        self.before_move: dict[int, Snapshot] = {}  # A file's variables, by the squares left.
        self.saved_at = self._saved_at()
        self._find_redefined()

    def _find_redefined(self) -> None:
        """Names with a new definition, whose old one still plays, as an argument's default does."""
        now = _definitions(self.subject) if self.first_definitions else {}
        self.redefined = {
            _top_name(function)
            for function, definition in now.items()
            if self.first_definitions.get(function, definition) is not definition
        }

    def _saved_at(self) -> float | None:
        is_there = isinstance(self.subject, Path) and self.subject.is_file()
        return self.subject.stat().st_mtime_ns if is_there else None

    @property
    def notice(self) -> str:
        notes = [BY_VALUE] if self.chooser == "tttlab" else []
        if self._saved_at() != self.saved_at:
            notes.append(f"{self.subject.name} has been changed. New game reads it again.")
        for name in sorted(self.redefined):
            notes.append(f"{name} has been redefined. Run this cell again to play the new one.")
        return " ".join(notes)

    def decide(self, position: Position, random: Random, on_progress: OnProgress) -> Decision:
        """Whatever goes wrong in the program comes out as a ValueError that says so."""
        started = monotonic()
        self._find_redefined()
        seconds = OPENING_SECONDS if getattr(position, "moves_left", 9) >= 9 else SECONDS
        try:
            call = replace(self._call(position), seed=random.random())
        except (LimitError, UnsupportedError, SyntaxError) as error:
            raise ValueError(f"Your program made no move. {error}") from None
        require_fit(call, position)
        start = Snapshot(call.graph)
        try:
            call, reading, raw = guarded(
                lambda: self._move(call, position), seconds, lambda: on_progress(0)
            )
        except (LimitError, UnsupportedError) as error:
            raise ValueError(f"Your program made no move. {error}") from None
        except STUDENTS_ERRORS as error:
            what = in_words(error).rstrip(".")
            raise ValueError(f"Your program crashed. {what}. {line_of(error)}".strip()) from None
        move = reading.read(raw, position).move
        if move is None:
            moves = "empty squares" if isinstance(position, Board) else "legal moves"
            raise ValueError(
                f"Your program returned {brief(raw)}, which is not a legal move. "
                f"The {moves} are {brief(list(position.moves()))}."
            )
        program = StudentProgram(call, reading, start, is_quiet=True)
        options = Options(limit=COUNT_LIMIT)
        return Decision(position, options, move, seconds=monotonic() - started, program=program)

    def _call(self, position: Position) -> Call:
        """A function is looked at afresh, since its user may have redefined its helpers."""
        if self.loaded is None or not self.loaded.loader:
            self.loaded = first_call(self.subject, self.stated)
        if self.loaded.loader and isinstance(position, Board):
            if position.moves_left in self.before_move:  # A move has been undone.
                self.before_move[position.moves_left].restore()
            self.before_move[position.moves_left] = Snapshot(self.loaded.graph)
        return self.loaded

    def _move(self, call: Call, position: Position) -> tuple[Call, Reading, Any]:
        reading = reading_for(call, position)
        self.chooser = "Your program" if reading.has_move else "tttlab"
        if not reading.has_move:
            call, reading = _picker_by_value(call, reading), Reading("move")
        return call, reading, call.ask(position)


def _definitions(subject: Any) -> dict[FunctionType, Any]:
    """Each function that the subject can reach, with what its global name now stands for."""
    return {each: each.__globals__.get(_top_name(each)) for each in CallGraph(subject).functions}


def _top_name(function: FunctionType) -> str:
    """Its own name, or that of the class or function in which it was defined."""
    return function.__qualname__.split(".")[0]


def _picker_by_value(call: Call, reading: Reading) -> Call:
    """For a function that gives only values: asks it about each move, and takes the first best."""
    if len(call.sides) == 1:
        raise UnsupportedError(
            f"It gives values only on {call.sides}'s turn, so tttlab cannot compare its moves.",
            "Add tttlab_move, or a function that returns a move.",
        )

    def pick(position: Position) -> Any:
        values = {}
        moves = list(position.moves())
        for index, move in enumerate(moves):
            child = position.play(move)
            answer = reading.read(call.function(child), child)
            if answer.value is None:
                raise UnsupportedError(
                    f"It returned {brief(answer.raw)} for {child}.", "A value is needed."
                )
            values[index] = reading.scale.sign_at(child) * answer.value
        return moves[(max if position.maximizing else min)(values, key=values.__getitem__)]

    return replace(call, function=pick, kind="picked")
