"""Reads and writes CSV files, in which text always stays text."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from pathlib import Path

from .files import write_whole


def read_rows(path: Path, heading: str) -> tuple[list[list[str]], str]:
    """The rows and their separator, which is the one that puts `heading` in a cell of its own."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
        for separator in ";\t,":
            rows = list(csv.reader(StringIO(text, newline=""), delimiter=separator))
            if any(cell.strip().lower() == heading for row in rows for cell in row if len(row) > 1):
                break
        return rows, separator
    except (UnicodeDecodeError, csv.Error):
        raise ValueError(
            f"{path} is not UTF-8 CSV. Save it as “CSV UTF-8”, or choose another name."
        ) from None


def write_rows(path: Path, rows: Iterable[Sequence[object]], separator: str = ",") -> None:
    text = StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows(rows)
    # The byte order mark tells Excel that this is UTF-8.
    write_whole({path: text.getvalue().encode("utf-8-sig", "backslashreplace")})


def as_text(cell: object) -> object:
    """An apostrophe in front stops a spreadsheet from running text as a formula."""
    if cell is None or isinstance(cell, int | float):
        return cell
    text = str(cell)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_formula else text
