"""Clicks through the real thing: JupyterLab in Chromium. The tests share one notebook."""

from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tools.browser import command, errors, press, set_theme, settled, slow_link, wait_for_kernel
from tttlab import record

from ..helpers import DAWDLE, TEXTBOOK

pytestmark = pytest.mark.browser

CELLS = {
    "imports": f"from tttlab import *\ntree = {TEXTBOOK!r}",
    "textbook": "step_through(tree, pruning=True)",
    "projected": "step_through(tree, pruning=True)",
    "distant": "distant = step_through(tree, pruning=True, hide_leaves=True)\ndistant",
    "uncover": "uncover(tree)",
    "mine": (
        "def mine(board):\n"
        "    if board.is_over:  # <img src=x>\n"
        "        return -abs(board.score)\n"
        "    return max(-mine(board.play(move)) for move in board.moves())"
    ),
    "typed": "step_through(Board('X.X/OO./X..'), mine)",
    "check": "check(lambda b: b.score)",
    "practice": "practice([[3, 12], [2, 4]])",
    "endless": "def endless():\n    search(Board(rows=4, cols=4), limit=10**12)",
}
SMALLEST_TEXT = """(widget) => Math.min(...[...widget.querySelectorAll("*")]
    .filter((each) => !each.children.length && each.textContent.trim())
    .map((each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1)))"""
# Gives the place after each click, before any answer from the kernel could have been painted.
CLICKS = """(stepper, moves) => moves.map((move) => {
    stepper.querySelector(`[data-value=${move}]`).click();
    return Number(stepper.querySelector("[type=range]").value);
})"""


@pytest.fixture(scope="module")
def page(lab):
    with lab.run(list(CELLS.values()), height=720) as page:
        yield page


def cell(page, name):
    return page.locator(".jp-Notebook .jp-Cell").nth(list(CELLS).index(name))


def run_new_cell(page, source):
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 99")  # The last.
    command(page, "notebook:insert-cell-below")
    page.evaluate(
        "text => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel"
        ".setSource(text)",
        source,
    )
    command(page, "notebook:run-cell")


def switch_off(widget, name):
    press(widget, name)
    expect(widget.get_by_role("switch", name=name)).not_to_be_checked()


def assert_all_in_view(widget):
    pane = settled(widget).locator(".ttt-tree").bounding_box()
    for box in (node.bounding_box() for node in widget.locator(".ttt-node").all()):
        assert pane["x"] <= box["x"] <= pane["x"] + pane["width"] - box["width"]
        assert pane["y"] <= box["y"] <= pane["y"] + pane["height"] - box["height"]


def test_the_stepper(page):
    stepper = cell(page, "textbook").locator(".ttt-stepper")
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
    press(stepper, "Automatic view")
    assert settled(tree).bounding_box()["width"] == pytest.approx(before["width"])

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


def test_the_stepper_on_a_projector(page):
    stepper = cell(page, "projected").locator(".ttt-stepper")
    press(stepper, "Full screen")
    expect(stepper).to_be_focused()
    for key, step in (("Space", 2), ("Space", 3), ("ArrowDown", 14)):
        page.keyboard.press(key)
        expect(stepper).to_contain_text(f"Step {step} of 26")
    assert_all_in_view(stepper)
    assert stepper.evaluate(SMALLEST_TEXT) >= 18
    for part in ("[aria-current]", "[data-id=window]", ".ttt-counts"):
        expect(stepper.locator(part)).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("f")
    expect(page.locator(":fullscreen")).to_have_count(0)


def test_steps_are_painted_before_a_distant_kernel_answers(page):
    stepper = cell(page, "distant").locator(".ttt-stepper")
    # Timers and the kernel each keep their order, so by then the page has asked and been answered.
    settled(stepper).evaluate("() => new Promise((later) => setTimeout(later, 200))")
    run_new_cell(page, "print('sent', 'ahead')")
    expect(page.get_by_text("sent ahead", exact=True)).to_be_attached()
    slow_link(page, 300)
    try:
        moves = ["forward", "forward", "forward", "back", "cut", "forward"]
        assert stepper.evaluate(CLICKS, moves) == [1, 2, 3, 2, 2, 2]  # The cut is too far ahead.
        expect(stepper).to_contain_text("Step 15 of 26")
        run_new_cell(page, "print('index is', distant.index); distant.index = 1")
        expect(page.get_by_text("index is 14", exact=True)).to_be_attached()
        expect(stepper).to_contain_text("Step 2 of 26")
        expect(stepper.locator(".ttt-world")).not_to_contain_text("14")
        switch_off(stepper, "Hide leaves")
        stepper.evaluate(CLICKS, ["forward"])  # What was sent ahead had the leaves hidden.
        assert "14" in stepper.locator(".ttt-world").text_content()
        expect(stepper).to_contain_text("Step 3 of 26")
    finally:
        slow_link(page, 0)


def test_turning_the_leaves_over(page):
    cards = page.locator(".ttt-uncover")
    cards.get_by_label("Leaf 1 of B: face down").click()
    expect(cards.get_by_label("B, MIN: ≤ 3")).to_be_visible()
    for key in ("Tab", "Enter", "Tab", "Space", "Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(cards).to_contain_text("That leaf is 4, but no number there could matter")
    press(cards, "Undo")
    expect(cards.get_by_label("face down")).to_have_count(5)
    press(cards, "Full screen")
    expect(cards).to_be_focused()
    cards.get_by_label("Leaf 3 of D").click()
    expect(cards.get_by_text("Proved: A is worth 3. That took 5 of")).to_be_in_viewport(ratio=0.99)
    assert_all_in_view(cards)
    assert cards.evaluate(SMALLEST_TEXT) >= 18
    press(cards, "Full screen")
    expect(page.locator(":fullscreen")).to_have_count(0)


def test_a_function_typed_in_a_cell(page):
    stepper = cell(page, "typed").locator(".ttt-stepper")
    expect(stepper.locator("[aria-current]")).to_contain_text("# <img src=x>")
    press(stepper, "End")
    expect(stepper).to_contain_text("after 34 nodes")
    expect(page.locator(".ttt-report")).to_contain_text("smallest board")
    expect(cell(page, "check").locator(".ttt-stepper")).to_contain_text("Your code on")
    expect(page.locator(".ttt img")).to_have_count(0)


def test_practice(page):
    sheet = page.locator(".ttt-practice")
    for name, value in zip("ABC", ("3", "3", "<=2"), strict=True):
        sheet.get_by_label(f"value of {name}").press_sequentially(value)
    press(sheet, "Check")
    expect(sheet).to_contain_text("the branch from C to the leaf 4 gets cut")
    press(sheet, "Replay the solution")
    expect(cell(page, "practice").locator(".ttt-sentence")).to_contain_text("cannot matter")
    press(sheet, "Cut branch 2 of C")
    sheet.get_by_label("value of A").press("Enter")
    expect(sheet).to_contain_text("All right!")


def test_a_long_search_shows_progress_and_can_be_interrupted(page):
    run_new_cell(page, "endless()")
    expect(page.get_by_text("Interrupt the kernel to stop")).to_be_visible()
    command(page, "notebook:interrupt-kernel")
    expect(errors(page)).to_contain_text("KeyboardInterrupt")
    # After an error the kernel drops the cells that are waiting, so let it finish with that.
    wait_for_kernel(page)
    page.evaluate(
        "jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestKernelInfo()"
    )
    run_new_cell(page, "search(Board()).nodes")
    expect(page.get_by_text("549946", exact=True)).to_be_visible()
    expect(page.locator(".jp-OutputArea progress")).to_have_count(0)


def test_the_command_opens_the_first_lesson_behind_a_token(browser, lab):
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(f"{lab.url}/api/contents")
    page = browser.new_page()
    page.goto(f"{lab.url}/?token={lab.token}")
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()
    expect(page.locator(".jp-OutputArea img").first).to_be_attached()
    page.close()


def test_a_saved_page_on_a_phone(browser, tmp_path):
    record(TEXTBOOK, pruning=True).save("tree.html")
    record(DAWDLE, pruning=True).save("board.html")
    page = browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True)
    page.goto((tmp_path / "tree.html").as_uri())
    stepper, tree = page.locator(".ttt-stepper"), page.locator(".ttt-world")
    assert_all_in_view(stepper)
    before, touch = tree.bounding_box(), page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60)):
        fingers = [{"x": 200 + side * apart, "y": before["y"] + 50} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert settled(tree).bounding_box()["width"] == pytest.approx(2 * before["width"], rel=0.05)

    page.goto((tmp_path / "board.html").as_uri())
    press(stepper, "End")
    settled(stepper).get_by_label("Moves 7:").tap()
    expect(stepper.locator("[data-id='(2, 0)']")).to_be_visible()
    page.close()
