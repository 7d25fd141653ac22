"""Remembers what lists, dicts, arrays and objects hold, so as to put it all back in place."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ...tracing.call_graph import is_users
from ..reading.cells import attributes_of

DEEPEST = 4  # Far enough for game.board.rows[0].
MOST_INSIDE = 100  # A container with more than this is kept, but not looked into.


class Snapshot:
    def __init__(self, things: Iterable[Any]) -> None:
        self.kept: dict[int, tuple[Any, Any]] = {}
        for thing in things:
            self._keep(thing, DEEPEST)

    def _keep(self, thing: Any, levels: int) -> None:
        if id(thing) in self.kept or not levels:
            return
        inside: Any = ()
        if isinstance(thing, list | dict | set):
            self.kept[id(thing)] = thing, thing.copy()
            inside = thing.values() if isinstance(thing, dict) else thing
        elif isinstance(thing, tuple):
            inside = thing
        elif hasattr(type(thing), "tolist") and getattr(thing, "size", 0) in (3, 9, 10):
            self.kept[id(thing)] = thing, thing.copy()
        elif is_users(type(thing)) and (fields := attributes_of(thing)):
            self.kept[id(thing)] = thing, fields
            inside = fields.values()
        for each in inside if len(inside) <= MOST_INSIDE else ():
            self._keep(each, levels - 1)

    def restore(self) -> None:
        for thing, content in self.kept.values():
            if isinstance(thing, dict | set):
                thing.clear()
                thing.update(content)
            elif isinstance(content, dict):
                for name, value in content.items():
                    object.__setattr__(thing, name, value)  # Even on a frozen dataclass.
            elif isinstance(thing, list) or thing.flags.writeable:
                thing[:] = content


@contextmanager
def left_as_found(things: Iterable[Any]) -> Iterator[Snapshot]:
    snapshot = Snapshot(things)
    try:
        yield snapshot
    finally:
        snapshot.restore()
