"""The spreadsheet of `tttlab check`, which a teacher may have added to since it was written."""

import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from time import strftime

from ...support.files import FilePath, output_path
from ...support.spreadsheets import as_text, read_rows, write_rows
from .marks import Mark

COLUMNS = tuple(name for name in Mark._fields if name != "report")
LATER_COLUMNS = {"submission", "read_as", "nodes"}  # A sheet from version 1 lacks these.
DOWNLOAD_ENDING = re.compile(r"( ?\(\d+\))?(\.zip)?$", re.IGNORECASE)  # As in class (1).zip.


class Gradebook:
    def __init__(self, path: FilePath) -> None:
        """Refuses at once a file that could not be updated."""
        self.path = output_path(path, ".csv")
        self.written: set[str] = set()
        self.unsaved: list[tuple[Mark, Path]] = []
        self._read()

    def _read(self) -> tuple[list[list[str]], int, str]:
        """The rows with any missing columns added, which has the headings, and the separator."""
        rows, separator = read_rows(self.path, "file") if self.path.exists() else ([], ",")
        rows = rows or [list(COLUMNS)]
        found = [_columns(row) for row in rows]
        top = next((i for i, ours in enumerate(found) if "file" in ours and len(ours) > 3), None)
        if top is None:
            raise ValueError(
                f"{self.path} exists, and has no row with the headings file, verdict, checked and "
                "so on. If tttlab check wrote it, put them back. If not, choose another name."
            )
        if doubtful := _doubtful_heading(rows[top]):
            raise ValueError(
                f"{self.path} has a column “{doubtful}” that may be yours, and would be "
                "overwritten: rename or delete it first."
            )
        width = max(map(len, rows[top:]))  # A teacher's column may have no heading.
        rows[top] += [""] * (width - len(rows[top])) + [n for n in COLUMNS if n not in found[top]]
        for row in rows[top:]:
            row += [""] * (len(rows[top]) - len(row))
        return rows, top, separator

    def update(self, mark: Mark, home: Path) -> None:
        """Writes one student's row at once, so that an interruption loses nothing."""
        self.unsaved.append((mark, home))
        self._save()

    def _save(self) -> None:
        with suppress(PermissionError):  # On Windows, Excel locks a file that it has open.
            while self.unsaved:
                self._write(*self.unsaved[0])
                del self.unsaved[0]

    def save_at_last(self) -> str:
        """Saves the rows that are left, in a new file if it must, and says where they are."""
        self._save()
        locked = self.path
        if self.unsaved:
            self.path = locked.with_stem(f"{locked.stem} {strftime('%Y-%m-%d %H.%M.%S')}")
            self._save()
        return f"{locked} was open in another program. The last rows are in {self.path}."

    def _write(self, mark: Mark, home: Path) -> None:
        """The row is that of the same file, or else of the same student under `home`."""
        rows, top, separator = self._read()
        column = _columns(rows[top])
        file, student = column["file"], column["submission"]
        earlier = [row for row in rows[top + 1 :] if row[file] and row[file] not in self.written]
        mine = [row for row in earlier if _path(row[file]) == _path(mark.file)] or [
            row
            for row in earlier
            if row[student].strip() in (mark.submission, as_text(mark.submission))
            and _first_download(_path(row[file])).is_relative_to(_first_download(home))
        ]
        if not mine:
            mine = [[""] * len(rows[top])]
            rows += mine
        for row in mine:
            for name in COLUMNS:
                value = getattr(mark, name)
                row[column[name]] = "" if value is None else str(as_text(value))
        write_rows(self.path, rows, separator)
        self.written.add(mine[0][file])


def _columns(row: list[str]) -> dict[str, int]:
    """Where our headings are in a row. One spelled exactly comes before one such as Read As."""
    loose = [re.sub(r"[ -]", "_", cell.strip().lower()) for cell in row]
    return {name: (row if name in row else loose).index(name) for name in COLUMNS if name in loose}


def _doubtful_heading(row: list[str]) -> str:
    """One of our headings that a teacher may have chosen for a column of their own."""
    column = _columns(row)
    if len(alone := LATER_COLUMNS.intersection(column)) == 1:
        return alone.pop()
    for name, following in pairwise(column):
        if name not in row and column[name] > column[following]:  # Respelled, and out of place.
            return row[column[name]]
    return ""


def _path(cell: str) -> Path:
    return Path(cell.strip().removeprefix("'").replace("\\", "/")).absolute()


def _first_download(path: Path) -> Path:
    """It is the same for a zip, its folder, and a second download of either."""
    return Path(*(DOWNLOAD_ENDING.sub("", part) for part in path.parts))
