"""The ways in which programs keep a board: a container, and the symbols in it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import permutations, product
from typing import Any

from ...board import Board
from ...tracing.call_graph import CallGraph
from .cells import cells_of, keys_of
from .symbols import usual_mark


def _rows(cells: list[Any]) -> list[list[Any]]:
    return [cells[:3], cells[3:6], cells[6:]]


def _spare(cells: list[Any]) -> Any:
    """For an unused index 0. Programs leave a blank there, and some count on it."""
    return next((cell for cell in (" ", "", 0) if cell in cells), None)


def _array(cells: list[Any]) -> Any:
    import numpy

    return numpy.array(cells)


CONTAINERS: dict[str, Callable[[list[Any]], Any]] = {
    "a 3×3 list": _rows,
    "a flat list": list,
    "a dict, keyed 1 to 9,": lambda cells: dict(enumerate(cells, 1)),
    "a list, used from index 1,": lambda cells: [_spare(cells), *cells],
    "a string": "".join,
    "a tuple": tuple,
    "a 3×3 tuple": lambda cells: tuple(map(tuple, _rows(cells))),
    "a dict, keyed 0 to 8,": lambda cells: dict(enumerate(cells)),
    "a dict, keyed (row, col),": lambda cells: {divmod(at, 3): c for at, c in enumerate(cells)},
    "a 3×3 array": lambda cells: _array(_rows(cells)),
    "a flat array": _array,
}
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
    container: str
    x: Any
    o: Any
    blank: Any

    def symbol(self, mark: str) -> Any:
        return self.x if mark == "X" else self.o

    def blank_at(self, square: int) -> Any:
        blank = self.blank
        return blank.kind(square + blank.first) if isinstance(blank, OwnNumber) else blank

    def cells(self, board: Board) -> list[Any]:
        marks = enumerate(board.cells)
        return [self.blank_at(at) if mark == "." else self.symbol(mark) for at, mark in marks]

    def build(self, board: Board) -> Any:
        return CONTAINERS[self.container](self.cells(board))

    def could_hold(self, holder: Any) -> bool:
        """Is this board of the program's written in these symbols?"""
        cells = enumerate(cells_of(holder) or ())
        return all(cell in (self.x, self.o, self.blank_at(square)) for square, cell in cells)

    def __str__(self) -> str:
        if (usual_mark(self.x), usual_mark(self.o)) == ("X", "O") and isinstance(self.x, str):
            return f"{self.container} of {self.x!r}, {self.o!r} and {self.blank!r}"
        return (
            f"{self.container} of {self.x!r} for X, {self.o!r} for O and {self.blank!r} for a blank"
        )


CS50_FORM = Form("a 3×3 list", "X", "O", None)


def container_of(holder: Any) -> str:
    """The name of the container that a board of the program's is in."""
    if isinstance(holder, dict):
        return "a dict"
    for name, build in CONTAINERS.items():
        if "array" in name and not hasattr(holder, "tolist"):
            continue
        model = build([" "] * 9)
        if type(model) is type(holder) and len(model) == len(holder):
            return name
    return "a list"


def refill(holder: Any, cells: list[Any]) -> bool:
    """Writes cells into a board of the program's, if it can be changed in place."""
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


def symbols_in(graph: CallGraph, boards: Iterable[Any]) -> list[Any]:
    """The short texts and small numbers that the code holds, those on its own boards first."""
    found = [cell for board in boards for cell in cells_of(board) or ()]
    pending = [constant for code in graph.codes for constant in code.co_consts] + graph.values
    for thing in pending:
        if isinstance(thing, tuple | list | frozenset | dict) and len(thing) <= 3:
            pending += sorted(thing, key=repr) if len(pending) < 2_000 else []
        elif (
            thing is None
            or type(thing) in (int, bool)
            or isinstance(thing, Enum)
            or (isinstance(thing, str) and len(thing) <= LONGEST_SYMBOL and "<" not in thing)
        ):
            found.append(thing)
    # By repr, since 1 == True.
    return list({repr(symbol): symbol for symbol in found}.values())


def symbol_sets(symbols: list[Any]) -> Iterator[tuple[Any, Any, Any]]:
    """Candidates for X, O and a blank, the likeliest first."""
    has_letters = any(symbol in ("X", "x") for symbol in symbols)
    has_letters = has_letters and any(symbol in ("O", "o", "0") for symbol in symbols)
    pairs = [pair for pair in USUAL_PAIRS if set(map(repr, pair)) <= set(map(repr, symbols))]
    # A search that is handed its player need never mention either.
    pairs += [pair for pair in [("X", "O"), (1, -1)] if pair not in pairs]
    words = [s for s in symbols if isinstance(s, Enum) or (isinstance(s, str) and s.strip(" -_."))]
    if not has_letters:
        pairs += permutations(words[:MOST_OTHER_SYMBOLS], 2)
    pairs += [(o, x) for x, o in pairs[:2]]  # For a program in which O begins.
    blanks = [symbol for symbol in symbols if symbol in USUAL_BLANKS and type(symbol) is not bool]
    blanks += [symbol for symbol in words if isinstance(symbol, Enum) or len(symbol) == 1][:6]
    blanks += [blank for blank in ("", 0) if blank not in blanks] + OWN_NUMBERS
    for (x, o), blank in product(dict.fromkeys(pairs), blanks):
        is_other_mark = isinstance(blank, str) and usual_mark(blank) in ("X", "O")
        is_mixed = type(x) is int and isinstance(blank, OwnNumber)
        if blank not in (x, o) and not is_other_mark and not is_mixed:
            yield x, o, blank
