"""A student's program as the opponent in a game, crashes and all."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from ..board import Board
from ..engine.counting import OnProgress, Tally, ignore_progress
from ..engine.options import Options
from ..opponent.players import Decision
from ..position import Position
from ..recording.walkthrough import COUNT_LIMIT
from ..support.checks import require_function
from ..support.wording import brief, listed
from .programs import StudentProgram
from .reading.answers import CLEAR_FIT, NO_VALUE, Answer, Format
from .reading.symbols import GRID, swapped
from .reading.targets import name_of
from .reading.ways import Reading, UnsupportedError, Way
from .running.guard import STUDENTS_ERRORS, LimitError, guarded, in_words, line_of
from .running.snapshots import Snapshot, left_as_found
from .understanding import understand

SECONDS, OPENING_SECONDS = 10, 60  # For a move. Plain minimax can need long for the very first.
BY_VALUE = "Your program gives values and no move, so tttlab picks the move that it rates best."


class StudentOpponent:
    """What its moves leave in its variables is there at its next move, until a new game."""

    def __init__(self, source: Any) -> None:
        self.source = source
        self.chooser, self.how = "Your program", ""
        self.new_game()

    def new_game(self) -> None:
        self.reading: Reading | None = None  # So a file that has been changed is read again.
        self.memories: list[tuple[int, Snapshot]] = []  # After each move, with the squares left.
        self.saved_at = self._saved_at()

    @property
    def notice(self) -> str:
        return f"{self.how} {self._staleness()}".strip()

    def decide(
        self, position: Position, chooser: random.Random, on_progress: OnProgress
    ) -> Decision:
        """Whatever goes wrong in the program comes out as a ValueError that says so."""
        started, seed = monotonic(), chooser.random()
        is_opening = getattr(position, "moves_left", 9) >= 9
        try:
            way = self._way_for(position, on_progress)
            answer, way = guarded(
                lambda: self._move(way, position, seed),
                OPENING_SECONDS if is_opening else SECONDS,
                lambda: on_progress(0),
            )
        except (LimitError, UnsupportedError) as error:
            raise ValueError(f"Your program made no move. {error}") from None
        except STUDENTS_ERRORS as error:
            what = in_words(error).rstrip(".")
            raise ValueError(f"Your program crashed. {what}. {line_of(error)}".strip()) from None
        if answer.move is None:
            moves = "empty squares" if isinstance(position, Board) else "legal moves"
            raise ValueError(
                f"Your program returned {brief(answer.raw)}, which is not a legal move. "
                f"The {moves} are {brief(list(position.moves()))}."
            )
        options, program = Options(limit=COUNT_LIMIT), StudentProgram(way, is_quiet=True)
        return Decision(
            position, options, answer.move, seconds=monotonic() - started, program=program
        )

    def _saved_at(self) -> float | None:
        is_there = isinstance(self.source, Path) and self.source.is_file()
        return self.source.stat().st_mtime_ns if is_there else None

    def _staleness(self) -> str:
        source, name = self.source, getattr(self.source, "__qualname__", "")
        if self._saved_at() != self.saved_at:
            return f"{source.name} has been changed. New game reads it again."
        if getattr(source, "__globals__", {}).get(name, source) is not source:
            return f"{name} has been redefined, and this is still the old one: run this cell again."
        return ""

    def _way_for(self, position: Position, on_progress: OnProgress) -> Way:
        """A way to get a move: its own if it has one."""
        self.chooser, self.how = "Your program", ""
        if not isinstance(position, Board):
            require_function("opponent, in this game,", self.source)
            return Way(name_of(self.source), self.source, [self.source])
        reading = self.reading = self.reading or understand(self.source, on_progress)
        if reading.ways[0].has_own_board and position.grid is not GRID:
            raise UnsupportedError("It has a 3×3 board of its own.", "Choose that size.")
        pickers = [*reading.pickers, *filter(_picks_a_move, [reading.main] if reading.main else [])]
        o_began = position.moves_left % 2 != position.maximizing
        for picker in pickers:
            if position.to_move in picker.sides and not (o_began and reading.cs50):
                return picker
        if pickers:
            self.how = "Your program plays one way round only, so it is shown X and O swapped."
            return replace(
                pickers[0], call=lambda board: pickers[0].call(swapped(board)), sides="XO"
            )
        way = reading.ways[0]
        # A plain function that returns a number means a square, unless those are clearly values.
        if not reading.is_guessed and way.fit < CLEAR_FIT and not way.graph().recursive:
            return replace(way, format=Format(NO_VALUE))
        if len(way.sides) < 2:
            raise UnsupportedError("It has nothing that picks a move.", reading.advice)
        unused = f" It does not use {listed(reading.unchecked)}." if reading.unchecked else ""
        self.chooser, self.how = "tttlab", BY_VALUE + unused
        return replace(way, call=_best_by_value(way), format=Format(NO_VALUE), scales=())

    def _move(self, way: Way, position: Position, seed: float) -> tuple[Answer, Way]:
        """The answer, and a way that gives the same one again when the stepper asks why."""
        things, left = way.graph().things, getattr(position, "moves_left", 0)
        self.memories = [each for each in self.memories if each[0] > left]  # Undo forgets the rest.
        with _seeded(seed), left_as_found(things) as as_loaded:
            before = self.memories[-1][1] if self.memories else as_loaded
            before.restore()
            answer = way.ask(position) if way.format else self._followed(way, position)  # type: ignore[arg-type]
            self.memories.append((left, Snapshot(things)))

        def again(root: Position) -> Any:
            with _seeded(seed), left_as_found(things):
                before.restore()
                return way.call(root)

        return answer, replace(way, call=again)

    def _followed(self, way: Way, position: Position) -> Answer:
        """Another game has no settled boards to learn from, so the run itself must tell."""
        options = Options(limit=COUNT_LIMIT)
        story = StudentProgram(way).story(
            position, options, lambda: Tally(COUNT_LIMIT, ignore_progress), {}
        )
        if story.crash or story.answer is None:
            raise story.crash or ValueError
        answer, line = story.answer, story.review.line
        if answer.gives_move:
            return answer
        if answer.raw is not story.root.visit.returned or not line[1:]:
            return Format(NO_VALUE).read(answer.raw, position)
        self.chooser, self.how = "tttlab", BY_VALUE
        return replace(answer, move=line[1].move)


@contextmanager
def _seeded(seed: float) -> Iterator[None]:
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


def _picks_a_move(way: Way) -> bool:
    assert way.format
    return any(way.format.read(each.raw, each.position).gives_move for each in way.samples)


def _best_by_value(way: Way) -> Callable[[Board], Any]:
    """For a function that gives only values: asks it about each move, and takes the first best."""

    def pick(board: Board) -> Any:
        values = {}
        for move in board.moves():
            child = board.play(move)
            answer = way.ask(child)
            if answer.value is None:
                return answer.raw
            values[move] = way.scales[0].for_max(answer.value, child)
        return (max if board.maximizing else min)(values, key=values.__getitem__)

    return pick
