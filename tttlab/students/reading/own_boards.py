"""Follows a search on the student's own kind of board.

At each call it looks for nine cells among the arguments, their attributes and the globals.
A board with one more mark than the current node's is that node's child.
"""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from types import FrameType
from typing import Any

from ...board import OTHER_SIDE, Board, unchecked_board
from ...engine.views import plain
from ...tracing.visits import Visit
from .cells import Cells, cells_of, holders_in
from .symbols import SWAP_SIDES, Symbols

Address = tuple[bool, str, tuple[str, ...]]  # Is it global? A variable, then its attributes.
MOST_TRIES = 20  # Calls of one function in which to look for a board, before giving up on it.


class Fault(Enum):
    """Why a position is not simply its parent's with one more move."""

    NOT_TAKEN_BACK = auto()
    WRONG_SIDE = auto()
    AFTER_THE_END = auto()
    UNKNOWN = auto()


class OwnBoards:
    def __init__(self, roots: Sequence[Board], names: set[str]) -> None:
        """The first move shows which of the `roots` is meant. `names` are globals worth a look."""
        self.roots, self.names = roots, names
        self.symbols: Symbols | None = None
        self.addresses: dict[int, list[Address]] = {}
        self.tries: dict[int, int] = {}

    def child_in(self, frame: FrameType, parent: Visit, is_search: bool) -> Visit | None:
        """The child that a call is about. Only the search itself is blamed for an illegal one."""
        boards = self._boards_in(frame, is_search)
        if boards and self.symbols is None:
            self._learn_symbols(boards, parent, is_search)
        if not boards or self.symbols is None:
            return None
        board = plain(parent.position)
        known = _next_boards(board)
        for cells in boards:
            square = known.get(self.symbols.read(cells))
            if square is not None:
                return Visit(parent.position.play(square), parent, square)
        texts = [self.symbols.read(cells) for cells in boards]
        if not is_search or texts[0] in known:
            return None
        return _illegal_child(parent, board, texts[0])

    def extra_marks(self, frame: FrameType, visit: Visit) -> tuple[int, ...]:
        """The squares that are empty in a node's position, but not on its call's board."""
        boards, position = self._boards_in(frame, True), plain(visit.position)
        if not boards or not self.symbols:
            return ()
        cells = self.symbols.read(boards[0])
        return tuple(s for s, mark in enumerate(position.cells) if mark == "." and cells[s] != ".")

    def _learn_symbols(self, boards: list[Cells], root: Visit, is_search: bool) -> None:
        readings = []
        for cells in boards:
            for board in self.roots:
                symbols = Symbols.learn(cells, board)
                text = symbols.read(cells) if symbols else ""
                is_legal = _next_boards(board).get(text) is not None
                is_one_more = text.count(".") == board.moves_left - 1
                if symbols and is_one_more and (is_legal or is_search):
                    readings.append(((not is_legal, not symbols.are_usual()), symbols, board))
        if readings:
            _, self.symbols, board = min(readings, key=lambda reading: reading[0])
            if len(self.roots) > 1:
                root.position = board

    def _boards_in(self, frame: FrameType, is_search: bool) -> list[Cells]:
        code = id(frame.f_code)
        addresses = self.addresses.get(code)
        if not addresses:
            if self.tries.get(code, 0) >= MOST_TRIES:
                return []
            self.tries[code] = self.tries.get(code, 0) + 1
            addresses = self.addresses[code] = self._addresses_in(frame, is_search)
        variables = frame.f_locals
        boards = []
        for is_global, name, attributes in addresses:
            holder = frame.f_globals.get(name) if is_global else variables.get(name)
            for attribute in attributes:
                holder = getattr(holder, attribute, None)
            if cells := cells_of(holder):
                boards.append(cells)
        return boards

    def _addresses_in(self, frame: FrameType, is_search: bool) -> list[Address]:
        """Arguments come first, then their attributes, then globals."""
        named = [name for name in frame.f_code.co_names if name in frame.f_globals]
        if is_search:  # It may leave the board to its helpers.
            named += sorted(self.names & frame.f_globals.keys() - set(named))
        variables = [(False, name, value) for name, value in frame.f_locals.items()]
        variables += [(True, name, frame.f_globals[name]) for name in named]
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


def _illegal_child(parent: Visit, board: Board, cells: str) -> Visit:
    changed = [square for square, mark in enumerate(board.cells) if mark != cells[square]]
    # A cut that comes before the undo leaves its mark behind, however far down it was made.
    tried_below = _squares_tried_below(parent)
    used = set(parent.tried).union(*(child.left_marked for child in parent.tried.values()))
    fresh = [square for square in changed if square not in used]
    move = (fresh or changed)[-1]
    if any(board.cells[square] != "." for square in changed):
        fault = Fault.UNKNOWN
    elif len(changed) == 1:
        fault = Fault.AFTER_THE_END if board.is_over else Fault.WRONG_SIDE
    else:
        fault = Fault.NOT_TAKEN_BACK if tried_below.intersection(changed) else Fault.UNKNOWN
    if fault is Fault.NOT_TAKEN_BACK:
        move = next((s for s in fresh if s not in tried_below), move)
    to_move = OTHER_SIDE.get(cells[move], board.to_move)
    child = Visit(unchecked_board(board.grid, cells, to_move), parent, move)
    child.fault = fault
    return child


def _squares_tried_below(visit: Visit) -> set[Any]:
    return set(visit.tried).union(*map(_squares_tried_below, visit.tried.values()))
