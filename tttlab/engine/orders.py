"""The orders in which a search can try its moves.

A recording, a map and a race each run a search again, so an order must be the same each time.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from typing import Any

from ..board import Board
from ..position import Move, Position, SearchTooBigError
from ..support.checks import one_of, require_function

ORDERS = ("center-first", "best-first", "worst-first", "right-to-left", "random")
FEW_MOVES = 100  # Up to this many, searching a list is quicker than building a dict.
MOST_MOVES = 1_000_000  # In one position.
MOST_REMEMBERED = 10_000_000  # Moves, in all the answers of a user's function.


@dataclass(frozen=True)
class RootOrder:
    """The computer player's order: the root's moves as it shuffled them, and another below."""

    moves: Sequence[Move]
    below: str | None = None


class OwnOrder:
    """A user's function from a position to its moves. It is asked once about each position."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function
        self.answers: dict[Position, list[Move]] = {}
        self.remembered = 0

    def __call__(self, position: Position) -> list[Move]:
        if position not in self.answers:
            self.answers[position] = self._ask(position)
        return self.answers[position]

    def _ask(self, position: Position) -> list[Move]:
        legal = list_moves(position)
        self.remembered += len(legal)
        if self.remembered > MOST_REMEMBERED:
            raise SearchTooBigError(
                f"Your order function has been asked to sort over {MOST_REMEMBERED:,} moves. "
                "Start from a later position, or set max_depth=."
            )
        answer = self.function(position)
        if isinstance(answer, Iterable):
            answer = list(answer)
            legal_by_key = {move_key(move): move for move in legal}
            keys = list(map(move_key, answer))
            if len(keys) == len(legal) and set(keys) == legal_by_key.keys():
                return [legal_by_key[key] for key in keys]
        raise ValueError(
            f"order must return each legal move once. For {position!r:.80} those are "
            f"{legal!r:.200}, but it returned {answer!r:.80}."
        )


def list_moves(position: Position) -> list[Move]:
    """The legal moves, or an error if there are so many that they could fill the memory."""
    moves = position.moves()
    if type(moves) is not list:
        moves = list(islice(moves, MOST_MOVES + 1))
    if len(moves) > MOST_MOVES:
        raise SearchTooBigError(f"A position has over {MOST_MOVES:,} moves, which is too many.")
    return moves


def move_key(move: Move) -> Any:
    """A move as a dict's key. A list, or an object with no `__eq__`, is known by its repr."""
    kind: Any = type(move)
    if kind is int:
        return move
    try:
        hash(move)
    except TypeError:
        return repr(move)
    return repr(move) if kind.__eq__ is object.__eq__ else move


def is_same_move(one: Move, other: Move) -> bool:
    return bool(move_key(one) == move_key(other))


def in_fixed_order(moves: list[Move], first: Sequence[Move]) -> list[Move]:
    """The moves that are named in `first`, in that order, and then the others."""
    if len(moves) <= FEW_MOVES:
        named = [move for move in first if move in moves]
        if len(named) == len(moves):
            return named
        return named + [move for move in moves if move not in first]
    places = {move_key(move): place for place, move in enumerate(first)}
    return sorted(moves, key=lambda move: places.get(move_key(move), len(first)))


def extend_hash(path_hash: bytes, move: Move) -> bytes:
    """The hash of a path with one more move. In a random order, the lowest is tried first.

    It depends only on the seed and the path, and not on what was searched before.
    """
    return sha256(path_hash + str(move).encode()).digest()


def checked_order(order: Any, position: Position) -> Any:
    if order is None or isinstance(order, OwnOrder | RootOrder):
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
            raise ValueError(
                f"order names square {max(moves)}, which is off the board. The squares are 0 to "
                f"{position.grid.size - 1}: list them one by one, as in [2, 0, 1]."
            )
    if len(set(map(move_key, moves))) < len(moves):
        raise ValueError(f"order names a move twice: {moves}.")
    return tuple(moves)
