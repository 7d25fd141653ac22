# Right result: correct on Python 3.14, where it runs. On 3.11 its def raises NameError.
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import MutableSequence


def winner(b):
    for i, j, k in [
        (0, 1, 2),
        (3, 4, 5),
        (6, 7, 8),
        (0, 3, 6),
        (1, 4, 7),
        (2, 5, 8),
        (0, 4, 8),
        (2, 4, 6),
    ]:
        if b[i] != " " and b[i] == b[j] == b[k]:
            return b[i]
    return " "


def minimax(board: MutableSequence, is_max, alpha, beta):
    """search"""
    w = winner(board)
    if w == "X":
        return 10
    if w == "O":
        return -10
    if " " not in board:
        return 0
    best = -100 if is_max else 100
    for i in range(9):
        if board[i] == " ":
            board[i] = "X" if is_max else "O"
            v = minimax(board, not is_max, alpha, beta)
            board[i] = " "
            if is_max:
                best = max(best, v)
                alpha = max(alpha, v)
            else:
                best = min(best, v)
                beta = min(beta, v)
            if alpha >= beta:
                break
    return best
