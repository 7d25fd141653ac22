# Right result: correct. The board is a list of ten cells, and tuple(board) is the memo's key.

AI = "X"
HUMAN = "O"
EMPTY = ""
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


def minimax(board, player):
    if has_won(board, AI):
        return {"position": None, "score": 1 + len(empty_cells(board))}
    if has_won(board, HUMAN):
        return {"position": None, "score": -1 - len(empty_cells(board))}
    if not empty_cells(board):
        return {"position": None, "score": 0}
    key = (tuple(board), player)
    if key in memo:
        return memo[key]
    if player == AI:
        best = -float("inf")
        best_move = None
        for m in empty_cells(board):
            child = place(board, m, AI)
            score = minimax(child, HUMAN)["score"]
            if score > best:
                best = score
                best_move = m
        memo[key] = {"position": best_move, "score": best}
        return {"position": best_move, "score": best}
    else:
        best = float("inf")
        best_move = None
        for m in empty_cells(board):
            child = place(board, m, HUMAN)
            score = minimax(child, AI)["score"]
            if score < best:
                best = score
                best_move = m
        memo[key] = {"position": best_move, "score": best}
        return {"position": best_move, "score": best}


def find_best_move(board):
    return minimax(board, AI)["position"]
