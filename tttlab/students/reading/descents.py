"""Starts a call, and watches the first few dozen calls that its search makes of itself."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ...board import Board
from ...tracing.call_graph import is_library
from ..running.guard import STUDENTS_ERRORS
from .answers import Played
from .calls import Call, Variable, places_for
from .cells import Cells, cells_of
from .forms import Form

MOST_CALLS, MOST_LINES = 40, 300_000


class _Enough(BaseException):
    """Ends a trial, past any `except Exception`."""


class Stuck(BaseException):
    """A trial ran a great many lines, and hardly searched."""


class Sighting(NamedTuple):
    """One call of the search. `board` is None if no legal move leads to what it was given."""

    code: CodeType
    level: int  # How many calls of the search are running, this one included.
    board: Board | None
    move: int | None  # The square that its caller has just marked.
    symbols: dict[str, Any]  # What it writes for X and for O.
    arguments: dict[str, Any]
    variables: dict[Variable, Any]
    owners: dict[Variable, int]  # The id of the object that had each variable.


class Quality(NamedTuple):
    """How well a call went. Each field outranks those after it."""

    moves: bool = False
    alternates: bool = False
    reaches_the_end: bool = False
    is_legal: bool = False
    has_no_error: bool = False
    is_thorough: bool = False  # Did it stop only at finished games, and at positions met before?
    legal_calls: int = 0

    @property
    def is_perfect(self) -> bool:
        return all(self)


@dataclass
class Descent:
    call: Call
    start: Board
    sightings: list[Sighting] = field(default_factory=list)
    error: BaseException | None = None
    lines: int = 0

    @property
    def path(self) -> list[Sighting]:
        """The first call on each new position, down to the first leaf."""
        path: list[Sighting] = []
        for level, each in enumerate(self.sightings, 1):
            if each.level != level or each.board is None:
                break
            if not path or each.board != path[-1].board:
                path.append(each)
        return path

    @property
    def recurses(self) -> bool:
        return any(each.level > 1 for each in self.sightings)

    @property
    def quality(self) -> Quality:
        boards = [each.board for each in self.path if each.board and each.board != self.start]
        if not boards:
            return Quality()
        legal = [each for each in self.sightings if each.board]
        searched, is_thorough = set(), True
        for each, following in zip(self.sightings, self.sightings[1:], strict=False):
            if following.level > each.level:
                searched.add(each.board)
            elif each.board and not each.board.is_over and each.board not in searched:
                is_thorough = False
        alternates = len(boards) > 1 or boards[0].is_over
        is_legal = len(legal) == len(self.sightings)
        ends = any(each.board and each.board.is_over for each in legal)
        return Quality(True, alternates, ends, is_legal, not self.error, is_thorough, len(legal))


def descend(
    call: Call, start: Board, search: set[CodeType], keep: Callable[[Any], Any] | None = None
) -> Descent:
    """With `keep`, which copies a value, the arguments and variables are kept."""
    descent = Descent(call, start)

    def on_call(frame: FrameType, event: str, arg: Any) -> Any:
        if frame.f_code in search:
            if len(descent.sightings) == MOST_CALLS:
                raise _Enough
            descent.sightings.append(_sighting(frame, descent, search, keep))
        return None if is_library(frame.f_code.co_filename) else on_line

    def on_line(frame: FrameType, event: str, arg: Any) -> Any:
        descent.lines += 1
        if descent.lines > MOST_LINES:
            raise Stuck
        return on_line

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        answer = call(start)
        if isinstance(answer, Played) and not descent.sightings:
            descent.error = answer.error  # It had not searched yet, so its mark was only a try.
    except _Enough:
        pass
    except (Stuck, *STUDENTS_ERRORS) as error:
        descent.error = error
    finally:
        sys.settrace(previous)
    return descent


def _sighting(
    frame: FrameType, descent: Descent, search: set[CodeType], keep: Callable[[Any], Any] | None
) -> Sighting:
    code, target, form = frame.f_code, descent.call.target, descent.call.form
    level, caller = 0, frame
    while caller.f_back and caller.f_code is not descend.__code__:
        level += caller.f_code in search
        caller = caller.f_back
    above = [each for each in descent.sightings if each.level == level - 1]
    parent = above[-1].board if above else descent.start
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    arguments = {name: frame.f_locals[name] for name in names}
    enclosing = [frame.f_locals.get(name) for name in code.co_freevars]
    places = dict(places_for(target, [*arguments.values(), *enclosing]))
    variables = {variable: place.get() for variable, place in places.items()}
    board, symbols = None, {}
    if parent:
        held = [cells_of(each) for each in (*arguments.values(), *enclosing, *variables.values())]
        readings = [_read(cells, parent, form) for cells in held if cells]
        legal = [reading for reading in readings if reading]
        # A board that is a move further on is the search's. The game's own may be there too.
        board, symbols = min(legal, key=lambda reading: reading[0].moves_left, default=(None, {}))
    if above and above[-1].code is code and board == parent:
        board = None  # Its move went somewhere that we do not look.
    move = (
        next((m for m in parent.moves() if board.cells[m] != "."), None)
        if parent and board
        else None
    )
    if not keep:
        return Sighting(code, level, board, move, symbols, {}, {}, {})
    owners = {variable: id(place.owner) for variable, place in places.items()}
    return Sighting(code, level, board, move, symbols, keep(arguments), keep(variables), owners)


def _read(cells: Cells, parent: Board, form: Form) -> tuple[Board, dict[str, Any]] | None:
    """The position and its symbols, if the cells are the parent's with at most one more move."""
    marked = form.marked(cells)
    new = [square for square in marked if parent.cells[square] == "."]
    if len(new) > 1 or (new and parent.is_over) or any(map(cells_of, marked.values())):
        return None
    board = parent.play(new[0]) if new else parent
    symbols = {board.cells[square]: symbol for square, symbol in marked.items()}
    fits = all(symbols[board.cells[square]] == symbol for square, symbol in marked.items())
    has_two_sides = len(symbols) < 2 or symbols["X"] != symbols["O"]
    return (
        (board, symbols) if fits and has_two_sides and len(marked) == 9 - board.moves_left else None
    )
