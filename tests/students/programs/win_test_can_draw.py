# Right result: correct. The win test mentions pygame, but the search never asks it to draw.
import pygame

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(cells, mark, show=False):
    for line in LINES:
        if all(cells[i] == mark for i in line):
            if show:
                pygame.display.flip()
            return True
    return False


def minimax(cells, depth, is_maximizing):
    if has_line(cells, "O") or has_line(cells, "X"):
        return 1 if has_line(cells, "O") else -1
    values = []
    for i in range(9):
        if cells[i] == " ":
            cells[i] = "O" if is_maximizing else "X"
            values.append(minimax(cells, depth + 1, not is_maximizing))
            cells[i] = " "
    return (max if is_maximizing else min)(values, default=0)
