"""The ways in which programs keep a board: a container, and the symbols in it."""

import dis
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from itertools import permutations
from types import CodeType
from typing import Any, NamedTuple

from ...board import Board
from .cells import Cells, cells_of, keys_of
from .symbols import usual_mark


def _rows(cells: list[Any]) -> list[list[Any]]:
    return [cells[:3], cells[3:6], cells[6:]]


def _array(cells: list[Any]) -> Any:
    import numpy

    return numpy.array(cells)


def _after_a_spare(cells: list[Any]) -> list[Any]:
    """Programs leave a blank at an unused index 0, and some count on it."""
    return [next((cell for cell in (" ", "", 0) if cell in cells), None), *cells]


class Container(NamedTuple):
    name: str
    build: Callable[[list[Any]], Any]
    code: str  # Python that builds it from a list called `cells`.
    needs_numpy: bool = False
    is_text: bool = False

    def can_hold(self, *symbols: Any) -> bool:
        letters = [each.kind(1) if isinstance(each, OwnNumber) else each for each in symbols]
        return not self.is_text or all(isinstance(each, str) and len(each) == 1 for each in letters)


ROWS = "[cells[:3], cells[3:6], cells[6:]]"
PAIRS = "{divmod(at, 3): cell for at, cell in enumerate(cells)}"
NESTED = Container("a 3×3 list", _rows, ROWS)
OUR_BOARD = Container("a Board", Board, "board")
CONTAINERS = [
    NESTED,
    Container("a flat list", list, "cells"),
    Container("a list, used from index 1,", _after_a_spare, "[None, *cells]"),
    Container(
        "a dict, keyed 1 to 9,", lambda c: dict(enumerate(c, 1)), "dict(enumerate(cells, 1))"
    ),
    Container("a string", "".join, "''.join(cells)", is_text=True),
    Container("a tuple", tuple, "tuple(cells)"),
    Container("a 3×3 tuple", lambda c: tuple(map(tuple, _rows(c))), f"tuple(map(tuple, {ROWS}))"),
    Container("a dict, keyed 0 to 8,", lambda c: dict(enumerate(c)), "dict(enumerate(cells))"),
    Container("a dict, keyed (row, col),", lambda c: {divmod(s, 3): c[s] for s in range(9)}, PAIRS),
    Container("a 3×3 array", lambda c: _array(_rows(c)), f"numpy.array({ROWS})", needs_numpy=True),
    Container("a flat array", _array, "numpy.array(cells)", needs_numpy=True),
]
USUAL_PAIRS = [("X", "O"), ("x", "o"), ("X", "0"), (1, -1), (1, 2), (1, 0), (True, False), (3, 5)]
USUAL_BLANKS = [" ", "", "-", "_", ".", None, 0, -1, 2]
MOST_OTHER_SYMBOLS, LONGEST_SYMBOL = 4, 8


@dataclass(frozen=True)
class OwnNumber:
    """A blank that holds its square's number."""

    first: int
    kind: type

    def __repr__(self) -> str:
        return f"the squares' numbers from {self.kind(self.first)!r}"


OWN_NUMBERS = [OwnNumber(first, kind) for first in (1, 0) for kind in (int, str)]


@dataclass(frozen=True)
class Form:
    container: Container
    blank: Any
    x: Any = "X"
    o: Any = "O"

    def symbol(self, mark: str) -> Any:
        return self.x if mark == "X" else self.o

    def blank_at(self, square: int) -> Any:
        blank = self.blank
        return blank.kind(square + blank.first) if isinstance(blank, OwnNumber) else blank

    def cells(self, board: Board) -> list[Any]:
        marks = enumerate(board.cells)
        return [self.blank_at(at) if mark == "." else self.symbol(mark) for at, mark in marks]

    def build(self, board: Board) -> Any:
        return board if self.container is OUR_BOARD else self.container.build(self.cells(board))

    def marked(self, cells: Cells) -> dict[int, Any]:
        """The symbol on each square that is not blank."""
        return {at: cell for at, cell in enumerate(cells) if cell != self.blank_at(at)}

    def could_hold(self, holder: Any) -> bool:
        """Is this a board with these blanks, and no more marks than a game would leave?"""
        cells = cells_of(holder)
        marks = list(self.marked(cells).values()) if cells else []
        counts = [marks.count(mark) for mark in {*marks}] + [0]
        return bool(cells) and len(counts) <= 3 and abs(2 * counts[0] - len(marks)) <= 1

    def __str__(self) -> str:
        name = self.container.name
        if self.container is OUR_BOARD:
            return name
        if (usual_mark(self.x), usual_mark(self.o)) == ("X", "O") and isinstance(self.x, str):
            return f"{name} of {self.x!r}, {self.o!r} and {self.blank!r}"
        return f"{name} of {self.x!r} for X, {self.o!r} for O and {self.blank!r} for a blank"


CS50_FORM, OUR_FORM = Form(NESTED, None), Form(OUR_BOARD, ".")


def container_of(holder: Any) -> Container:
    """The container that a board of the program's is in."""
    if isinstance(holder, Board):
        return OUR_BOARD
    for container in CONTAINERS:
        if container.needs_numpy == hasattr(holder, "tolist"):
            model = container.build([" "] * 9)
            has_same_keys = not isinstance(model, dict) or model.keys() == set(holder)
            if type(model) is type(holder) and len(model) == len(holder) and has_same_keys:
                return container
    keys = keys_of(holder) if isinstance(holder, dict) else []
    return Container(
        "a dict", lambda c: dict(zip(keys, c, strict=True)), f"dict(zip({keys}, cells))"
    )


def refill(holder: Any, cells: list[Any]) -> bool:
    """Writes cells into a board of the program's, if it can be changed in place."""
    if cells_of(holder) is None:
        return False
    if isinstance(holder, dict):
        holder.update(zip(keys_of(holder), cells, strict=True))
    elif hasattr(holder, "tolist"):
        holder.flat[-9:] = cells
    elif isinstance(holder, list) and len(holder) > 3:
        holder[-9:] = cells
    elif isinstance(holder, list | tuple) and isinstance(holder[0], list):
        for row, fresh in zip(holder, _rows(cells), strict=True):
            row[:] = fresh
    else:
        return False
    return True


def symbols_in(codes: Iterable[CodeType], values: Iterable[Any]) -> list[Any]:
    """The short texts and small numbers that some code and its variables hold."""
    # From Python 3.14, small integers are in the instructions and not among the constants.
    steps = (step for code in codes for step in dis.get_instructions(code))
    pending = [*values, *(s.argval for s in steps if s.opname.endswith(("CONST", "SMALL_INT")))]
    found = []
    for thing in pending:
        if isinstance(thing, tuple | list | frozenset | dict) and len(thing) <= 3:
            pending += sorted(thing, key=repr) if len(pending) < 2_000 else []
        elif isinstance(thing, str):
            found += [thing] if len(thing) <= LONGEST_SYMBOL and "<" not in thing else []
        elif thing is None or type(thing) in (int, bool) or isinstance(thing, Enum):
            found.append(thing)
    return distinct(found)


def distinct(symbols: Iterable[Any]) -> list[Any]:
    return list({repr(symbol): symbol for symbol in symbols}.values())  # By repr, as 1 == True.


def likely_pairs(symbols: list[Any]) -> list[tuple[Any, Any]]:
    """Candidates for X and O, the likeliest first."""
    known = set(map(repr, symbols))
    pairs = [pair for pair in USUAL_PAIRS if set(map(repr, pair)) <= known]
    if not any(isinstance(x, str) for x, _ in pairs):
        words = [
            s for s in symbols if isinstance(s, Enum) or (isinstance(s, str) and s.strip(" -_."))
        ]
        pairs += permutations(words[:MOST_OTHER_SYMBOLS], 2)
    # A search that is handed its player need never mention either.
    return distinct([*pairs, ("X", "O"), (1, -1)])


def likely_blanks(symbols: list[Any]) -> list[Any]:
    # By repr, as 0 == False, and a student's own __eq__ may fail on a stranger.
    usual = [s for s in symbols if repr(s) in map(repr, USUAL_BLANKS)]
    others = [s for s in symbols if isinstance(s, Enum | str) and usual_mark(s) not in ("X", "O")]
    return distinct([*usual, *others[: 2 * MOST_OTHER_SYMBOLS], "", 0, *OWN_NUMBERS])
