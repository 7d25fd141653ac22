"""The form of Harvard's CS50 AI exercise, and a test of each of its six parts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ..board import Board, all_positions
from ..support.checks import sign, takes_one_argument
from ..support.wording import brief
from .imitations import why_wins_are_missed
from .limits import STUDENTS_ERRORS
from .report import WRONG, Report
from .samples import positions
from .symbols import SWAP_SIDES

ENDED = "It must also handle a finished game. Begin minimax() with: if terminal(board): return None"
HINTS = {
    "player": "X begins, so it is X's turn when both sides have the same number of marks.",
    "actions": "It should give every empty (row, col), once.",
    "result": "It should put the mark of the side to move on the square (row, col).",
    "winner": "",
    "terminal": "A game is over when somebody has a line, and also when the board is full.",
    "utility": "A win for X is above 0, a win for O is below 0, and a draw is 0.",
}
# How to compare the answers of the parts that may give the same thing in several forms.
STANDARD_FORMS: dict[str, Callable[[Any], Any]] = {
    "actions": lambda moves: sorted(map(tuple, moves)),
    "result": lambda rows: list(map(list, rows)),
    "terminal": bool,
    "utility": sign,
}


class Question(NamedTuple):
    part: str
    board: Board
    right: Any  # It is ... if any answer will do, as long as the board is left as it was.
    arguments: tuple[Any, ...] = ()


def rows_of(board: Board) -> list[list[str | None]]:
    """X always begins in CS50, so in a game that O began the marks are swapped."""
    x_began = board.maximizing == board.moves_left % 2
    cells = board.cells if x_began else board.cells.translate(SWAP_SIDES)
    return [[None if mark == "." else mark for mark in cells[at : at + 3]] for at in (0, 3, 6)]


def has_minimax(module: Any) -> bool:
    return takes_one_argument(getattr(module, "minimax", None))


def _has_all_parts(module: Any) -> bool:
    """A program with only some of these names may mean something else by them."""
    return all(hasattr(module, part) for part in HINTS)


def is_in_the_form(module: Any) -> bool:
    """Does it have minimax(board), and a board of three lists in which None is an empty square?"""
    if not has_minimax(module) or getattr(module, "X", "X") != "X":
        return False
    with suppress(*STUDENTS_ERRORS):
        if hasattr(module, "initial_state"):
            return bool(module.initial_state() == rows_of(Board()))
        if _has_all_parts(module):
            return len(list(module.actions(rows_of(Board())))) == 9
        # With minimax alone, the only sign is that it finds the last empty square.
        return all(
            tuple(module.minimax(rows_of(board))) == divmod(board.moves()[0], 3)
            for board in positions("X")[:9]
        )
    return False


def first_questions(module: Any) -> Iterator[Question]:
    """Each part comes after those that it calls."""
    if not _has_all_parts(module):
        return
    going_on, every = positions("XO"), all_positions()[::-1]
    yield from (Question("player", board, board.to_move) for board in going_on)
    for board in going_on:
        yield Question("actions", board, {divmod(move, 3) for move in board.moves()})
    for board in going_on:
        for move in board.moves():
            yield Question("result", board, rows_of(board.play(move)), (divmod(move, 3),))
    yield from (Question("winner", board, board.winner) for board in every)
    yield from (Question("terminal", board, board.is_over) for board in every)
    yield from (Question("utility", board, board.score) for board in every if board.is_over)


def last_questions(module: Any) -> Iterator[Question]:
    for board in all_positions()[::-1] if hasattr(module, "terminal") else ():
        if board.is_over or board.moves_left <= 3:
            yield Question("minimax", board, None if board.is_over else ...)


def fault_in(module: Any, question: Question) -> Report | None:
    part, board, right, arguments = question
    function = getattr(module, part)
    rows = rows_of(board)
    got = function(rows, *arguments)
    got = list(got) if isinstance(got, Iterator) else got
    if rows != rows_of(board):
        said = f"{part}() changed the board that it was given into {brief(rows)}."
        hint = (
            "It must leave its caller's board as it was. Copy every row first (copy.deepcopy does "
            "that, and board.copy() does not), or undo each move."
        )
    else:
        standard = STANDARD_FORMS.get(part, lambda answer: answer)
        with suppress(TypeError):
            if right is ... or standard(got) == standard(right):
                return None
        given = f" for the move {arguments[0]}" if arguments else ""
        said = f"{part}() returned {brief(got)}{given}. It should return {brief(right)}."
        hint = HINTS.get(part, ENDED)
        if board.winner and part != "minimax":
            hint = why_wins_are_missed(lambda each: not function(rows_of(each))) or hint
    hint = f"The fault is in {part}(). {hint}".strip()
    return Report("wrong", WRONG, board, hint, said=said, cause=f"fault in {part}()")
