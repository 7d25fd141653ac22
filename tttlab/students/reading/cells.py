"""Finds the nine cells of a 3×3 board in whatever a student keeps them in."""

from collections.abc import Iterator, Mapping
from enum import Enum
from numbers import Number
from typing import Any

from ...board import Board
from ..running.snapshots import attributes_of

Cells = tuple[Any, ...]  # Nine symbols, row by row.
SYMBOL_TYPES = (str, Number, type(None), Enum)


def cells_of(thing: Any) -> Cells | None:
    """The cells of a flat or nested list or tuple, a string, a dict or an array."""
    kind = type(thing)
    if kind is Board:
        return tuple(thing.cells) if len(thing.cells) == 9 else None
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
    return pairs if keys and all(key in pairs for key in keys) else []


def holders_in(thing: Any, levels: int = 2) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Whatever holds nine cells, in a thing or its attributes, with the names that lead there."""
    if cells_of(thing) is not None:
        yield (), thing
    elif levels:
        for name, value in attributes_of(thing).items():
            for path, holder in holders_in(value, levels - 1):
                yield (name, *path), holder
