"""Clicks through the real thing: JupyterLab and Voilà, in Chromium."""

from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tools.browser import (
    AS_ROOT,
    BIN,
    command,
    errors,
    press,
    serve,
    set_theme,
    settled,
)

pytestmark = pytest.mark.browser
IMPORT = "from tttlab import *"


def switch_off(widget, name):
    press(widget, name)
    expect(widget.get_by_role("switch", name=name)).not_to_be_checked()


def test_the_stepper(lab):
    cell = "step_through(Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), pruning=True)"
    with lab.run([IMPORT, cell]) as page:
        stepper = page.locator(".ttt-stepper")
        place, tree = stepper.locator(".ttt-place"), stepper.locator(".ttt-world")
        stepper.focus()
        keys = ("ArrowRight", "PageDown", "PageUp", "ArrowUp", "ArrowLeft", "ArrowDown")
        for key, step in zip(keys, (2, 3, 2, 9, 8, 14), strict=True):
            page.keyboard.press(key)
            expect(place).to_have_text(f"Step {step} of 26")
        expect(stepper).to_contain_text("MAX already has 3 elsewhere and MIN can hold C to 2")
        expect(stepper.locator("[aria-current]")).to_contain_text("break")
        expect(stepper.locator(".ttt-skipped")).to_have_count(2)

        before = settled(tree).bounding_box()
        press(stepper, "Zoom in")
        zoomed = settled(tree).bounding_box()
        page.keyboard.press("Shift+ArrowRight")
        assert zoomed["width"] > before["width"] and settled(tree).bounding_box()["x"] < zoomed["x"]

        stepper.get_by_role("slider").fill("19")
        expect(place).to_have_text("Step 20 of 26")
        stepper.get_by_label("Speed").select_option(label="Very fast")
        stepper.get_by_label("Speed").press("ArrowRight")
        expect(place).to_have_text("Step 21 of 26")
        press(stepper, "Play")
        expect(place).to_have_text("Step 26 of 26")
        switch_off(stepper, "Pruning")
        press(stepper, "End")
        expect(stepper).to_contain_text("after 13 nodes")

        light = stepper.evaluate("node => getComputedStyle(node).color")
        set_theme(page, "Dark")
        expect(stepper).not_to_have_css("color", light)
        set_theme(page, "Light")


def test_a_function_typed_in_a_cell(lab):
    typed = (
        "def mine(board):\n"
        "    if board.is_over:  # <img src=x>\n"
        "        return -abs(board.score)\n"
        "    return max(-mine(board.play(move)) for move in board.moves())"
    )
    cells = [IMPORT, typed, "step_through(Board('X.X/OO./X..'), mine)", "check(lambda b: b.score)"]
    with lab.run(cells) as page:
        stepper = page.locator(".ttt-stepper").first
        expect(stepper.locator("[aria-current]")).to_contain_text("# <img src=x>")
        press(stepper, "End")
        expect(stepper).to_contain_text("after 34 nodes")
        expect(page.locator(".ttt-report")).to_contain_text("smallest board")
        expect(page.locator(".ttt-stepper").last).to_contain_text("Your code on")
        expect(page.locator(".ttt img")).to_have_count(0)


def test_practice(lab):
    with lab.run([IMPORT, "practice([[3, 12], [2, 4]])"]) as page:
        sheet = page.locator(".ttt-practice")
        for name, value in zip("ABC", ("3", "3", "<=2"), strict=True):
            sheet.get_by_label(f"value of {name}").press_sequentially(value)
        press(sheet, "Check")
        expect(sheet).to_contain_text("the branch from C to the leaf 4 gets cut")
        press(sheet, "Replay the solution")
        expect(page.locator(".ttt-sentence")).to_contain_text("cannot matter")
        press(sheet, "Cut branch 2 of C")
        sheet.get_by_label("value of A").press("Enter")
        expect(sheet).to_contain_text("All right!")


def test_a_long_search_shows_progress_and_can_be_interrupted(lab):
    cell = "def endless():\n    search(Board(rows=4, cols=4), limit=10**12)"
    with lab.run([IMPORT, cell]) as page:
        for source in ("endless()", "search(Board()).nodes"):
            command(page, "notebook:insert-cell-below")
            page.evaluate(
                "text => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel"
                ".setSource(text)",
                source,
            )
            command(page, "notebook:run-cell")
            if source == "endless()":
                expect(page.get_by_text("Interrupt the kernel to stop")).to_be_visible()
                command(page, "notebook:interrupt-kernel")
                expect(errors(page)).to_contain_text("KeyboardInterrupt")
        expect(page.get_by_text("549946", exact=True)).to_be_visible()
        expect(page.locator(".jp-OutputArea progress")).to_have_count(0)


def test_the_command_opens_the_first_lesson_behind_a_token(browser, tmp_path):
    with serve([BIN / "tttlab", "my lessons", *AS_ROOT], tmp_path) as (url, token):
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(f"{url}/api/contents")
        page = browser.new_page()
        page.goto(f"{url}/?token={token}")
        expect(page.get_by_role("heading", name="Start here")).to_be_visible()
        expect(page.locator(".jp-OutputArea img").first).to_be_attached()
        page.close()
