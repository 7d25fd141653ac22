"""What may be written on one square, and which mark it stands for."""

import re
from typing import Any

from ..position import BadBoardError
from ..support.checks import is_number
from ..support.pasting import plain_text
from .grid import MAX_SQUARES

Rows = list[list[str]]

EXAMPLE = 'Write it like "XO./.X./..O", with a dot for each empty square.'
MARKS = {
    **dict.fromkeys("x×✕✖✗✘❌х", "X"),  # The last of each is Cyrillic.
    **dict.fromkeys("o○◯〇⭕о", "O"),
    **dict.fromkeys([*".-_be*·•□⬜⬛◻", "", "none", "null", "empty", "nan"], "."),
}
CODES = {"1": "X", "-1": "O", "2": "O"}
KNOWN = {"X", "O", "."}
KNOWN_OR_ZERO = {*KNOWN, "0"}
WHOLE_NUMBER = re.compile(r"^\+?(-?\d+)(\.0*)?$")  # Such as +1 or 1.0.
ROW_BETWEEN_TABS = re.compile(r"\t*[^\t]{3,}\t*")  # A whole row in one cell of a spreadsheet.
QUOTED_OR_WORD = re.compile(r"'[^']*'|\"[^\"]*\"|\S+")


def token(cell: Any) -> str:
    """One square's content in a standard form: 1.0 becomes "1", and "'X'" becomes "x"."""
    if isinstance(cell, list | tuple):
        raise BadBoardError("A board is a list of squares or a list of rows, nested no deeper.")
    if is_number(cell) and abs(cell) <= MAX_SQUARES:
        cell = f"{float(cell):g}"
    text = plain_text(str(cell)).strip().strip("'\"").strip().lower()
    return WHOLE_NUMBER.sub(r"\1", text)


def split_row(line: str) -> list[str]:
    if "," in line:
        cells = line.split(",")
    elif "\t" in line and not ROW_BETWEEN_TABS.fullmatch(line):
        cells = line.split("\t")
    elif " " in line.strip():
        cells = QUOTED_OR_WORD.findall(line)
    else:
        cells = list(line.strip())
    return [token(cell) for cell in cells]


def read_marks(tokens: list[str]) -> str:
    """One of "X", "O" and "." for each token."""
    marks = [MARKS.get(each, each) for each in tokens]
    is_coded = _is_coded(marks)
    if is_coded:
        marks = [CODES.get(mark, mark) for mark in marks]
    elif set(marks) - KNOWN != {"0"}:
        marks = _without_own_numbers(marks)
    elif marks[0] == "0" and marks.count("0") == 1 and "." not in marks:
        marks[0] = "."  # Its own number, on the last empty square.
    for square, mark in enumerate(marks):
        if mark not in KNOWN_OR_ZERO:
            raise BadBoardError(f"Unknown mark {mark[:20].upper()!r} on square {square}. {EXAMPLE}")
    cells = "".join(marks)
    return cells.replace("0", _meaning_of_zero(cells, is_coded)) if "0" in cells else cells


def _is_coded(marks: list[str]) -> bool:
    """Are the players written as 1 and -1, or as 1 and 2?"""
    written = set(marks) - {"."}
    return written <= {"0", "1", "-1"} or written <= {"0", "1", "2"}


def _meaning_of_zero(cells: str, is_coded: bool) -> str:
    """A 0 is whichever of a blank and an O is not written in some other way."""
    has_blanks, has_os = "." in cells, "O" in cells
    if not has_blanks and (is_coded or has_os):
        return "."
    if has_blanks and not has_os:
        return "O"
    raise _ambiguous_zero()


def _without_own_numbers(marks: list[str]) -> list[str]:
    """Empty squares may hold their own number, from 0 or from 1."""
    for first in (0, 1):
        cleared = ["." if mark == str(at + first) else mark for at, mark in enumerate(marks)]
        if set(cleared) <= KNOWN_OR_ZERO:
            if first == 0 and marks[0] == "0" and "0" in cleared:
                raise _ambiguous_zero()
            return cleared
    return marks


def _ambiguous_zero() -> BadBoardError:
    return BadBoardError(f"It is ambiguous whether 0 is a blank or an O. {EXAMPLE}")


def size_in_doubt(one: tuple[int, int], other: tuple[int, int]) -> BadBoardError:
    return BadBoardError(
        f"The size is in doubt: this could be {one[0]}×{one[1]} or {other[0]}×{other[1]}. "
        "Say which with rows= and cols=."
    )
