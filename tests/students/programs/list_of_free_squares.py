# Right result: correct. The class keeps the free squares beside the board.

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(board):
    for a, b, c in LINES:
        if board[a] != " " and board[a] == board[b] == board[c]:
            return board[a]
    return None


class Game:
    def __init__(self):
        self.board = [" "] * 9
        self.free = list(range(9))

    def put(self, i, mark):
        self.board[i] = mark
        self.free.remove(i)

    def undo(self, i):
        self.board[i] = " "
        self.free.append(i)

    def minimax(self, is_max):
        w = winner(self.board)
        if w:
            return 1 if w == "O" else -1
        if not self.free:
            return 0
        best = -2 if is_max else 2
        for i in range(9):
            if self.board[i] == " ":
                self.put(i, "O" if is_max else "X")
                score = self.minimax(not is_max)
                self.undo(i)
                best = max(best, score) if is_max else min(best, score)
                if best == (1 if is_max else -1):
                    break
        return best

    def best_move(self):
        scores = {}
        for i in range(9):
            if self.board[i] == " ":
                self.put(i, "O")
                scores[i] = self.minimax(False)
                self.undo(i)
        return max(scores, key=scores.get)
