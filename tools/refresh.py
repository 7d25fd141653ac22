"""Runs the notebooks and saves their outputs, with a still picture in place of each widget.

A saved widget shows "model not found" until its cell is run, and an untrusted notebook drops
SVG and styled HTML. A PNG shows everywhere. Give names, such as 04, to refresh only some.
"""

import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image
from playwright.sync_api import Locator, expect, sync_playwright

from tttlab import Board, record

from .browser import Lab, errors, jupyter_lab, launch, settled

ROOT = Path(__file__).parents[1]
WIDGET = "application/vnd.jupyter.widget-view+json"
WIDGET_OUTPUT = ".jp-OutputArea-output:has(.jupyter-widgets)"
ZOOM = 1.5
STILL = """
.jp-OutputArea-output:has(.jupyter-widgets):not(.jupyter-widgets *)::before {
  content: "This is a picture. To use it, run every cell down to this one.";
  display: block; padding: 2px 8px; font: 14px sans-serif; color: #5c6570; background: #fdf0b8;
}
.jp-cell-toolbar { display: none; }
"""


def photograph(element: Locator) -> bytes:
    picture, small = Image.open(BytesIO(element.screenshot())).convert("RGB"), BytesIO()
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(small, "png", optimize=True)
    return small.getvalue()


def show_the_end(widget: Locator) -> None:
    """A finished search says more in a picture than its first step does."""
    for end in widget.locator("[data-value=end][aria-disabled=false]").all():
        end.dispatch_event("click")
    expect(widget.locator("[data-value=end][aria-disabled=false]")).to_have_count(0)
    settled(widget)


def refresh_notebook(lab: Lab, path: Path) -> None:
    book = nbformat.read(path, 4)
    NotebookClient(book, record_timing=False, coalesce_streams=True).execute()
    book.metadata.pop("widgets", None)
    book.metadata.language_info = {"name": "python"}
    with lab.run(path, width=1200, height=2400, zoom=ZOOM) as page:
        page.add_style_tag(content=STILL)
        expect(errors(page)).to_have_count(0)
        for number, cell in enumerate(book.cells):
            if cell.cell_type != "code":
                continue
            # An output that would give a prediction away stays folded until its cell is run.
            if "reveal" in cell.metadata.get("tags", ()):
                cell.metadata.collapsed = True
                cell.metadata.setdefault("jupyter", {})["outputs_hidden"] = True
            # A progress line leaves an empty output behind, on slow machines only.
            cell.outputs = [o for o in cell.outputs if "data" not in o or any(o.data.values())]
            for output in cell.outputs:
                data = output.get("data", {})
                if "image/png" in data:
                    data.pop("text/html", None)  # It would be preferred, and shown without its SVG.
                if data.pop(WIDGET, None):
                    area = page.locator(".jp-Notebook .jp-Cell").nth(number)
                    widget = settled(area.locator(WIDGET_OUTPUT).first)
                    show_the_end(widget)
                    output.data["image/png"] = b64encode(photograph(widget)).decode()
                    output.metadata["image/png"] = {"width": round(widget.bounding_box()["width"])}
                if "image/png" in data:  # By this, custom.css darkens it in a dark theme.
                    output.metadata["needs_background"] = "light"
    nbformat.write(book, path)


def refresh_readme(lab: Lab) -> None:
    """A picture of each of the three jobs."""
    record(Board("XOX/.OO/.X."), pruning=True).save(ROOT / "docs" / "stepper.gif", code=False)
    game = "play('XO./.X./...', show_values=True, shuffle=False)"
    with lab.run(["from tttlab import *", game, "compare_live()"], width=1100) as page:
        expect(page.locator(".ttt-game")).to_contain_text("wins in")
        for name, selector in (("play", ".ttt-game"), ("compare", ".ttt-map")):
            picture = photograph(settled(page.locator(selector)))
            (ROOT / "docs" / f"{name}.png").write_bytes(picture)


def main(names: list[str]) -> None:
    with sync_playwright() as playwright, jupyter_lab(launch(playwright)) as lab:
        for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
            if not names or any(name in path.name for name in names):
                print(path.name, flush=True)
                refresh_notebook(lab, path)
        if not names or "README" in names:
            refresh_readme(lab)


if __name__ == "__main__":
    main(sys.argv[1:])
