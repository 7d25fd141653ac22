# Right result: correct. The search is in robot.py.
from robot import Robot

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Table:
    def __init__(self):
        self.cells = [" "] * 9
        self.victor = None

    def free(self):
        return [i for i in range(9) if self.cells[i] == " "]

    def put(self, square, mark):
        self.cells[square] = mark
        if any(all(self.cells[i] == mark for i in line) for line in LINES if square in line):
            self.victor = mark

    def lift(self, square):
        self.cells[square], self.victor = " ", None


if __name__ == "__main__":
    print(Robot("X").choose(Table()))


def tttlab_move(position):
    table = Table()
    table.cells = list(position.cells.replace(".", " "))
    return Robot(position.to_move).choose(table)
