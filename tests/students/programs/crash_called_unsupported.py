# Right result: crashed, with the TypeError in vacancies(). The board is a 3x3 list, not a flat one.
def new_board():
    return [[None] * 3 for _ in range(3)]


def vacancies(board):
    return [(r, c) for r, row in range(3) for c in range(3) if row[c] is None]


def score(board):
    lines = board + [list(column) for column in zip(*board)]
    lines += [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    return (["X"] * 3 in lines) - (["O"] * 3 in lines)


def minimax(board, x_turn):
    if not vacancies(board) or score(board):
        return score(board)
    values = []
    for r, c in vacancies(board):
        board[r][c] = "X" if x_turn else "O"
        values.append(minimax(board, not x_turn))
        board[r][c] = None
    return max(values) if x_turn else min(values)
