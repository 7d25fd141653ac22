"""The shape of the package: a small core, and a manual under Shift+Tab."""

import ast
import dataclasses
import doctest
import inspect
import pkgutil
import re
import subprocess
import sys
import tomllib
from dataclasses import fields
from importlib import import_module
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path

import pytest

import tttlab
from tttlab import lesson
from tttlab.engine.options import Options

from .helpers import ROOT, WIN_IN_ONE

PUBLIC = {name: getattr(tttlab, name) for name in tttlab.__all__}
PUBLIC |= {name: getattr(lesson, name) for name in lesson.__all__}
MODULES = [
    each.name
    for each in pkgutil.walk_packages(tttlab.__path__, "tttlab.")
    if "__main__" not in each.name
]


def source_of(module):
    return Path(find_spec(module).origin).read_text("utf-8")


def test_a_counted_search_loads_only_what_it_needs():
    code = (
        "import sys, tttlab; tttlab.search(tttlab.Board(), pruning=True)\n"
        "print(*(f'{n}={m.__file__}' for n, m in sys.modules.items() if hasattr(m, '__file__')), sep='\\n')"
    )
    lines = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    loaded = dict(line.split("=", 1) for line in lines)
    ours = {name: file for name, file in loaded.items() if name.startswith("tttlab")}
    packages = {name.split(".")[1] for name in ours if "." in name}
    core = {"algorithms", "api", "board", "engine", "notation", "position", "support", "tree"}
    assert packages - {"drawing"} == core
    assert not {"matplotlib", "networkx", "ipywidgets", "IPython", "jinja2"} & loaded.keys()


def test_playing_stepping_and_comparing_load_nothing_about_students():
    code = (
        "import sys, tttlab.lesson\nfrom tttlab import Board, Tree, compare_live, play, practice, step_through, uncover\n"
        "game = play('X../.O./..X'); game.wait(); game.act('why'); game.below.wait()\n"
        "step_through(Tree([[3, 12], [2, 4]]), pruning=True); uncover(); practice()\n"
        "compare_live('XOX/.OO/.X.').wait(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {name.split(".")[1] for name in loaded if name.startswith("tttlab.")}
    assert {"recording", "opponent", "widgets"} <= packages and "students" not in packages


def test_no_submodule_hides_a_public_name():
    assert not {name.split(".")[1] for name in MODULES} & set(tttlab.__all__)


@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - {"minimax", "alphabeta"}))
def test_every_public_name_has_an_example_and_is_in_the_reference(name):
    assert ">>>" in inspect.getdoc(PUBLIC[name])
    assert f"`{name}" in (ROOT / "docs" / "reference.md").read_text("utf-8")


@pytest.mark.parametrize("name", [name for name in MODULES if ">>>" in source_of(name)])
def test_the_examples_run(name):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for test in doctest.DocTestFinder().find(import_module(name), globs=dict(PUBLIC)):
        runner.run(test)
    assert runner.tries > 0 and runner.failures == 0


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    imported = set()
    for node in (node for name in MODULES for node in ast.walk(ast.parse(source_of(name)))):
        if isinstance(node, ast.Import):
            imported |= {each.name.partition(".")[0] for each in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module.partition(".")[0])
    libraries = imported - {
        *sys.stdlib_module_names,
        "annotationlib",
    }  # That is new in Python 3.14.
    distributions = packages_distributions()
    assert "traitlets" in libraries
    assert {distributions[name][0].lower() for name in libraries} <= declared


def test_few_imports_are_inside_functions():
    nodes = [node for name in MODULES for node in ast.walk(ast.parse(source_of(name)))]
    inside = {
        each for node in nodes if isinstance(node, ast.FunctionDef) for each in ast.walk(node)
    }
    assert 0 < sum(isinstance(node, ast.Import | ast.ImportFrom) for node in inside) <= 20


@pytest.mark.parametrize("name", ["search", "record", "step_through", "compare", "compare_live"])
def test_the_real_options_are_shown(name):
    parameters, text = inspect.signature(PUBLIC[name]).parameters, PUBLIC[name].__doc__
    hidden = {"pruning", "depth_weighting", "chance"} if "compare" in name else set()
    for option in fields(Options):
        is_shown = option.name not in hidden
        assert (option.name in parameters) == (option.metadata["meaning"] in text) == is_shown
    assert "options" not in parameters


def test_the_fields_of_results_are_described():
    for result in (tttlab.search(WIN_IN_ONE), tttlab.solve(WIN_IN_ONE)):
        assert all(field.name in result.__doc__ for field in dataclasses.fields(result))
    for name in ("is_over", "winner", "score", "maximizing", "cells", "moves_left", "to_move", "k"):
        assert f"`{name}`" in tttlab.Board.__doc__ and inspect.getdoc(getattr(tttlab.Board, name))
