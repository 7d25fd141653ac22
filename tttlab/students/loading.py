"""Loads the definitions in a .py file or a notebook, without playing its game."""

import __future__

import ast
import builtins
import json
import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import decode_source, find_spec
from itertools import count
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from .call_graph import is_library
from .limits import STUDENTS_ERRORS, settings_restored
from .silence import refuse_input
from .stubs import ALWAYS_STUBBED, STUBBED_MEMBERS, Stub, StubUse

# A kernel hides exit and quit and has its own input, but a file must run alike everywhere.
_OWN_BUILTINS = {"exit": sys.exit, "quit": sys.exit, "input": refuse_input}
_submissions = count(1)
# Python 3.14 leaves annotations unevaluated, and so every version does here.
FLAGS = __future__.annotations.compiler_flag
# The cell under one of these must still run, so that line becomes a comment.
RUNS_ITS_CELL = re.compile(r"\A(\s*)%%(?=(time|capture|prun)\b)")
MAIN_TEST = "__name__ == '__main__'"


class Loader:
    """Its neighbours are loaded for this program alone, so two students' ai.py never meet."""

    def __init__(self, path: Path, definitions_only: bool = False) -> None:
        self.should_run = _only_sets_up if definitions_only else _may_end
        self.path = path
        self.folder = path.resolve().parent
        self.prefix = f"tttlab_submission_{next(_submissions)}"
        self.modules: dict[Path, ModuleType] = {}
        self.stub_use = StubUse()
        self.trees: dict[str, ast.Module] = {}  # By the file name that their code goes under.
        self.folded: set[str] = set()  # Cells that a notebook hides, such as a lesson's marking.
        self.syntax_error: SyntaxError | None = None  # In a notebook, the other cells still run.

    def text(self) -> str:
        """The source of all that has been loaded."""
        return "".join(line for name in self.trees for line in linecache.getlines(name))

    def load(self, path: Path | None = None) -> ModuleType:
        path = (path or self.path).resolve()
        if path in self.modules:
            return self.modules[path]
        module = self.modules[path] = ModuleType(f"{self.prefix}_{len(self.modules)}")
        module.__file__ = str(path)
        ipython = dict.fromkeys(("get_ipython", "display"), Stub("IPython", self.stub_use))
        replaced = {**_OWN_BUILTINS, **ipython, "__import__": self._import}
        vars(module)["__builtins__"] = vars(builtins) | replaced
        if path.is_dir():  # A package with no __init__.py.
            return module
        sys.modules[module.__name__] = module  # Dataclasses and pickle look for it there.
        is_notebook = path.suffix.lower() == ".ipynb"
        with settings_restored():
            for name in self._cells(path) if is_notebook else [self._file(path)]:
                self._run(name, module)
        return module

    def _file(self, path: Path) -> str:
        name = f"<{path.name}, {self.prefix}_{len(self.modules)}>"
        content = path.read_bytes()
        self.trees[name] = ast.parse(content, str(path))
        _keep_text(name, decode_source(content))
        return name

    def _cells(self, path: Path) -> Iterator[str]:
        try:
            cells = json.loads(path.read_bytes())["cells"]
        except (ValueError, KeyError, TypeError):
            raise SyntaxError(f"{path.name} is not a notebook that Jupyter could open") from None
        for number, cell in enumerate(cells, 1):
            if cell["cell_type"] != "code":
                continue
            name = f"<{path.name}, cell {number}, {self.prefix}>"
            text = "".join(cell["source"])
            if cell.get("metadata", {}).get("jupyter", {}).get("source_hidden"):
                self.folded.add(name)
            _keep_text(name, text)
            try:
                self.trees[name] = _parse_cell(text, name)
            except SyntaxError as error:
                self.syntax_error = error
            else:
                yield name

    def _run(self, name: str, module: ModuleType) -> None:
        tree = self.trees[name]
        for node in ast.walk(tree):
            if isinstance(node, ast.ExceptHandler) and node.type is None:
                # A bare `except` would catch the signals that end a game loop.
                node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
        for statement in tree.body:
            if isinstance(statement, ast.If) and ast.unparse(statement.test) == MAIN_TEST:
                to_run = filter(_only_sets_up, statement.body)
            else:
                to_run = filter(self.should_run, [statement])
            for each in to_run:
                self.stub_use.calls = 0
                with suppress(*STUDENTS_ERRORS):
                    exec(compile(ast.Module([each], []), name, "exec", FLAGS, True), vars(module))

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if name.startswith(self.prefix):  # pickle imports the module of each class.
            return sys.modules[name]
        top = name.partition(".")[0]
        given = name if fromlist else top  # The module that the statement takes names from.
        if given in STUBBED_MEMBERS and not level:
            import_module(name)
            return self._with_stubs(sys.modules[given])
        spec = None if level or top in ALWAYS_STUBBED else find_spec(top)
        if spec and spec.origin and (not spec.has_location or is_library(spec.origin)):
            return builtins.__import__(name, globals, locals, fromlist, level)
        folder = Path(globals["__file__"]).parents[level - 1] if level else self.folder
        if not level and not _module_at(folder / top):  # In a package, it may name that package.
            packages = [above for above in [folder, *folder.parents][:3] if above.name == top]
            folder = packages[0].parent if packages else folder
        if neighbour := self._neighbour(folder, name, fromlist or ()):
            return neighbour
        if spec:
            return builtins.__import__(name, globals, locals, fromlist, level)
        return self._stub_for(top, globals or {})

    def _with_stubs(self, module: ModuleType) -> SimpleNamespace:
        stubs = dict.fromkeys(STUBBED_MEMBERS[module.__name__], Stub("IPython", self.stub_use))
        lazy = {name: getattr(module, name) for name in dir(module) if name not in stubs}
        return SimpleNamespace(**vars(module) | lazy | stubs)

    def _stub_for(self, module: str, defined: dict[str, Any]) -> Stub:
        """`import *` takes from it every name that the program uses and has not defined yet."""
        nodes = (node for tree in self.trees.values() for node in ast.walk(tree))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        stub = Stub(module, self.stub_use)
        known = {*defined, *vars(builtins), *_OWN_BUILTINS}
        stub.__all__ = sorted(used - known)  # type: ignore[attr-defined]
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
    candidates = (path / "__init__.py", path.with_name(f"{path.name}.py"))
    return next(filter(Path.is_file, candidates), path if path.is_dir() else None)


def _keep_text(name: str, text: str) -> None:
    """Lines are then quoted from the code that runs, even after the file has been changed."""
    linecache.cache[name] = len(text), None, f"{text}\n".splitlines(True), name


def _parse_cell(text: str, name: str) -> ast.Module:
    try:
        return ast.parse(text, name)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        text = RUNS_ITS_CELL.sub(r"\1#", text)
        return ast.parse(TransformerManager().transform_cell(text), name)


def _only_sets_up(statement: ast.stmt) -> bool:
    """An import, a definition, or an assignment that calls nothing."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        calls = {ast.unparse(n.func) for n in ast.walk(statement) if isinstance(n, ast.Call)}
        return calls <= {"range", "list", "float"}
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def _may_end(statement: ast.stmt) -> bool:
    """A `while True` with no `break` defines nothing, since nothing after it ever runs."""
    if not isinstance(statement, ast.While) or not isinstance(statement.test, ast.Constant):
        return True
    return any(isinstance(node, ast.Break) for node in ast.walk(statement))
