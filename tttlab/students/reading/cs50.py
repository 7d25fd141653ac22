"""Programs in the form of Harvard's CS50 AI exercise: boards are lists, and moves (row, col)."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ...board import Board
from ...support.checks import is_number, is_pair, sign
from ...support.wording import brief
from ..marking.bugs import why_wins_are_missed
from ..marking.truth import scores
from .answers import Answer
from .formats import NO_VALUE, Format
from .forms import CS50_FORM
from .subjects import PartCheck, Subject, Way, WrongPartError

# Each comes after those that it is likely to call, with the games on which the exercise defines it.
PARTS = {
    "player": "going",
    "actions": "going",
    "result": "going",
    "winner": "going or over",
    "terminal": "going or over",
    "utility": "over",
}
ENDED = "minimax() itself should begin with: if terminal(board): return None"


class Cs50Subject(Subject):
    def __init__(self, module: Any) -> None:
        self.module = module
        self.parts = [name for name in PARTS if callable(getattr(module, name, None))]
        way = Way("minimax", self._ask, [module.minimax], gives_moves=True)
        super().__init__(f"minimax(board) on {CS50_FORM}, as in CS50; it returns a move", way)

    def _call(self, name: str, board: Board, *more: Any) -> Any:
        rows = CS50_FORM.build(board)
        returned = getattr(self.module, name)(rows, *more)
        returned = list(returned) if isinstance(returned, Iterator) else returned
        if rows != CS50_FORM.build(board):
            raise WrongPartError(
                f"{name}() changed the board that it was given into {brief(rows)}.",
                "The caller's board must stay as it was.",
                f"{name}() changes the board in place, and it is not restored. Copy every row "
                "first (copy.deepcopy does; board.copy() does not), or undo each move.",
            )
        return returned

    def _ask(self, board: Board) -> Answer:
        raw = self._call("minimax", board)
        return Format(NO_VALUE).read(raw, board) if is_pair(raw) else Answer(raw, None, None, raw)

    def name_move(self, square: int) -> str:
        return f"{divmod(square, 3)} on square {square}"

    def move_order(self, cells: str) -> list[int]:
        usual = super().move_order(cells)
        rows = [[None if mark == "." else mark for mark in cells[at : at + 3]] for at in (0, 3, 6)]
        with suppress(Exception):
            order = [3 * row + col for row, col in self.module.actions(rows)]
            return order if sorted(order) == usual else usual
        return usual

    def checks_before(self) -> Iterator[PartCheck]:
        # A program with only some of these names may well mean something else by them.
        for name in self.parts if len(self.parts) == len(PARTS) else ():
            for board in scores():
                if ("over" if board.is_over else "going") in PARTS[name]:
                    yield board, getattr(self, f"_check_{name}")

    def checks_after(self) -> Iterator[PartCheck]:
        if set(self.parts) - {"winner"}:
            yield from ((board, self._check_ended) for board in scores() if board.is_over)

    def _check_player(self, board: Board) -> None:
        if (got := self._call("player", board)) != board.to_move:
            hint = "X begins, so it is X's turn exactly when both have as many marks."
            raise _wrong("player", got, board.to_move, hint)

    def _check_actions(self, board: Board) -> None:
        got, right = self._call("actions", board), [divmod(move, 3) for move in board.moves()]
        with suppress(TypeError):
            if sorted(map(tuple, got)) == right:
                return
        raise _wrong("actions", got, set(right), "It should give every empty (row, col), once.")

    def _check_result(self, board: Board) -> None:
        for move in board.moves():
            got = self._call("result", board, divmod(move, 3))
            right = CS50_FORM.build(board.play(move))
            with suppress(TypeError):
                if [list(row) for row in got] == right:
                    continue
            hint = f"Given the move {divmod(move, 3)}, it should put {board.to_move} there."
            raise _wrong("result", got, right, hint)

    def _check_winner(self, board: Board) -> None:
        if (got := self._call("winner", board)) != board.winner:
            hint = why_wins_are_missed(lambda b: self._call("winner", b) is None)
            raise _wrong("winner", got, board.winner, hint)

    def _check_terminal(self, board: Board) -> None:
        if bool(got := self._call("terminal", board)) != board.is_over:
            hint = "A game is over when somebody has a line, and also when the board is full."
            hint = why_wins_are_missed(lambda b: not self._call("terminal", b)) or hint
            raise _wrong("terminal", got, board.is_over, hint)

    def _check_utility(self, board: Board) -> None:
        got = self._call("utility", board)
        if not is_number(got) or sign(got) != board.score:
            hint = why_wins_are_missed(lambda b: self._call("utility", b) == 0)
            rule = "A win for X is above 0, a win for O is below 0, and a draw is 0."
            is_flipped = is_number(got) and got * board.score < 0
            hint = f"It has the wrong sign. {rule}" if is_flipped else hint or rule
            raise _wrong("utility", got, board.score, hint)

    def _check_ended(self, board: Board) -> None:
        if (got := self._call("minimax", board)) is not None:
            raise _wrong("minimax", got, None, ENDED)


def _wrong(name: str, got: Any, right: Any, hint: str) -> WrongPartError:
    said, should = f"{name}() returned {brief(got)}.", f"It should return {brief(right)}."
    return WrongPartError(said, should, f"The fault is in {name}(). {hint}".strip())
