"""Options change what a position says about itself, so the algorithms need no flags."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from ..board import Board
from ..position import Move, Position
from .evaluation import heuristic_value
from .options import Options
from .orders import RootOrder, extend_hash, in_fixed_order, list_moves
from .weighting import weighted_score

# Sorts a position's moves by their true values, given how many moves the search may look ahead.
RankMoves = Callable[[Position, int | None], list[Move]]


class View:
    """A position seen through the options, which change its score, its moves or its cache key.

    rank_moves  gives the order of the moves for "best-first" and "worst-first"
    end_depth   the depth at which every game seems to be over, if there is one
    """

    __slots__ = (
        "_key",
        "depth",
        "end_depth",
        "is_over",
        "maximizing",
        "options",
        "path_hash",
        "position",
        "rank_moves",
    )

    def __init__(
        self,
        position: Any,
        options: Options,
        rank_moves: RankMoves | None,
        end_depth: int | None,
        depth: int = 0,
    ) -> None:
        self.position = position
        self.options = options
        self.rank_moves = rank_moves
        self.end_depth = end_depth
        self.depth = depth
        self.is_over: bool = position.is_over or depth == end_depth
        self.maximizing: bool = position.maximizing
        self._key: Hashable = None
        self.path_hash = b""  # In a random order, a hash of the seed and the moves that led here.

    @property
    def score(self) -> float:
        position, options = self.position, self.options
        if self.depth == options.max_depth and not position.is_over:
            return heuristic_value(position, options.evaluate, options.depth_weighting)
        return weighted_score(position) if options.depth_weighting else position.score

    def moves(self) -> list[Move]:
        if self.is_over:
            return []
        moves = list_moves(self.position)
        order = self.options.order
        if type(order) is RootOrder:
            order = order.below if self.depth else order.moves
        if order:
            moves = self._in_order(moves, order)
        return _without_mirror_images(self.position, moves) if self.options.symmetry else moves

    def _in_order(self, moves: list[Move], order: Any) -> list[Move]:
        if self.rank_moves:
            return list(self.rank_moves(self.position, self.moves_ahead()))
        if callable(order):
            return list(order(self.position))
        if order == "right-to-left":
            return moves[::-1]
        if order == "random":
            return sorted(moves, key=lambda move: extend_hash(self.path_hash, move))
        first = self.position.grid.center_first if order == "center-first" else order
        return in_fixed_order(moves, first)

    def play(self, move: Move) -> View:
        position = self.position.play(move)
        child = View(position, self.options, self.rank_moves, self.end_depth, self.depth + 1)
        if self.path_hash:
            child.path_hash = extend_hash(self.path_hash, move)
        return child

    def moves_ahead(self) -> int | None:
        return None if self.options.max_depth is None else self.options.max_depth - self.depth

    def key(self) -> Hashable:
        """What a cache knows this position by. Views with equal keys have equal values."""
        if self._key is None:
            same = _key_of_all_mirrors(self.position) if self.options.symmetry else self.position
            self._key = same, self.moves_ahead(), self.options.depth_weighting
        return self._key

    def __hash__(self) -> int:
        return hash(self.key())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.key() == other.key()


def needs_view(options: Options) -> bool:
    has_depth_limit = options.max_depth is not None
    return bool(options.order or options.depth_weighting or options.symmetry or has_depth_limit)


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
