"""The notebook cell that is being run: which one it is, and the answers that it held.

JupyterLab, Notebook 7 and the site tell us, through the extension in cli/jupyter/labextensions.
With any other front end, we read the notebook as it was last saved.
"""

import json
import os
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import IPython

ANSWER = "application/vnd.tttlab.answer+json"
MARK = "tttlab"  # In the metadata of today's lessons, and of a notebook that has been cleared.


@dataclass
class Cell:
    notebook: Path = Path()  # It has no name in a script, or if the front end does not give it.
    name: str = ""  # Its id, or else its source.
    outputs: Any = ()  # What it showed before this run.
    is_marked: bool = False
    was_cleared: bool = False  # By the user, since the page was opened.
    was_interrupted: bool = False  # Was it saved without its answers because a run did not end?
    exercises: Counter[str] = field(default_factory=Counter)  # Those that this run has made.


_runs: dict[str, Cell] = {}  # By the id of the request to run it.


def kernel() -> Any:
    """None in a script."""
    return getattr(IPython.get_ipython(), "kernel", None)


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
    """Calls `action` when the running cell has shown all its other outputs."""
    request, shell = _request(), IPython.get_ipython()
    if not request or not shell:
        return

    def once(result: Any) -> None:
        shell.events.unregister("post_run_cell", once)
        if _request() is request:  # JupyterLite skips this event for a cell that awaits.
            action()

    shell.events.register("post_run_cell", once)


def read_json(path: Path) -> dict[str, Any]:
    """It is empty if the file is missing or damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _request() -> Any:
    message = kernel() and kernel().get_parent()
    return message if message and message["header"]["msg_type"] == "execute_request" else None


def _cell_of(request: dict[str, Any]) -> Cell:
    about, source = request["metadata"], request["content"]["code"]
    cell_id = about.get("cellId") or about.get("colab", {}).get("cell_id", "")
    # VS Code sends an address, which changes when cells are added. Notebook 6 sends nothing.
    name = cell_id if re.fullmatch(r"[\w-]+", cell_id) else source
    in_vs_code = getattr(IPython.get_ipython(), "user_ns", {}).get("__vsc_ipynb_file__")
    notebook = Path(in_vs_code or os.environ.get("JPY_SESSION_NAME", ""))
    if "tttlab" in about:
        told = json.loads(about["tttlab"])
        notebook = notebook.parent / Path(told["notebook"]).name  # It may have been renamed.
        held = told.get("outputs")
        return Cell(notebook, name, (held or {}).values(), "mark" in told, was_cleared=held == {})
    if not notebook.name:  # It could be any notebook in this folder.
        is_marked = any(_has_mark(read_json(each)) for each in notebook.glob("*.ipynb"))
        return Cell(notebook, name, is_marked=is_marked)
    return _as_saved(Cell(notebook, name), source, request["header"]["date"].timestamp())


def _as_saved(cell: Cell, source: str, requested_at: float) -> Cell:
    book, has_failed = read_json(cell.notebook), False
    cell.is_marked = _has_mark(book)
    for saved in book.get("cells", ()):
        outputs = saved.get("outputs", ())
        if outputs:  # Run All erases every cell's outputs at once, and stops at an error.
            has_failed = outputs[-1]["output_type"] == "error"
        # Notebooks older than format 4.5 get new ids whenever they are opened.
        has_no_id = "id" not in saved or cell.name == source
        if saved.get("id") == cell.name or (has_no_id and "".join(saved["source"]) == source):
            cell.outputs = outputs
            cell.was_interrupted = has_failed or cell.notebook.stat().st_mtime > requested_at
            break
    return cell


def _has_mark(book: dict[str, Any]) -> bool:
    return MARK in book.get("metadata", ())
