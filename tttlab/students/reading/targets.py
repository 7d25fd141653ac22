"""The functions and methods of a program that could be its search, or pick its move."""

import builtins
import dis
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property
from typing import Any

from ...recording.source import listing
from ...tracing.call_graph import CallGraph, function_in, is_library, is_users, names_in
from ..running.guard import AskedForInput
from ..running.stubs import GameLoop, Stub, StubUse
from .cells import cells_of, holders_in

SEARCH_NAME = re.compile(r"mini_?max|min_?max|nega_?max|alpha_?beta")
TURN_NAME = re.compile(r"turn|current_?p|cur+_?p|active|to_move|next_?p", re.IGNORECASE)
BOARD_MEMBERS = {"is_over", "maximizing", "to_move", "moves_left", "winning_squares", "cells"}
BOARD_MEMBERS |= {"moves", "play", "score", "winner"}
BIGGEST_BOARD = 10  # A dict with more entries than this is no board.


class Target:
    """A function, or a method with the class that it belongs to."""

    def __init__(self, name: str, thing: Any, owner: type | None = None) -> None:
        self.name, self.thing, self.owner = name, thing, owner
        function = function_in(thing)
        self.code = function.__code__ if function else None
        self.namespace: dict[str, Any] = function.__globals__ if function else {}
        if wrapped := function_in(getattr(thing, "__wrapped__", None)):
            self.namespace = wrapped.__globals__
        self._objects: dict[tuple[Any, ...], Any] = {}

    @cached_property
    def classes(self) -> list[type]:
        classes = [each for each in self.namespace.values() if inspect.isclass(each)]
        return [each for each in classes if is_users(each) and not issubclass(each, Enum)]

    @cached_property
    def graph(self) -> CallGraph:
        return CallGraph(self.thing, self.owner, *self.classes)

    @cached_property
    def names(self) -> set[str]:
        """The names used by this function, and by those that it calls."""
        codes = [self.code, *self.graph.reaches(self.code)] if self.code else []
        return set().union(*map(names_in, codes))

    @cached_property
    def source(self) -> str:
        """Its text and that of the functions that it calls, as far as Python has it."""
        codes = [self.code, *self.graph.reaches(self.code)] if self.code else []
        return "\n".join(listing(codes).values())

    def counts(self, name: str, sign: str) -> bool:
        """Does the code add 1 to a variable, or take 1 from it? `name` is a pattern."""
        return bool(re.search(rf"\b({name})\s*[{sign}]=?\s*1\b", self.source))

    @cached_property
    def written_boards(self) -> list[Any]:
        """The boards that are written out anywhere in the program."""
        functions = filter(None, map(function_in, self.namespace.values()))
        constants = (each for function in functions for each in function.__code__.co_consts)
        return [each for each in constants if isinstance(each, tuple) and cells_of(each)]

    @cached_property
    def memos(self) -> list[dict[Any, Any]]:
        """The tables that it stores answers in, and that an earlier search has already filled."""
        function = function_in(self.thing)
        defaults = (function.__defaults__ if function else None) or ()
        stored_in = re.findall(r"(\w+)\[.*\] *=[^=]", self.source)
        tables = [*map(self.namespace.get, stored_in), *defaults]
        return [each for each in tables if isinstance(each, dict) and len(each) > BIGGEST_BOARD]

    @cached_property
    def turn_names(self) -> set[str]:
        return set(filter(TURN_NAME.search, self.names))

    @property
    def is_search(self) -> bool:
        return self.code in self.graph.recursive

    def reaches(self, other: "Target") -> bool:
        return self.code is not None and other.code in self.graph.reaches(self.code)

    @property
    def leads_to_search(self) -> bool:
        return self.code is not None and bool(self.graph.reaches(self.code) & self.graph.recursive)

    @property
    def plays_the_game(self) -> bool:
        return bool(self.names & {"input", "mainloop"})

    @property
    def uses_numpy(self) -> bool:
        return any(getattr(each, "__name__", "") == "numpy" for each in self.namespace.values())

    @property
    def uses_our_board(self) -> bool:
        """Does it ask for what a Board has and the program does not, or call tttlab?"""
        own = {name for each in self.classes for name in _names_defined_by(each)}
        asked = (self.names & BOARD_MEMBERS) - own - self.namespace.keys()
        asked -= {name for code in self.graph.codes for name in code.co_cellvars + code.co_freevars}
        modules = [getattr(self.namespace.get(name), "__module__", "") for name in self.names]
        return bool(asked) or any(str(module).startswith("tttlab.") for module in modules)

    def parameters(self) -> list[inspect.Parameter]:
        function = self.thing.__get__(object(), self.owner) if self.owner else self.thing
        everything = inspect.signature(function).parameters.values()
        return [p for p in everything if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]

    def undefined_boards(self, pattern: re.Pattern[str]) -> list[str]:
        """Globals that sound like a board, and that only the game itself would have made."""
        codes = [self.code, *self.graph.reaches(self.code)] if self.code else []
        loads = (each for code in codes for each in dis.get_instructions(code))
        names = {each.argval for each in loads if each.opname == "LOAD_GLOBAL"}
        return sorted(filter(pattern.search, names - self.namespace.keys() - set(dir(builtins))))

    def functions(self, x: Any, o: Any) -> list[Callable[..., Any]]:
        """The function, or the method on an object for each mark that the class might take."""
        if self.owner is None:
            return [self.thing]
        objects = {
            id(each): each for each in (self._make(self.owner, x, o), self._make(self.owner, o, x))
        }
        return [self.thing.__get__(each, self.owner) for each in objects.values()]

    def games(self) -> list[Any]:
        """An object of each of the program's classes that holds a board."""
        made = (self._make(each, None, None) for each in self.classes)
        return [game for game in made if any(holders_in(game))]

    def _make(self, kind: type, mine: Any, theirs: Any) -> Any:
        """Even a constructor that fails halfway, as on input(), has often made the board."""
        arguments: list[Any] = []
        marks = iter((mine, theirs))
        with suppress(ValueError, TypeError):
            for each in inspect.signature(kind).parameters.values():
                if each.default is not each.empty or each.kind is not each.POSITIONAL_OR_KEYWORD:
                    break
                arguments.append(self._argument(each.name.lower(), kind, marks))
        key = (kind, *(repr(each) for each in arguments))
        if key not in self._objects:
            self._objects[key] = None
            with suppress(Exception, SystemExit, AskedForInput, GameLoop):
                made: Any = object.__new__(kind)
                self._objects[key] = made
                made.__init__(*arguments)
        return self._objects[key]

    def _argument(self, name: str, asker: type, marks: Iterator[Any]) -> Any:
        if re.search("player|mark|symbol|letter|side|char|^ai|human|piece", name):
            return next(marks, None)
        if re.search("game|board", name):
            simple = (each for each in self.classes if each is not asker and _needs_nothing(each))
            games = (self._make(each, None, None) for each in simple)
            return next((game for game in games if any(holders_in(game))), None)
        return 3 if name in ("size", "n") else Stub("tkinter", StubUse())


def _needs_nothing(kind: type) -> bool:
    try:
        inspect.signature(kind).bind()
    except (TypeError, ValueError):
        return False
    return True


def _names_defined_by(kind: type) -> set[str]:
    """Its members, and the attributes that its constructor sets."""
    constructor = function_in(vars(kind).get("__init__"))
    fields = {*dir(kind), *getattr(kind, "__annotations__", ())}
    return fields | (names_in(constructor.__code__) if constructor else set())


def targets_in(module: Any, own_only: bool) -> list[Target]:
    """Searches first, and among them those with the likeliest names."""
    found = []
    for name, thing in list(vars(module).items()):
        if inspect.isclass(thing) and is_users(thing):
            members = vars(thing).items()
            found += [Target(f"{name}.{n}", m, thing) for n, m in members if function_in(m)]
        elif function := function_in(thing):
            filename = function.__code__.co_filename
            is_ours = function.__module__.startswith("tttlab.") if function.__module__ else False
            if not (is_library(filename) or is_ours) or not own_only:
                found.append(Target(name, thing))

    def rank(target: Target) -> tuple[bool, ...]:
        name = target.name.rpartition(".")[2].lower()
        return name != "minimax", not SEARCH_NAME.search(name), not target.is_search

    return sorted((target for target in found if "__" not in target.name), key=rank)
