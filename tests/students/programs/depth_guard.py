# Right result: correct. The search starts after the computer's trial move, so its depth guard never fires in play.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def minimax(cells, depth, o_turn):
    if depth > 8:
        return -777
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != " ":
            return 1 if cells[a] == "O" else -1
    values = []
    for square in range(9):
        if cells[square] == " ":
            cells[square] = "O" if o_turn else "X"
            values.append(minimax(cells, depth + 1, not o_turn))
            cells[square] = " "
    return (max if o_turn else min)(values, default=0)


def best_move(cells):
    def worth(square):
        return minimax(cells[:square] + ["O"] + cells[square + 1 :], 0, False)

    return max((square for square in range(9) if cells[square] == " "), key=worth)
