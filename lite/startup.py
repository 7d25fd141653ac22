"""Runs as each of the site's kernels starts, so that big packages are fetched only when needed.

Pyodide fetches what a cell imports, but cannot see what tttlab will import for that cell.
"""

import re
from typing import Any

import pyodide_js
import tttlab_output_limit
from IPython import get_ipython

NEEDED_BY = {
    "matplotlib": re.compile(r"\.(draw|plot|map|save)\b|\bworksheet\("),
    "networkx": re.compile(r"\.graph\b"),
}


async def fetch_for_cell(lines: list[str]) -> list[str]:
    for name, sign in NEEDED_BY.items():
        if any(map(sign.search, lines)):
            await pyodide_js.loadPackage(name)  # It logs a failure, and does not raise it.
    return lines


def explain(shell: Any, kind: type, error: ModuleNotFoundError, trace: Any, **options: Any) -> None:
    """A cell that uses matplotlib itself gets the same line as our figures, and Run All goes on."""
    if (error.name or "").partition(".")[0] == "matplotlib":
        from tttlab.drawing.canvas import NO_MATPLOTLIB

        print(NO_MATPLOTLIB)
    else:
        shell.showtraceback((kind, error, trace), **options)


get_ipython().kernel.lite_transform_manager.cleanup_transforms.append(fetch_for_cell)
get_ipython().Completer.use_jedi = False  # See lean.py.
get_ipython().set_custom_exc((ModuleNotFoundError,), explain)
tttlab_output_limit.install(get_ipython())
