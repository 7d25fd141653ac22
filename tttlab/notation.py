"""The one rule by which every function reads the position that it is given."""

from contextlib import suppress
from typing import Any, TypeVar

from .board import Board
from .board.notation import read_rows
from .position import MEMBERS, BadBoardError, Position, missing_members, require_position
from .support.checks import is_number
from .tree import Tree, walk

Kind = TypeVar("Kind", Board, Tree)

AMBIGUOUS = (
    "These numbers could be the squares of a board or the leaves of a tree. "
    "Say which: write Board(...) or Tree(...) around them."
)


def read_position(source: Any) -> Position:
    """A position as it is, or the Board or Tree that text, lists, a dict or a graph describe."""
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
            except BadBoardError:
                raise error from None
    raise TypeError(f"Expected a {kind.__name__}, not a {type(source).__name__}.")


def _is_notation(source: object) -> bool:
    is_data = isinstance(source, str | list | tuple) or any(
        hasattr(source, method) for method in ("items", "tolist", "is_directed")
    )
    return is_data and len(missing_members(source)) == len(MEMBERS)


def _board_or_tree(source: Any) -> Board | Tree:
    is_text_without_brackets = isinstance(source, str) and not set(source) & set("[({［（｛")
    if is_text_without_brackets:
        return Board(source)
    try:
        tree = Tree(source)
    except (BadBoardError, TypeError) as tree_error:
        try:
            read_rows(source)
        except TypeError:  # A graph, for one, is never a board.
            raise tree_error from None
        except BadBoardError as board_error:
            raise BadBoardError(
                f"This is not a board or a tree.\nAs a board: {board_error}\n"
                f"As a tree: {tree_error}"
            ) from None
        return Board(source)
    if not _fills_a_board(source):
        return tree
    if any(node.name.upper() in ("X", "O") for _, node in walk(tree)):  # These are marks.
        return Board(source)
    raise BadBoardError(AMBIGUOUS)


def _fills_a_board(source: Any) -> bool:
    """Does it spell a board of 3×3 or more? A board that no game reaches counts too."""
    with suppress(BadBoardError, TypeError):
        rows = read_rows(source)
        return len(rows) >= 3 and len(rows[0]) >= 3
    return False
