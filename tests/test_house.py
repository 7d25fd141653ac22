"""The shape of the package: a small core, and a manual under Shift+Tab."""

import dataclasses
import doctest
import inspect
import pkgutil
import subprocess
import sys
from dataclasses import fields
from importlib import import_module

import pytest

import tttlab
from tttlab import lesson
from tttlab.engine.options import Options

from .helpers import DAWDLE, ROOT

PUBLIC = {name: getattr(tttlab, name) for name in tttlab.__all__}
PUBLIC |= {name: getattr(lesson, name) for name in lesson.__all__}
MODULES = [
    each.name
    for each in pkgutil.walk_packages(tttlab.__path__, "tttlab.")
    if "__main__" not in each.name
]


def test_a_counted_search_loads_the_core_alone():
    code = (
        "import sys, tttlab; tttlab.search(tttlab.Board(), pruning=True)\n"
        "print(*(f'{n}={m.__file__}' for n, m in sys.modules.items() if hasattr(m, '__file__')), sep='\\n')"
    )
    lines = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    loaded = dict(line.split("=", 1) for line in lines)
    ours = {name: file for name, file in loaded.items() if name.startswith("tttlab")}
    rooms = {name.split(".")[1] for name in ours if "." in name}
    core = {"algorithms", "api", "board", "engine", "notation", "position", "support", "tree"}
    assert rooms - {"drawing"} == core
    assert not {"matplotlib", "networkx", "ipywidgets", "IPython", "jinja2"} & loaded.keys()


def test_playing_stepping_and_comparing_load_nothing_about_students():
    code = (
        "import sys, tttlab.lesson\nfrom tttlab import Board, Tree, compare_live, play, practice, step_through, uncover\n"
        "game = play('X../.O./..X'); game.wait(); game.act('why'); game.below.wait()\n"
        "step_through(Tree([[3, 12], [2, 4]]), pruning=True); uncover(); practice()\n"
        "compare_live('XOX/.OO/.X.').wait(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    rooms = {name.split(".")[1] for name in loaded if name.startswith("tttlab.")}
    assert {"recording", "opponent", "widgets"} <= rooms and "students" not in rooms


def test_no_submodule_hides_a_public_name():
    assert not {name.split(".")[1] for name in MODULES} & set(tttlab.__all__)


@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - {"minimax", "alphabeta"}))
def test_every_public_name_has_an_example_and_is_in_the_reference(name):
    assert ">>>" in inspect.getdoc(PUBLIC[name])
    assert f"`{name}" in (ROOT / "docs" / "reference.md").read_text("utf-8")


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_run(name):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for test in doctest.DocTestFinder().find(import_module(name), globs=dict(PUBLIC)):
        assert runner.run(test).failed == 0


@pytest.mark.parametrize("name", ["search", "record", "step_through", "compare", "compare_live"])
def test_the_real_options_are_shown(name):
    parameters, text = inspect.signature(PUBLIC[name]).parameters, PUBLIC[name].__doc__
    hidden = {"pruning", "depth_weighting", "chance"} if "compare" in name else set()
    for option in fields(Options):
        is_shown = option.name not in hidden
        assert (option.name in parameters) == (option.metadata["meaning"] in text) == is_shown
    assert "options" not in parameters


def test_the_fields_of_results_are_described():
    for result in (tttlab.search(DAWDLE), tttlab.solve(DAWDLE)):
        assert all(field.name in result.__doc__ for field in dataclasses.fields(result))
    for name in ("is_over", "winner", "score", "maximizing", "cells", "moves_left", "to_move", "k"):
        assert f"`{name}`" in tttlab.Board.__doc__ and inspect.getdoc(getattr(tttlab.Board, name))
