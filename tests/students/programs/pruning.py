"""The tutorial with alpha-beta."""

from math import inf

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


def won(board, mark):
    return has_line(board[0] + board[1] + board[2], mark)


def blanks(board):
    return [(r, c) for r in range(3) for c in range(3) if board[r][c] == " "]


def minimax(board, depth, is_max, alpha=-inf, beta=inf):
    if won(board, "O"):
        return 1
    if won(board, "X"):
        return -1
    if not blanks(board):
        return 0
    best = -inf if is_max else inf
    for r in range(3):
        for c in range(3):
            if board[r][c] == " ":
                board[r][c] = "O" if is_max else "X"
                value = minimax(board, depth + 1, not is_max, alpha, beta)
                board[r][c] = " "
                best = max(best, value) if is_max else min(best, value)
                alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
                if alpha >= beta:
                    return best
    return best


def best_move(board):
    top, choice = -inf, None
    for r, c in blanks(board):
        board[r][c] = "O"
        worth = minimax(board, 0, False)
        board[r][c] = " "
        if worth > top:
            top, choice = worth, (r, c)
    return choice


def tttlab_move(position):
    cells = position.cells.replace(".", " ")
    return best_move([list(cells[at : at + 3]) for at in (0, 3, 6)])


tttlab_plays = "O"
