"""Follows a search on the student's own kind of board.

At each call it looks for nine cells among the arguments, their attributes and the globals.
A board with one more mark than the current node's is that node's child.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from types import FrameType
from typing import Any

from ..board import OTHER_SIDE, Board, unchecked_board
from ..engine.views import plain
from .cells import Cells, cells_of, holders_in
from .symbols import SWAP_SIDES, Symbols
from .walker import Visit

Address = tuple[bool, str, tuple[str, ...]]  # Is it global? A variable, and then its attributes.
MOST_TRIES = 20  # How many calls of one function to search for a board.


class Fault(Enum):
    """Why a position is not simply its parent's with one more move."""

    NOT_TAKEN_BACK = auto()
    WRONG_SIDE = auto()
    AFTER_THE_END = auto()
    UNKNOWN = auto()


class OwnBoards:
    def __init__(self, roots: Sequence[Board], names: set[str]) -> None:
        """The first move shows which of the `roots` is meant. The program uses these `names`."""
        self.roots, self.names = roots, names
        self.symbols: Symbols | None = None
        self.addresses: dict[int, list[Address]] = {}  # By the id of a function's code.
        self.tries = Counter[int]()
        self.search_has_board: bool | None = None  # None until there is a call to judge by.

    def child_in(self, frame: FrameType, parent: Visit, is_search: bool) -> Visit | None:
        """The child that a call is about. Only the search itself is blamed for an illegal one."""
        boards = self._boards_in(frame, is_search)
        if self.symbols is None:
            self._learn_symbols(boards, parent, is_search)
        if self.symbols is None:
            return None
        texts = [self.symbols.read(cells) for cells in boards if self.symbols.occur_in(cells)]
        if is_search and not self.search_has_board:
            self.search_has_board = bool(texts)
        if not texts:
            return None
        known = _next_boards(plain(parent.position))
        for text in texts:
            if known.get(text) is not None:
                return Visit(parent.position.play(known[text]), parent, known[text])
        return _illegal_child(parent, texts[0]) if is_search and texts[0] not in known else None

    def extra_marks(self, frame: FrameType, visit: Visit) -> tuple[int, ...]:
        """The squares that are empty in a node's position, but not on its call's board."""
        boards = self._boards_in(frame, True)
        if not boards or not self.symbols:
            return ()
        board = plain(visit.position)
        changed = _changed(board, self.symbols.read(boards[0]))
        return tuple(square for square in changed if board.cells[square] == ".")

    def _learn_symbols(self, boards: list[Cells], root: Visit, is_search: bool) -> None:
        """They are learned from the first board that is the root with one more mark."""
        options = []
        for cells in boards:
            for board in self.roots:
                symbols = Symbols(cells, board)
                text = symbols.read(cells)
                changed = _changed(board, text)
                is_one_more = len(changed) == 1 and board.cells[changed[0]] == "."
                is_legal = text in _next_boards(board)
                if is_one_more and len(symbols.marks) <= 2 and (is_legal or is_search):
                    options.append(((is_legal, symbols.are_usual()), symbols, board))
        if options:
            _, self.symbols, board = max(options, key=lambda option: option[0])
            if len(self.roots) > 1:
                root.position = board
                if root.node:
                    root.node.view = board

    def _boards_in(self, frame: FrameType, is_search: bool) -> list[Cells]:
        code = id(frame.f_code)
        if not self.addresses.get(code) and self.tries[code] < MOST_TRIES:
            self.tries[code] += 1
            self.addresses[code] = self._addresses_in(frame, is_search)
        variables = frame.f_locals
        boards = []
        for is_global, name, attributes in self.addresses[code]:
            holder = (frame.f_globals if is_global else variables).get(name)
            for attribute in attributes:
                holder = getattr(holder, attribute, None)
            if cells := cells_of(holder):
                boards.append(cells)
        return boards

    def _addresses_in(self, frame: FrameType, is_search: bool) -> list[Address]:
        """Arguments come first, then their attributes, and then globals."""
        names = list(frame.f_code.co_names)
        if is_search:  # It may leave the board to its helpers.
            names += sorted(self.names - set(names))
        variables = [(False, name, value) for name, value in frame.f_locals.items()]
        variables += [(True, name, frame.f_globals.get(name)) for name in names]
        addresses = [
            (is_global, name, attributes)
            for is_global, name, value in variables
            for attributes, _ in holders_in(value)
        ]
        return sorted(addresses, key=lambda address: (address[0], len(address[2])))


@lru_cache(maxsize=20_000)
def _next_boards(board: Board) -> dict[str, int | None]:
    """The move that leads to each set of cells, and None for the board's own cells."""
    moves: dict[str, int | None] = {board.play(move).cells: move for move in board.moves()}
    moves[board.cells] = None
    # Some negamax programs swap the marks at every level, so that the mover is always X.
    return {cells.translate(SWAP_SIDES): move for cells, move in moves.items()} | moves


def _changed(board: Board, cells: str) -> list[int]:
    return [square for square in range(9) if board.cells[square] != cells[square]]


def _illegal_child(parent: Visit, cells: str) -> Visit:
    board = plain(parent.position)
    changed = _changed(board, cells)
    # A cut that comes before the undo leaves its mark behind, however far down it was made.
    tried_below = _squares_tried_below(parent)
    new = [square for square in changed if square not in tried_below]
    move = (new or [square for square in changed if square not in parent.tried] or changed)[-1]
    if any(board.cells[square] != "." for square in changed):
        fault = Fault.UNKNOWN
    elif len(changed) == 1:
        fault = Fault.AFTER_THE_END if board.is_over else Fault.WRONG_SIDE
    else:
        fault = Fault.NOT_TAKEN_BACK if len(new) < len(changed) else Fault.UNKNOWN
    to_move = OTHER_SIDE.get(cells[move], board.to_move)
    child = Visit(unchecked_board(board.grid, cells, to_move), parent, move)
    child.fault = fault
    return child


def _squares_tried_below(visit: Visit) -> set[Any]:
    return set(visit.tried).union(*map(_squares_tried_below, visit.tried.values()))
