"""Remembers what a program's variables and objects hold, so as to put it all back in place."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from types import CellType, FunctionType, ModuleType
from typing import Any

from ...tracing.call_graph import is_users, names_in
from ...tracing.visits import NOTHING

DEEPEST = 4  # Far enough for game.board.rows[0].
MOST_INSIDE = 100  # A container or an object with more than this is not looked into.


def attributes_of(thing: Any) -> dict[str, Any]:
    """An object's own fields. Modules, classes and functions have none that interest us."""
    if callable(thing) or isinstance(thing, ModuleType):
        return {}
    if isinstance(thing, tuple):
        return dict(zip(getattr(thing, "_fields", ()), thing, strict=False))
    slots = getattr(type(thing), "__slots__", ())
    fields = {name: getattr(thing, name, None) for name in slots if isinstance(name, str)}
    fields |= getattr(thing, "__dict__", {})
    return fields if len(fields) <= MOST_INSIDE else {}


class Snapshot:
    """Of some containers and objects, and of the variables that some functions use."""

    def __init__(self, things: Iterable[Any]) -> None:
        self.containers: dict[int, tuple[Any, Any]] = {}  # Each with a copy of its content.
        self.objects: dict[int, tuple[Any, dict[str, Any]]] = {}
        self.variables: dict[tuple[int, str], tuple[dict[str, Any], Any]] = {}
        self.cells: list[tuple[CellType, Any]] = []
        for thing in things:
            if isinstance(thing, FunctionType):
                self._keep_variables(thing)
            else:
                self._keep(thing, DEEPEST)

    def _keep_variables(self, function: FunctionType) -> None:
        namespace = function.__globals__
        for name in names_in(function.__code__):
            self.variables[id(namespace), name] = namespace, namespace.get(name, NOTHING)
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # A variable that has no value yet.
                self.cells.append((cell, cell.cell_contents))

    def _keep(self, thing: Any, levels: int) -> None:
        if id(thing) in self.containers or id(thing) in self.objects or not levels:
            return
        inside: Any = ()
        if isinstance(thing, list | dict | set):
            self.containers[id(thing)] = thing, thing.copy()
            inside = thing.values() if isinstance(thing, dict) else thing
        elif isinstance(thing, tuple):
            inside = thing
        elif hasattr(type(thing), "tolist") and getattr(thing, "size", 0) in (3, 9, 10):
            self.containers[id(thing)] = thing, thing.copy()
        elif is_users(type(thing)) and not callable(thing):
            self.objects[id(thing)] = thing, attributes_of(thing)
            inside = attributes_of(thing).values()
        if len(inside) <= MOST_INSIDE:
            for each in inside:
                self._keep(each, levels - 1)

    def restore(self) -> None:
        for thing, content in self.containers.values():
            if isinstance(thing, dict | set):
                thing.clear()
                thing.update(content)
            elif isinstance(thing, list) or thing.flags.writeable:
                thing[:] = content
        for thing, fields in self.objects.values():
            for name in attributes_of(thing).keys() - fields.keys():
                object.__delattr__(thing, name)
            for name, value in fields.items():
                object.__setattr__(thing, name, value)  # Even on a frozen dataclass.
        for (_, name), (namespace, value) in self.variables.items():
            if value is NOTHING:
                namespace.pop(name, None)
            else:
                namespace[name] = value
        for cell, value in self.cells:
            cell.cell_contents = value


@contextmanager
def left_as_found(things: Iterable[Any]) -> Iterator[Snapshot]:
    snapshot = Snapshot(things)
    try:
        yield snapshot
    finally:
        snapshot.restore()
