"""Checks the parts of a program in the form of Harvard's CS50 AI exercise, one by one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...board import Board
from ...support.checks import is_number, sign
from ...support.wording import brief
from ..reading.forms import CS50_FORM
from ..reading.roles import CS50_PARTS
from ..reading.ways import positions
from ..running.guard import STUDENTS_ERRORS
from . import verdicts
from .bugs import why_wins_are_missed
from .questions import Questions
from .report import Report

ENDED = "minimax() itself should begin with: if terminal(board): return None"


class WrongPartError(BaseException):
    """A fault whose cause is plain without further diagnosis."""

    def __init__(self, part: str, said: str, right: str, hint: str) -> None:
        super().__init__(said)
        self.part, self.said, self.right, self.hint = part, said, right, hint


def fault_in_a_part(questions: Questions) -> Report | None:
    # A program with only some of these names may well mean something else by them.
    parts = Parts(questions.reading.cs50)
    if not all(hasattr(parts.module, name) for name in CS50_PARTS):
        return None
    going = [board for board in positions() if not board.is_over]
    over = [board for board in positions() if board.is_over]
    checks = [
        *((check, going) for check in (parts.player, parts.actions, parts.result)),
        *((check, positions()) for check in (parts.winner, parts.terminal)),
        (parts.utility, over),
        (parts.leaves_the_board_alone, [board for board in going if board.moves_left <= 3]),
    ]
    return next(filter(None, (_fault(questions, *each) for each in checks)), None)


def fault_at_the_end(questions: Questions) -> Report | None:
    parts = Parts(questions.reading.cs50)
    if not any(hasattr(parts.module, name) for name in CS50_PARTS if name != "winner"):
        return None
    report = _fault(questions, parts.ended, [board for board in positions() if board.is_over])
    if report and report.verdict == "crashed":
        hint = f"Every move is right, but it must cope with a finished game too. {ENDED}"
        return replace(report, hint=hint)
    return report


def _fault(
    questions: Questions, check: Callable[[Board], None], boards: list[Board]
) -> Report | None:
    for board in boards:
        try:
            check(questions.turn_to(board))
            continue
        except WrongPartError as fault:
            headline = "Wrong. This is the smallest board on which it fails."
            report = Report("wrong", board, fault.hint, headline=headline, said=fault.said)
            report = replace(report, right=fault.right, cause=f"fault in {fault.part}()")
        except STUDENTS_ERRORS as error:
            report = verdicts.crashed(board, error)
        if board.is_over:  # The stepper needs a search, so it gets the board before.
            board = next(each for each in positions() if board in map(each.play, each.moves()))
        return replace(report, story=questions.story(questions.reading.ways[0], board))
    return None


class Parts:
    """Each method checks the function of that name on one board."""

    def __init__(self, module: Any) -> None:
        self.module = module

    def _call(self, name: str, board: Board, *more: Any) -> Any:
        rows = CS50_FORM.build(board)
        returned = getattr(self.module, name)(rows, *more)
        returned = list(returned) if isinstance(returned, Iterator) else returned
        if rows != CS50_FORM.build(board):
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
            hint = "X begins, so it is X's turn exactly when both have as many marks."
            raise _wrong("player", got, board.to_move, hint)

    def actions(self, board: Board) -> None:
        got, right = self._call("actions", board), [divmod(move, 3) for move in board.moves()]
        with suppress(TypeError):
            if sorted(map(tuple, got)) == right:
                return
        raise _wrong("actions", got, set(right), "It should give every empty (row, col), once.")

    def result(self, board: Board) -> None:
        for move in board.moves():
            got = self._call("result", board, divmod(move, 3))
            right = CS50_FORM.build(board.play(move))
            with suppress(TypeError):
                if [list(row) for row in got] == right:
                    continue
            hint = f"Given the move {divmod(move, 3)}, it should put {board.to_move} there."
            raise _wrong("result", got, right, hint)

    def winner(self, board: Board) -> None:
        if (got := self._call("winner", board)) != board.winner:
            hint = why_wins_are_missed(lambda b: self._call("winner", b) is None)
            raise _wrong("winner", got, board.winner, hint)

    def terminal(self, board: Board) -> None:
        if bool(got := self._call("terminal", board)) != board.is_over:
            hint = "A game is over when somebody has a line, and also when the board is full."
            hint = why_wins_are_missed(lambda b: not self._call("terminal", b)) or hint
            raise _wrong("terminal", got, board.is_over, hint)

    def utility(self, board: Board) -> None:
        got = self._call("utility", board)
        if not is_number(got) or sign(got) != board.score:
            hint = why_wins_are_missed(lambda b: self._call("utility", b) == 0)
            rule = "A win for X is above 0, a win for O is below 0, and a draw is 0."
            is_flipped = is_number(got) and got * board.score < 0
            hint = f"It has the wrong sign. {rule}" if is_flipped else hint or rule
            raise _wrong("utility", got, board.score, hint)

    def ended(self, board: Board) -> None:
        if (got := self._call("minimax", board)) is not None:
            raise _wrong("minimax", got, None, ENDED)


def _wrong(name: str, got: Any, right: Any, hint: str) -> WrongPartError:
    said, should = f"{name}() returned {brief(got)}.", f"It should return {brief(right)}."
    return WrongPartError(name, said, should, f"The fault is in {name}(). {hint}".strip())
