"""Options change what a position says about itself, so the algorithms need no flags."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from ..board import Board
from ..notation import read_as
from ..position import Move, Position
from ..support.checks import is_number
from ..support.wording import for_console, number
from .options import Options, can_weight
from .orders import ticket
from .variants import Function

# Sorts a position's moves by their true values, given how many moves the search may look ahead.
Oracle = Callable[[Position, int | None], Sequence[Move]]

_warned_of: set[object] = set()  # The evaluation functions whose guesses have outranked a win.


def open_lines(board: Board) -> float:
    """A guess at a board's value: the lines still open to X, less those open to O.

    It is scaled to lie strictly between −1 and 1, so that no guess outranks a real win.

    >>> search(Board(), max_depth=1, evaluate=open_lines).move
    4
    """
    board = read_as(Board, board)
    lines, x_mask, o_mask = board.grid.lines, board.x_mask, board.o_mask
    open_to_x = len([line for line in lines if not line & o_mask])
    open_to_o = len([line for line in lines if not line & x_mask])
    return (open_to_x - open_to_o) / (len(lines) + 1)


class View:
    """A position seen through the options: weighted, reordered, cut short or unmirrored."""

    __slots__ = ("_key", "depth", "is_over", "maximizing", "options", "oracle", "position", "way")

    def __init__(
        self, position: Any, options: Options, oracle: Oracle | None, depth: int = 0
    ) -> None:
        self.position, self.depth = position, depth
        self.options, self.oracle = options, oracle
        self.is_over: bool = position.is_over or (
            depth == options.max_depth and not options.tests_depth
        )
        self.maximizing: bool = position.maximizing
        self._key: Hashable = None
        self.way = b""  # In a random order, the ticket of the move that led here.

    @property
    def score(self) -> float:
        position, options = self.position, self.options
        score: float
        if self.depth == options.max_depth and not position.is_over:
            score = _guess(position, options)
        elif options.depth_weighting and can_weight(position):
            score = position.score * (1 + position.moves_left)
        else:
            score = position.score
        return score

    def moves(self) -> list[Move]:
        options = self.options
        if self.is_over:
            return []
        is_shuffled_root = self.depth == 0 and options.root_order is not None
        order = options.root_order if is_shuffled_root else options.order
        if not order:
            moves = list(self.position.moves())
        elif self.oracle and not is_shuffled_root:
            moves = list(self.oracle(self.position, self.moves_ahead()))
        else:
            moves = self._in_order(list(self.position.moves()), order)
        return _without_mirror_images(self.position, moves) if options.symmetry else moves

    def _in_order(self, moves: list[Move], order: Any) -> list[Move]:
        if callable(order):
            return list(order(self.position))
        if order == "right-to-left":
            return moves[::-1]
        if order == "random":
            return sorted(moves, key=self._ticket_of)
        first = self.position.grid.center_first if order == "center-first" else order
        return [m for m in first if m in moves] + [m for m in moves if m not in first]

    def _ticket_of(self, move: Move) -> bytes:
        return ticket(self.way or f"{self.options.seed}:".encode(), move)

    def play(self, move: Move) -> View:
        child = View(self.position.play(move), self.options, self.oracle, self.depth + 1)
        if self.options.order == "random":
            child.way = self._ticket_of(move)
        return child

    def moves_ahead(self) -> int | None:
        return None if self.options.max_depth is None else self.options.max_depth - self.depth

    def key(self) -> Hashable:
        """What a cache knows this position by. Views with equal keys have equal values."""
        if self._key is None:
            same, options = self.position, self.options
            if options.symmetry:
                same = _key_of_all_mirrors(same)
            self._key = same, self.moves_ahead(), options.depth_weighting
        return self._key

    def __hash__(self) -> int:
        return hash(self.key())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.key() == other.key()


def _guess(position: Position, options: Options) -> float:
    if options.evaluate is None:
        return 0
    guess: float = options.evaluate(position)
    if not is_number(guess):
        raise TypeError(f"evaluate must return a number, not {guess!r}.")
    if abs(guess) > 1 and isinstance(position, Board):  # Of other games, a win's worth is unknown.
        slowest_win = 1 + position.moves_left if options.depth_weighting else 1
        if abs(guess) > slowest_win:
            _warn_once(options.evaluate, position, guess, slowest_win)
    return guess


def _warn_once(evaluate: Function, board: Board, guess: float, win: int) -> None:
    code = getattr(evaluate, "__code__", type(evaluate))  # A lambda is made anew for each search.
    if code not in _warned_of:
        _warned_of.add(code)
        winner, win = ("X", win) if guess > 0 else ("O", -win)
        message = (
            f"evaluate rates {board} at {number(guess)}, which outranks a real win for {winner}, "
            f"worth {number(win)}. So the search may pass over a win. "
            "Keep guesses between −1 and 1."
        )
        warnings.warn_explicit(for_console(message), UserWarning, "<evaluate>", 1)


def needs_view(options: Options) -> bool:
    reordered = bool(options.order or options.root_order)
    return reordered or options.depth_weighting or options.symmetry or options.max_depth is not None


def plain(position: Position) -> Any:
    """The position behind a view."""
    return position.position if type(position) is View else position


@lru_cache(maxsize=10_000)
def _key_of_all_mirrors(board: Board) -> Hashable:
    return board.grid, board.grid.canonical(board.x_mask, board.o_mask), board.maximizing


@lru_cache(maxsize=10_000)
def _own_mirrors(board: Board) -> list[list[int]]:
    """The flips and turns that leave a board as it is."""
    cells = board.cells
    return [m for m in board.grid.symmetries if "".join([cells[s] for s in m]) == cells]


def _without_mirror_images(board: Board, moves: list[int]) -> list[int]:
    mirrors = _own_mirrors(board)
    if len(mirrors) == 1:  # Most boards have only the one that moves nothing.
        return moves
    kept: list[int] = []
    for move in moves:
        if not any(mirror[move] in kept for mirror in mirrors):
            kept.append(move)
    return kept
