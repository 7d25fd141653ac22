# Right result: correct, or a quick "unsupported". There is no endless loop. The board is three row arguments.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def minimax(top, middle, bottom, mover, waiter):
    cells = top + middle + bottom
    if any(all(cells[i] == waiter for i in line) for line in LINES):
        return 1 if waiter == " O " else -1
    values = []
    for i in range(9):
        if cells[i] == " . ":
            new = cells[:i] + [mover] + cells[i + 1 :]
            values.append(minimax(new[:3], new[3:6], new[6:], waiter, mover))
    return (max if mover == " O " else min)(values, default=0)


def best_move(top, middle, bottom):
    cells = top + middle + bottom

    def worth(i):
        new = cells[:i] + [" O "] + cells[i + 1 :]
        return minimax(new[:3], new[3:6], new[6:], " X ", " O ")

    return max((i for i in range(9) if cells[i] == " . "), key=worth)
