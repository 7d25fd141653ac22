# Right result: wrong; the recursion hands back a square where its caller expects a score.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def champion(b):
    return next((b[i] for i, j, k in LINES if b[i] == b[j] == b[k] != 0), 0)


def to_play(b):
    return 1 if b.count(1) == b.count(2) else 2


def minimax(b, me):
    if champion(b) or 0 not in b:
        return 0 if not champion(b) else 1 if champion(b) == me else -1
    mine = to_play(b) == me
    top, where = (-1 if mine else 1), 0
    for i in reversed(range(9)):
        if b[i] == 0:
            b[i] = to_play(b)
            s = minimax(b, me)
            b[i] = 0
            if (s > top) if mine else (s < top):
                top, where = s, i
    return where
