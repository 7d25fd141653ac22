"""Reads a board as people write it, in three steps.

1. Split the text, list or dict into a table of tokens, one for each square.
2. Check the table's shape, or fold a single row into a square.
3. Turn each token into "X", "O" or ".".
"""

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import isqrt
from string import ascii_lowercase
from typing import Any

from ..position import BadBoardError
from ..support.pasting import plain_text, unwrapped_text
from .grid import MAX_SQUARES

Table = list[list[str]]

EXAMPLE = 'Write it like "XO./.X./..O", with a dot for each empty square.'
TOO_BIG = f"That board is too big: use at most {MAX_SQUARES} squares."
AMBIGUOUS_ZERO = f"It is ambiguous whether 0 is a blank or an O. {EXAMPLE}"
SIZE_IN_DOUBT = (
    "The size is not clear: some rows or columns could be empty squares, or only a header, a "
    "border or spacing. Give the size with rows= and cols=."
)
MARKS = {
    **dict.fromkeys("x×✕✖✗✘❌х", "X"),  # The last of each is Cyrillic.
    **dict.fromkeys("o○◯〇⭕о", "O"),
    **dict.fromkeys([*".-_be*·•□⬜⬛◻", "", "none", "null", "empty", "nan"], "."),
}
NUMBER_MARKS = {"1": "X", "-1": "O", "2": "O", "0": "0"}  # What 0 means is decided last.
KNOWN_MARKS = set("XO.0")
LABEL_SERIES = ("0123456789", "123456789", ascii_lowercase)
CLOSE_TOGETHER = re.compile(r"\S ?\S")  # Two characters with at most a space between them.
INNERMOST_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
QUOTED = re.compile(r"""['"]([^'"]*)['"]""")
RULE_SIGNS = re.compile(r"[-+=|:\s\u2500-\u257f]+")  # The range is that of box-drawing signs.


def read_rows(source: Any, rows: int | None = None, cols: int | None = None) -> list[str]:
    """The board as rows of "X", "O" and ".". `rows` and `cols` are the size asked for, if any."""
    if hasattr(source, "tolist"):
        source = source.tolist()
    if not isinstance(source, str | list | tuple | Mapping):
        raise TypeError(
            f"A board is text, a list or a dict, not a {type(source).__name__}. "
            "For an empty one of another size, use Board(rows=4, cols=4)."
        )
    if len(source) > 100 * MAX_SQUARES:  # Text needs many characters to draw a square.
        raise BadBoardError(TOO_BIG)
    if isinstance(source, str):
        table = _split_text(source, rows, cols)
    elif isinstance(source, Mapping):
        table = _split_dict(source)
    else:
        table = _split_list(source)
    if rows != len(table) and _has_header(table, rows):
        del table[0]
    tokens = [token for row in table for token in row]
    width = _width(table, len(tokens), rows, cols)
    marks = _read_marks(tokens)
    return [marks[at : at + width] for at in range(0, len(marks), width)]


# Step 1, for lists and dicts.


def _token(cell: Any) -> str:
    """One square's content in a standard form: 1.0 and +1 become "1", and "'X'" becomes "x"."""
    if isinstance(cell, list | tuple):
        raise BadBoardError("A board is a list of squares or a list of rows, nested no deeper.")
    text = plain_text(str(cell)).strip().strip("'\"").strip().lower()
    return re.sub(r"^\+?(-?\d+)(\.0*)?$", r"\1", text)


def _tokens(cells: Collection[Any]) -> list[str]:
    if len(cells) > MAX_SQUARES:
        raise BadBoardError(TOO_BIG)
    return [_token(cell) for cell in cells]


def _split_list(items: Sequence[Any]) -> Table:
    items = [item.tolist() if hasattr(item, "tolist") else item for item in items]
    if all(isinstance(item, list | tuple) for item in items):
        return [_tokens(row) for row in items]
    if all(isinstance(item, str) and len(item) > 1 for item in items):
        if all(len(item) == len(items) for item in items):  # Rows in which a space is a square.
            return [_tokens(row) for row in items]
        if MARKS.keys().isdisjoint(_tokens(items)):
            return _split_text("\n".join(items), None, None)
    return [_tokens(items)]


def _split_dict(squares: Mapping[Any, Any]) -> Table:
    """The keys are the squares' numbers or their (row, col), counted from 0 or from 1."""
    tokens = dict(zip(map(str, squares), _tokens(squares.values()), strict=True))
    count = len(squares)
    for first, width in product((0, 1), range(1, count + 1)):
        numbers = [[str(first + square) for square in range(count)]]
        rows = range(first, first + count // width)
        pairs = [[str((row, first + col)) for col in range(width)] for row in rows]
        for keys in (numbers, pairs):
            if tokens.keys() == {key for row in keys for key in row}:
                return [[tokens[key] for key in row] for row in keys]
    raise BadBoardError("A dict needs a key for every square: its number, or its (row, col).")


# Step 1, for text.


def _split_text(text: str, rows: int | None, cols: int | None) -> Table:
    text = _without_labels(unwrapped_text(plain_text(text)))
    if text.lstrip().startswith("{"):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError):
            return _split_dict(dict(ast.literal_eval(text.strip())))
    if "[" in text or "(" in text:
        return _split_brackets(text)
    lines = _lines(text)
    if "|" in text:
        return _split_grid([line for line in lines if line.strip()], rows, cols)
    if " " in text and re.fullmatch(r"[xXoO /\r\n]*", text):
        # No other blank is written, so the spaces are blanks if that makes the board square.
        if len(lines) == 1 and len(lines[0]) in (9, 16, 25) and not _is_several_rows(lines[0]):
            return [_tokens(lines[0])]
        if 1 < len(lines) == max(map(len, lines)):
            return [_tokens(line.ljust(len(lines))) for line in lines]
        if any(re.search(r"\S  +\S", line) and CLOSE_TOGETHER.search(line) for line in lines):
            raise BadBoardError(f"It is unclear which spaces are empty squares. {EXAMPLE}")
    is_spreadsheet = not CLOSE_TOGETHER.search(text)  # Then a row may hold nothing but tabs.
    lines = [line for line in lines if line.strip() or (is_spreadsheet and "\t" in line)]
    if len(lines) == 1 and _is_several_rows(lines[0]):
        lines = lines[0].replace(",", " ").split()
    return _without_padding([_split_row(line) for line in lines], rows, cols)


def _without_labels(text: str) -> str:
    """Removes labels such as "a b c" over the columns, and "1", "2", "3" beside the rows."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) < 4 or not _are_labels(re.findall(r"[^\s|,;]+", lines[0])):
        return text
    rows = [line for line in lines[1:] if not RULE_SIGNS.fullmatch(line)]
    if not _are_labels([row.strip("| ")[:1] for row in rows]):
        return text
    return "\n".join(re.sub(r"^[ |]*\w ?[:|,;\t]?", "", row) for row in rows)


def _are_labels(words: list[str]) -> bool:
    run = "".join(words).lower()
    return len(run) == len(words) >= 3 and any(each.startswith(run) for each in LABEL_SERIES)


def _lines(text: str) -> list[str]:
    # A semicolon ends a row, unless the rows are lines with several each, as in a spreadsheet.
    if len(text.strip().splitlines()) > 1 and re.search(r";.*;", text):
        text = text.replace(";", ",")
    lines = [line for line in re.split(r"[/;\r\n]", text) if line]
    if re.search(r"(?<!\d)[._]", text):  # Blanks are written, so a last comma hides none.
        lines = [re.sub(r",?\s*$", "", line) if "," in line else line for line in lines]
    return lines


def _is_several_rows(line: str) -> bool:
    """Is this rows with spaces or commas between them, such as "XO. .X. ..O"?"""
    first, *others = re.split(r",? |,", line.strip())
    is_one_square = len(first) < 3 or _token(first) in MARKS | NUMBER_MARKS
    return not is_one_square and set(map(len, others)) == {len(first)}


def _split_row(line: str) -> list[str]:
    if "," in line:
        return _tokens(line.split(","))
    is_in_one_cell = re.fullmatch(r"\t*[^\t]{3,}\t*", line)  # Of a spreadsheet.
    if "\t" in line and not is_in_one_cell:
        return _tokens(line.split("\t"))
    if " " in line.strip():
        return _tokens(re.findall(r"""'[^']*'|"[^"]*"|\S+""", line))
    return _tokens(line.strip())


def _split_brackets(text: str) -> Table:
    """A printed list, tuple or array, or squares drawn as [X][O][ ]."""
    text = re.sub(r"^\s*(np\.)?array|,\s*dtype=[^)]*", "", text)
    text = text.replace("(", "[").replace(")", "]")
    outside = INNERMOST_BRACKETS.sub("", text)
    if not outside.count("[") == outside.count("]") <= 2:
        raise BadBoardError(f"The brackets do not pair up as a list of rows. {EXAMPLE}")
    if stray := outside.strip("[], \t\r\n"):
        raise BadBoardError(f"{stray[:20]!r} stands outside the rows. {EXAMPLE}")
    groups = INNERMOST_BRACKETS.findall(text)
    if "," not in text and all(len(group.strip()) <= 1 for group in groups):
        lines = map(INNERMOST_BRACKETS.findall, text.splitlines())
        return [_tokens(line) for line in lines if line]
    if len(groups) == 1 and not QUOTED.sub("", groups[0]).strip(", \t\r\n"):
        return _split_list(QUOTED.findall(groups[0]))  # Spaces in quotes may be squares.
    table = [_split_row(" ".join(group.split()).removesuffix(",")) for group in groups]
    return _split_list(table[0]) if len(table) == 1 else table


# Step 1, for a grid that is drawn with bars.


def _split_grid(lines: list[str], rows: int | None, cols: int | None) -> Table:
    rules = _ruled_lines(lines)
    is_markdown = len(lines) > 2 and rules == [lines[1]] and "|" in lines[1]
    has_frame = lines[0] in rules or (is_markdown and lines[1].lstrip()[0] == "|")
    marked_lines = _tall_rows(lines, rules) or [line for line in lines if line not in rules]
    if len(marked_lines) == 1:
        parts = marked_lines[0].strip("| ").split("|")
        if len(parts[0].strip()) > 2:  # The bars separate whole rows, as in XO.|.X.|..O
            return [_split_row(part) for part in parts]
    cells = [line.split("|") for line in marked_lines]
    if all(re.fullmatch(r"\s*(\|[^|]+\| ?){3,}\s*", line) for line in marked_lines):
        cells = [row[1::2] for row in cells]  # Each square has its own bars: | X || O ||   |
    elif cells and _has_border(cells, rules, has_frame, cols):
        cells = [row[1:-1] for row in cells]
    table = [_tokens([cell.strip().strip("_") for cell in row]) for row in cells]
    if not table or rows == len(table):
        return table
    height, width = len(table), len(table[0])
    has_empty_header = is_markdown and not any(table[0])
    if has_empty_header and height - 1 == (rows or width):
        return table[1:]  # Markdown needs a header row, so one was left empty.
    may_have_spacing = not rules and not all(map(any, table))
    # In a grid that is taller than it is wide, an empty row may be only a header or spacing.
    if height > width and not rows and (has_empty_header or may_have_spacing):
        raise BadBoardError(SIZE_IN_DOUBT)
    return table


def _ruled_lines(lines: list[str]) -> list[str]:
    """A line such as -|-|- is a rule, unless this board writes its blanks as dashes."""
    drawn = "".join(line for line in lines if not RULE_SIGNS.fullmatch(line))
    dash_is_blank = "-" in drawn or not re.search(r"\|\s*\||^\s*\||[._]", drawn)

    def is_rule(line: str) -> bool:
        if not RULE_SIGNS.fullmatch(line):
            return set(line.strip()) == {"_"}
        if re.search(r"[+=:\u2500-\u257f]|--", line):
            return True
        return "|" not in line if dash_is_blank else "-" in line

    return list(filter(is_rule, lines))


def _tall_rows(lines: list[str], rules: list[str]) -> list[str]:
    """One line for each row, if the rows are drawn several lines high. Otherwise nothing."""
    bands: list[list[str]] = [[]]  # The lines between one rule and the next.
    for line in lines:
        if line not in rules:
            bands[-1].append(line)
        is_underlined = set(line.replace(" ", "")) == {"_", "|"}
        if line in rules or is_underlined:
            bands.append([])
    bands = list(filter(None, bands))
    if len(bands) < 3 or min(map(len, bands[:-1])) == 1:
        return []
    marked = [[line for line in band if line.strip(" |_")] or band[:1] for band in bands]
    return [found[0] for found in marked] if max(map(len, marked)) == 1 else []


def _has_border(cells: Table, rules: list[str], has_frame: bool, cols: int | None) -> bool:
    """Bars at both ends of every row are a border, or else two empty outer columns."""
    if any(row[0].strip() or row[-1].strip() for row in cells):
        return False
    height, width = len(cells), len(cells[0])
    if cols:
        return width == cols + 2
    if has_frame or width - 2 == height:
        return True
    rule_overhangs = bool(rules) and rules[0].lstrip()[0] in "-─=_"
    if rule_overhangs or width == height or width < 5:
        return False
    if len(cells[0][0]) == len(cells[0][1]):  # The margin is as wide as a square.
        raise BadBoardError(SIZE_IN_DOUBT)
    return True


# Step 1, for a spreadsheet, whose spare cells look just like empty squares.


def _without_padding(table: Table, rows: int | None, cols: int | None) -> Table:
    if len(table) < 2 or len(set(map(len, table))) > 1:
        return table
    if any(token and MARKS.get(token) == "." for row in table for token in row):
        # Blanks are written out, so a row or a column of nothing is padding.
        columns = list(filter(any, _transposed(table)))
        return list(filter(any, _transposed(columns)))
    height, width = len(table), len(table[0])
    if rows or cols:
        parts = _parts_with_every_mark(table, rows or height, cols or width)
        if len(parts) > 1:
            raise BadBoardError(f"It is unclear which of the empty cells are spare. {EXAMPLE}")
        return parts[0] if parts else table
    side = min(height, width) - (height == width)  # Of the biggest square that is not the table.
    if side >= 3 and _parts_with_every_mark(table, side, side):
        raise BadBoardError(SIZE_IN_DOUBT)
    return table


def _parts_with_every_mark(table: Table, height: int, width: int) -> list[Table]:
    """The different boards of this size that are left when only empty cells are cut off."""
    parts = []
    for top, left in product(range(len(table) - height + 1), range(len(table[0]) - width + 1)):
        part = [row[left : left + width] for row in table[top : top + height]]
        if _joined(part) == _joined(table) and part not in parts:
            parts.append(part)
    return parts


def _joined(table: Table) -> str:
    return "".join(map("".join, table))


def _transposed(table: Table) -> Table:
    return list(map(list, zip(*table, strict=True)))


# Step 2.


def _has_header(table: Table, rows: int | None) -> bool:
    """Is the first row labels, such as "1 2 3", over a square of marks?"""
    marks = {MARKS.get(token) for row in table[1:] for token in row}
    side = len(table) - 1
    if side < 3 or None in marks or len(table[0]) != side or not _are_labels(table[0]):
        return False
    if "." not in marks and not rows:  # The labels could be the empty squares' own numbers.
        raise BadBoardError(SIZE_IN_DOUBT)
    return True


def _width(table: Table, count: int, rows: int | None, cols: int | None) -> int:
    """The length of a row. One flat row folds to the size asked for, or else to a square."""
    if count > MAX_SQUARES:
        raise BadBoardError(TOO_BIG)
    if count == 0:
        raise BadBoardError("There is nothing there to read. For the empty board, use Board().")
    lengths = [len(row) for row in table]
    if len(set(lengths)) > 1:
        raise BadBoardError(f"The rows differ in length: they have {lengths} squares. {EXAMPLE}")
    width = lengths[0]
    if len(table) == 1:
        width = cols or (count // rows if rows else isqrt(count))
        is_square = count == width * width >= 9
        if not width or count % width or not (rows or cols or is_square):
            raise BadBoardError(
                f"{count} squares do not fill the board: 3×3 needs 9, and other sizes need their "
                f"rows separated. {EXAMPLE}"
            )
    if rows not in (None, count // width) or cols not in (None, width):
        raise BadBoardError(
            f"The board as written is {count // width}×{width}, which rows= or cols= "
            "contradicts: leave them out."
        )
    return width


# Step 3.


def _read_marks(tokens: list[str]) -> str:
    marks = [MARKS.get(token, token) for token in tokens]
    is_in_numbers = set(marks) <= {".", "0", "1", "-1"} or set(marks) <= {".", "0", "1", "2"}
    if is_in_numbers:
        marks = [NUMBER_MARKS.get(mark, mark) for mark in marks]
    elif not set(marks) <= KNOWN_MARKS:
        marks = _without_own_numbers(marks)
    elif marks[0] == "0" and set(marks[1:]) <= {"X", "O"}:
        marks[0] = "."  # Its own number, on the last empty square.
    for square, mark in enumerate(marks):
        if mark not in KNOWN_MARKS:
            raise BadBoardError(f"Unknown mark {mark[:20].upper()!r} on square {square}. {EXAMPLE}")
    cells = "".join(marks)
    # A 0 is whichever of a blank and an O is not written in some other way.
    if "." in cells and "O" not in cells:
        return cells.replace("0", "O")
    if "." not in cells and (is_in_numbers or "O" in cells):
        return cells.replace("0", ".")
    if "0" in cells:
        raise BadBoardError(AMBIGUOUS_ZERO)
    return cells


def _without_own_numbers(marks: list[str]) -> list[str]:
    """Empty squares may hold their own number, counted from 0 or from 1."""
    for first in (0, 1):
        cleared = ["." if mark == str(number) else mark for number, mark in enumerate(marks, first)]
        if set(cleared) <= KNOWN_MARKS:
            if first == 0 and marks[0] == "0" and "0" in cleared:
                raise BadBoardError(AMBIGUOUS_ZERO)
            return cleared
    return marks
