"""Runs before the site's kernel imports IPython, to leave out what a notebook never uses.

A browser compiles each module as it is imported. IPython's terminal, with the prompt_toolkit and
jedi that it brings, would take longer than all the rest of IPython. Tab still completes names.
"""

import gc
import sys
from importlib.util import find_spec
from types import ModuleType


def embed(**options: object) -> None:
    raise RuntimeError("A browser has no terminal to embed IPython in.")


stand_in = sys.modules["IPython.terminal.embed"] = ModuleType("IPython.terminal.embed")
stand_in.embed = embed

# Imports make many objects and little garbage.
gc.set_threshold(100_000)
# The student's folder goes last, as each search of it must go through the service worker.
sys.path.remove("")
sys.path.append("")

# Pyodide carries on if a download fails. An error here makes the page say so.
for name in ("anywidget", "ipywidgets", "jinja2", "markupsafe", "psygnal", "tttlab"):
    if find_spec(name) is None:
        raise ModuleNotFoundError(f"{name} could not be fetched.")
