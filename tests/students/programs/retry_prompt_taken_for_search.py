# Right result: wrong (choose returns a square where its caller wants a score). place only recurses to ask again.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def place(cells, mark, square):
    if cells[square] == " ":
        cells[square] = mark
    else:
        place(cells, mark, int(input("Taken. Another? ")))


def choose(cells, mark):
    for side in sides:
        if any(all(cells[i] == side for i in line) for line in LINES):
            return 1 if side == "X" else -1
    if " " not in cells:
        return 0
    worth = {}
    for square in range(9):
        if cells[square] == " ":
            trial = cells[:]
            place(trial, mark, square)
            worth[square] = choose(trial, "O" if mark == "X" else "X")
    return (max if mark == "X" else min)(worth, key=worth.get)


if __name__ == "__main__":
    sides = ["X", "O"]
    cells = [" "] * 9
    place(cells, "O", int(input("Your square? ")))
    print(choose(cells, "X"))
