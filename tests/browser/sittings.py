"""One lesson taken over three sittings. Lab and the site each say what happens between them."""

import re

from playwright.sync_api import expect

from tools.browser import errors, press, square, wait_for_kernel
from tttlab.cli.tidying import STATE
from tttlab.widgets.running_cell import ANSWER

LEFT = "This is how it was left."
CELLS = [
    "from tttlab import *\nfrom tttlab.lesson import *",
    "ask('Is it?', {'Yes': 'It is.', 'No': 'It is not.'}, right='Yes')",
    "practice([[3, 12], [2, 4]])",
    "practice([[3, 12], [2, 4]])",
    "play(human='both')",
]
RUN_TWO_CELLS = """async () => {
    for (const index of [0, 1]) {
        jupyterapp.shell.currentWidget.content.activeCellIndex = index;
        await jupyterapp.commands.execute("notebook:run-cell");
    }
}"""


def widgets(page):
    return page.locator(".ttt-question"), *(page.locator(".ttt-practice").nth(n) for n in (0, 1))


def first(page):
    question, sheet, twin = widgets(page)
    square(page.locator(".ttt-game"), 4).click()
    press(question, "No")
    sheet.get_by_label("value of B").press_sequentially("314")
    press(sheet, "Check")
    twin.get_by_label("value of C").fill("7")
    expect(page.get_by_text(": C = 7")).to_be_visible()


def second(page):
    question, sheet, _ = widgets(page)
    expect(question).to_contain_text("It is not.")
    press(question, "Yes")
    press(sheet, "Cut branch 2 of C")
    expect(page.get_by_text("Your answer to “Is it?”: Yes (at first: No)")).to_be_visible()
    expect(page.get_by_text("B = 314, cut branch 2 of C (at first: B = 314)")).to_be_visible()


def expect_inert(page):
    question, sheet, twin = widgets(page)
    expect(page.get_by_text(LEFT)).to_have_count(4)
    expect(page.get_by_text(re.compile("model not found|Loading widget"))).to_have_count(0)
    expect(question).to_contain_text("It is.")
    expect(sheet.get_by_label("value of B")).to_have_value("314")
    expect(twin.get_by_label("value of C")).to_be_disabled()
    expect(question.get_by_role("button", name="No")).to_be_disabled()
    icons = "boxes => boxes.filter((box) => getComputedStyle(box, '::before').display !== 'none')"
    assert page.locator(".jupyter-widgets-disconnected").evaluate_all(icons) == []


def run_a_part(page, line="Yes (at first: No)"):
    wait_for_kernel(page, seconds=180)
    expect(page.get_by_text(LEFT)).to_have_count(4)
    page.evaluate(RUN_TWO_CELLS)
    expect(page.locator(".ttt-question").get_by_role("button", name="No")).to_be_enabled()
    expect(page.get_by_text(line)).to_be_visible()


def third(page):
    _, sheet, twin = widgets(page)
    expect(square(page.locator(".ttt-game"), 4)).to_have_accessible_name("Square 4: empty")
    expect(page.get_by_text(LEFT)).to_have_count(0)
    expect(sheet.get_by_label("Cut branch 2 of C")).to_have_attribute("aria-pressed", "true")
    for name, value in zip("ABC", ("3", "3", "<=2"), strict=True):
        sheet.get_by_label(f"value of {name}").fill(value)
    press(twin, "Start afresh")
    expect(twin.get_by_label("value of C")).to_have_value("")
    expect(page.get_by_text(": blank")).to_be_visible()
    expect(errors(page)).to_have_count(0)


def expect_handed_in(book):
    shown = [each.get("data", {}) for cell in book["cells"] for each in cell.get("outputs", ())]
    fields = "first", "first_right", "last", "last_right"
    assert [[data[ANSWER][name] for name in fields] for data in shown if ANSWER in data] == [
        ["No", False, "Yes", True],
        ["B = 314", False, "A = 3, B = 3, C = <=2, cut branch 2 of C", True],
        ["", False, "blank", False],
    ]
    saved = book["metadata"]["widgets"][STATE]["state"].values()
    assert sum("ttt-game" in each["state"].get("value", "") for each in saved) == 1
