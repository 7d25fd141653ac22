"""Tells from the source alone which files make up a program, and which of them to check."""

import ast
import json
import os
import re
import sys
import warnings
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

from .listing import File

PROGRAMS = (".py", ".pyw", ".ipynb")
SEARCH_NAME = re.compile(r"mini?_?max|nega_?max|alpha_?beta", re.IGNORECASE)
IPYTHON_LINE = re.compile(r"^( *)([%!][A-Za-z%].*|[\w.]+\?+)$", re.MULTILINE)
DATA_FILE = re.compile(r"\w[\w /-]*\.(?!py|ipynb)\w+")
UNREADABLE = (OSError, SyntaxError, ValueError, LookupError, TypeError, RecursionError, MemoryError)


class Outline:
    """What one file defines and uses."""

    def __init__(self, file: File) -> None:
        try:
            self.is_broken, nodes = False, _nodes(file)
        except UNREADABLE:
            self.is_broken, nodes = True, []
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        calls = {function.name: _called_by(function) for function in functions}
        self.called = {name for names in calls.values() for name in names}
        self.has_class = any(isinstance(node, ast.ClassDef) for node in nodes)
        self.searches = {each.name for each in functions if _is_search(each, calls)}
        self.uses = [names for node in nodes for names in _files_named(node)]


def _nodes(file: File) -> list[ast.AST]:
    if not file.content or file.label.suffix.lower() not in PROGRAMS:
        return []
    source: bytes | str = file.content.read_bytes()
    if file.label.suffix.lower() == ".ipynb":
        cells = (cell for cell in json.loads(source)["cells"] if cell["cell_type"] == "code")
        source = "\n".join(IPYTHON_LINE.sub(r"\1pass", "".join(cell["source"])) for cell in cells)
    with warnings.catch_warnings(action="ignore"):
        return list(ast.walk(ast.parse(source)))


def _called_by(function: ast.FunctionDef) -> set[str]:
    called = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
    return {getattr(each, "id", getattr(each, "attr", "")) for each in called}


def _is_search(function: ast.FunctionDef, calls: dict[str, set[str]]) -> bool:
    """Is it named as one, or does it loop and call itself, perhaps through a second function?"""
    loops = any(isinstance(node, ast.For | ast.comprehension) for node in ast.walk(function))
    recurs = any(function.name in calls.get(other, ()) for other in calls[function.name])
    return (loops and recurs) or bool(SEARCH_NAME.search(function.name))


def _files_named(node: ast.AST) -> Iterator[list[str]]:
    """For each module that it imports or data file that it names, the paths that it may have."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for name in node.names:
            parts = f"{getattr(node, 'module', '') or ''}.{name.name}".lstrip(".").split(".")
            if parts[0] not in sys.stdlib_module_names:
                for path in accumulate(parts, "{}/{}".format):
                    yield [f"{path}/__init__.py", f"{path}.py"]
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield [node.value] if DATA_FILE.fullmatch(node.value) else []


class Sources:
    """Files by their places. One that is not among them is looked for on the disk."""

    def __init__(self, files: dict[Path, File]) -> None:
        self.files = files
        self.outline = cache(lambda place: Outline(self.file(place)))
        self.reach = cache(self._reach)

    def file(self, place: Path) -> File:
        return self.files.get(place) or File(place, place)

    def programs(self) -> dict[Path, Path]:
        """For each search that no other one imports, the file to check."""
        own = [place for place in self.files if not _is_test(place)]
        # What cannot be parsed may be a search too.
        searches = [p for p in own if self.outline(p).searches or self.outline(p).is_broken]
        reaches = {self.reach(place): place for place in searches}
        tops = {place for reach, place in reaches.items() if not any(reach < r for r in reaches)}
        starts = {top: [p for p in own if self.reach(p) & tops == {top}] for top in sorted(tops)}
        return {top: self._start(top, places or [top]) for top, places in starts.items()}

    def _start(self, search: Path, importers: list[Path]) -> Path:
        """The one that reaches most of the classes and move pickers, and the least besides."""

        def matters(place: Path) -> bool:
            outline, names = self.outline(place), self.outline(search).searches
            return bool(names) and (outline.has_class or bool(names & outline.called))

        return max(importers, key=lambda p: (sum(map(matters, self.reach(p))), -len(self.reach(p))))

    def _reach(self, start: Path) -> frozenset[Path]:
        """A file, with the modules that it imports and the data files that it names, and so on."""
        found = [start]
        for place in found:
            for forms in self.outline(place).uses:
                near = (folder / form for folder in place.parents[:3] for form in forms)
                used = next((p for p in near if p in self.files or os.path.isfile(p)), None)
                if used and used not in found:
                    found.append(used)
        return frozenset(found)


def _is_test(place: Path) -> bool:
    return place.name.startswith("test_") or place.parent.name == "tests"
