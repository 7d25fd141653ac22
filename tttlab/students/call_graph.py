"""Finds the code that a function can reach, and which of that code is recursive."""

import dis
import inspect
import os
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FunctionType
from typing import Any

from .. import algorithms

LIBRARIES = (
    os.path.dirname(algorithms.__file__) + os.sep,
    sysconfig.get_path("stdlib"),
    os.path.dirname(inspect.__file__),  # Pyodide's is a zip file, and not where sysconfig says.
    "<frozen",
)
BUILT_IN_METHODS = {*dir(list), *dir(dict), *dir(set), *dir(str)}
MOST_THINGS = 5_000


def is_library(filename: str) -> bool:
    """The textbook functions are followed just as a user's are."""
    is_installed = filename.startswith(LIBRARIES) or "-packages" in filename
    return is_installed and filename != algorithms.__file__


def is_users(module_or_class: Any) -> bool:
    module = module_or_class
    if inspect.isclass(module_or_class):
        module = sys.modules.get(module_or_class.__module__)
        if module is None or module.__name__ == "__main__":
            return True  # It is from a notebook, or from a file that tttlab loaded.
    return not is_library(vars(module).get("__file__") or "<frozen")


def nested_codes(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of every function, lambda and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_codes(constant)


@lru_cache(maxsize=5_000)
def names_in(code: CodeType, *uses: str) -> set[str]:
    """The names that a function uses in some ways, which are given as parts of opcodes' names."""
    steps = (step for each in nested_codes(code) for step in dis.get_instructions(each))
    used = {step.argval for step in steps if any(use in step.opname for use in uses)}
    return {name for name in used if isinstance(name, str)}  # SET_FUNCTION_ATTRIBUTE has a number.


def _members_in(code: CodeType) -> set[str]:
    return names_in(code, "_ATTR", "_METHOD")


def _wrapped_by(thing: Any) -> list[Any]:
    """What is behind a method, a property, a partial or a decorator."""
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if inspect.ismethod(thing):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, property):
        return [thing.fget]
    if isinstance(thing, classmethod):
        return [thing.__func__]
    return [getattr(thing, "__wrapped__", None)] if callable(thing) else []


class CallGraph:
    """It goes by names and never runs anything, so it may see a call where there is none."""

    def __init__(self, *roots: Any) -> None:
        self.functions: list[FunctionType] = []
        self.caches: list[Any] = []  # Each has a cache_clear().
        self.values: list[Any] = []  # Everything else that the code names, such as a memo.
        self.names: set[str] = set()
        self._codes_named = defaultdict[str, set[CodeType]](set)
        self._explore(roots)
        self.codes = [code for f in self.functions for code in nested_codes(f.__code__)]
        for code in self.codes:
            self._codes_named[code.co_name].add(code)
        self.recursive = {code for code in self.codes if code in self.reaches(code)}

    def uses_our_positions(self) -> bool:
        """Does the code read `.is_over`, without defining it?"""
        reads = any("is_over" in _members_in(code) for code in self.codes)
        sets = any("is_over" in names_in(code, "STORE_ATTR") for code in self.codes)
        return reads and not sets and not self._codes_named["is_over"]

    def empty_caches(self) -> None:
        for cached in self.caches:
            cached.cache_clear()

    def reaches(self, start: CodeType) -> set[CodeType]:
        reached, pending = set[CodeType](), [start]
        for code in pending:
            # A name such as `copy` is far more likely to be a list's method than the student's.
            for name in names_in(code, "GLOBAL", "DEREF") | _members_in(code) - BUILT_IN_METHODS:
                pending += self._codes_named[name] - reached
                reached |= self._codes_named[name]
        return reached

    def _explore(self, roots: tuple[Any, ...]) -> None:
        pending = [("", root) for root in roots]  # Each thing, with the name that it goes by.
        namespaces: list[Any] = []  # Classes, modules and objects, whose members may be named.
        seen: dict[int, Any] = {}  # Holding each thing keeps its id its own.
        while pending and len(seen) < MOST_THINGS:
            name, thing = pending.pop()
            if type(thing) is FunctionType:
                self._codes_named[name].add(thing.__code__)
            if id(thing) not in seen:
                seen[id(thing)] = thing
                pending += self._look_into(name, thing, namespaces)
            if not pending:
                wanted = {*self.names, "__call__", "__init__"}
                members = (pair for each in namespaces for pair in vars(each).items())
                pending = [
                    (n, member) for n, member in members if n in wanted and id(member) not in seen
                ]

    def _look_into(self, name: str, thing: Any, namespaces: list[Any]) -> list[tuple[str, Any]]:
        """Notes one thing, and returns the things that it leads to."""
        kind = type(thing)
        if kind is FunctionType and not is_library(thing.__code__.co_filename):
            return self._look_into_function(thing)
        if inspect.ismodule(thing) or inspect.isclass(thing):
            if not is_users(thing):
                return []
            namespaces.append(thing)
            return [("", base) for base in getattr(thing, "__bases__", ())]
        if hasattr(kind, "cache_clear") and not thing.__module__.startswith("tttlab."):
            self.caches.append(thing)
        self.values.append(thing)
        if is_users(kind) and hasattr(thing, "__dict__"):
            namespaces.append(thing)
        return [("", kind), *((name, each) for each in _wrapped_by(thing))]

    def _look_into_function(self, function: FunctionType) -> list[tuple[str, Any]]:
        code = function.__code__
        self.functions.append(function)
        self.names |= names_in(code, "GLOBAL") | _members_in(code)
        found = [(name, function.__globals__.get(name)) for name in names_in(code, "GLOBAL")]
        found += [("", value) for value in function.__defaults__ or ()]
        found += vars(function).items()  # Such as minimax.memo = {}.
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # A variable that has no value yet.
                found.append((name, cell.cell_contents))
        return found
