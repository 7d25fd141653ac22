"""What a program holds: its functions, its objects, and the code that tttlab does not run."""

from __future__ import annotations

import ast
import dis
import inspect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from textwrap import dedent
from types import CodeType
from typing import Any

from ...support.checks import signature_of
from ...tracing.call_graph import CallGraph, function_in, is_library, is_users, names_in
from ..running.loading import Loader
from ..running.stubs import StubUse
from .roles import Role, role_of, roles_by_use
from .ways import UnavoidableError

BIGGEST_BOARD = 10  # A dict with more entries than this is no board.
CHANGE_IN_PLACE = ("append", "extend", "insert", "add", "update", "clear", "remove", "pop")


class Target:
    """A function that could be called. A method takes its object as a first parameter."""

    def __init__(
        self, contents: Contents, name: str, thing: Any, owner: type | None = None
    ) -> None:
        self.contents, self.name, self.bound_to = contents, name, None
        self.owner = None if isinstance(thing, staticmethod | classmethod) else owner
        self.function = thing.__get__(None, owner) if owner else thing
        if inspect.ismethod(thing) and not inspect.isclass(thing.__self__):
            self.function, self.bound_to = thing.__func__, thing.__self__
        self.short_name = name.rpartition(".")[2]
        plain = function_in(inspect.unwrap(self.function))
        self.code = plain.__code__ if plain else None
        self.module_name = plain.__globals__.get("__name__", "") if plain else ""

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        everything = signature_of(self.function).parameters.values()
        return [p for p in everything if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]

    @cached_property
    def tree(self) -> ast.AST | None:
        return tree_of(self.code) if self.code else None

    @cached_property
    def codes(self) -> list[CodeType]:
        """Its own code and all that it may call. Python calls __getitem__ and its like unasked."""
        graph = self.contents.graph
        reached = {self.code, *graph.reaches(self.code)} if self.code else set()
        return [code for code in graph.codes if code in reached or code.co_name.startswith("__")]

    @cached_property
    def names(self) -> set[str]:
        codes = [code for code in self.codes if code.co_name != "__init__"]
        return set().union(*map(names_in, codes))

    @cached_property
    def globals_used(self) -> set[str]:
        steps = (step for code in self.codes for step in dis.get_instructions(code))
        return {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL")}

    @cached_property
    def missing_globals(self) -> set[str]:
        """Those that only its game would have made."""
        return (self.globals_used & self.set_elsewhere).difference(*self.contents.namespaces)

    def role(self, parameter: str) -> Role:
        return role_of(parameter, self._role_by_use(parameter, levels=2))

    @cached_property
    def _own_roles(self) -> dict[str, Role]:
        return roles_by_use(self.tree) if isinstance(self.tree, ast.FunctionDef) else {}

    def _role_by_use(self, parameter: str, levels: int) -> Role | None:
        """A parameter that is only passed on has the role of the one that it is passed to."""
        if parameter in self._own_roles or not levels or self.tree is None:
            return self._own_roles.get(parameter)
        for call in (node for node in ast.walk(self.tree) if isinstance(node, ast.Call)):
            passed = [getattr(each, "id", None) for each in call.args]
            for other in self.contents.targets if parameter in passed else ():
                theirs = other.parameters[1 if other.owner else 0 :]
                if other.short_name == _last_name(call.func) and len(theirs) >= len(passed):
                    role = other._role_by_use(theirs[passed.index(parameter)].name, levels - 1)  # noqa: SLF001
                    if role:
                        return role
        return None

    def reaches(self, code: CodeType | None) -> bool:
        return self.code is not None and code in self.contents.graph.reaches(self.code)

    @property
    def is_search(self) -> bool:
        return self.code in self.contents.graph.recursive

    @cached_property
    def changes(self) -> set[str]:
        """The globals and attributes that a call of it may change."""
        codes = [code for code in self.codes if code.co_name != "__init__"]
        return changed_in(filter(None, map(tree_of, codes)))

    @cached_property
    def set_elsewhere(self) -> set[str]:
        """The globals and attributes that it uses, and that code we do not run may change."""
        contents = self.contents
        unreached = [each for each in contents.everything if each.code not in self.codes]
        functions = changed_in(filter(None, (each.tree for each in unreached)))
        return self.names & (functions | changed_in(contents.not_run, are_globals=True))


class Contents:
    """Of a function, a module or a file. Making it runs a file, so do that under `guarded`."""

    def __init__(self, source: Any) -> None:
        loader = Loader(source) if isinstance(source, Path) else None
        self.module: Any = loader.load() if loader else source
        self.is_file, self.is_function = loader is not None, callable(source)
        self.is_script = loader is not None and source.suffix.lower() == ".py"
        self.stub_use = loader.stub_use if loader else StubUse()
        self.not_run = loader.not_run if loader else []
        self.errors = loader.errors if loader else []
        self.trees = list(loader.trees.values()) if loader else []
        self.has_folded_code = bool(loader and loader.folded)
        self.imports_us = any(
            "tttlab" in ast.unparse(each) for each in self._nodes(ast.Import | ast.ImportFrom)
        )
        if self.is_function:
            self.everything = self.targets = [Target(self, name_of(source), source)]
        else:
            modules = list(loader.modules.values()) if loader else [self.module]
            found = [target for each in modules for target in self._targets_in(each)]
            self.everything = list({each.code: each for each in reversed(found)}.values())[::-1]
            folded = loader.folded if loader else set()
            self.targets = [
                t for t in self.everything if t.code and t.code.co_filename not in folded
            ]
        self.roots = [source] if self.is_function else [each.function for each in self.targets]
        self.roots += self.classes
        self.graph = CallGraph(*self.roots)
        self.stub_use.reset()

    def _targets_in(self, module: Any) -> list[Target]:
        found = []
        for name, thing in list(vars(module).items()):
            if inspect.isclass(thing) and is_users(thing):
                members = vars(thing).items()
                found += [
                    Target(self, f"{name}.{n}", m, thing) for n, m in members if function_in(m)
                ]
            elif (function := function_in(thing)) and not (self.is_file and _is_ours(function)):
                found.append(Target(self, name, thing))
        return [each for each in found if each.code and "__" not in each.name]

    @cached_property
    def namespaces(self) -> list[dict[str, Any]]:
        functions = [function_in(inspect.unwrap(each.function)) for each in self.targets]
        functions += CallGraph(*functions).functions
        return list({id(f.__globals__): f.__globals__ for f in functions if f}.values())

    @cached_property
    def classes(self) -> list[type]:
        things = [thing for space in self.namespaces for thing in list(space.values())]
        things += [] if self.is_function else vars(self.module).values()
        classes = [each for each in things if inspect.isclass(each) and is_users(each)]
        return [
            each for each in dict.fromkeys(classes) if not issubclass(each, Enum | BaseException)
        ]

    def _nodes(self, kind: Any) -> list[Any]:
        return [node for tree in self.trees for node in ast.walk(tree) if isinstance(node, kind)]

    def sets_attribute(self, name: str | None) -> bool:
        """May some part of the program give an object this attribute?"""
        stored = [
            node.attr for node in self._nodes(ast.Attribute) if isinstance(node.ctx, ast.Store)
        ]
        return name in stored

    def searches(self) -> list[CodeType]:
        """The recursive code, with the likeliest names first."""

        def rank(code: CodeType) -> tuple[bool, bool, bool, int]:
            is_named = role_of(code.co_name) is Role.SEARCH
            is_a_prompt = "input" in code.co_names
            return code.co_name != "minimax", not is_named, is_a_prompt, code.co_firstlineno

        reached = [c for c in self.graph.recursive if any(t.reaches(c) for t in self.targets)]
        return sorted(reached, key=rank)

    def memos(self) -> list[dict[Any, Any]]:
        """The tables that a search stores answers in, and that it has filled already."""
        searches = [each for each in self.targets if any(map(each.reaches, self.graph.recursive))]
        stored_in = set().union(*(each.changes for each in searches))
        tables = [space.get(name) for space in self.namespaces for name in stored_in]
        tables += [
            each for function in self.graph.functions for each in function.__defaults__ or ()
        ]
        return [each for each in tables if isinstance(each, dict) and len(each) > BIGGEST_BOARD]

    def is_unavoidable(self, error: BaseException) -> bool:
        """Is it about a name that is bound nowhere? Then no call of the code could do better."""
        if type(error) is not NameError:
            return False
        if not self.is_file:  # Its author has already run all that there is to run.
            return True
        has_unread_cell = any(isinstance(each, SyntaxError) for each in self.errors)
        bound = changed_in(self.not_run, are_globals=True)
        bound |= {name for node in self._nodes(ast.Global) for name in node.names}
        for node in (node for statement in self.not_run for node in ast.walk(statement)):
            if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.alias):
                bound.add(getattr(node, "asname", None) or node.name)
        return error.name not in bound and "*" not in bound and not has_unread_cell

    def require_that_it_loads(self) -> None:
        """A script stops at a name that is bound nowhere. A notebook's other cells still run."""
        for error in self.errors if self.is_script else ():
            if self.is_unavoidable(error):
                raise UnavoidableError(error)

    def uses_result_of(self, target: Target) -> bool:
        """Does the program ever call this function for what it returns?"""
        ignored = [node.value for node in self._nodes(ast.Expr | ast.Return)]
        ignored += [node.body for node in self._nodes(ast.Lambda)]
        calls = [node for node in self._nodes(ast.Call) if node not in ignored]
        return any(_last_name(call.func) == target.short_name for call in calls)

    def written_with_result_of(self, target: Target) -> set[str]:
        """The constants in each statement that takes a function's answer from the one before."""
        blocks = [
            getattr(node, part, []) for node in self._nodes(ast.stmt) for part in ("body", "orelse")
        ]
        found = set()
        for first, second in (pair for block in blocks for pair in pairwise(block)):
            match first:
                case ast.Assign([ast.Name(name)], ast.Call(function)) if (
                    _last_name(function) == target.short_name
                ):
                    names = [node.id for node in ast.walk(second) if isinstance(node, ast.Name)]
                    if name in names and isinstance(second, ast.Assign | ast.Expr):
                        found |= {
                            repr(node.value)
                            for node in ast.walk(second)
                            if isinstance(node, ast.Constant)
                        }
                        found |= {
                            repr(space[n]) for space in self.namespaces for n in names if n in space
                        }
        return found


def name_of(function: Any) -> str:
    name = getattr(function, "__name__", "<")
    return "your function" if name.startswith("<") else name


def _is_ours(function: Any) -> bool:
    return is_library(function.__code__.co_filename) or function.__module__ == "tttlab.algorithms"


def tree_of(code: CodeType) -> ast.AST | None:
    """A function's syntax tree, if Python still has its text."""
    with suppress(OSError, SyntaxError, TypeError, IndexError):
        return ast.parse(dedent(inspect.getsource(code))).body[0]
    return None


def changed_in(trees: Iterable[ast.AST], are_globals: bool = False) -> set[str]:
    """The globals and attributes that some code assigns to, or changes in place."""
    return {name for tree in trees for name in _changes(tree, are_globals)}


def _changes(tree: ast.AST, are_globals: bool) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Global(names):
                yield from names
            case ast.Name(name, ast.Store()) if are_globals:
                yield name
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                yield _last_name(node)
            case ast.Call(ast.Attribute(holder, method)) if method in CHANGE_IN_PLACE:
                yield _last_name(holder)


def _last_name(node: ast.AST) -> str:
    """`rows` for game.rows[0][1]."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return getattr(node, "attr", None) or getattr(node, "id", "")
