# Right result: crashed, with the NameError in best_move.
import math

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(board):
    for a, b, c in LINES:
        if board[a] != " " and board[a] == board[b] == board[c]:
            return board[a]
    return None


def minimax(board, is_max, alpha=-math.inf, beta=math.inf):
    w = winner(board)
    if w:
        return 1 if w == "O" else -1
    if " " not in board:
        return 0
    best = -math.inf if is_max else math.inf
    for i in range(9):
        if board[i] == " ":
            board[i] = "O" if is_max else "X"
            score = minimax(board, not is_max, alpha, beta)
            board[i] = " "
            if is_max:
                best = max(best, score)
                alpha = max(alpha, best)
            else:
                best = min(best, score)
                beta = min(beta, best)
            if alpha >= beta:
                break
    return best


def best_move(board):
    best_score, move = -math.inf, None
    for i in range(9):
        if board[i] == " ":
            board[i] = "O"
            score = minimax(board, False)
            board[i] = " "
            if score > best_score:
                best_score, move = score, i
    return mvoe


def tttlab_move(position):
    return best_move(list(position.cells.replace(".", " ")))


tttlab_plays = "O"
