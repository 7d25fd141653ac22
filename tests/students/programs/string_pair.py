"""max_value and min_value on a string."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


def children(text, mark):
    return [text[:at] + mark + text[at + 1 :] for at in range(9) if text[at] == "_"]


def max_value(text, alpha, beta):
    if has_line(text, "O") or "_" not in text:
        return -has_line(text, "O")
    for child in children(text, "X"):
        alpha = max(alpha, min_value(child, alpha, beta))
        if alpha >= beta:
            break
    return alpha


def min_value(text, alpha, beta):
    if has_line(text, "X") or "_" not in text:
        return int(has_line(text, "X"))
    for child in children(text, "O"):
        beta = min(beta, max_value(child, alpha, beta))
        if alpha >= beta:
            break
    return beta


def tttlab_value(position):
    search = max_value if position.maximizing else min_value
    return search(position.cells.replace(".", "_"), -2, 2)
