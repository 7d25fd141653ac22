"""An answer belongs to its notebook and cell, whatever is done to the notebook in JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

from tools.browser import command, press, wait_for_kernel
from tttlab.widgets.running_cell import ANSWER

pytestmark = pytest.mark.browser
CELLS = [
    "from tttlab import practice\nfrom tttlab.lesson import ask",
    "ask('Is it?', {'Yes': 'It is.', 'No': 'It is not.'}, right='Yes')",
    "practice([[3, 12], [2, 4]])",
]
NOTEBOOK = "jupyterapp.shell.currentWidget"
RUN = f"""async (indices) => {{
    for (const index of indices) {{
        {NOTEBOOK}.content.activeCellIndex = index;
        await jupyterapp.commands.execute("notebook:run-cell");
    }}
}}"""
CLOSE = f"""async () => {{
    await jupyterapp.serviceManager.sessions.shutdownAll();
    {NOTEBOOK}.dispose();
}}"""


def test_answers_over_several_sittings(lab):
    def reopen():
        """The notebook is closed without a save, and gets a new kernel."""
        page.evaluate(CLOSE)
        command(page, "docmanager:open", path=file.relative_to(lab.folder).as_posix())
        wait_for_kernel(page)

    def saved():
        page.evaluate(f"{NOTEBOOK}.context.save()")
        cells = json.loads(file.read_bytes())["cells"]
        shown = [each.get("data", {}) for cell in cells for each in cell["outputs"]]
        return [(data[ANSWER]["first"], data[ANSWER]["last"]) for data in shown if ANSWER in data]

    def expect_on_screen(chosen, value):
        expect(box).to_be_enabled()
        expect(box).to_have_value(value)
        expect(question.locator("[aria-pressed=true]")).to_have_text(chosen)

    with lab.run(CELLS) as page:
        file, fresh = lab.file, lab.file.read_bytes()
        question, box = page.locator(".ttt-question"), page.get_by_label("value of B")
        press(question, "No")
        box.press_sequentially("12")
        press(page.locator(".ttt-practice"), "Check")
        expect(page.get_by_text("you gave 12")).to_be_visible()
        answers = [("No", "No"), ("B = 12", "B = 12")]

        reopen()  # Work that was never saved comes back.
        page.evaluate(RUN, [0, 1, 2])
        expect_on_screen(["No"], "12")
        assert saved() == answers

        # It is moved and renamed, and a cell is run before the imports.
        (lab.folder / "week 2").mkdir()
        file = file.rename(lab.folder / "week 2" / "mine.ipynb")
        reopen()
        page.evaluate(RUN, [2])
        expect(page.get_by_text("NameError").first).to_be_visible()
        assert saved() == answers
        reopen()
        page.evaluate(RUN, [0, 1, 2])
        expect_on_screen(["No"], "12")

        # Run All erases every output, and then stops at an error.
        edit = f"(code) => {NOTEBOOK}.model.cells.get(0).sharedModel.setSource(code)"
        page.evaluate(edit, "1 / 0")
        command(page, "notebook:run-all-cells")
        expect(page.get_by_text("ZeroDivisionError").first).to_be_visible()
        assert saved() == answers
        page.evaluate(edit, CELLS[0])
        page.evaluate(RUN, [1, 2])
        expect_on_screen(["No"], "12")

        # Clearing needs no save and no restart, and the first answer goes too.
        command(page, "notebook:clear-all-cell-outputs")
        expect(question).to_have_count(0)
        page.evaluate(RUN, [1])
        press(question, "Yes")
        expect(page.get_by_text("Your answer to “Is it?”: Yes", exact=True)).to_be_visible()
        assert saved() == [("Yes", "Yes")]
        reopen()
        page.evaluate(RUN, [0, 1, 2])
        expect_on_screen(["Yes"], "")

        # A fresh copy takes its place, under the same kernel. Even a failure brings nothing back.
        box.press_sequentially("7")
        expect(page.get_by_text(": B = 7")).to_be_visible()
        file.write_bytes(fresh)
        page.evaluate(f"{NOTEBOOK}.context.revert()")
        page.evaluate(RUN, [1])
        expect(question).to_be_visible()
        assert saved() == []
        reopen()
        page.evaluate(RUN, [2])
        assert saved() == []
        page.evaluate(RUN, [0, 1, 2])
        expect_on_screen([], "")
