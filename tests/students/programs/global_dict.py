"""A global dict, a move made in place, and a game loop with no guard."""

from contextlib import suppress

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


squares = dict.fromkeys(range(1, 10), "-")


def result():
    marks = list(squares.values())
    return (
        1 if has_line(marks, "x") else -1 if has_line(marks, "o") else None if "-" in marks else 0
    )


def dfs(x_turn, alpha, beta):
    if result() is not None:
        return result()
    for key in squares:
        if squares[key] == "-" and alpha < beta:
            squares[key] = "x" if x_turn else "o"
            value = dfs(not x_turn, alpha, beta)
            squares[key] = "-"
            alpha, beta = (max(alpha, value), beta) if x_turn else (alpha, min(beta, value))
    return alpha if x_turn else beta


def computer_move():
    values = {}
    for key in [key for key in squares if squares[key] == "-"]:
        squares[key] = "o"
        values[key] = dfs(True, -2, 2)
        squares[key] = "-"
    squares[min(values, key=values.get)] = "o"
    if result() is not None:
        exit()


while result() is None:
    try:
        squares[int(input("Your square: "))] = "x"
    except:
        continue
    computer_move()


def tttlab_move(position):
    squares.update(enumerate(position.cells.replace(".", "-").lower(), start=1))
    with suppress(SystemExit):
        computer_move()
    return next(square for square in position.moves() if squares[square + 1] != "-")


tttlab_plays = "O"
