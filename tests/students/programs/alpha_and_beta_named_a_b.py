# Right result: correct, as it is when pos is called board.
from math import inf

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


def won(pos, mark):
    return has_line(pos[0] + pos[1] + pos[2], mark)


def blanks(pos):
    return [(r, c) for r in range(3) for c in range(3) if pos[r][c] == " "]


def minimax(pos, depth, is_max, a, b):
    if won(pos, "O"):
        return 1
    if won(pos, "X"):
        return -1
    if not blanks(pos):
        return 0
    best = -inf if is_max else inf
    for r in range(3):
        for c in range(3):
            if pos[r][c] == " ":
                pos[r][c] = "O" if is_max else "X"
                value = minimax(pos, depth + 1, not is_max, a, b)
                pos[r][c] = " "
                best = max(best, value) if is_max else min(best, value)
                a, b = (max(a, best), b) if is_max else (a, min(b, best))
                if a >= b:
                    return best
    return best
