# Right result: correct. The class counts filled squares beside the board, and a draw is "count is 9".
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Match:
    def __init__(self):
        self.cells = [" "] * 9
        self.filled = 0

    def put(self, square, mark):
        self.cells[square] = mark
        self.filled += 1

    def lift(self, square):
        self.cells[square] = " "
        self.filled -= 1

    def minimax(self, x_turn):
        for a, b, c in LINES:
            if self.cells[a] == self.cells[b] == self.cells[c] != " ":
                return 1 if self.cells[a] == "X" else -1
        if self.filled == 9:
            return 0
        best = float("-inf") if x_turn else float("inf")
        for square in range(9):
            if self.cells[square] == " ":
                self.put(square, "X" if x_turn else "O")
                value = self.minimax(not x_turn)
                self.lift(square)
                best = max(best, value) if x_turn else min(best, value)
        return best


def tttlab_value(position):
    match = Match()
    for square, mark in enumerate(position.cells):
        if mark != ".":
            match.put(square, mark)
    return match.minimax(position.maximizing)
