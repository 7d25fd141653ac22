"""A comparison's table as a spreadsheet."""

import re
from collections.abc import Sequence

from ..position import Position
from ..support.files import FilePath, output_path
from ..support.spreadsheets import as_text, read_rows, write_rows
from .rows import Row

COLUMNS = ["pruning", "depth_weighting", "nodes", "leaves", "saved", "value", "move"]
# The first two cells of each row, in the two forms of table.
PLAIN = ["False,False", "True,False"]
WEIGHTED = ["False,False", "False,True", "True,False", "True,True"]
# A number, one of our names for a search, or nothing.
OUR_CELL = r"-?(\d[-+.e\d]*|inf)|(minimax|alpha-beta)(, weighted)?|"


def write_csv(file: FilePath, position: Position, rows: Sequence[Row]) -> None:
    path = output_path(file, ".csv")
    old = read_rows(path, "pruning")[0] if path.exists() else []
    moves = {str(as_text(move)) for move in position.moves()}
    if old and not _is_as_written(old, moves | {rows[-1].name}):
        raise ValueError(
            f"{path} exists, and has rows, columns or cells that are not ours: choose another name."
        )
    columns = [*COLUMNS, "name"] if rows[-1].pruning is None else COLUMNS
    cells = [[as_text(getattr(row, column)) for column in columns] for row in rows]
    write_rows(path, [columns, *cells])


def _is_as_written(table: list[list[str]], texts: set[str]) -> bool:
    """Could `write_csv` have written this? `texts` are the user's names that it may hold."""
    header, *rows = table
    switches = [",".join(row[:2]) for row in rows]
    if header == [*COLUMNS, "name"] and switches[-1:] == [","]:  # A user's function comes last.
        switches.pop()
        texts = texts | set(re.findall(r"^[\w.<>]+$", rows[-1][-1]))  # Any name of one word.
    elif header != COLUMNS:
        return False
    return switches in (PLAIN, WEIGHTED) and all(
        len(row) == len(header)
        and all(cell in texts or re.fullmatch(OUR_CELL, cell) for cell in row[2:])
        for row in rows
    )
