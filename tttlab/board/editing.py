"""A board that is being set up by hand. Between two clicks, its marks may be impossible."""

from ..position import BadBoardError, IllegalMoveError
from . import Board


class BoardEditor:
    def __init__(self, board: Board) -> None:
        self.empty = Board(rows=board.rows, cols=board.cols, k=board.k)
        self.cells = list(board.cells)
        self.first = {0: board.to_move, 1: "X", -1: "O"}[self._lead()]  # The side that began.

    def _lead(self) -> int:
        """How many more marks X has than O."""
        return self.cells.count("X") - self.cells.count("O")

    def toggle(self, square: int) -> None:
        """An empty square takes the mark whose turn it is, and a marked one is cleared."""
        if self.cells[square] != ".":
            self.cells[square] = "."
            return
        if winner := self._winner():
            raise IllegalMoveError(f"{winner} has won, so the game is over. Remove a mark first.")
        if self._lead() == 0:
            self.cells[square] = self.first
        else:
            self.cells[square] = "X" if self._lead() < 0 else "O"

    def _winner(self) -> str | None:
        try:
            return self.board().winner
        except BadBoardError:
            return None

    def clear(self) -> None:
        self.cells = list(self.empty.cells)

    def board(self) -> Board:
        """The position, or an error that says why no game reaches these marks."""
        lead, empty = self._lead(), self.empty
        if (lead if self.first == "X" else -lead) not in (0, 1):
            raise BadBoardError(
                f"X has {self.cells.count('X')} marks and O has {self.cells.count('O')}, "
                f"which is impossible if {self.first} began. Add or remove a mark."
            )
        to_move = None if lead else self.first
        return Board(self.cells, rows=empty.rows, cols=empty.cols, k=empty.k, to_move=to_move)
