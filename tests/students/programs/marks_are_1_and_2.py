# Right result: correct. On Python 3.14, and so in the site, it is marked wrong.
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
        if b[i] != 0 and b[i] == b[j] == b[k]:
            return b[i]
    return 0


def minimax(board, is_max, alpha, beta):
    """search"""
    w = winner(board)
    if w == 1:
        return 10
    if w == 2:
        return -10
    if 0 not in board:
        return 0
    best = -100 if is_max else 100
    for i in range(9):
        if board[i] == 0:
            board[i] = 1 if is_max else 2
            v = minimax(board, not is_max, alpha, beta)
            board[i] = 0
            if is_max:
                best = max(best, v)
                alpha = max(alpha, v)
            else:
                best = min(best, v)
                beta = min(beta, v)
            if alpha >= beta:
                break
    return best
