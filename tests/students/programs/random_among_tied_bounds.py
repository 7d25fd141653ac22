# Right result: wrong; the root keeps every move that ties with alpha, but a cut child's tie is only a bound.
import random

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def outcome(b):
    for i, j, k in LINES:
        if b[i] == b[j] == b[k] != " ":
            return 1 if b[i] == "O" else -1
    return None if " " in b else 0


def minimax(b, o_turn, alpha, beta):
    if outcome(b) is not None:
        return outcome(b)
    best = -9 if o_turn else 9
    for i in range(9):
        if b[i] == " ":
            b[i] = "O" if o_turn else "X"
            v = minimax(b, not o_turn, alpha, beta)
            b[i] = " "
            best = max(best, v) if o_turn else min(best, v)
            alpha, beta = (max(alpha, v), beta) if o_turn else (alpha, min(beta, v))
            if alpha >= beta:
                break
    return best


def best_move(b):
    top, ties = -9, []
    for i in range(9):
        if b[i] == " ":
            b[i] = "O"
            v = minimax(b, False, top, 9)
            b[i] = " "
            if v > top:
                top, ties = v, []
            if v == top:
                ties.append(i)
    return random.choice(ties)


def tttlab_move(position):
    return best_move(list(position.cells.replace(".", " ")))


tttlab_plays = "O"
