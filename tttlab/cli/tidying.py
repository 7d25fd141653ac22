"""A Jupyter server extension that saves just the widgets that a notebook's outputs show.

Lab saves every widget of the running kernel, even those of an earlier Run All, and none from
before a restart. The site's plug-in, in lite/, follows the same rule as this.
"""

import json
import re
from pathlib import Path
from typing import Any

STATE = "application/vnd.jupyter.widget-state+json"
VIEW = "application/vnd.jupyter.widget-view+json"


def keep_shown_widgets(book: dict[str, Any], before: dict[str, Any]) -> None:
    """Keeps the widgets shown, and their parts, from this save or else from the one before.

    An output whose widget is in neither is left with its text, not with "model not found".
    """
    if STATE not in book.get("metadata", {}).get("widgets", {}):
        return
    known = _widgets_of(before) | _widgets_of(book)
    outputs = [output for cell in book.get("cells", ()) for output in cell.get("outputs", ())]
    pending, kept = _named_in(outputs), {}
    while pending:
        name = pending.pop()
        if name in known and name not in kept:
            kept[name] = known[name]
            pending += _named_in(known[name])
    book["metadata"]["widgets"][STATE]["state"] = kept
    for data in (output.get("data", {}) for output in outputs):
        if VIEW in data and data[VIEW]["model_id"] not in kept:
            del data[VIEW]


def _widgets_of(book: dict[str, Any]) -> dict[str, Any]:
    return dict(book.get("metadata", {}).get("widgets", {}).get(STATE, {}).get("state", {}))


def before_saving(model: dict[str, Any], path: str, contents_manager: Any) -> None:
    if model.get("type") != "notebook" or not model.get("content"):
        return
    try:
        before = json.loads(Path(contents_manager.root_dir, path.strip("/")).read_bytes())
    except (OSError, ValueError):
        before = {}
    keep_shown_widgets(model["content"], before)


def _named_in(thing: Any) -> list[str]:
    return re.findall(r'(?:IPY_MODEL_|"model_id": ")([\w-]+)', json.dumps(thing))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)
