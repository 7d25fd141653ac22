"""The live comparison in JupyterLab: on a projector, in a race, and as a tree's editor."""

import pytest
from playwright.sync_api import expect

from tools.browser import errors, press, settled, square

pytestmark = pytest.mark.browser

# The smallest text on the screen, in pixels, and whether anything has to be scrolled to.
LEGIBILITY = """() => {
    const screen = document.fullscreenElement;
    const walker = document.createTreeWalker(screen, NodeFilter.SHOW_TEXT);
    let smallest = Infinity;
    while (walker.nextNode()) {
        const holder = walker.currentNode.parentElement;
        if (!walker.currentNode.data.trim() || !holder.checkVisibility()) continue;
        const zoom = holder.getScreenCTM?.().a ?? 1;
        smallest = Math.min(smallest, zoom * parseFloat(getComputedStyle(holder).fontSize));
    }
    const panes = [screen, ...screen.querySelectorAll(".ttt-standings, .ttt-scroll")];
    const overflows = (pane) => pane.scrollHeight > pane.clientHeight + 1 || pane.scrollWidth > pane.clientWidth + 1;
    return [smallest, panes.some(overflows)];
}"""


def enter_full_screen(live):
    press(live, "Full screen")
    live.page.wait_for_function("document.fullscreenElement")
    smallest, overflows = live.page.evaluate(LEGIBILITY)
    assert smallest >= 18 and not overflows


def test_a_class_keeps_results_and_races_them(lab):
    with lab.run(["from tttlab import *", "compare_live('X../.../...')"], height=720) as page:
        live = settled(page.locator(".ttt-live"))
        assert live.bounding_box()["height"] < 610  # What Lab leaves of 720 px.
        press(live, "Keep")
        expect(live.get_by_role("row").last).to_contain_text("Kept: usual order")
        live.get_by_label("or type one").fill("4 8 6 2 3 5 1 7")
        page.keyboard.press("Enter")
        expect(live.locator(".ttt-map")).to_contain_text("alpha-beta: 1,430")
        press(live, "Keep")
        expect(live.get_by_role("row").nth(5)).to_contain_text("Kept: 4 8 6 2 3 5 1 7 first")
        live.get_by_role("switch", name="Map Kept: usual").click()
        lanes, slider = live.locator(".ttt-lane"), live.get_by_role("slider")
        expect(lanes).to_have_count(3)
        enter_full_screen(settled(live))

        filled = lanes.first.locator(".ttt-visited")
        whole = filled.get_attribute("d")
        page.keyboard.press("Space")
        expect(lanes.first).to_contain_text("on its 1st move of 8")
        press(live, "Pause")
        slider.fill("2000")
        expect(lanes.first).to_contain_text("minimax: 2,000 nodes")
        expect(lanes.nth(1)).to_contain_text("finished, with minimax on its 1st move of 8")
        expect(lanes.last).to_contain_text("Kept: usual order: 2,000 nodes")
        part = filled.get_attribute("d")
        assert whole.startswith(part) and 0 < len(part) < len(whole) / 10
        slider.fill("59600")
        press(live, "Go on")
        expect(lanes.first.get_by_text("finished")).to_be_visible()
        assert filled.get_attribute("d") + "z" == whole

        page.get_by_role("button", name="Race", exact=True).click()
        square(live, 4).click()  # A change ends the race, and a new position clears what was kept.
        expect(lanes).to_have_count(2)
        expect(lanes.first).to_contain_text("minimax: 7,332 nodes")
        expect(live.get_by_role("button", name="Race", exact=True)).to_be_visible()
        press(live, "Full screen")
        expect(errors(page)).to_have_count(0)


def test_a_tree_is_edited_in_its_picture(lab):
    cells = ["from tttlab import *", "compare_live(Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))"]
    with lab.run(cells, height=720) as page:
        live = settled(page.locator(".ttt-live"))
        leaf, counts = live.get_by_label("Leaf 1 of C"), live.locator(".ttt-lane").last
        leaf.click()
        page.keyboard.type("9\n")
        expect(counts).to_contain_text("alpha-beta: 13 nodes")
        expect(leaf).to_be_focused()
        page.keyboard.type("x\n")
        expect(live.get_by_role("alert")).to_contain_text("not “9x”")
        page.keyboard.press("Tab")
        expect(leaf).to_have_value("9")

        swap = live.get_by_role("button", name="Swap branches 2 and 3 of D")
        swap.press("Enter")
        expect(live.get_by_label("Leaf 3 of D, not visited")).to_have_value("5")
        expect(swap).to_be_focused()
        live.get_by_label("Who begins").select_option("MIN")
        expect(counts).to_contain_text("alpha-beta: 11 nodes")
        enter_full_screen(settled(live))
        press(live, "Full screen")
        expect(errors(page)).to_have_count(0)
