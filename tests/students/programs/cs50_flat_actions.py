"""Bug: actions() gives numbers."""

LINES = [[(r, c) for c in range(3)] for r in range(3)] + [
    [(r, c) for r in range(3)] for c in range(3)
]
LINES += [[(0, 0), (1, 1), (2, 2)]]
LINES += [[(0, 2), (1, 1), (2, 0)]]


def player(board):
    return "X" if sum(row.count(None) for row in board) % 2 else "O"


def actions(board):
    return {3 * r + c for r in range(3) for c in range(3) if board[r][c] is None}


def result(board, action):
    after = [row[:] for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    for (a, b), (c, d), (e, f) in LINES:
        if board[a][b] and board[a][b] == board[c][d] == board[e][f]:
            return board[a][b]
    return None


def terminal(board):
    return winner(board) is not None or not actions(board)


def utility(board):
    return {"X": 1, "O": -1, None: 0}[winner(board)]


def search(board, alpha, beta):
    if terminal(board):
        return utility(board), None
    side = 1 if player(board) == "X" else -1
    best, choice = -2 * side, None
    for action in actions(board):
        value, _ = search(result(board, action), alpha, beta)
        if side * value > side * best:
            best, choice = value, action
        alpha, beta = (max(alpha, best), beta) if side == 1 else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, choice


def minimax(board):
    return search(board, -2, 2)[1]
