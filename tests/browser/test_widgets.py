"""Each widget in JupyterLab. The tests share one kernel, and each runs its own cells."""

import re
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tools.browser import (
    cells,
    command,
    errors,
    press,
    set_theme,
    settled,
    slow_link,
    square,
    wait_for_kernel,
    wait_until,
)

from ..helpers import ROOT, TEXTBOOK
from .projector import expect_in_view, expect_legible

pytestmark = pytest.mark.browser

IMPORTS = f"""
import sys, time, ipywidgets
sys.path.append({str(ROOT)!r})
from tests.opponent.games import ConnectFour
from tttlab import *
tree = {TEXTBOOK!r}
"""
RUN_NEW_CELL = """(source) => {
    const { content, model } = jupyterapp.shell.currentWidget;
    model.sharedModel.addCell({ cell_type: "code", source, metadata: { trusted: true } });
    content.activeCellIndex = model.cells.length - 1;
    jupyterapp.commands.execute("notebook:run-cell");
    return content.activeCellIndex;
}"""
REMOVE_CELLS = """() => {
    const { model } = jupyterapp.shell.currentWidget;
    model.sharedModel.deleteCellRange(1, model.cells.length);
}"""
# Gives the place after each click, before any answer from the kernel could have been painted.
CLICKS = """(stepper, moves) => moves.map((move) => {
    stepper.querySelector(`[data-value=${move}]`).click();
    return Number(stepper.querySelector("[type=range]").value);
})"""
MARK_EVERYTHING = """(el) => {
    for (const control of el.querySelectorAll(".ttt-sheet > :not(svg)")) control.dataset.mark = "✗";
}"""
TOUCHING_MARKS = """(el) => {
    const parts = [...el.querySelectorAll("[data-mark]")].map((control) => {
        const box = control.getBoundingClientRect(), style = getComputedStyle(control, "::after");
        const [x, y, width, height] = ["left", "top", "width", "height"].map((name) => parseFloat(style[name]));
        return { id: control.dataset.id, box, mark: new DOMRect(box.x + x, box.y + y, width, height) };
    });
    const touch = (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
    const clash = (a, b) => a !== b && (touch(a.mark, b.box) || touch(a.mark, b.mark));
    return parts.filter((a) => parts.some((b) => clash(a, b))).map(({ id }) => id);
}"""
STALL = """() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        if (blob.type === "text/javascript") {
            [URL.createObjectURL, window.hasStalled] = [create, true];
            for (const end = Date.now() + 2500; Date.now() < end; );
        }
        return create(blob);
    };
}"""
# VS Code's widget bundle does this in its dark theme.
VS_CODE = """(isOn) => {
    document.body.classList.toggle("vscode-dark", isOn);
    document.body.style.setProperty("--jp-layout-color0", isOn ? "white" : "");
}"""


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.run([IMPORTS]) as page:
        yield page


@pytest.fixture
def page(notebook):
    notebook.set_viewport_size({"width": 1280, "height": 720})
    yield notebook
    slow_link(notebook, 0)
    notebook.evaluate(REMOVE_CELLS)


def run(page, source):
    """Adds a cell and starts it. Returns the cell."""
    return cells(page).nth(page.evaluate(RUN_NEW_CELL, source))


def expect_printed(page, source, text):
    expect(run(page, source).locator(".jp-OutputArea-output")).to_have_text(text)


def switch_off(widget, name):
    press(widget, name)
    expect(widget.get_by_role("switch", name=name)).not_to_be_checked()


def test_the_steppers_view_slider_and_play(page):
    stepper = run(page, "step_through(tree, pruning=True)").locator(".ttt-stepper")
    place, tree = stepper.locator(".ttt-place"), stepper.locator(".ttt-world")
    press(stepper, "Next cutoff")
    expect(place).to_have_text("Step 14 of 26")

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
    expect(stepper).to_contain_text("13 nodes")
    press(stepper, "Full screen")
    expect(stepper).to_be_focused()
    page.keyboard.press("f")
    expect(page.locator(":fullscreen")).to_have_count(0)


def test_the_clicker_goes_back_to_the_notebook_once_the_stepper_is_out_of_view(page):
    stepper = run(page, "near = step_through(tree)\nnear").locator(".ttt-stepper")
    press(stepper, "Forward")
    below = run(page, "print('line\\n' * 80 + 'last')")
    below.locator(".cm-content").click()
    page.keyboard.press("ArrowRight")  # In an editor.
    expect(below.locator(".jp-OutputArea")).to_contain_text("last")
    below.evaluate("(cell) => { cell.focus(); cell.scrollIntoView(); }")
    page.keyboard.press("PageDown")
    expect_printed(page, "near.index", "1")


def test_steps_are_painted_before_a_distant_kernel_answers(page):
    source = "distant = step_through(tree, pruning=True, hide_leaves=True)\ndistant"
    stepper = run(page, source).locator(".ttt-stepper")
    # Timers and the kernel each keep their order, so by then the page has asked and been answered.
    settled(stepper).evaluate("() => new Promise((later) => setTimeout(later, 200))")
    expect_printed(page, "distant.index", "0")
    slow_link(page, 300)
    moves = ["forward", "forward", "forward", "back", "cut", "forward"]
    assert stepper.evaluate(CLICKS, moves) == [1, 2, 3, 2, 2, 2]  # The cut is too far ahead.
    expect(stepper).to_contain_text("Step 15 of 26")
    expect_printed(page, "print(distant.index); distant.index = 1", "14")
    expect(stepper).to_contain_text("Step 2 of 26")
    expect(stepper.locator(".ttt-world")).not_to_contain_text("14")
    switch_off(stepper, "Hide leaves")
    stepper.evaluate(CLICKS, ["forward"])  # What was sent ahead had the leaves hidden.
    assert "14" in stepper.locator(".ttt-world").text_content()
    expect(stepper).to_contain_text("Step 3 of 26")


def test_the_view_and_the_keys_stay_where_they_were_put(page):
    stepper = run(page, "step_through(Board('X../.O./..X'), pruning=True)").locator(".ttt-stepper")
    place, pane = stepper.locator(".ttt-place"), stepper.locator(".ttt-tree")

    def view():
        settled(stepper)
        names = ("--x", "--y", "--scale")
        read = "(el, names) => names.map((name) => parseFloat(getComputedStyle(el).getPropertyValue(name)))"
        return stepper.evaluate(read, names)

    press(stepper, "End")
    expect(place).to_have_text("Step 897 of 897")
    folded = settled(stepper).locator(".ttt-node[aria-expanded=false][data-id='(5,)']")
    folded.focus()
    page.keyboard.press("Enter")
    opened = stepper.locator(".ttt-node[aria-expanded=true]")
    box, frame = settled(opened).bounding_box(), pane.bounding_box()
    assert frame["y"] < box["y"] < frame["y"] + frame["height"] / 2
    assert frame["x"] < box["x"] < frame["x"] + frame["width"] - box["width"]
    expect_in_view(stepper, "[data-id^='(5,']")
    for key, step in (("Home", 1), ("ArrowRight", 2)):  # The focused node goes on the way.
        page.keyboard.press(key)
        expect(place).to_have_text(f"Step {step} of 897")

    page.keyboard.press("Shift+ArrowLeft")
    panned = view()
    press(stepper, "Zoom in")
    press(stepper, "Zoom out")
    assert view() == pytest.approx(panned, abs=0.01)
    press(stepper, "End")
    expect(place).to_have_text("Step 897 of 897")
    press(stepper, "Fit")
    press(stepper, "Back")
    press(stepper, "Forward")
    expect(place).to_have_text("Step 897 of 897")
    assert view()[2] < 0.85
    assert stepper.locator(".ttt-zoom").bounding_box()["y"] < pane.bounding_box()["y"] - 30


def test_an_opened_node_shows_all_its_children(page):
    stepper = run(page, "step_through(Board('X../.../...'), pruning=True)").locator(".ttt-stepper")
    press(stepper, "Full screen")
    press(stepper, "End")
    for place in (7, 0):
        node = stepper.locator(f"[data-id='({place},)']")
        expect(node).to_have_attribute("aria-expanded", "false")  # The last step is showing.
        node.press("Enter")
        expect(node).to_have_attribute("aria-expanded", "true")
        expect_in_view(stepper, f"[data-id^='({place},']")
    press(stepper, "Exit full screen")


def test_turning_the_leaves_over(page):
    cards = run(page, "uncover(tree)").locator(".ttt-uncover")
    cards.get_by_label("Leaf 1 of B: face down").click()
    expect(cards.get_by_label("B, MIN: ≤ 3")).to_be_visible()
    for key in ("Tab", "Enter", "Tab", "Space", "Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(cards).to_contain_text("That leaf is 4, but no number there could change the result")
    press(cards, "Undo")
    expect(cards.get_by_label("face down")).to_have_count(5)
    press(cards, "Full screen")
    expect(cards).to_be_focused()
    cards.get_by_label("Leaf 3 of D").click()
    expect(cards.get_by_text("Proved: A is worth 3. Your proof used 5 of")).to_be_in_viewport(
        ratio=0.99
    )
    expect_legible(cards)
    press(cards, "Full screen")
    expect(page.locator(":fullscreen")).to_have_count(0)


def test_a_function_typed_in_a_cell(page):
    source = (
        "def mine(board):\n"
        "    if board.is_over:  # <img src=x>\n"
        "        return -abs(board.score)\n"
        "    return max(-mine(board.play(move)) for move in board.moves())\n"
        "step_through(Board('X.X/OO./X..'), mine)"
    )
    stepper = run(page, source).locator(".ttt-stepper")
    expect(stepper.locator("[aria-current]")).to_contain_text("# <img src=x>")
    press(stepper, "End")
    expect(stepper).to_contain_text("34 nodes")
    checked = run(page, "check(lambda board: board.score)")
    expect(checked.locator(".ttt-report")).to_contain_text("smallest board")
    expect(checked.locator(".ttt-stepper")).to_contain_text("Your code on")
    expect(page.locator(".ttt img")).to_have_count(0)


def test_practice(page):
    sheet = run(page, "practice([[3, 12], [2, 4]])").locator(".ttt-practice")
    for name, value in zip("ABC", ("3", "3", "<=2"), strict=True):
        sheet.get_by_label(f"value of {name}").press_sequentially(value)
    press(sheet, "Check")
    expect(sheet).to_contain_text("the branch from C to the leaf 4 is cut")
    press(sheet, "Replay the solution")
    expect(page.locator(".ttt-sentence")).to_contain_text("α = 3 ≥ β = 2")
    press(sheet, "Cut branch 2 of C")
    sheet.get_by_label("value of A").press("Enter")
    expect(sheet).to_contain_text("All right!")


def test_a_box_keeps_its_digits_while_the_kernel_lags(page):
    slow = "sheet.surface.on_msg(lambda *message: time.sleep(0.5))"
    run(page, f"sheet = practice([[3, 12], [2, 5]])\n{slow}\nsheet")
    box = page.get_by_label("value of B")
    box.press_sequentially("12")
    box.blur()
    page.wait_for_selector("[aria-label='value of B'][value^='1']")
    box.press("End")
    box.press("3")
    expect(page.get_by_text("B = 123")).to_be_visible()


def test_shift_enter_runs_the_cell_and_presses_nothing(page):
    cell = run(page, "practice([[3, 12], [2, 6]])")
    run(page, "pass")  # Or Shift+Enter would add a cell.
    cut, prompt = cell.get_by_label("Cut branch 2 of C"), cell.locator(".jp-InputPrompt")
    for control in (cut, cell.get_by_label("value of B")):
        control.click()
        expect(cut).to_have_attribute("aria-pressed", "true")
        expect(prompt).to_have_text(re.compile(r"\d"))
        before = prompt.inner_text()
        page.keyboard.press("Shift+Enter")
        expect(prompt).not_to_have_text(before)
        expect(prompt).to_have_text(re.compile(r"\d"))
        expect(cut).to_have_attribute("aria-pressed", "true")


def test_a_mark_touches_no_other_control_or_mark(page):
    calls = ["seed=1, varied=True, ask_bounds=True", "branching=3, seed=1", "depth=5, seed=1"]
    for call in calls:
        sheet = run(page, f"practice({call})").locator(".ttt-practice")
        sheet.evaluate(MARK_EVERYTHING)
        for width in (1280, 390):
            page.set_viewport_size({"width": width, "height": 720})
            assert sheet.evaluate(TOUCHING_MARKS) == []


def test_a_wide_sheet_fits_a_laptop(page):
    page.set_viewport_size({"width": 1366, "height": 720})
    scroller = run(page, "practice(branching=3, seed=1)").locator(".ttt-practice .ttt-scroll")
    page.evaluate("jupyterapp.shell.expandLeft()")
    wait_until(lambda: scroller.evaluate("el => el.clientWidth < 1100"))
    assert scroller.evaluate("el => el.scrollWidth <= el.clientWidth")
    page.evaluate("jupyterapp.shell.collapseLeft()")


def test_pictures_and_widgets_follow_the_theme(page):
    board = run(page, "Board()").locator("[aria-label^='The board'] rect").first
    tree = run(page, "Tree([1, 2])").locator("[aria-label='The tree [1, 2]'] polygon")
    widget = run(page, "step_through(tree)").locator(".ttt")

    def expect_colours(paper, ink):
        expect(board).to_have_css("fill", paper)
        expect(tree).to_have_css("fill", paper)
        expect(widget).to_have_css("background-color", paper)
        expect(widget).to_have_css("color", ink)

    page.evaluate(VS_CODE, True)
    expect_colours("rgb(17, 17, 17)", "rgb(236, 239, 243)")
    page.evaluate(VS_CODE, False)
    set_theme(page, "Dark")
    expect_colours("rgb(17, 17, 17)", "rgb(236, 239, 243)")
    set_theme(page, "Light")
    expect_colours("rgb(255, 255, 255)", "rgb(27, 31, 36)")


def test_a_stall_while_a_widget_loads(page):
    page.evaluate(STALL)
    game = run(page, "play()").locator(".ttt-game")
    square(game, 0).click()
    expect(game).to_contain_text("O took square 4")
    assert page.evaluate("window.hasStalled")


def test_linked_widgets(page):
    for source in [
        "game = play(shuffle=False)\ngame",
        "live = compare_live()\nipywidgets.dlink((game, 'board'), (live, 'position'))\nlive",
        "stepper = step_through(Tree([[3, 12], [2, 4]]))\nstepper",
        "ipywidgets.interact(lambda step: setattr(stepper, 'index', step), step=(0, 10));",
    ]:
        run(page, source)
    game, live = page.locator(".ttt-game"), page.locator(".ttt-live")
    square(game, 0).click()
    expect(live.get_by_role("table")).to_contain_text("7,332")
    square(game, 8).click()
    expect(square(live, 8)).to_have_accessible_name("Square 8: X")
    press(game, "Undo")
    expect(live.get_by_role("table")).to_contain_text("844")
    live.get_by_label("or type one").fill("8 7")
    page.keyboard.press("Enter")
    expect(live.get_by_label("Move order")).to_have_value("8 7")
    expect(live.get_by_role("table")).not_to_contain_text("844")

    expect(page.locator(".ttt-place")).to_contain_text("Step 6 of")
    page.locator(".noUi-handle").press("ArrowRight")
    expect(page.locator(".ttt-place")).to_contain_text("Step 7 of")
    expect(errors(page)).to_have_count(0)


def test_a_game_by_keyboard_leaves_the_other_board_and_the_cells_alone(page):
    game = run(page, "play(shuffle=False)").locator(".ttt-game")
    other = settled(run(page, "play(human='both')").locator(".ttt-game"))
    square(game, 0).focus()
    for key in ("x", "Enter"):  # In Lab, x would cut the cell.
        page.keyboard.press(key)
    expect(square(game, 4)).to_have_accessible_name("Square 4: O, last move")
    for key in ("ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(square(game, 2)).to_have_accessible_name("Square 2: O, last move")
    square(game, 8).dblclick()
    expect(game).to_contain_text("The computer wins.")
    press(game, "Where was it lost?")
    expect(game).to_contain_text("square 6 would have")
    press(other, "Show values")
    expect(other.get_by_role("button", name="empty, draw")).to_have_count(9)


def test_a_double_click_plays_one_turn(page):
    source = "from tests.helpers import Nim\nnim = play(Nim(9), human='both')\nnim"
    take = run(page, source).locator(".ttt-moves button").first
    before = take.get_attribute("data-value")
    take.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(take).not_to_have_attribute("data-value", before)
    expect_printed(page, "nim.board.stones", "8")


def test_the_board_answers_while_the_computer_thinks(page):
    source = "play(Board(rows=7, cols=7), level='hard', pruning=False)"  # Millions of nodes.
    game = run(page, source).locator(".ttt-game")
    square(game, 0).click()
    expect(game.locator(".ttt-thought")).to_contain_text(",")
    expect(game).to_contain_text("so far")
    press(game, "New game")
    expect(game.get_by_role("button", name="empty")).to_have_count(49)
    expect(game).to_contain_text("The computer has not moved yet")


@pytest.mark.parametrize(
    ("source", "move"),
    [("play(show_values=True)", "Square 4:"), ("play(ConnectFour(), level='hard')", "3")],
)
def test_a_game_fills_a_projector(page, source, move):
    game = run(page, source).locator(".ttt-game")
    press(game, "Full screen")
    expect(game).to_be_focused()
    press(game, move)
    expect(game).to_contain_text(re.compile(r"(took square|chose move) \d"))
    expect_legible(game)
    press(game, "Exit full screen")
    expect(page.locator(":fullscreen")).to_have_count(0)


def test_a_long_search_shows_progress_and_can_be_interrupted(page):
    run(page, "search(Board(rows=4, cols=4), limit=10**12)")
    progress = page.get_by_text("Interrupt the kernel to stop")
    expect(progress).to_be_visible()
    expect(progress).not_to_have_text(progress.inner_text())  # The display is fully set up.
    # Python drops an interrupt that arrives during a finalizer, so Stop may need another press.
    stopped = errors(page).filter(has_text="Cell In[")
    for _ in range(5):
        command(page, "notebook:interrupt-kernel")
        with suppress(AssertionError):
            expect(stopped).to_be_visible(timeout=10_000)
            break
    expect(stopped).to_contain_text("KeyboardInterrupt")
    # After an error the kernel drops the cells that are waiting, so let it finish with that.
    wait_for_kernel(page)
    page.evaluate(
        "jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestKernelInfo()"
    )
    run(page, "search(Board()).nodes")
    expect(page.get_by_text("549946", exact=True)).to_be_visible()
    expect(page.locator(".jp-OutputArea progress")).to_have_count(0)
