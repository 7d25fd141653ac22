# Right result: correct. The side to move is an object with a mark, not a flag or a letter.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Side:
    def __init__(self, mark, pick):
        self.mark, self.pick = mark, pick


crosses, noughts = Side("X", max), Side("O", min)


def minimax(cells, side):
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != " ":
            return 1 if cells[a] == "X" else -1
    values = []
    for i in range(9):
        if cells[i] == " ":
            cells[i] = side.mark
            values.append(minimax(cells, noughts if side is crosses else crosses))
            cells[i] = " "
    return side.pick(values, default=0)
