# Right result: correct. Its result has a field called score, as our Board has.
from types import SimpleNamespace

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def won(board, m):
    return any(board[a] == board[b] == board[c] == m for a, b, c in LINES)


def minimax(board, is_max, alpha=-2, beta=2):
    if won(board, "X"):
        return SimpleNamespace(score=1, square=None)
    if won(board, "O"):
        return SimpleNamespace(score=-1, square=None)
    if " " not in board:
        return SimpleNamespace(score=0, square=None)
    best = SimpleNamespace(score=-2 if is_max else 2, square=None)
    for s in range(9):
        if board[s] == " ":
            board[s] = "X" if is_max else "O"
            got = minimax(board, not is_max, alpha, beta).score
            board[s] = " "
            if got > best.score if is_max else got < best.score:
                best = SimpleNamespace(score=got, square=s)
            if is_max:
                alpha = max(alpha, got)
            else:
                beta = min(beta, got)
            if alpha >= beta:
                break
    return best
