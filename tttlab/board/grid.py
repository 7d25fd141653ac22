"""The geometry of a board. A set of squares is an int in which bit n stands for square n."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import product

from ..position import BadBoardError, IllegalMoveError, Move
from ..support.checks import whole_number

MAX_SQUARES = 100
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # Of a line, as steps down and across.


def mask_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


@lru_cache(maxsize=10_000)
def squares_in(mask: int) -> tuple[int, ...]:
    return tuple([square for square in range(mask.bit_length()) if mask >> square & 1])


class Grid:
    """Everything that all boards of one size share. Get one from `grid_of`."""

    def __init__(self, rows: int, cols: int, k: int) -> None:
        self.rows, self.cols, self.k = rows, cols, k
        self.size = rows * cols
        self.lines = sorted(set(self._every_line()))
        self.lines_through = [
            [line for line in self.lines if line >> square & 1] for square in range(self.size)
        ]

    def _every_line(self) -> Iterator[int]:
        for row, col, (down, across) in product(range(self.rows), range(self.cols), DIRECTIONS):
            cells = [(row + step * down, col + step * across) for step in range(self.k)]
            last_row, last_col = cells[-1]
            if last_row < self.rows and 0 <= last_col < self.cols:
                yield mask_of(r * self.cols + c for r, c in cells)

    def lines_within(self, mask: int) -> list[int]:
        return [line for line in self.lines if mask & line == line]

    def square_of(self, move: Move) -> int:
        """The square that a number or a (row, col) names."""
        if not isinstance(move, tuple | list):
            return whole_number("A square", move, 0, IllegalMoveError)
        if len(move) != 2:
            raise IllegalMoveError(f"A move is a square or (row, col), not {move!r}.")
        row, col = (whole_number("A row or column", n, 0, IllegalMoveError) for n in move)
        if row >= self.rows or col >= self.cols:
            raise IllegalMoveError(
                f"{(row, col)} is off the board: rows run from 0 to {self.rows - 1} "
                f"and columns from 0 to {self.cols - 1}."
            )
        return row * self.cols + col

    @cached_property
    def center_first(self) -> list[int]:
        """Squares on the most lines come first; among equals, those nearest the centre."""

        def rank(square: int) -> tuple[int, int]:
            row, col = divmod(square, self.cols)
            off_center = (2 * row + 1 - self.rows) ** 2 + (2 * col + 1 - self.cols) ** 2
            return -len(self.lines_through[square]), off_center

        return sorted(range(self.size), key=rank)

    @cached_property
    def symmetries(self) -> list[list[int]]:
        """Where each square lands under each flip and turn: 8 of them if square, else 4."""
        rows, cols = range(self.rows), range(self.cols)
        flips = [list(product(r, c)) for r in (rows, rows[::-1]) for c in (cols, cols[::-1])]
        if self.rows == self.cols:
            flips += [[(col, row) for row, col in flip] for flip in flips]
        return [[row * self.cols + col for row, col in flip] for flip in flips]

    def canonical(self, first: int, second: int) -> int:
        """One number for two players' squares, the same for all their mirror images."""
        firsts, seconds = squares_in(first), squares_in(second)
        return min(
            mask_of([image[s] for s in firsts]) << self.size | mask_of([image[s] for s in seconds])
            for image in self.symmetries
        )


_shared_grid = cache(Grid)


def grid_of(rows: int, cols: int, k: int | None) -> Grid:
    rows = whole_number("rows", rows, 1, BadBoardError)
    cols = whole_number("cols", cols, 1, BadBoardError)
    if rows * cols > MAX_SQUARES:
        raise BadBoardError(
            f"A {rows}×{cols} board is too big: use at most {MAX_SQUARES} squares, such as 10×10."
        )
    k = min(rows, cols) if k is None else whole_number("k", k, 1, BadBoardError)
    if k > max(rows, cols):
        raise BadBoardError(f"{k} in a row does not fit on a {rows}×{cols} board: lower k.")
    return _shared_grid(rows, cols, k)
