"""Tic-tac-toe solved, on strings of nine cells such as "X...O...."."""

from functools import cache

START = "." * 9
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def to_move(cells: str) -> str:
    return "X" if cells.count(".") % 2 else "O"


def is_won(cells: str) -> bool:
    return any(cells[a] == cells[b] == cells[c] != "." for a, b, c in LINES)


@cache
def children(cells: str) -> dict[int, str]:
    """The position after each legal move."""
    free = [] if is_won(cells) else [square for square in range(9) if cells[square] == "."]
    return {square: cells[:square] + to_move(cells) + cells[square + 1 :] for square in free}


@cache
def value(cells: str) -> int:
    """1, 0 or -1, for the side to move."""
    if is_won(cells):
        return -1
    return max((-value(child) for child in children(cells).values()), default=0)


@cache
def unfinished() -> list[str]:
    """Every position with a move to make, from the opening on."""
    found, level = [], [START]
    while level:
        found += level
        after = {child for cells in level for child in children(cells).values()}
        level = sorted(filter(children, after))
    return found
