"""A player object in a window, and a game object that remembers its winner."""

from math import inf

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


import tkinter as tk

from pygame.locals import *


class Game:
    def __init__(self):
        self.cells, self.last_winner = [""] * 9, None

    def put(self, square, letter):
        self.cells[square] = letter
        self.last_winner = letter if has_line(self.cells, letter) else None


class Robot(tk.Tk):
    def __init__(self, letter):
        super().__init__()
        self.letter = letter
        self.title("Noughts and crosses")

    def my_minimax(self, state, player, alpha=-inf, beta=inf):
        if state.last_winner or "" not in state.cells:
            return {"square": None, "score": {self.letter: 1, None: 0}.get(state.last_winner, -1)}
        sign, best = 1 if player == self.letter else -1, None
        for square in [at for at, cell in enumerate(state.cells) if not cell]:
            state.put(square, player)
            found = self.my_minimax(state, "O" if player == "X" else "X", alpha, beta)
            state.cells[square], state.last_winner = "", None
            found["square"] = square
            if best is None or sign * found["score"] > sign * best["score"]:
                best = found
            alpha, beta = (
                (max(alpha, best["score"]), beta) if sign > 0 else (alpha, min(beta, best["score"]))
            )
            if alpha >= beta:
                break
        return best


robot, running = Robot("O"), True
while running:
    for event in robot.events():
        running = event.type != QUIT
robot.mainloop()


def tttlab_move(position):
    game = Game()
    game.cells = [mark.strip(".") for mark in position.cells]
    return Robot(position.to_move).my_minimax(game, position.to_move)["square"]
