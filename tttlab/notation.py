"""The one rule by which every function reads the position that it is given."""

import re
from typing import Any, TypeVar

from .board import Board
from .board.notation import read_rows
from .position import MEMBERS, BadBoardError, Position, missing_members, require_position
from .support.checks import is_number
from .support.wording import brief
from .tree import Tree

Kind = TypeVar("Kind", Board, Tree)

MARKS = re.compile(r"\b[XO]+\b", re.IGNORECASE)
AMBIGUOUS = (
    "These numbers could be the squares of a board or the leaves of a tree. "
    "Say which: write Board(...) or Tree(...) around them."
)


def read_position(source: Any) -> Position:
    """A position as it is, or the Board or Tree that text, lists, a dict or a graph describe.

    What fits both readings is a tree if the board would be smaller than 3×3, and a board if it
    holds an X or an O. Otherwise it is refused.
    """
    if source is None:
        raise TypeError("A position is needed here, not None. The empty board is Board().")
    position: Position = _board_or_tree(source) if _is_notation(source) else source
    require_position(position)
    return position


def read_as(kind: type[Kind], source: Any) -> Kind:
    """The position for a function that takes only a Board, or only a Tree."""
    if isinstance(source, kind):
        return source
    if kind is Tree and is_number(source):
        return kind(source)
    if _is_notation(source):
        try:
            return kind(source)
        except BadBoardError as error:
            try:
                source = _board_or_tree(source)
            except (BadBoardError, TypeError):
                raise error from None
    raise TypeError(f"Expected a {kind.__name__}, not a {type(source).__name__}.")


def _is_notation(source: object) -> bool:
    is_data = isinstance(source, str | list | tuple) or any(
        hasattr(source, method) for method in ("items", "tolist", "is_directed")
    )
    return is_data and len(missing_members(source)) == len(MEMBERS)


def _board_or_tree(source: Any) -> Board | Tree:
    text = source if isinstance(source, str) else brief(source)
    if isinstance(source, str) and not set(text) & set("[({［（｛"):  # A tree needs brackets.
        return Board(source)
    try:
        rows = read_rows(source)  # This does not ask whether a game can reach the board.
    except (BadBoardError, TypeError) as board_error:
        try:
            return Tree(source)
        except (BadBoardError, TypeError) as tree_error:
            if not MARKS.search(text):
                raise tree_error from None
            raise BadBoardError(
                f"This is not a board or a tree.\nAs a board: {board_error}\n"
                f"As a tree: {tree_error}"
            ) from None
    try:
        tree = Tree(source)
    except (BadBoardError, TypeError):
        return Board(source)
    if len(rows) < 3 or len(rows[0]) < 3:
        return tree
    if MARKS.search(text):
        return Board(source)
    raise BadBoardError(AMBIGUOUS)
