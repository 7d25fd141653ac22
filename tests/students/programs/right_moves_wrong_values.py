# Right result: wrong, or correct with a plain word that the values were not checked.
import math

AI = -1
HUMAN = 1
EMPTY = 0
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
SQUARES = [0, 1, 2, 3, 4, 5, 6, 7, 8]
memo = {}


def has_won(board, mark):
    for p, q, r in LINES:
        if board[p] == mark and board[q] == mark and board[r] == mark:
            return True
    return False


def empty_cells(board):
    return [m for m in SQUARES if board[m] == EMPTY]


def place(board, m, mark):
    new = board[:]
    new[m] = mark
    return new


def negamax(board, player):
    other = HUMAN if player == AI else AI
    if not empty_cells(board):
        return None, 0
    if has_won(board, player):
        return None, 100
    if has_won(board, other):
        return None, -100
    key = (tuple(board), player)
    if key in memo:
        return memo[key]
    best = -math.inf
    best_move = None
    for m in empty_cells(board):
        child = place(board, m, player)
        score = -negamax(child, other)[1]
        if score > best:
            best = score
            best_move = m
    memo[key] = best_move, best
    return best_move, best


def find_best_move(board):
    return negamax(board, AI)[0]


def play_game():
    board = [EMPTY] * 9
    m = find_best_move(board)
    board = place(board, m, AI)
    while empty_cells(board) and not has_won(board, AI):
        print(board)
        n = int(input("Your move (1-9): ")) - 1
        m = n + 0
        board = place(board, m, HUMAN)
        if has_won(board, HUMAN) or not empty_cells(board):
            break
        m = find_best_move(board)
        board = place(board, m, AI)


if __name__ == "__main__":
    play_game()
