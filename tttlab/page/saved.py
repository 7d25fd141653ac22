"""Writes a panel as one web page that needs no Python and no network."""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

from markupsafe import Markup

from ..support.files import BLANK_SEAL, FilePath, output_path, require_ours, sealed, write_whole
from . import render, script, stylesheet


def save_page(file: FilePath, name: str, own_script: str, make_data: Callable[[], object]) -> None:
    """Writes the page. An existing file is replaced only if tttlab made it and it is unchanged.

    name        what the browser's tab says
    own_script  the file in this folder that runs the page, with `panel` and `data` from saved.js
    make_data   gives `data`, as JSON can hold it. It is called after the file has been checked
    """
    if Path(file).suffix.lower() != ".html":
        raise ValueError(f"This is saved as a web page, so the name must end in .html: {file}")
    path = output_path(file, ".html")
    require_ours(path)
    data = json.dumps(make_data(), separators=(",", ":"))
    packed = gzip.compress(data.encode(), mtime=0)
    page = render(
        "saved.html",
        name=name,
        seal=BLANK_SEAL,
        style=Markup(stylesheet()),
        script=Markup(script("saved.js", own_script)),
        data=b64encode(packed).decode(),
    )
    write_whole({path: sealed(page.encode())})
