# Right result: correct. It returns the move at depth 0, and a value below that.
import math

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(board):
    for a, b, c in LINES:
        if board[a] != " " and board[a] == board[b] == board[c]:
            return board[a]
    return None


def minimax(board, depth, is_max, alpha=-math.inf, beta=math.inf):
    w = winner(board)
    if w:
        return 1 if w == "O" else -1
    if " " not in board:
        return 0
    best = -math.inf if is_max else math.inf
    for i in range(9):
        if board[i] == " ":
            board[i] = "O" if is_max else "X"
            score = minimax(board, depth + 1, not is_max, alpha, beta)
            board[i] = " "
            if is_max:
                if score > best:
                    best, move = score, i
                alpha = max(alpha, best)
            else:
                best = min(best, score)
                beta = min(beta, best)
            if alpha >= beta:
                break
    return move if depth == 0 else best


def best_move(board):
    return minimax(board, 0, True)
