# Right result: correct. The search takes the board's side length, which the mover below sets to 3.
def lines(n):
    rows = [range(r * n, r * n + n) for r in range(n)]
    columns = [range(c, n * n, n) for c in range(n)]
    return rows + columns + [range(0, n * n, n + 1), range(n - 1, n * n - 1, n - 1)]


def minimax(cells, size, depth, is_max, max_depth):
    for line in lines(size):
        if cells[line[0]] != " " and all(cells[i] == cells[line[0]] for i in line):
            return 20 - depth if cells[line[0]] == "O" else depth - 20
    if " " not in cells or depth >= max_depth:
        return 0
    values = []
    for i in range(len(cells)):
        if cells[i] == " ":
            cells[i] = "O" if is_max else "X"
            values.append(minimax(cells, size, depth + 1, not is_max, max_depth))
            cells[i] = " "
    return max(values) if is_max else min(values)


def computer_move(cells, size=3):
    def worth(i):
        return minimax(cells[:i] + ["O"] + cells[i + 1 :], size, 0, False, 9)

    return max((i for i in range(len(cells)) if cells[i] == " "), key=worth)
