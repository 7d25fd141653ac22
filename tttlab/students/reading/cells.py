"""Finds the nine cells of a 3×3 board in whatever a student keeps them in."""

from collections.abc import Iterator, Mapping
from enum import Enum
from numbers import Number
from types import ModuleType
from typing import Any

from ...support.checks import is_number, is_pair

Cells = tuple[Any, ...]  # Nine symbols, row by row.
SYMBOL_TYPES = (str, Number, type(None), Enum)
MOST_ATTRIBUTES = 60


def cells_of(thing: Any) -> Cells | None:
    """The cells of a flat or nested list or tuple, a string, a dict or an array."""
    kind = type(thing)
    if kind is not list and hasattr(kind, "tolist"):
        return cells_of(thing.tolist()) if getattr(thing, "size", 9) in (9, 10) else None
    if isinstance(thing, list | tuple):
        if len(thing) == 3:
            return _cells_of_rows(thing)
        # Some leave index 0 unused, so that the squares run from 1 to 9.
        return _if_symbols(tuple(thing[-9:])) if len(thing) in (9, 10) else None
    if kind is str:
        return _cells_of_text(thing)
    if isinstance(thing, dict) and len(thing) <= 9:
        keys = keys_of(thing)
        return _if_symbols(tuple([thing.get(key) for key in keys])) if keys else None
    return None


def _cells_of_rows(rows: Any) -> Cells | None:
    try:
        top, middle, bottom = rows
        if len(top) == len(middle) == len(bottom) == 3 and not isinstance(top, dict | set):
            return _if_symbols((*top, *middle, *bottom))
    except TypeError:
        pass
    return None


def _cells_of_text(text: str) -> Cells | None:
    if len(text) == 11 and text[3] == text[7] and text[3] in "/\n|,;":
        text = text[:3] + text[4:7] + text[8:]
    return tuple(text) if len(text) == 9 else None


def _if_symbols(cells: Cells) -> Cells | None:
    return (
        cells if isinstance(cells[0], SYMBOL_TYPES) and isinstance(cells[8], SYMBOL_TYPES) else None
    )


def keys_of(squares: Mapping[Any, Any]) -> list[Any]:
    """A dict's key for each square in turn, or nothing if it is no board."""
    keys = list(squares)
    if len(keys) == 9:
        is_numbered = all(isinstance(key, int | tuple) or str(key).isdigit() for key in keys)
        return sorted(keys, key=str) if is_numbered else keys
    # Only the squares that are taken, by (row, col) from 1, as in Russell and Norvig's code.
    pairs = [(row, col) for row in (1, 2, 3) for col in (1, 2, 3)]
    return pairs if all(key in pairs for key in keys) else []


def attributes_of(thing: Any) -> dict[str, Any]:
    """An object's own fields. Modules, classes and functions have none that interest us."""
    if callable(thing) or isinstance(thing, ModuleType):
        return {}
    if isinstance(thing, tuple):
        return dict(zip(getattr(thing, "_fields", ()), thing, strict=False))
    slots = getattr(type(thing), "__slots__", ())
    fields = {name: getattr(thing, name, None) for name in slots if isinstance(name, str)}
    fields |= getattr(thing, "__dict__", {})
    return fields if len(fields) <= MOST_ATTRIBUTES else {}


def holders_in(thing: Any, levels: int = 2) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Whatever holds nine cells, in a thing or its attributes, with the names that lead there."""
    if cells_of(thing) is not None:
        yield (), thing
    elif levels:
        for name, value in attributes_of(thing).items():
            for path, holder in holders_in(value, levels - 1):
                yield (name, *path), holder


def square_named(move: Any, holder: Any) -> int | None:
    """The square that a move means, if it is an index or a key of this board, or a (row, col)."""
    move = move.tolist() if hasattr(move, "tolist") else move
    move = tuple(move) if isinstance(move, list) else move
    if isinstance(move, tuple) and not all(map(is_number, move)):
        return None
    if isinstance(holder, dict) and isinstance(move, int | str | tuple):
        keys = keys_of(holder)
        if move in keys:
            return keys.index(move)
    if isinstance(move, tuple) and len(move) == 2 and all(part in (0, 1, 2) for part in move):
        return 3 * int(move[0]) + int(move[1])
    if isinstance(move, int) and not isinstance(move, bool):
        square = move - 1 if isinstance(holder, list | tuple) and len(holder) == 10 else move
        return square if 0 <= square < 9 else None
    return None


def other_squares_meant(move: Any) -> list[int]:
    """What else a move could mean: counting from 1, or (x, y) in place of (row, col)."""
    if is_pair(move) and all(is_number(part) for part in move):
        row, col = move
        pairs = [(row, col), (col, row), (row - 1, col - 1), (col - 1, row - 1)]
        return [int(3 * r + c) for r, c in pairs if r in (0, 1, 2) and c in (0, 1, 2)]
    return [int(move) - 1, int(move)] if is_number(move) and move in range(10) else []
