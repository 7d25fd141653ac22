"""The two sides of any game. "X" is MAX and "O" is MIN."""

from ..board import Board
from ..position import Move, Position
from ..tree import Tree


def to_move(position: Position) -> str:
    return "X" if position.maximizing else "O"


def winner(position: Position) -> str | None:
    """The side that a finished game's score favours. A tree's leaves are amounts, not wins."""
    if not position.is_over or position.score == 0 or isinstance(position, Tree):
        return None
    return "X" if position.score > 0 else "O"


def side_name(position: Position, side: str) -> str:
    """What the stepper calls that side in this game."""
    return side if isinstance(position, Board) else {"X": "MAX", "O": "MIN"}[side]


def move_name(position: Position, move: Move) -> str:
    return f"square {move}" if isinstance(position, Board) else f"move {move}"


def played(position: Position, move: Move) -> str:
    """Such as "took square 4"."""
    return f"{'took' if isinstance(position, Board) else 'chose'} {move_name(position, move)}"
