"""The rules of tic-tac-toe, on any board of up to 100 squares."""

from __future__ import annotations

from functools import cache, lru_cache, partial, reduce
from operator import and_
from typing import TYPE_CHECKING, Any, NoReturn, cast

from ..position import BadBoardError, IllegalMoveError, Move
from ..support.checks import one_of, whole_number
from .grid import Grid, grid_of, mask_of, squares_in
from .notation import read_rows

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ..drawing.canvas import Drawing

# Boards this small are so few that each is built once and remembers its children.
# Bigger ones would fill the memory that way.
SHARED_SQUARES = 9
SCORES = {"X": 1, None: 0, "O": -1}  # By the winner.
OTHER_SIDE = {"X": "O", "O": "X"}


class _Fields:
    """A Board's fields, while they can still be set. Fields are faster than properties."""

    __slots__ = {  # help() shows these descriptions.
        "_children": None,
        "_free": None,
        "grid": None,
        "is_over": "Has somebody won, or is the board full?",
        "maximizing": "Is it X's turn? X is MAX.",
        "o_mask": None,
        "score": "1 if X has won, -1 if O has won, and otherwise 0.",
        "winner": '"X", "O", or None if nobody has a line.',
        "x_mask": None,
    }
    is_over: bool
    maximizing: bool
    score: int
    winner: str | None
    grid: Grid
    x_mask: int  # Bit n is set if X holds square n.
    o_mask: int
    _free: tuple[int, ...]
    _children: dict[int, Board]


class Board(_Fields):
    """A tic-tac-toe position. It never changes: `play` returns a new board.

    source      text such as "XO./.X./..O", or lists. It sets the size.
    rows, cols  the size of an empty board, by default 3×3
    k           how many in a row win, by default the shorter side
    to_move     "O" if it is O's turn although both sides have as many marks

    A board has `is_over`, `winner` ("X", "O" or None), `score` (1 if X has won, -1 if O has,
    otherwise 0), `to_move`, `maximizing` (is it X's turn?), `cells`, `moves_left`,
    `winning_squares`, `rows`, `cols` and `k`.

    >>> board = Board("XX./OO./...")
    >>> board.to_move, board.moves()
    ('X', [2, 5, 6, 7, 8])
    >>> board.play(2).winner
    'X'
    """

    __slots__ = ()

    def __new__(
        cls,
        source: Any = None,
        *,
        rows: int | None = None,
        cols: int | None = None,
        k: int | None = None,
        to_move: str | None = None,
    ) -> Board:
        if cls is not Board:
            raise TypeError(
                f"A subclass of Board would be ignored by its moves. Make {cls.__name__} a frozen "
                "dataclass that holds a Board, with is_over, score, maximizing, moves() and play()."
            )
        if isinstance(source, Board):
            rows, cols = rows or source.rows, cols or source.cols
            k = source.k if k is None else k
            to_move = to_move or source.to_move
            source = str(source)
        if source is None:
            grid = grid_of(3 if rows is None else rows, 3 if cols is None else cols, k)
            cells = "." * grid.size
        else:
            for name, length in (("rows", rows), ("cols", cols)):
                if length is not None:
                    whole_number(name, length, 1, BadBoardError)
            lines = read_rows(source, rows, cols)
            grid = grid_of(len(lines), len(lines[0]), k)
            cells = "".join(lines)
        winner = _only_winner(grid, cells)
        return unchecked_board(grid, cells, _whose_turn(cells, winner, to_move))

    def moves(self) -> list[int]:
        """The empty squares in order, or none once the game is over.

        >>> Board("XOX/.OO/.X.").moves()
        [3, 6, 8]
        """
        return [] if self.is_over else [*self._free]

    def play(self, move: Move) -> Board:
        """The board after the side to move takes a square: a number, or (row, col).

        >>> Board().play(4).play((0, 2))
        Board('..O/.X./...')
        """
        if type(move) is int:
            return self._children.get(move) or self._place(move)
        return self.play(self.grid.square_of(move))

    def _place(self, move: int) -> Board:
        if self.is_over or move not in self._free:
            raise IllegalMoveError(self._why_illegal(move))
        grid, x_mask, o_mask = self.grid, self.x_mask, self.o_mask
        if self.maximizing:
            x_mask |= 1 << move
        else:
            o_mask |= 1 << move
        mine = x_mask if self.maximizing else o_mask
        winner = None
        for line in grid.lines_through[move]:
            if mine & line == line:
                winner = self.to_move
        at = self._free.index(move)
        free = self._free[:at] + self._free[at + 1 :]
        if grid.size > SHARED_SQUARES:
            return _build(grid, x_mask, o_mask, free, not self.maximizing, winner)
        self._children[move] = _shared(grid, x_mask, o_mask, free, not self.maximizing, winner)
        return self._children[move]

    @property
    def to_move(self) -> str:
        """Whose turn it is: "X" or "O"."""
        return "X" if self.maximizing else "O"

    @property
    def rows(self) -> int:
        """How many rows there are."""
        return self.grid.rows

    @property
    def cols(self) -> int:
        """How many columns there are."""
        return self.grid.cols

    @property
    def k(self) -> int:
        """How many marks in a row win."""
        return self.grid.k

    @property
    def cells(self) -> str:
        """One character a square: "X", "O" or "."."""
        return _cells_as_text(self.grid.size, self.x_mask, self.o_mask)

    @property
    def moves_left(self) -> int:
        """How many squares are empty."""
        return len(self._free)

    @property
    def winning_squares(self) -> tuple[int, ...]:
        """The squares of the winner's line or lines."""
        lines = self.grid.lines_within(self.x_mask if self.winner == "X" else self.o_mask)
        return tuple(sorted({square for line in lines for square in squares_in(line)}))

    def draw(self) -> Figure:
        """The board as a matplotlib figure, for a slide or an exam.

        >>> Board("X../.O./...").draw().savefig("board.svg")
        """
        return self._drawing().figure()

    def _drawing(self) -> Drawing:
        from .picture import board_drawing  # A search does not need the drawing code.

        result = f"{self.winner} has won" if self.winner else "a draw"
        return board_drawing(self, result if self.is_over else f"{self.to_move} to move")

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return self._drawing().for_notebook(f"The board {self}")

    def _why_illegal(self, square: int) -> str:
        if self.is_over:
            result = f"{self.winner} has won" if self.winner else "it is a draw"
            return f"The game is over ({result}), so no move is legal. Test is_over first."
        if not 0 <= square < self.grid.size:
            return f"Square {square} is off the board: squares run from 0 to {self.grid.size - 1}."
        return f"Square {square} is taken by {self.cells[square]}. Choose from {self.moves()}."

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        same_marks = self.x_mask == other.x_mask and self.o_mask == other.o_mask
        return same_marks and self.grid is other.grid and self.maximizing == other.maximizing

    def __hash__(self) -> int:
        return hash((self.x_mask, self.o_mask))

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A Board cannot be changed: board.play(move) returns a new one.")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Board, str(self), rows=self.rows, k=self.k, to_move=self.to_move), ()

    def __str__(self) -> str:
        cells = self.cells
        return "/".join(cells[at : at + self.cols] for at in range(0, len(cells), self.cols))

    def __repr__(self) -> str:
        parts = [repr(str(self))]
        if self.rows == 1:
            parts.append("rows=1")
        if self.k != min(self.rows, self.cols):
            parts.append(f"k={self.k}")
        counts_equal = self.x_mask.bit_count() == self.o_mask.bit_count()
        if counts_equal and not self.maximizing and not self.winner:
            parts.append("to_move='O'")
        return f"Board({', '.join(parts)})"


def _build(
    grid: Grid, x: int, o: int, free: tuple[int, ...], maximizing: bool, winner: str | None
) -> Board:
    board = _Fields()
    board.grid, board.x_mask, board.o_mask, board._free = grid, x, o, free
    board.maximizing, board.winner = maximizing, winner
    board.is_over = winner is not None or not free
    board.score = SCORES[winner]
    board._children = {}
    board.__class__ = Board  # Board refuses every assignment, so the class is set last.
    return cast("Board", board)


_shared = cache(_build)


def unchecked_board(grid: Grid, cells: str, to_move: str) -> Board:
    """Any marks at all, even those that no game reaches, as a faulty program may make them."""
    x_mask, o_mask = _squares_of("X", cells), _squares_of("O", cells)
    winner = None
    if grid.lines_within(x_mask):
        winner = "X"
    elif grid.lines_within(o_mask):
        winner = "O"
    free = squares_in(_squares_of(".", cells))
    build = _build if grid.size > SHARED_SQUARES else _shared
    return build(grid, x_mask, o_mask, free, to_move == "X", winner)


@lru_cache(maxsize=10_000)  # Students' functions read the cells at every node.
def _cells_as_text(size: int, x_mask: int, o_mask: int) -> str:
    cells = ["."] * size
    for mark, mask in (("X", x_mask), ("O", o_mask)):
        for square in squares_in(mask):
            cells[square] = mark
    return "".join(cells)


def _squares_of(mark: str, cells: str) -> int:
    return mask_of(square for square, cell in enumerate(cells) if cell == mark)


def _only_winner(grid: Grid, cells: str) -> str | None:
    x_lines = grid.lines_within(_squares_of("X", cells))
    o_lines = grid.lines_within(_squares_of("O", cells))
    if x_lines and o_lines:
        raise BadBoardError(f"Both X and O have a line of {grid.k}, but a game ends at the first.")
    if not x_lines and not o_lines:
        return None
    winner = "X" if x_lines else "O"
    on_every_line = reduce(and_, x_lines or o_lines)  # The winning move must be one of these.
    if not on_every_line:
        raise BadBoardError(f"{winner} has lines that no one move made: play went on after a win.")
    return winner


def _whose_turn(cells: str, winner: str | None, wanted: str | None) -> str:
    x_count, o_count = cells.count("X"), cells.count("O")
    if abs(x_count - o_count) > 1:
        raise BadBoardError(
            f"X has {x_count} marks and O has {o_count}, but players take turns, so the counts "
            "can differ by one at most."
        )
    if wanted is not None:
        wanted = one_of("to_move", wanted, "XO")
    if x_count != o_count:
        turn = "O" if x_count > o_count else "X"
    else:
        turn = wanted or ("O" if winner == "X" else "X")
    if turn == winner:
        loser = OTHER_SIDE[turn]
        raise BadBoardError(f"{loser} moved after {winner} had won: remove one {loser}.")
    if wanted not in (None, turn):
        raise BadBoardError(f"It cannot be {wanted}'s turn: {wanted} made the last move.")
    return turn


@cache
def all_positions() -> tuple[Board, ...]:
    """Every 3×3 position that can arise when X begins, from the empty board to the full ones.

    >>> len(all_positions())
    5478
    """
    boards = []
    level = [Board()]
    while level:
        boards += level
        children = [board.play(move) for board in level for move in board.moves()]
        level = list(dict.fromkeys(children))  # Each once, in the order in which they were met.
    return tuple(boards)
