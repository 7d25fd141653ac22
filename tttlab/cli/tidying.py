"""A Jupyter server extension that saves just the widgets that a notebook's outputs show.

Lab saves every widget of the running kernel, even those of an earlier Run All, and none from
before a restart. The site's plug-in, in lite/, follows the same rule as this.
The extension also tells the server where our custom.css is.
"""

import json
import re
from pathlib import Path
from typing import Any

STATE = "application/vnd.jupyter.widget-state+json"
VIEW = "application/vnd.jupyter.widget-view+json"


def keep_shown_widgets(notebook: dict[str, Any], before: dict[str, Any]) -> None:
    """Keeps the widgets shown, and their parts, from this save or else from the one before.

    An output whose widget is in neither is left with its text, not with "model not found".
    """
    saved = _saved_widgets(notebook)
    if not saved:
        return
    known = _saved_widgets(before).get("state", {}) | saved.get("state", {})
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", ())]
    kept = {}
    pending = _widget_ids(outputs)
    for name in pending:  # It grows, as a widget's parts are widgets too.
        if name in known and name not in kept:
            kept[name] = known[name]
            pending += _widget_ids(known[name])
    saved["state"] = kept
    for output in outputs:
        data = output.get("data", {})
        if VIEW in data and data[VIEW]["model_id"] not in kept:
            del data[VIEW]


def _saved_widgets(notebook: dict[str, Any]) -> Any:
    return notebook.get("metadata", {}).get("widgets", {}).get(STATE, {})


def before_saving(model: dict[str, Any], path: str, contents_manager: Any) -> None:
    if model.get("type") != "notebook" or not model.get("content"):
        return
    try:
        before = json.loads(Path(contents_manager.root_dir, path.strip("/")).read_bytes())
    except (OSError, ValueError):
        before = {}
    keep_shown_widgets(model["content"], before)


def _widget_ids(part: Any) -> list[str]:
    return re.findall(r'(?:IPY_MODEL_|"model_id": ")([\w-]+)', json.dumps(part))


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)
    # Jupyter does not look for custom.css along JUPYTER_CONFIG_PATH, and has no option for it.
    server.static_custom_path.insert(0, str(Path(__file__).parent / "jupyter/custom"))
