# Right result: correct. As an opponent, its cache hits are no cutoffs and no guesses.
from functools import lru_cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(b):
    for i, j, k in LINES:
        if b[i] != " " and b[i] == b[j] == b[k]:
            return b[i]


@lru_cache(None)
def minimax(b, player):
    w = winner(b)
    if w:
        return (1 if w == "X" else -1), None
    if " " not in b:
        return 0, None
    opts = [
        (minimax(b[:i] + player + b[i + 1 :], "O" if player == "X" else "X")[0], i)
        for i in range(9)
        if b[i] == " "
    ]
    return (max if player == "X" else min)(opts, key=lambda o: o[0])


def tttlab_move(position):
    return minimax(position.cells.replace(".", " "), position.to_move)[1]
