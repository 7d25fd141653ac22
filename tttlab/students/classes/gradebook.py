"""The spreadsheet of `tttlab check`, which a teacher may have added to since it was written."""

from collections.abc import Mapping
from pathlib import Path

from ...support.files import FilePath, output_path
from ...support.spreadsheets import as_text, read_rows, write_rows

FIRST_COLUMNS = ("file", "verdict", "checked", "slower_wins", "board", "detail", "hint")
LATER_COLUMNS = ("submission", "read_as", "nodes")  # A sheet from version 1 lacks these.
COLUMNS = (*FIRST_COLUMNS, *LATER_COLUMNS)


class Gradebook:
    def __init__(self, path: FilePath) -> None:
        """Refuses at once a file that could not be updated."""
        self.path = output_path(path, ".csv")
        self._read()

    def _read(self) -> tuple[list[list[str]], str]:
        rows, separator = read_rows(self.path) if self.path.exists() else ([], ",")
        rows = rows or [list(COLUMNS)]
        header = rows[0]
        if not set(FIRST_COLUMNS[:4]) <= set(header):
            raise ValueError(
                f"{self.path} exists, and tttlab check did not write it: choose another name."
            )
        clashes = [name for name in LATER_COLUMNS if name in header and "read_as" not in header]
        if clashes:
            raise ValueError(f"{self.path} has a column “{clashes[0]}” of yours: rename it first.")
        width = max(map(len, rows))  # A teacher's column may have no heading.
        header += [""] * (width - len(header)) + [name for name in COLUMNS if name not in header]
        return [row + [""] * (len(header) - len(row)) for row in rows], separator

    def update(self, mark: Mapping[str, object]) -> None:
        """Writes one file's row at once, so that an interruption loses nothing."""
        (header, *rows), separator = self._read()
        file = header.index("file")
        mine = [row for row in rows if row[file] and _same_file(row[file], str(mark["file"]))]
        if not mine:
            mine = [[""] * len(header)]
            rows += mine
        for row in mine:
            for name in COLUMNS:
                row[header.index(name)] = "" if mark[name] is None else str(as_text(mark[name]))
        write_rows(self.path, [header, *rows], separator)


def _same_file(cell: str, file: str) -> bool:
    names = {cell, cell.removeprefix("'")}
    return any(Path(name).absolute() == Path(file).absolute() for name in names)
