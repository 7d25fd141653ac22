"""The notebook cell that is being run: which one it is, and the answers that it was saved with."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import IPython

ANSWER = "application/vnd.tttlab.answer+json"


@dataclass
class Cell:
    notebook: str = ""  # Its path, if the front end gives it away.
    name: str = ""  # Its id, or else its source.
    answers: list[dict[str, Any]] = field(default_factory=list)
    exercises: Counter[str] = field(default_factory=Counter)  # Those that this run has made.


_runs: dict[str, Cell] = {}  # By the id of the request to run it.


def running_cell() -> Cell:
    """A blank one in a script, or in a button's handler."""
    request = _request()
    if not request:
        return Cell()
    run = request["header"]["msg_id"]
    if run not in _runs:
        _runs[run] = _cell_of(request)
    return _runs[run]


def after_the_cell(action: Callable[[], None]) -> None:
    """Does it when the running cell has shown all that it has to show."""
    request, shell = _request(), IPython.get_ipython()
    if not request or not shell:
        return

    def once(result: Any) -> None:
        shell.events.unregister("post_run_cell", once)
        if _request() is request:  # JupyterLite skips this event for a cell that awaits.
            action()

    shell.events.register("post_run_cell", once)


def _request() -> Any:
    kernel = getattr(IPython.get_ipython(), "kernel", None)
    message = kernel.get_parent() if kernel else None
    return message if message and message["header"]["msg_type"] == "execute_request" else None


def _cell_of(request: dict[str, Any]) -> Cell:
    about, source = request["metadata"], request["content"]["code"]
    cell_id = about.get("cellId") or about.get("colab", {}).get("cell_id", "")
    # VS Code sends an address, which changes when cells are added. Notebook 6 sends nothing.
    name = cell_id if re.fullmatch(r"[\w-]+", cell_id) else source
    if "tttlab" in about:  # From the site's plug-in, as its kernel may be unable to read files.
        told = json.loads(about["tttlab"])
        return Cell(told["notebook"], name, told["answers"])
    in_vs_code = getattr(IPython.get_ipython(), "user_ns", {}).get("__vsc_ipynb_file__")
    notebook = in_vs_code or os.environ.get("JPY_SESSION_NAME", "")
    saved = _saved_answers(notebook)
    # Notebooks older than format 4.5 get new ids whenever they are opened.
    return Cell(notebook, name, saved.get(name) or saved.get(source, []))


@cache  # Read once: during a Run All, an autosave may store cells with no outputs.
def _saved_answers(notebook: str) -> dict[str, list[dict[str, Any]]]:
    try:
        cells = json.loads(Path(notebook).read_bytes())["cells"]
    except (OSError, ValueError, KeyError):
        return {}
    answers = {}
    for cell in cells:
        shown = [output.get("data", {}) for output in cell.get("outputs", ())]
        name = cell.get("id", "".join(cell["source"]))
        answers[name] = [data[ANSWER] for data in shown if ANSWER in data]
    return answers
