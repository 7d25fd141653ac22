# Right result: correct, or unsupported. Its α and β are members of an enum, and never numbers.
from enum import Enum

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Outcome(Enum):
    LOSS = -1
    DRAW = 0
    WIN = 1

    def __eq__(self, other):
        return self.value == other.value

    def __lt__(self, other):
        return self.value < other.value


def minimax(board, is_max, alpha, beta):
    for mark, outcome in (("X", Outcome.WIN), ("O", Outcome.LOSS)):
        if any(all(board[square] == mark for square in line) for line in LINES):
            return outcome
    if " " not in board:
        return Outcome.DRAW
    for square in range(9):
        if board[square] == " ":
            board[square] = "X" if is_max else "O"
            outcome = minimax(board, not is_max, alpha, beta)
            board[square] = " "
            if is_max and alpha < outcome:
                alpha = outcome
            if not is_max and outcome < beta:
                beta = outcome
            if not alpha < beta:
                break
    return alpha if is_max else beta


if __name__ == "__main__":
    print(minimax([" "] * 9, True, Outcome.LOSS, Outcome.WIN))
