"""Remembers what a program's variables and objects hold, so that it can all be put back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import CellType, ModuleType
from typing import Any

from .call_graph import CallGraph, is_users, names_in

UNSET = object()
DEEPEST = 4  # Far enough for game.board.rows[0].
MOST_INSIDE = 100  # A container with more than this is copied, but not looked into.


def attributes_of(thing: Any) -> dict[str, Any]:
    """An object's own fields. Those of modules, classes and functions are of no interest."""
    if callable(thing) or isinstance(thing, ModuleType | BaseException):
        return {}
    names = getattr(thing, "_fields", None) or getattr(type(thing), "__slots__", ())
    fields = {name: getattr(thing, name, None) for name in names}
    return fields | getattr(thing, "__dict__", {})


class Snapshot:
    """Of all that the code in a call graph could change."""

    def __init__(self, graph: CallGraph) -> None:
        self.graph = graph
        self.containers: dict[int, tuple[Any, Any]] = {}  # Each with a copy of its content.
        self.variables: list[tuple[dict[str, Any], str, Any]] = []
        self.cells: list[tuple[CellType, Any]] = []
        for value in graph.values:
            self._keep(value, DEEPEST)
        for function in graph.functions:
            namespace = function.__globals__
            for name in names_in(function.__code__, "GLOBAL"):
                self.variables.append((namespace, name, namespace.get(name, UNSET)))
            for cell in function.__closure__ or ():
                with suppress(ValueError):  # A variable that has no value yet.
                    self.cells.append((cell, cell.cell_contents))

    def _keep(self, thing: Any, levels: int) -> None:
        if id(thing) in self.containers or not levels:
            return
        is_array = hasattr(type(thing), "flags") and thing.ndim and thing.flags.writeable
        if isinstance(thing, list | dict | set) or is_array:
            self.containers[id(thing)] = thing, thing.copy()
        inside: Any = ()
        if isinstance(thing, list | tuple | dict):
            inside = thing.values() if isinstance(thing, dict) else thing
        elif is_users(type(thing)):
            inside = attributes_of(thing).values()
            self._keep(getattr(thing, "__dict__", None), 1)
        if len(inside) <= MOST_INSIDE:
            for each in inside:
                self._keep(each, levels - 1)

    def restore(self) -> None:
        """It also empties each functools.cache, whose content cannot be copied."""
        self.graph.empty_caches()
        for thing, content in self.containers.values():
            if isinstance(thing, dict | set):
                thing.clear()
                thing.update(content)
            else:
                thing[:] = content
        for namespace, name, value in self.variables:
            if value is UNSET:
                namespace.pop(name, None)
            else:
                namespace[name] = value
        for cell, value in self.cells:
            cell.cell_contents = value


@contextmanager
def left_as_found(graph: CallGraph, start: Snapshot | None = None) -> Iterator[Snapshot]:
    """Inside this the program begins from `start`, if that is given."""
    found = Snapshot(graph)
    try:
        if start:
            start.restore()
        yield found
    finally:
        found.restore()
