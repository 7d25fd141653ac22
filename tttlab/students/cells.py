"""Finds the nine cells of a 3×3 board in whatever a student keeps them in."""

from collections.abc import Iterator
from enum import Enum
from numbers import Number
from typing import Any

from ..board import Board
from .state import attributes_of

Cells = tuple[Any, ...]  # Nine symbols, row by row.
SYMBOL_TYPES = (str, Number, type(None), Enum)
# Russell and Norvig's code keeps only the squares that are taken, under these keys.
PAIRS_FROM_1 = [(row, col) for row in (1, 2, 3) for col in (1, 2, 3)]


def cells_of(thing: Any) -> Cells | None:
    """The cells of a flat or nested list or tuple, a string, a dict, an array or a Board."""
    if type(thing) is Board:
        thing = thing.cells
    elif hasattr(type(thing), "tolist") and getattr(thing, "size", 9) <= 10:
        thing = thing.tolist()
    elif isinstance(thing, dict) and 0 < len(thing) <= 9:
        thing = [thing.get(key) for key in _keys_of(thing)]
    if isinstance(thing, str) and len(thing) == 11 and thing[3] == thing[7]:
        thing = [thing[:3], thing[4:7], thing[8:]]
    if not isinstance(thing, list | tuple | str):
        return None
    if len(thing) == 3 and all(isinstance(row, list | tuple | str) for row in thing):
        thing = (*thing[0], *thing[1], *thing[2])
    elif len(thing) == 10 and not isinstance(thing, str):  # Its squares run from 1 to 9.
        thing = thing[1:]
    is_board = len(thing) == 9 and all(isinstance(thing[at], SYMBOL_TYPES) for at in (0, 8))
    return tuple(thing) if is_board else None


def _keys_of(squares: dict[Any, Any]) -> list[Any]:
    if all(key in PAIRS_FROM_1 for key in squares):
        return PAIRS_FROM_1
    is_numbered = all(isinstance(key, tuple) or str(key).isdigit() for key in squares)
    return sorted(squares, key=str) if is_numbered else list(squares)


def holders_in(thing: Any, levels: int = 2) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Whatever holds nine cells, in a thing or its attributes, with the names that lead there."""
    if cells_of(thing):
        yield (), thing
    elif levels:
        for name, value in attributes_of(thing).items():
            for path, holder in holders_in(value, levels - 1):
                yield (name, *path), holder
