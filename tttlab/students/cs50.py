"""The form of Harvard's CS50 AI exercise, and a test of each of its six parts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ..board import Board, all_positions
from ..support.checks import is_number, sign, takes_one_argument
from ..support.wording import brief
from .imitations import why_wins_are_missed
from .limits import STUDENTS_ERRORS
from .samples import positions
from .symbols import SWAP_SIDES

PARTS = ("player", "actions", "result", "winner", "terminal", "utility")
ENDED = "It must also handle a finished game. Begin minimax() with: if terminal(board): return None"


def rows_of(board: Board) -> list[list[str | None]]:
    """X always begins in CS50, so in a game that O began the marks are swapped."""
    x_began = board.maximizing == (board.moves_left % 2 == 1)
    cells = board.cells if x_began else board.cells.translate(SWAP_SIDES)
    return [[None if mark == "." else mark for mark in cells[at : at + 3]] for at in (0, 3, 6)]


def on_a_board(module: Any) -> Callable[[Board], Any]:
    return lambda board: module.minimax(rows_of(board))


def has_minimax(module: Any) -> bool:
    return callable(getattr(module, "minimax", None)) and takes_one_argument(module.minimax)


def is_in_the_form(module: Any) -> bool:
    """Does it have minimax(board), and a board of three lists in which None is an empty square?"""
    marks = [getattr(module, *pair) for pair in (("X", "X"), ("O", "O"), ("EMPTY", None))]
    if not has_minimax(module) or marks != ["X", "O", None]:
        return False
    with suppress(*STUDENTS_ERRORS):
        if hasattr(module, "initial_state"):
            return bool(module.initial_state() == rows_of(Board()))
        if all(hasattr(module, name) for name in PARTS):
            return len(list(module.actions(rows_of(Board())))) == 9
        # With minimax alone, the only sign is that it finds the last empty square.
        return all(
            list(module.minimax(rows_of(board))) == [*divmod(board.moves()[0], 3)]
            for board in positions("X")[:9]
        )
    return False


class WrongPartError(BaseException):
    """Its arguments are the part, what it did, what it should do, and a hint."""


class Parts:
    """Each method tests the function of that name on one board."""

    def __init__(self, module: Any) -> None:
        self.module = module

    def tests(self) -> Iterator[tuple[Callable[[Board], None], Board]]:
        """Each part comes after those that it calls."""
        # A program with only some of these names may mean something else by them.
        if not all(hasattr(self.module, name) for name in PARTS):
            return
        going_on, every = positions("XO"), all_positions()[::-1]
        for test, boards in (
            (self.player, going_on),
            (self.actions, going_on),
            (self.result, going_on),
            (self.winner, every),
            (self.terminal, every),
            (self.utility, [board for board in every if board.is_over]),
            (self.leaves_the_board_alone, [board for board in going_on if board.moves_left <= 3]),
        ):
            yield from ((test, board) for board in boards)

    def last_tests(self) -> list[tuple[Callable[[Board], None], Board]]:
        if not hasattr(self.module, "terminal"):
            return []
        return [(self.ended, board) for board in all_positions()[::-1] if board.is_over]

    def _call(self, name: str, board: Board, *more: Any) -> Any:
        rows = rows_of(board)
        returned = getattr(self.module, name)(rows, *more)
        returned = list(returned) if isinstance(returned, Iterator) else returned
        if rows != rows_of(board):
            raise WrongPartError(
                name,
                f"{name}() changed the board that it was given into {brief(rows)}.",
                "The caller's board must stay as it was.",
                f"{name}() changes the board in place, and it is not restored. Copy every row "
                "first (copy.deepcopy does; board.copy() does not), or undo each move.",
            )
        return returned

    def leaves_the_board_alone(self, board: Board) -> None:
        with suppress(Exception):  # Whatever else is wrong with it is found later.
            self._call("minimax", board)

    def player(self, board: Board) -> None:
        if (got := self._call("player", board)) != board.to_move:
            hint = "X begins, so it is X's turn when both sides have the same number of marks."
            raise _wrong("player", got, board.to_move, hint)

    def actions(self, board: Board) -> None:
        got, right = self._call("actions", board), [divmod(move, 3) for move in board.moves()]
        with suppress(TypeError):
            if sorted(map(tuple, got)) == right:
                return
        raise _wrong("actions", got, set(right), "It should give every empty (row, col), once.")

    def result(self, board: Board) -> None:
        for move in board.moves():
            got, right = self._call("result", board, divmod(move, 3)), rows_of(board.play(move))
            with suppress(TypeError):
                if [list(row) for row in got] == right:
                    continue
            hint = f"Given the move {divmod(move, 3)}, it should put {board.to_move} there."
            raise _wrong("result", got, right, hint)

    def winner(self, board: Board) -> None:
        if (got := self._call("winner", board)) != board.winner:
            hint = why_wins_are_missed(lambda each: self._call("winner", each) is None)
            raise _wrong("winner", got, board.winner, hint)

    def terminal(self, board: Board) -> None:
        if bool(got := self._call("terminal", board)) != board.is_over:
            hint = "A game is over when somebody has a line, and also when the board is full."
            hint = why_wins_are_missed(lambda each: not self._call("terminal", each)) or hint
            raise _wrong("terminal", got, board.is_over, hint)

    def utility(self, board: Board) -> None:
        got = self._call("utility", board)
        if not is_number(got) or sign(got) != board.score:
            hint = why_wins_are_missed(lambda each: self._call("utility", each) == 0)
            rule = "A win for X is above 0, a win for O is below 0, and a draw is 0."
            if is_number(got) and got * board.score < 0:
                hint = f"It has the wrong sign. {rule}"
            raise _wrong("utility", got, board.score, hint or rule)

    def ended(self, board: Board) -> None:
        if (got := self._call("minimax", board)) is not None:
            raise _wrong("minimax", got, None, ENDED)


def _wrong(name: str, got: Any, right: Any, hint: str) -> WrongPartError:
    said, should = f"{name}() returned {brief(got)}.", f"It should return {brief(right)}."
    return WrongPartError(name, said, should, f"The fault is in {name}(). {hint}".strip())
