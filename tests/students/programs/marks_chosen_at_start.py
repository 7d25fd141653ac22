# Right result: correct. The marks and their scores are set only once the human has picked a side.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
mine = theirs = None
points = {}


def pick_sides():
    global mine, theirs, points
    theirs = input("X or O? ")
    mine = "O" if theirs == "X" else "X"
    points = {mine: 1, theirs: -1, "draw": 0}


def outcome(cells):
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != " ":
            return cells[a]
    return None if " " in cells else "draw"


def minimax(cells, my_turn):
    if outcome(cells):
        return points[outcome(cells)]
    values = []
    for square in range(9):
        if cells[square] == " ":
            cells[square] = mine if my_turn else theirs
            values.append(minimax(cells, not my_turn))
            cells[square] = " "
    return max(values) if my_turn else min(values)


if __name__ == "__main__":
    pick_sides()
    print(minimax([" "] * 9, True))
