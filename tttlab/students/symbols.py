"""Works out which of a student's symbols is X, which is O, and which is a blank."""

from collections import Counter
from itertools import permutations
from typing import Any

from ..board import OTHER_SIDE, Board, unchecked_board
from .cells import Cells
from .samples import GRID

USUAL_MARKS = {"X": "X", "1": "X", "O": "O", "-1": "O", "2": "O"}
SWAP_SIDES = str.maketrans("XO", "OX")


def usual_mark(symbol: Any) -> str:
    """What most people mean by a symbol, or by an enum's member."""
    text = str(getattr(symbol, "name", symbol))
    return USUAL_MARKS.get(text.strip().upper().removesuffix(".0"), ".")


def _without_own_numbers(cells: Cells) -> Cells:
    """Empty squares that hold their own number, from 0 or from 1, become None."""
    for first in (0, 1):
        rest = [None if str(each) == str(at) else each for at, each in enumerate(cells, first)]
        if all(str(symbol).isalpha() for symbol in rest):
            return tuple(rest)
    return cells


def boards_meant(cells: Cells) -> list[Board]:
    """Every position that these cells could stand for, the one in the usual symbols first."""
    cells = _without_own_numbers(cells)
    symbols = list(dict.fromkeys(cells))
    oddness = {}
    for marks in permutations(".XO", len(symbols)):
        text = "".join(marks[symbols.index(symbol)] for symbol in cells)
        lead = text.count("X") - text.count("O")
        unusual = sum(usual_mark(each) != mark for each, mark in zip(symbols, marks, strict=True))
        # People try their programs on impossible boards too, but only in the usual symbols.
        if abs(lead) <= 1 or not unusual:
            for side in {1: "O", -1: "X"}.get(lead, "XO"):
                oddness[unchecked_board(GRID, text, side)] = unusual
    return sorted(oddness, key=oddness.__getitem__)


class Symbols:
    """Reads cells as marks. The first board that is seen holds all the marks of the root."""

    def __init__(self, first: Cells, root: Board) -> None:
        pairs = zip(first, root.cells, strict=True)
        self.marks = {symbol: mark for symbol, mark in pairs if mark != "."}
        # A side that has no mark on the root is known by the next new symbol.
        order = root.to_move + OTHER_SIDE[root.to_move]
        self.unseen_sides = [side for side in order if side not in root.cells]
        unmarked = Counter(symbol for symbol in first if symbol not in self.marks)
        self.blanks = {symbol for symbol, _ in unmarked.most_common(1)}
        self.blanks |= set(first) - set(_without_own_numbers(first))
        self.known: dict[Cells, str] = {}

    def occur_in(self, cells: Cells) -> bool:
        """Nine things in other symbols, such as the characters of one row, are not the board."""
        return not self.blanks.union(self.marks).isdisjoint(cells)

    def read(self, cells: Cells) -> str:
        if cells not in self.known:
            self.known[cells] = "".join(map(self._mark_of, cells))
        return self.known[cells]

    def _mark_of(self, symbol: Any) -> str:
        if self.unseen_sides and symbol not in self.marks and symbol not in self.blanks:
            self.marks[symbol] = self.unseen_sides.pop(0)
        return self.marks.get(symbol, ".")

    def are_usual(self) -> bool:
        return all(usual_mark(symbol) == mark for symbol, mark in self.marks.items())
