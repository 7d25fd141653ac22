"""Finds the code that a function can reach, and which of that code is recursive."""

import dis
import inspect
import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from .. import algorithms

LIBRARIES = (
    f"{Path(algorithms.__file__).parent}{os.sep}",
    sysconfig.get_path("stdlib"),
    os.path.dirname(inspect.__file__),  # Pyodide's is a zip file, and not where sysconfig says.
    "<frozen",
)
BUILT_IN_METHODS = {name for kind in (list, dict, set, str) for name in dir(kind)}
MOST_THINGS = 5_000


def is_library(filename: str) -> bool:
    """The textbook functions are followed just as a user's are."""
    if filename == algorithms.__file__:
        return False
    return (
        filename.startswith(LIBRARIES) or "site-packages" in filename or "dist-packages" in filename
    )


def nested_codes(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of every function, lambda and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_codes(constant)


def names_in(code: CodeType) -> set[str]:
    """Every name that a function uses, apart from its own variables."""
    names = {name for each in nested_codes(code) for name in each.co_names}
    return names | {*code.co_freevars, *code.co_cellvars}


@lru_cache(maxsize=2_000)
def _names_called(code: CodeType) -> set[str]:
    """Its names, less those such as `copy` or `find` where they are some other object's method."""
    names = names_in(code)
    if not names & BUILT_IN_METHODS:
        return names
    own = {*code.co_freevars, *code.co_cellvars}
    for each in nested_codes(code):
        for before, step in pairwise(dis.get_instructions(each)):
            is_on_self = before.argval == "self"
            if step.opname == "LOAD_GLOBAL" or (
                step.opname in ("LOAD_ATTR", "LOAD_METHOD") and is_on_self
            ):
                own.add(step.argval)
    return names - (BUILT_IN_METHODS - own)


class CallGraph:
    """It goes by names and never runs anything, so it errs towards seeing a call."""

    def __init__(self, *roots: Any) -> None:
        self.functions: list[FunctionType] = []
        self.caches: list[Any] = []  # Each has a cache_clear().
        self.values: list[Any] = []  # Everything else that the code names, such as a memo.
        self.names: set[str] = set()
        self._aliases: dict[str, set[CodeType]] = {}
        self._explore(roots)
        self.codes = [code for f in self.functions for code in nested_codes(f.__code__)]
        for code in self.codes:
            self._aliases.setdefault(code.co_name, set()).add(code)
        self._reach = {code: self._reached_from(code) for code in self.codes}
        self.recursive = {code for code in self.codes if code in self._reach[code]}

    def reaches(self, code: CodeType) -> set[CodeType]:
        return self._reach.get(code, set())

    @property
    def things(self) -> list[Any]:
        """All that a call could change."""
        return [*self.functions, *self.values]

    def empty_caches(self) -> None:
        for cached in self.caches:
            cached.cache_clear()

    def _explore(self, roots: tuple[Any, ...]) -> None:
        pending = [("", root) for root in roots]
        namespaces: list[Any] = []  # Classes, modules and objects, whose members may be named.
        seen: dict[int, Any] = {}  # Holding each thing keeps its id its own.
        offered: set[tuple[int, str]] = set()
        while pending and len(seen) < MOST_THINGS:
            name, thing = pending.pop()
            function = function_in(thing)
            if function:
                self._aliases.setdefault(name, set()).add(function.__code__)
            if id(thing) not in seen:
                seen[id(thing)] = thing
                pending += self._look_into(thing, namespaces)
            if not pending:
                for namespace in namespaces:
                    for member in {*self.names, "__call__", "__init__"} & vars(namespace).keys():
                        if (id(namespace), member) not in offered:
                            offered.add((id(namespace), member))
                            pending.append((member, vars(namespace)[member]))

    def _look_into(self, thing: Any, namespaces: list[Any]) -> list[tuple[str, Any]]:
        """Notes one thing, and returns the things that it leads to, with their names."""
        kind = type(thing)
        if kind is FunctionType:
            return self._look_into_function(thing)
        if inspect.ismethod(thing):
            return [("", thing.__func__), ("", thing.__self__)]
        if isinstance(thing, partial):
            return [("", each) for each in (thing.func, *thing.args, *thing.keywords.values())]
        if isinstance(thing, staticmethod | classmethod):
            return [("", thing.__func__)]
        if isinstance(thing, property):
            return [("", thing.fget)]
        if hasattr(kind, "cache_clear"):
            if not str(thing.__module__).startswith("tttlab."):
                self.caches.append(thing)
            return [("", thing.__wrapped__)]
        if inspect.ismodule(thing) or inspect.isclass(thing):
            if is_users(thing):
                namespaces.append(thing)
                return [("", base) for base in getattr(thing, "__bases__", ())]
            return []
        self.values.append(thing)
        if is_users(kind) and hasattr(thing, "__dict__"):
            namespaces.append(thing)
        return [("", kind)]

    def _look_into_function(self, function: FunctionType) -> list[tuple[str, Any]]:
        code = function.__code__
        if is_library(code.co_filename):
            return [("", getattr(function, "__wrapped__", None))]
        self.functions.append(function)
        names = names_in(code)
        self.names |= names
        found = [(name, function.__globals__[name]) for name in names & function.__globals__.keys()]
        found += [("", value) for value in function.__defaults__ or ()]
        found += list(vars(function).items())  # Such as minimax.memo = {}.
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # A variable that has no value yet.
                found.append((name, cell.cell_contents))
        return found

    def _reached_from(self, start: CodeType) -> set[CodeType]:
        reached: set[CodeType] = set()
        pending = [] if start.co_name.startswith("<") and not self._is_named(start) else [start]
        while pending:
            for name in _names_called(pending.pop()):
                new = self._aliases.get(name, set()) - reached
                reached |= new
                pending += new
        return reached

    def _is_named(self, code: CodeType) -> bool:
        """A lambda counts as a function of its own only if something holds it."""
        return any(function.__code__ is code for function in self.functions)


def function_in(thing: Any) -> FunctionType | None:
    """The plain function behind a method, a partial or a functools.cache."""
    while type(thing) is not FunctionType:
        if isinstance(thing, partial):
            thing = thing.func
        elif inspect.ismethod(thing) or isinstance(thing, staticmethod | classmethod):
            thing = thing.__func__
        elif hasattr(type(thing), "cache_clear") and not inspect.isclass(thing):
            thing = thing.__wrapped__
        else:
            return None
    return thing


def is_users(module_or_class: Any) -> bool:
    module = module_or_class
    if inspect.isclass(module_or_class):
        module = sys.modules.get(module_or_class.__module__)
        if module is None or module.__name__ == "__main__":
            return True  # From a notebook, or from a file that was loaded and put away again.
    file = vars(module).get("__file__")
    return isinstance(file, str) and not is_library(file)
