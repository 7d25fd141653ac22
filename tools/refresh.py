"""Runs the notebooks in JupyterLab and saves their outputs, with a picture of each widget.

A saved widget shows "model not found" until its cell is run, and an untrusted notebook drops
SVG and styled HTML. A PNG shows everywhere. Give names, such as 04, to refresh only some.
"""

import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from PIL import Image
from playwright.sync_api import Locator, expect, sync_playwright

from tttlab import Board, record

from .browser import Lab, errors, jupyter_lab, launch, press, settled

ROOT = Path(__file__).parents[1]
WIDGET = "application/vnd.jupyter.widget-view+json"
WIDGET_OUTPUT = ".jp-OutputArea-output:has(.jupyter-widgets)"
ZOOM = 1.5
PICTURE_STYLE = """
.jp-OutputArea-output:has(.jupyter-widgets):not(.jupyter-widgets *)::before {
  content: "This is a picture. To use it, run every cell down to this one.";
  display: block; padding: 2px 8px; font: 14px sans-serif; color: #5c6570; background: #fdf0b8;
}
.jp-cell-toolbar { display: none; }
"""
OPEN_FOLDS = "document.querySelectorAll('.ttt-fold').forEach((fold) => (fold.open = true))"
READ_CELLS = "jupyterapp.shell.currentWidget.model.toJSON().cells"


def photograph(element: Locator) -> bytes:
    picture = Image.open(BytesIO(element.screenshot())).convert("RGB")
    smaller = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
    file = BytesIO()
    smaller.save(file, "png", optimize=True)
    return file.getvalue()


def show_the_end(widget: Locator) -> None:
    """Takes a stepper to its last step, or a race to its result."""
    is_race = widget.locator(".ttt-map").count() > 0
    if is_race:
        press(widget, "Show result")
    else:
        press(widget, "End")
        expect(widget.locator("[data-value=end][aria-disabled=false]")).to_have_count(0)
    widget.page.evaluate("document.activeElement.blur()")
    settled(widget)


def replace_with_picture(output: NotebookNode, cell: NotebookNode, area: Locator) -> None:
    widget = settled(area.locator(WIDGET_OUTPUT).first)
    # The end of a search would answer a question, so only a cell that asks for it shows that.
    if "show-end" in cell.metadata.get("tags", ()):
        show_the_end(widget)
    del output.data[WIDGET]
    output.data["image/png"] = b64encode(photograph(widget)).decode()
    output.metadata["image/png"] = {"width": round(widget.bounding_box()["width"])}


def refresh_cell(cell: NotebookNode, ran: NotebookNode, area: Locator) -> None:
    """Gives `cell` the outputs of `ran`, which is its copy in JupyterLab, shown in `area`."""
    cell.execution_count = ran.execution_count
    # A progress line, and a question with no answer yet, each leave an empty output.
    cell.outputs = [each for each in ran.outputs if "data" not in each or any(each.data.values())]
    is_folded = area.locator(".ttt-fold").count() > 0
    if is_folded:  # The fold's own style does not work in an untrusted notebook.
        cell.metadata.collapsed = True
        cell.metadata.setdefault("jupyter", {})["outputs_hidden"] = True
        del cell.outputs[0].data["text/html"]
    for output in cell.outputs:
        data = output.get("data", {})
        if WIDGET in data:
            replace_with_picture(output, cell, area)
        if "image/png" in data:
            data.pop("text/html", None)  # It would be preferred, and shown without its SVG.
            output.metadata["needs_background"] = "light"  # So a dark theme darkens the picture.


def refresh_notebook(lab: Lab, path: Path) -> None:
    book = nbformat.read(path, 4)
    with lab.run(path, width=1200, height=2400, zoom=ZOOM) as page:
        page.add_style_tag(content=PICTURE_STYLE)
        page.evaluate(OPEN_FOLDS)
        expect(errors(page)).to_have_count(0)
        cells_in_lab = nbformat.from_dict(page.evaluate(READ_CELLS))
        areas = page.locator(".jp-Notebook .jp-Cell")
        for number, cell in enumerate(book.cells):
            if cell.cell_type == "code":
                refresh_cell(cell, cells_in_lab[number], areas.nth(number))
    nbformat.write(book, path)


def refresh_readme(lab: Lab) -> None:
    """A picture each of playing, stepping and comparing."""
    record(Board("XOX/.OO/.X."), pruning=True).save(ROOT / "docs" / "stepper.gif", code=False)
    game = "play('XO./.X./...', show_values=True, shuffle=False)"
    with lab.run(["from tttlab import *", game, "compare_live()"], width=1100) as page:
        expect(page.locator(".ttt-game")).to_contain_text("wins in")
        show_the_end(settled(page.locator(".ttt-live")))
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
