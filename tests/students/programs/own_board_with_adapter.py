# Right result: correct, as O. Without its last five lines: unsupported, and the report shows how to write them.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
grid = dict.fromkeys(range(1, 10), " ")


def has_line(mark):
    return any(all(grid[square + 1] == mark for square in line) for line in LINES)


def after(key, computers_turn):
    grid[key] = "O" if computers_turn else "X"
    value = minimax(not computers_turn)
    grid[key] = " "
    return value


def minimax(computers_turn):
    if has_line("O") or has_line("X"):
        return 1 if has_line("O") else -1
    values = [after(key, computers_turn) for key in grid if grid[key] == " "]
    return (max if computers_turn else min)(values, default=0)


def computers_key():
    return max((key for key in grid if grid[key] == " "), key=lambda key: after(key, True))


while True:
    grid[int(input("Your square: "))] = "X"
    grid[computers_key()] = "O"


def tttlab_move(position):
    grid.update(enumerate(position.cells.replace(".", " "), start=1))
    return computers_key() - 1


tttlab_plays = "O"
