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
ADAPTER = re.compile(r"^\s*(def +)?tttlab_(move|value)\b", re.MULTILINE)
SEARCH = re.compile(r"def +\w*(mini?_?max|nega_?max|alpha_?beta)|\.is_over", re.IGNORECASE)
IPYTHON_LINE = re.compile(r"^( *)([%!][A-Za-z%].*|pip install .*|[\w.]+\?+)$", re.MULTILINE)
DATA_FILE = re.compile(r"\w[\w /-]*\.(?!py|ipynb)\w+")
UNREADABLE = (OSError, SyntaxError, ValueError, LookupError, TypeError, RecursionError, MemoryError)


class Outline:
    """What one file defines and uses."""

    def __init__(self, file: File) -> None:
        source: bytes | str = ""
        try:
            source = _source_of(file)
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source)
            code, self.is_broken = ast.unparse(tree), False
        except UNREADABLE:
            tree, self.is_broken = ast.parse(""), True
            code = source if isinstance(source, str) else source.decode(errors="replace")
        self.has_adapter = bool(ADAPTER.search(code))
        # What cannot be parsed may be a program too.
        self.is_program = self.has_adapter or self.is_broken or bool(SEARCH.search(code))
        self.uses = [names for node in ast.walk(tree) for names in _files_named(node)]


def _source_of(file: File) -> bytes | str:
    suffix = file.label.suffix.lower()
    source: bytes | str = file.content.read_bytes() if file.content and suffix in PROGRAMS else ""
    if suffix == ".ipynb":
        cells = (cell for cell in json.loads(source)["cells"] if cell["cell_type"] == "code")
        source = "\n".join(IPYTHON_LINE.sub(r"\1pass", "".join(cell["source"])) for cell in cells)
    return source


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

    def programs(self) -> set[Path]:
        """The files with an adapter, and those with a search that no other program imports."""
        found = [
            each for each in self.files if self.outline(each).is_program and not _is_test(each)
        ]
        return {
            place
            for place in found
            if self.outline(place).has_adapter
            or not any(self.reach(place) < self.reach(other) for other in found)
        }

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
