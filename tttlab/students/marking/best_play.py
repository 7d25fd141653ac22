"""What the true values say about an answer on a 3×3 board."""

from ...board import Board
from ...engine.truth import result_of, weighted_value
from ..reading.answers import Answer


def move_is_right(board: Board, answer: Answer) -> bool:
    if not answer.gives_move:
        return True
    return answer.move is not None and result_of(board.play(answer.move)) == result_of(board)


def is_slower_win(board: Board, move: int) -> bool:
    winning = result_of(board) == (1 if board.maximizing else -1)
    return winning and weighted_value(board.play(move)) != weighted_value(board)


def best_play(board: Board, first: int | None = None) -> list[tuple[int, Board]]:
    """Each move, and the board after it, to the end of the game. `first` may be any move."""
    line: list[tuple[int, Board]] = []
    while not board.is_over:
        value = weighted_value(board)
        best = next(move for move in board.moves() if weighted_value(board.play(move)) == value)
        move = best if line or first is None else first
        board = board.play(move)
        line.append((move, board))
    return line


def outcome(board: Board) -> str:
    return {1: "X wins", 0: "it is a draw", -1: "O wins"}[result_of(board)]
