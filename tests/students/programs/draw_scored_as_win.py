# Right result: wrong, because a draw is scored as a win. No win has the wrong sign.

AI = "O"
HUMAN = "X"
EMPTY = " "
LINES = [(1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7)]
SQUARES = [1, 2, 3, 4, 5, 6, 7, 8, 9]
memo = {}


def has_won(board, mark):
    for p, q, r in LINES:
        if board[p] == mark and board[q] == mark and board[r] == mark:
            return True
    return False


def empty_cells(board):
    return [m for m in SQUARES if board[m] == EMPTY]


def place(board, m, mark):
    new = board.copy()
    new[m] = mark
    return new


def negamax(board, player):
    other = HUMAN if player == AI else AI
    if has_won(board, player):
        return 100
    if has_won(board, other):
        return -100
    if not empty_cells(board):
        return 100
    key = (tuple(board.values()), player)
    if key in memo:
        return memo[key]
    best = -float("inf")
    for m in empty_cells(board):
        child = place(board, m, player)
        score = -negamax(child, other)
        best = max(best, score)
    memo[key] = best
    return best


def find_best_move(board):
    results = []
    for m in empty_cells(board):
        score = -negamax(place(board, m, AI), HUMAN)
        results.append((score, m))
    best = max(score for score, m in results)
    ties = [m for score, m in results if score == best]
    return ties[0]
