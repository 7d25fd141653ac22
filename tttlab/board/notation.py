"""Reads a board as people write it: first into rows of tokens, then into marks."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import isqrt
from typing import Any

from ..position import BadBoardError
from ..support.checks import whole_number
from ..support.pasting import plain_text, unwrapped_text
from .drawn_grids import split_grid, without_labels
from .grid import MAX_SQUARES
from .padding import without_padding
from .tokens import EXAMPLE, MARKS, Rows, read_marks, split_row, token

NUMBER_MARKS = ("0", "1", "-1", "2")
SEPARATORS = ", \t\r\n"
ONLY_MARKS_AND_SPACES = re.compile(r"[xXoO /\r\n]*")
CLOSE_TOGETHER = re.compile(r"\S ?\S")  # Two characters with at most a space between them.
FAR_APART = re.compile(r"\S  +\S")
WRITTEN_BLANK = re.compile(r"(?<!\d)[._]")  # A decimal point is none.
ARRAY_WRAPPING = re.compile(r"^\s*(np\.)?array|,\s*dtype=[^)]*")
INNERMOST = re.compile(r"\[([^\[\]]*)\]")  # Brackets with no others inside.
QUOTED = re.compile(r"""['"]([^'"]*)['"]""")


def read_rows(source: Any, rows: int | None, cols: int | None) -> list[str]:
    """The board as rows of "X", "O" and ".". `rows` and `cols` are the size asked for, if any."""
    for name, length in (("rows", rows), ("cols", cols)):
        if length is not None:
            whole_number(name, length, 1, BadBoardError)
    if hasattr(source, "tolist"):
        source = source.tolist()
    if isinstance(source, str):
        tokens = _split_text(source, rows, cols)
    elif isinstance(source, list | tuple):
        tokens = _split_list(source)
    elif isinstance(source, Mapping):
        tokens = _split_dict(source)
    else:
        raise TypeError(
            f"A board is text, a list or a dict, not a {type(source).__name__}. "
            "For an empty one of another size, use Board(rows=4, cols=4)."
        )
    tokens = _shape(tokens, rows, cols)
    marks = read_marks([each for row in tokens for each in row])
    width = len(tokens[0])
    return [marks[at : at + width] for at in range(0, len(marks), width)]


def _refuse_over(count: int, limit: int = MAX_SQUARES) -> None:
    if count > limit:
        raise BadBoardError(f"That board is too big: use at most {MAX_SQUARES} squares.")


def _tokens(cells: Iterable[Any]) -> list[str]:
    return [token(cell) for cell in cells]


def _split_list(items: Sequence[Any]) -> Rows:
    _refuse_over(len(items))
    items = [item.tolist() if hasattr(item, "tolist") else item for item in items]
    if all(isinstance(item, list | tuple) for item in items):
        _refuse_over(sum(map(len, items)))
        return [_tokens(row) for row in items]
    if all(isinstance(item, str) and len(item) > 1 for item in items):
        if all(len(item) == len(items) for item in items):  # Rows in which a space is a square.
            return [_tokens(row) for row in items]
        if not any(token(item) in MARKS for item in items):
            return _split_text("\n".join(items))
    return [_tokens(items)]


def _split_dict(squares: Mapping[Any, Any]) -> Rows:
    _refuse_over(len(squares))
    by_key = {str(key): token(cell) for key, cell in squares.items()}
    for rows_of_keys in _ways_to_key(len(squares)):
        if by_key.keys() == {key for row in rows_of_keys for key in row}:
            return [[by_key[key] for key in row] for row in rows_of_keys]
    raise BadBoardError("A dict needs a key for every square: its number, or its (row, col).")


def _ways_to_key(count: int) -> Iterator[Rows]:
    """Squares may be keyed by their numbers or by (row, col), counting from 0 or from 1."""
    for first, width in product((0, 1), range(1, count + 1)):
        yield [[str(first + square) for square in range(count)]]
        rows, cols = range(first, first + count // width), range(first, first + width)
        yield [[str((row, col)) for col in cols] for row in rows]


def _split_text(text: str, rows: int | None = None, cols: int | None = None) -> Rows:
    _refuse_over(len(text), 100 * MAX_SQUARES)
    text = without_labels(unwrapped_text(plain_text(text)))
    if text.lstrip().startswith("{"):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError):
            return _split_dict(dict(ast.literal_eval(text.strip())))
    if "[" in text or "(" in text:
        return _split_brackets(text)
    lines = _lines(text)
    if "|" in text:
        return split_grid([line for line in lines if line.strip()], rows, cols)
    if " " in text and ONLY_MARKS_AND_SPACES.fullmatch(text):
        if squares := _with_spaces_for_blanks(lines):
            return squares
        _refuse_uneven_spaces(lines)
    is_spreadsheet = not CLOSE_TOGETHER.search(text)  # Then a row may hold nothing but tabs.
    lines = [line for line in lines if line.strip() or (is_spreadsheet and "\t" in line)]
    if len(lines) == 1 and _looks_like_rows(lines[0]):
        lines = lines[0].replace(",", " ").split()
    return without_padding([split_row(line) for line in lines], rows, cols)


def _with_spaces_for_blanks(lines: list[str]) -> Rows | None:
    """With no other blank in sight, spaces are blanks if that makes the board square."""
    if len(lines) == 1:
        (line,) = lines
        is_square = len(line) in (9, 16, 25) and not _looks_like_rows(line)
        return [_tokens(line)] if is_square else None
    if len(lines) == max(map(len, lines)):
        return [_tokens(line.ljust(len(lines))) for line in lines]
    return None


def _refuse_uneven_spaces(lines: list[str]) -> None:
    for line in lines:
        if FAR_APART.search(line) and CLOSE_TOGETHER.search(line):
            raise BadBoardError(f"It is unclear which spaces are empty squares. {EXAMPLE}")


def _lines(text: str) -> list[str]:
    # A semicolon ends a row, unless the rows are lines with several each, as in a spreadsheet.
    if len(text.strip().splitlines()) > 1 and re.search(r";.*;", text):
        text = text.replace(";", ",")
    lines = [line for line in re.split(r"[/;\r\n]", text) if line]
    if WRITTEN_BLANK.search(text):  # Then a comma at the end of a row hides no blank.
        lines = [line.rstrip().removesuffix(",") if "," in line else line for line in lines]
    return lines


def _looks_like_rows(line: str) -> bool:
    """Is this rows with spaces or commas between them, such as "XO. .X. ..O"?"""
    first, *others = re.split(r",? |,", line.strip())
    is_one_square = len(first) < 3 or token(first) in (*MARKS, *NUMBER_MARKS)
    if is_one_square or not others:
        return False
    return all(len(word) == len(first) for word in others)


def _split_brackets(text: str) -> Rows:
    """A printed list, tuple or array, or squares drawn as [X][O][ ]."""
    text = ARRAY_WRAPPING.sub("", text).replace("(", "[").replace(")", "]")
    _require_only_brackets(INNERMOST.sub("", text))
    groups = INNERMOST.findall(text)
    each_holds_one_square = all(len(group.strip()) <= 1 for group in groups)
    if each_holds_one_square and "," not in text:
        lines = [INNERMOST.findall(line) for line in text.splitlines()]
        return [_tokens(line) for line in lines if line]
    if len(groups) != 1:
        return [_split_group(group) for group in groups]
    (group,) = groups
    is_all_quoted = not QUOTED.sub("", group).strip(SEPARATORS)  # Then spaces may be squares.
    return _split_list(QUOTED.findall(group) if is_all_quoted else _split_group(group))


def _require_only_brackets(outside_rows: str) -> None:
    opened, closed = outside_rows.count("["), outside_rows.count("]")
    if opened != closed or opened > 2:
        raise BadBoardError(f"The brackets do not pair up as a list of rows. {EXAMPLE}")
    if stray := outside_rows.strip(f"[]{SEPARATORS}"):
        raise BadBoardError(f"{stray[:20]!r} stands outside the rows. {EXAMPLE}")


def _split_group(group: str) -> list[str]:
    on_one_line = " ".join(group.split())
    return split_row(on_one_line.removesuffix(","))


def _in_rows(squares: list[str], rows: int | None, cols: int | None) -> Rows:
    """Folds a flat run of squares to the size asked for, or else to a square of 3×3 or more."""
    count = len(squares)
    if cols:
        width, fits = cols, True
    elif rows:
        width, fits = count // rows, count >= rows
    else:
        width = isqrt(count)
        fits = width >= 3 and count == width * width
    if not fits or count % width:
        raise BadBoardError(
            f"{count} squares do not fill the board: 3×3 needs 9, and other sizes need their "
            f"rows separated. {EXAMPLE}"
        )
    return [squares[at : at + width] for at in range(0, count, width)]


def _shape(tokens: Rows, rows: int | None, cols: int | None) -> Rows:
    count = sum(map(len, tokens))
    _refuse_over(count)
    if count == 0:
        raise BadBoardError("There is nothing there to read. For the empty board, use Board().")
    if len(tokens) == 1:
        tokens = _in_rows(tokens[0], rows, cols)
    lengths = [len(row) for row in tokens]
    if len(set(lengths)) > 1:
        raise BadBoardError(f"The rows differ in length: they have {lengths} squares. {EXAMPLE}")
    if rows not in (None, len(tokens)) or cols not in (None, lengths[0]):
        raise BadBoardError(
            f"The board as written is {len(tokens)}×{lengths[0]}, which rows= or cols= "
            "contradicts: leave them out."
        )
    return tokens
