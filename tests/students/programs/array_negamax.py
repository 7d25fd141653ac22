"""Negamax on an array, returning [row, col, value]."""

from math import inf

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


import numpy as np


def negamax(grid, colour, alpha, beta):
    if has_line(grid.ravel().tolist(), -colour):
        return [None, None, -1]
    best = [None, None, -inf if (grid == 0).any() else 0]
    for row, col in np.argwhere(grid == 0).tolist():
        after = grid.copy()
        after[row, col] = colour
        value = -negamax(after, -colour, -beta, -max(alpha, best[2]))[2]
        if value > best[2]:
            best = [row, col, value]
        if value >= beta:
            break
    return best


def tttlab_move(position):
    grid = np.array([{"X": 1, "O": -1, ".": 0}[mark] for mark in position.cells]).reshape(3, 3)
    return negamax(grid, 1 if position.maximizing else -1, -2, 2)
