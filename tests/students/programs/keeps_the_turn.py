"""The object knows whose turn it is, so the marks cannot show what the flag means."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


class Game:
    def __init__(self):
        self.squares, self.turn = [" "] * 9, "X"

    def put(self, square, mark):
        self.squares[square] = mark
        self.turn = "O" if self.turn == "X" else "X"


def minimax(game, is_max):
    score = has_line(game.squares, "O") - has_line(game.squares, "X")
    if score or " " not in game.squares:
        return score
    values = []
    for square in range(9):
        if game.squares[square] == " " and (1 if is_max else -1) not in values:
            game.put(square, game.turn)
            values.append(minimax(game, not is_max))
            game.put(square, " ")
    return max(values) if is_max else min(values)


def best_move(game):
    values = {}
    for square in range(9):
        if game.squares[square] == " ":
            game.put(square, game.turn)
            values[square] = minimax(game, False)
            game.put(square, " ")
    return max(values, key=values.get)
