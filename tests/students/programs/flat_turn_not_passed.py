"""Bug: the flag is passed down unchanged, on a flat list and with no picker."""

ROWS_AND_COLUMNS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8)]
LINES = [*ROWS_AND_COLUMNS, (0, 4, 8), (2, 4, 6)]


def has_won(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


def their_minimax(squares, is_o):
    if has_won(squares, "O"):
        return 1
    if has_won(squares, "X"):
        return -1
    if " " not in squares:
        return 0
    best = -2 if is_o else 2
    for square in range(9):
        if squares[square] == " ":
            squares[square] = "O" if is_o else "X"
            value = their_minimax(squares, is_o)
            squares[square] = " "
            best = max(best, value) if is_o else min(best, value)
    return best
