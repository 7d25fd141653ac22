"""A spreadsheet may pad a board with empty cells, which look just like empty squares."""

from ..position import BadBoardError
from .tokens import EXAMPLE, MARKS, Rows, size_in_doubt


def without_padding(tokens: Rows, rows: int | None, cols: int | None) -> Rows:
    """`rows` and `cols` are the size asked for, if any."""
    is_a_table = len(tokens) > 1 and len({len(row) for row in tokens}) == 1
    if not is_a_table:
        return tokens
    columns = _transposed(tokens)
    if _blanks_are_written_out(tokens):  # Then a row or a column of nothing is padding.
        used_columns = [column for column in columns if any(column)]
        return [row for row in _transposed(used_columns) if any(row)]
    if rows or cols:
        columns = _transposed(_trimmed(tokens, rows))
        return _transposed(_trimmed(columns, cols))
    shape = len(tokens), len(columns)
    side = max(3, len(_trimmed(tokens, 0)), len(_trimmed(columns, 0)))
    could_be_a_smaller_square = side <= min(shape) and (side, side) != shape
    if could_be_a_smaller_square:
        raise size_in_doubt(shape, (side, side))
    return tokens


def _blanks_are_written_out(tokens: Rows) -> bool:
    written = [each for row in tokens for each in row if each]
    return any(MARKS.get(each) == "." for each in written)


def _trimmed(lines: Rows, wanted: int | None) -> Rows:
    """Drops empty lines from the ends until `wanted` are left, if it is clear which must go."""
    used = [at for at, line in enumerate(lines) if any(line)]
    if wanted is None or wanted >= len(lines):
        return lines
    if not used:
        return lines[:wanted]
    first, end = used[0], used[-1] + 1
    if end - first >= wanted:
        return lines[first:end]
    if first == 0:
        return lines[:wanted]
    if end == len(lines):
        return lines[-wanted:]
    raise BadBoardError(f"It is unclear which of the empty cells are spare. {EXAMPLE}")


def _transposed(tokens: Rows) -> Rows:
    return [list(line) for line in zip(*tokens, strict=True)]
