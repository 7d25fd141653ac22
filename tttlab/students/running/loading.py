"""Loads the definitions in a .py file or a notebook, without playing its game."""

import ast
import builtins
import json
import linecache
import re
import sys
import time
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from ...tracing.call_graph import is_library
from .guard import AskedForInput
from .stubs import ALWAYS_STUBBED, GameLoop, Stub, StubUse

MAGIC = re.compile(r"^(\s*)(?:\w+\s*=\s*)?[%!](?=[A-Za-z%]).*$", re.MULTILINE)
_submissions = count(1)


class Loader:
    """Its neighbours are loaded for this program alone, so two students' ai.py never meet."""

    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.resolve().parent
        self.prefix = f"tttlab_submission_{next(_submissions)}"
        self.modules: dict[Path, ModuleType] = {}
        self.stub_use = StubUse()
        self.passed_over: list[BaseException] = []
        self.names_used: set[str] = set()

    def load(self, path: Path | None = None) -> ModuleType:
        path = (path or self.path).resolve()
        if path in self.modules:
            return self.modules[path]
        module = self.modules[path] = ModuleType(f"{self.prefix}_{len(self.modules)}")
        module.__file__ = str(path)
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
        if path.is_dir():  # A package with no __init__.py.
            return module
        sys.modules[module.__name__] = module  # Dataclasses look for it there as they are made.
        try:
            for filename, tree in self._sources(path):
                self.names_used |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)}
                self._run(tree, filename, module)
        finally:
            del sys.modules[module.__name__]
        return module

    def _sources(self, path: Path) -> Iterator[tuple[str, ast.Module]]:
        if path.suffix.lower() != ".ipynb":
            linecache.checkcache(str(path))
            yield str(path), ast.parse(path.read_bytes(), str(path))
            return
        try:
            cells = json.loads(path.read_bytes())["cells"]
        except (ValueError, KeyError, TypeError):
            raise SyntaxError(f"{path.name} is not a notebook that Jupyter could open") from None
        for number, cell in enumerate(cells, 1):
            if cell["cell_type"] == "code":
                text, name = "".join(cell["source"]), f"<{path.name}, cell {number}, {self.prefix}>"
                linecache.cache[name] = len(text), None, f"{text}\n".splitlines(True), name
                try:
                    yield name, _parse_cell(text, name)
                except SyntaxError as error:
                    self.passed_over.append(error)

    def _run(self, tree: ast.Module, filename: str, module: ModuleType) -> None:
        for node in ast.walk(tree):
            if isinstance(node, ast.ExceptHandler) and node.type is None:
                # A bare `except` would swallow the signals that end a game loop.
                node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
        futures: list[ast.stmt] = []
        for statement in tree.body:
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                futures.append(statement)
            elif not _is_endless(statement):
                self.stub_use.reset()
                try:
                    part = ast.Module([*futures, statement], [])
                    exec(compile(part, filename, "exec", dont_inherit=True), vars(module))
                except (Exception, SystemExit, AskedForInput, GameLoop) as error:
                    self.passed_over.append(error)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        top = name.partition(".")[0]
        if name == "time":  # A pause for effect would use up the time limit.
            return SimpleNamespace(**{**vars(time), "sleep": lambda seconds: None})
        spec = None if level or top in ALWAYS_STUBBED else find_spec(top)
        if spec and spec.origin and (not spec.has_location or is_library(spec.origin)):
            return builtins.__import__(name, globals, locals, fromlist, level)
        folder = Path(globals["__file__"]).parents[level - 1] if level else self.folder
        if not level and not _module_at(folder / top):  # In a package, it may name that package.
            folder = next(
                (above.parent for above in [folder, *folder.parents][:3] if above.name == top),
                folder,
            )
        if neighbour := self._neighbour(folder, name, fromlist or ()):
            return neighbour
        if spec:
            return builtins.__import__(name, globals, locals, fromlist, level)
        stub = Stub(top, self.stub_use)
        stub.__all__ = sorted(self.names_used - set(globals or ()) - set(vars(builtins)))  # type: ignore[attr-defined]
        return stub

    def _neighbour(self, folder: Path, name: str, fromlist: Any) -> ModuleType | None:
        """Imports a module or a package from the student's folder, as `import` would."""
        chain = [] if name else [self.load(_module_at(folder) or folder)]
        for part in name.split(".") if name else ():
            folder = folder / part
            path = _module_at(folder)
            if path is None:
                return None
            module = self.load(path)
            if chain:
                setattr(chain[-1], part, module)
            chain.append(module)
        for member in fromlist:
            if not hasattr(chain[-1], member) and (path := _module_at(folder / member)):
                setattr(chain[-1], member, self.load(path))
        return chain[-1] if fromlist else chain[0]


def _module_at(path: Path) -> Path | None:
    candidates = (path / "__init__.py", path.with_name(f"{path.name}.py"), path)
    return next((each for each in candidates if each.is_dir() or _is_python(each)), None)


def _is_python(path: Path) -> bool:
    return path.suffix == ".py" and path.is_file()


def _parse_cell(text: str, name: str) -> ast.Module:
    try:
        return ast.parse(text, name)
    except SyntaxError:
        return ast.parse(MAGIC.sub(r"\1pass", text), name)


def _is_endless(statement: ast.stmt) -> bool:
    """A `while True` with no `break` defines nothing, since nothing after it ever runs."""
    if not isinstance(statement, ast.While) or not isinstance(statement.test, ast.Constant):
        return False
    return not any(isinstance(node, ast.Break) for node in ast.walk(statement))
