"""Works out which of a student's symbols is X, which is O, and which is a blank."""

from __future__ import annotations

from collections import Counter
from itertools import permutations
from typing import Any

from ...board import OTHER_SIDE, Board, unchecked_board
from ...board.notation import MARKS
from .cells import Cells

USUAL_MARKS = {1: "X", -1: "O", 2: "O", 0: ".", None: "."}
SWAP_SIDES = str.maketrans("XO", "OX")
GRID = Board().grid


def usual_mark(symbol: Any) -> str | None:
    """What most people mean by a symbol."""
    symbol = getattr(symbol, "name", symbol)  # An enum's member.
    if isinstance(symbol, str):
        return MARKS.get(symbol.strip().lower())
    return USUAL_MARKS.get(symbol)


def _without_own_numbers(cells: Cells) -> Cells:
    """Empty squares that hold their own number, from 0 or from 1, become None."""
    for first in (0, 1):
        own = [str(symbol) == str(square + first) for square, symbol in enumerate(cells)]
        others = {symbol for symbol, is_own in zip(cells, own, strict=True) if not is_own}
        if len(others) <= 2 and all(str(symbol).isalpha() for symbol in others):
            return tuple(None if is_own else s for s, is_own in zip(cells, own, strict=True))
    return cells


def boards_meant(cells: Cells) -> list[Board]:
    """Every position that these cells could stand for, the likeliest first."""
    cells = _without_own_numbers(cells)
    symbols = list(dict.fromkeys(cells))
    ranked = []
    for marks in permutations(".XO", len(symbols)):
        meaning = dict(zip(symbols, marks, strict=True))
        text = "".join(meaning[symbol] for symbol in cells)
        lead = text.count("X") - text.count("O")
        usual = [usual_mark(symbol) == mark for symbol, mark in meaning.items()]
        letters_kept = all(
            usual_mark(symbol) in (None, mark)
            for symbol, mark in meaning.items()
            if isinstance(symbol, str) and symbol.lower() not in ("b", "e")  # Blank, or a player.
        )
        # People try their programs on impossible boards too, but only in their usual symbols.
        if letters_kept and (abs(lead) <= 1 or all(usual)):
            for side in "O" if lead == 1 else "X" if lead == -1 else "XO":
                ranked.append(((abs(lead) > 1, -sum(usual)), unchecked_board(GRID, text, side)))
    return [board for _, board in sorted(ranked, key=lambda entry: entry[0])]


def swapped(board: Board) -> Board:
    """The same position with X for O and O for X."""
    return unchecked_board(board.grid, board.cells.translate(SWAP_SIDES), OTHER_SIDE[board.to_move])


class Symbols:
    """Reads cells as marks. Any symbol that is not a player's is a blank."""

    def __init__(self, marks: dict[Any, str], blanks: set[Any], mover: str) -> None:
        self.marks, self.blanks, self.mover = marks, blanks, mover
        self.known: dict[Cells, str] = {}

    @classmethod
    def learn(cls, cells: Cells, root: Board) -> Symbols | None:
        """The meaning under which these cells hold all of the root's marks, if there is one."""
        marks: dict[Any, str] = {}
        for symbol, mark in zip(cells, root.cells, strict=True):
            if mark != "." and marks.setdefault(symbol, mark) != mark:
                return None
        if len(set(marks.values())) < len(marks):
            return None
        unmarked = [symbol for symbol in cells if symbol not in marks]
        blanks = {symbol for symbol, _ in Counter(unmarked).most_common(1)}
        numberless = _without_own_numbers(cells)
        blanks |= {symbol for symbol, rest in zip(cells, numberless, strict=True) if rest is None}
        return cls(marks, blanks, root.to_move)

    def read(self, cells: Cells) -> str:
        text = self.known.get(cells)
        if text is None:
            text = self.known[cells] = "".join(map(self._mark_of, cells))
        return text

    def _mark_of(self, symbol: Any) -> str:
        if len(self.marks) < 2 and symbol not in self.marks and symbol not in self.blanks:
            # A side that had no mark on the root has now made one.
            taken = list(self.marks.values())
            self.marks[symbol] = OTHER_SIDE[taken[0]] if taken else self.mover
        return self.marks.get(symbol, ".")

    def are_usual(self) -> bool:
        return all(usual_mark(symbol) in (None, mark) for symbol, mark in self.marks.items())
