"""The right answers on 3×3, which a student's answers are held against."""

from collections import defaultdict
from functools import cache
from math import inf

from ...board import Board, all_positions
from ...engine.solver import Solver
from ...support.checks import sign
from ..reading.answers import Answer


@cache
def scores() -> dict[Board, int]:
    """Every position's depth-weighted value, those nearest the end first."""
    solver = Solver(Board(), inf)
    return {board: solver.score(board) for board in reversed(all_positions())}


def value_of(board: Board) -> int:
    return sign(scores()[board])


def good_moves(board: Board) -> list[int]:
    return [move for move in board.moves() if value_of(board.play(move)) == value_of(board)]


def is_slower_win(board: Board, move: int) -> bool:
    winning = value_of(board) == (1 if board.maximizing else -1)
    return winning and scores()[board.play(move)] != scores()[board]


def best_play(board: Board, first: int | None = None) -> list[tuple[int, Board]]:
    """Each move, and the board after it, to the end of the game. `first` may be any move."""
    line: list[tuple[int, Board]] = []
    while not board.is_over:
        best = next(move for move in board.moves() if scores()[board.play(move)] == scores()[board])
        move = best if line or first is None else first
        board = board.play(move)
        line.append((move, board))
    return line


def outcome(board: Board) -> str:
    return {1: "X wins", 0: "it is a draw", -1: "O wins"}[value_of(board)]


def move_is_right(board: Board, answer: Answer) -> bool:
    return not answer.gives_move or answer.move in good_moves(board)


@cache
def settled_boards() -> list[Board]:
    """A few boards for each side and each result, on which every line of play ends the same way."""

    def endings(board: Board) -> set[int]:
        if board.is_over:
            return {board.score}
        return set().union(*(endings(board.play(move)) for move in board.moves()))

    groups = defaultdict(list)
    for board in scores():
        if not board.is_over and board.moves_left <= 3 and len(endings(board)) == 1:
            groups[board.to_move, value_of(board)].append(board)
    return [board for group in groups.values() for board in group[:: len(group) // 4 + 1]]
