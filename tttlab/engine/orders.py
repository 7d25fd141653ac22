"""The orders in which a search can try its moves.

A recording, a map and a race each run a search again, so an order must never change its mind.
"""

from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any

from ..board import Board
from ..position import Move, Position
from ..support.checks import one_of, require_function

ORDERS = ("center-first", "best-first", "worst-first", "right-to-left", "random")


class OwnOrder:
    """A user's function from a position to its moves. It is asked once about each position."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function, self.name = function, getattr(function, "__name__", "your function")
        self.answers: dict[Position, list[Move]] = {}

    def __call__(self, position: Position) -> list[Move]:
        if position not in self.answers:
            self.answers[position] = self._ask(position)
        return self.answers[position]

    def _ask(self, position: Position) -> list[Move]:
        legal, answer = list(position.moves()), self.function(position)
        if isinstance(answer, Iterable):
            answer = list(answer)
            if len(answer) == len(legal) and all(move in answer for move in legal):
                return sorted(legal, key=answer.index)
        raise ValueError(
            f"order must return each legal move once. For {position!r:.80} those are {legal}, "
            f"but it returned {answer!r:.80}."
        )


def ticket(above: bytes, move: Move) -> bytes:
    """A node's lottery ticket. In a random order, the lowest ticket is tried first.

    It depends only on the seed and the way to the node, and not on what was searched before.
    """
    return sha256(above + str(move).encode()).digest()


def checked_order(order: Any, position: Position) -> str | tuple[Move, ...] | OwnOrder | None:
    if order is None or isinstance(order, OwnOrder):
        return order
    if callable(order):
        require_function("order", order)
        return OwnOrder(order)
    if hasattr(order, "tolist"):
        order = order.tolist()
    if isinstance(order, str):
        name = one_of("order, if not a list of moves,", order.replace("centre", "center"), ORDERS)
        if name == "center-first" and not isinstance(position, Board):
            raise ValueError('order="center-first" needs a Board: other games have no centre.')
        return name
    if not isinstance(order, list | tuple | range):
        raise TypeError(
            f"order must be a list of moves, a function or one of {ORDERS}, not {order!r}."
        )
    return _checked_moves(list(order), position)


def _checked_moves(moves: list[Move], position: Position) -> tuple[Move, ...]:
    if isinstance(position, Board):
        moves = [position.grid.square_of(move) for move in moves]
        if max(moves, default=0) >= position.grid.size:
            raise ValueError(f"order names square {max(moves)}, which is off the board.")
    if any(moves.count(move) > 1 for move in moves):
        raise ValueError(f"order names a move twice: {moves}.")
    return tuple(moves)
