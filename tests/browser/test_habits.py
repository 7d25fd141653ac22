"""What people do to a notebook: save it, restart it, use its keys, and link its widgets."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.browser import (
    command,
    errors,
    exactly,
    press,
    set_theme,
    settled,
    square,
    wait_for_kernel,
    wait_until,
)
from tttlab import Board, record

from . import sittings

pytestmark = pytest.mark.browser
IMPORT = "from tttlab import *\nfrom tttlab.lesson import *"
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
STALL = """
const create = URL.createObjectURL;
let hasStalled = false;
URL.createObjectURL = (blob) => {
  if (!hasStalled && blob.type === "text/javascript") {
    hasStalled = window.hasStalled = true;
    for (const end = Date.now() + 2500; Date.now() < end; );
  }
  return create(blob);
};
"""


def test_a_lesson_over_three_sittings(lab):
    with lab.run(sittings.CELLS) as page:
        sittings.first(page)
        save(page)
        page.reload()  # The kernel lives on, and so do the widgets.
        sittings.second(page)
        save(page)

        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        sittings.expect_inert(page)
        shutil.rmtree(lab.folder / ".tttlab-answers")  # As if the notebook had moved house.
        page.reload()
        sittings.run_a_part(page)
        save(page)
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        page.reload()
        sittings.expect_inert(page)

        wait_for_kernel(page)
        command(page, "notebook:run-all-cells")
        sittings.third(page)
        save(page)
        sittings.expect_handed_in(json.loads(lab.file.read_bytes()))
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(page.get_by_text(sittings.LEFT)).to_have_count(4)


def save(page):
    """As the autosave does, which passes over a notebook that is not marked as changed."""
    page.wait_for_function("jupyterapp.shell.currentWidget.context.model.dirty")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")


def test_a_box_keeps_its_digits_while_the_kernel_lags(lab):
    slow = "import time\nsheet.surface.on_msg(lambda *message: time.sleep(0.5))"
    with lab.run([IMPORT, "sheet = practice([[3, 12], [2, 4]])\nsheet", slow]) as page:
        box = page.get_by_label("value of B")
        box.press_sequentially("12")
        box.blur()
        page.wait_for_selector("[aria-label='value of B'][value^='1']")
        box.press("End")
        box.press("3")
        expect(page.get_by_text("B = 123")).to_be_visible()


def test_a_stall_while_a_widget_loads(lab):
    with lab.run([IMPORT, "play()"], script=STALL) as page:
        game = page.locator(".ttt-game")
        square(game, 0).click()
        expect(game).to_contain_text("O took square 4")
        assert page.evaluate("window.hasStalled")


def test_shift_enter_runs_the_cell_and_presses_nothing(lab):
    with lab.run([IMPORT, "practice([[3, 12], [2, 4]])"]) as page:
        cell = page.locator(".jp-Notebook .jp-Cell").nth(1)
        cut = cell.get_by_label("Cut branch 2 of C")
        for count, control in ((4, cut), (5, cell.get_by_label("value of B"))):
            control.click()
            expect(cut).to_have_attribute("aria-pressed", "true")
            page.keyboard.press("Shift+Enter")
            expect(cell.locator(".jp-InputPrompt")).to_have_text(f"[{count}]:")
            expect(cut).to_have_attribute("aria-pressed", "true")


def test_linked_widgets(lab):
    cells = [
        f"{IMPORT}\nimport ipywidgets",
        "game = play(shuffle=False)\ngame",
        "live = compare_live()\nipywidgets.dlink((game, 'board'), (live, 'position'))\nlive",
        "stepper = step_through(Tree([[3, 12], [2, 4]]))\nstepper",
        "ipywidgets.interact(lambda step: setattr(stepper, 'index', step), step=(0, 10));",
    ]
    with lab.run(cells) as page:
        game, live = page.locator(".ttt-game"), page.locator(".ttt-live")
        square(game, 0).click()
        expect(live.get_by_role("table")).to_contain_text("7,332")
        square(game, 8).click()
        expect(square(live, 8)).to_have_accessible_name("Square 8: X")
        press(game, "Undo")
        expect(live.locator(".ttt-map")).to_contain_text("alpha-beta: 844 nodes")
        live.get_by_label("or type one").fill("8 7")
        page.keyboard.press("Enter")
        expect(live.get_by_label("Move order")).to_have_value("8 7")
        expect(settled(live).locator(".ttt-map")).not_to_contain_text("alpha-beta: 844 nodes")

        expect(page.locator(".ttt-place")).to_contain_text("Step 6 of")
        page.locator(".noUi-handle").press("ArrowRight")
        expect(page.locator(".ttt-place")).to_contain_text("Step 7 of")
        expect(errors(page)).to_have_count(0)


def test_the_view_and_the_keys_stay_where_they_were_put(lab):
    with lab.run([IMPORT, "step_through(Board('X../.O./..X'), pruning=True)"]) as page:
        stepper = page.locator(".ttt-stepper")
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


def test_a_wide_sheet_fits_a_laptop_and_pictures_follow_the_theme(lab):
    with lab.run(
        [IMPORT, "practice(branching=3, seed=1)", "Board()", "Tree([1, 2])"], width=1366
    ) as page:
        page.evaluate("jupyterapp.shell.expandLeft()")
        scroller = page.locator(".ttt-practice .ttt-scroll")
        wait_until(lambda: scroller.evaluate("el => el.clientWidth < 1100"))
        assert scroller.evaluate("el => el.scrollWidth <= el.clientWidth")
        for theme, paper in (("Dark", "rgb(17, 17, 17)"), ("Light", "rgb(255, 255, 255)")):
            set_theme(page, theme)
            expect(page.locator("[aria-label^='The board'] rect").first).to_have_css("fill", paper)
            expect(page.locator("[aria-label='The tree [1, 2]'] polygon")).to_have_css(
                "fill", paper
            )


def test_a_mark_touches_no_other_control_or_mark(lab):
    calls = ["seed=1, varied=True, ask_bounds=True", "branching=3, seed=1", "depth=5, seed=1"]
    with lab.run([IMPORT, *(f"practice({call})" for call in calls)]) as page:
        for sheet in exactly(len(calls), page.locator(".ttt-practice")):
            sheet.evaluate(MARK_EVERYTHING)
            for width in (1280, 390):
                page.set_viewport_size({"width": width, "height": 720})
                assert sheet.evaluate(TOUCHING_MARKS) == []


def test_the_saved_page_needs_no_python_and_no_network(browser):
    recording = record(Board("XOX/.OO/.X."), pruning=True)
    recording.save("steps.html")
    context = browser.new_context(offline=True, color_scheme="dark")
    page, requests, failures = context.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: failures.append(error))
    page.goto(Path("steps.html").resolve().as_uri())
    stepper, sentence = page.locator(".ttt-stepper"), page.locator(".ttt-sentence")
    expect(sentence).to_have_text(recording.steps[0].text)
    page.keyboard.press("PageDown")
    expect(sentence).to_have_text(recording.steps[1].text)
    press(stepper, "Next cutoff")
    expect(stepper.locator("[aria-current]")).to_contain_text("break")
    stepper.get_by_role("slider").fill("20")
    expect(sentence).to_have_text(recording.steps[20].text)
    stepper.get_by_label("Speed").select_option(label="Very fast")
    press(stepper, "Play")
    expect(sentence).to_have_text(recording.steps[-1].text)
    press(stepper, "Code")
    expect(stepper.locator(".ttt-code")).to_be_hidden()
    expect(stepper).to_have_css("color", "rgb(236, 239, 243)")
    press(page.locator("footer"), "Dark")
    expect(stepper).to_have_css("color", "rgb(27, 31, 36)")
    assert (requests, failures) == ([page.url], [])
    context.close()
