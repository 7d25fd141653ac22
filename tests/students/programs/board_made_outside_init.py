# Right result: correct. The board and the marks are created by new_round(), not by __init__.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class App:
    def __init__(self):
        self.points = {"O": 1, "X": -1}

    def new_round(self):
        self.cells = [None] * 9
        self.marks = ["O", "X"]

    def minimax(self, maximizing):
        for a, b, c in LINES:
            if self.cells[a] and self.cells[a] == self.cells[b] == self.cells[c]:
                return self.points[self.cells[a]]
        values = []
        for i in range(9):
            if self.cells[i] is None:
                self.cells[i] = self.marks[0 if maximizing else 1]
                values.append(self.minimax(not maximizing))
                self.cells[i] = None
        return (max if maximizing else min)(values, default=0)
