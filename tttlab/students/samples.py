"""The positions on which a program is tried."""

from collections import defaultdict
from functools import cache
from random import Random

from ..board import Board, all_positions
from ..engine.counting import MAX_DEPTH
from ..engine.truth import true_value
from ..position import Position

GRID = Board().grid
GAMES, FEW_MOVES = 8, 4


def is_three_by_three(position: object) -> bool:
    return isinstance(position, Board) and position.grid is GRID


def positions(sides: str) -> list[Board]:
    """The unfinished 3×3 positions of games that X began, those nearest the end first."""
    return [b for b in reversed(all_positions()) if not b.is_over and b.to_move in sides]


def sample_positions(position: Position, sides: str) -> list[Position]:
    """Some finished and nearly finished positions of the same game. They never vary."""
    if is_three_by_three(position):
        return [board for board in _sample_boards() if board.is_over or board.to_move in sides]
    random, samples = Random(0), list[Position]()
    for _ in range(GAMES):
        for each in _long_game(position, random)[:-5:-1]:
            is_wide = not each.is_over and len(list(each.moves())) > FEW_MOVES
            if is_wide or true_value(each) is None:
                break
            samples.append(each)
    return list(dict.fromkeys(samples))


@cache
def _sample_boards() -> list[Board]:
    """A few for each result and each side to move."""
    groups = defaultdict(list)
    for board in all_positions():
        if board.moves_left <= 3:
            groups[board.is_over, board.to_move, true_value(board)].append(board)
    return [board for group in groups.values() for board in group[:: len(group) // 4 + 1]]


def _long_game(position: Position, random: Random) -> list[Position]:
    """The positions of a random game in which both sides put off the end."""
    game = [position]
    while not position.is_over and len(game) < MAX_DEPTH and (moves := list(position.moves())):
        children = map(position.play, random.choices(moves, k=FEW_MOVES))
        position = min(children, key=lambda child: child.is_over)
        game.append(position)
    return game if position.is_over else []
