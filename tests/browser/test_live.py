"""The live comparison in JupyterLab on a projector, and the race as a saved page."""

import pytest
from playwright.sync_api import expect

from tools.browser import errors, exactly, press, settled, square
from tttlab import Board, compare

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
    const panes = [screen, ...screen.querySelectorAll(".ttt-standings, .ttt-scroll, .ttt-results")];
    const overflows = (pane) => pane.scrollHeight > pane.clientHeight + 1 || pane.scrollWidth > pane.clientWidth + 1;
    return [smallest, panes.some(overflows)];
}"""


def assert_fits_full_screen(live, smallest_text):
    press(settled(live), "Full screen")
    live.page.wait_for_function("document.fullscreenElement")
    smallest, overflows = live.page.evaluate(LEGIBILITY)
    assert smallest >= smallest_text and not overflows
    assert all(each.bounding_box()["height"] > 25 for each in live.locator(".ttt-lane svg").all())
    live.page.keyboard.press("f")
    live.page.wait_for_function("!document.fullscreenElement")


def type_and_press(live, order, button):
    live.get_by_label("or type one").click()
    live.page.keyboard.type(order)
    live.get_by_role("button", name=button, exact=True).click()


def hold_a_contest(live):
    kept, lanes = live.get_by_role("row").filter(has_text="Kept"), live.locator(".ttt-lane")
    expect(lanes.last).to_contain_text("alpha-beta: 0 nodes", use_inner_text=True)
    for order in ("4 0 2", "48623517", "1 3", "8", "7 5", "2 6"):
        type_and_press(live, order, "Keep")
    expect(kept).to_have_count(6)
    expect(kept.first).to_contain_text("4 8 6 2 3 5 1 7 first")
    expect(kept.first).to_contain_text("1,430")

    type_and_press(live, "4 86", "Keep")
    expect(live.get_by_role("alert")).to_contain_text("not “4 86”")
    type_and_press(live, "4 8 6 2 3 5 1 7", "Race")
    expect(lanes.last).to_contain_text("alpha-beta: 1,430 nodes")
    expect(lanes.last).to_contain_text("finished, with minimax on its 1st move of 8")
    expect(kept).to_have_count(6)

    square(live, 4).click()  # A stray click ends the race, and hides the kept rows.
    expect(kept).to_have_count(0)
    square(live, 4).click()
    expect(kept).to_have_count(6)
    expect(settled(live).get_by_role("button", name="Race", exact=True)).to_be_visible()
    expect(lanes.first).to_contain_text("minimax: 0 nodes")

    press(live, "Show result")
    press(live, "Map Kept: 1 3")
    press(live, "Map Kept: 7 5")
    expect(lanes.last).to_contain_text("Kept: 7 5 first: 6,037 nodes")
    assert live.bounding_box()["height"] < 610  # What Lab leaves of 720 px.
    assert_fits_full_screen(live, smallest_text=18)


def edit_a_tree(live):
    leaf, counts = live.get_by_label("Leaf 1 of C"), live.locator(".ttt-lane").last
    press(live, "Show result")
    leaf.click()
    live.page.keyboard.type("9\n")
    expect(counts).to_contain_text("alpha-beta: 13 nodes")
    expect(leaf).to_be_focused()
    live.page.keyboard.type("x\n")
    expect(live.get_by_role("alert")).to_contain_text("not “9x”")
    live.page.keyboard.press("Tab")
    expect(leaf).to_have_value("9")

    swap = live.get_by_role("button", name="Swap branches 2 and 3 of D")
    swap.press("Enter")
    expect(live.get_by_label("Leaf 3 of D, not visited")).to_have_value("5")
    expect(swap).to_be_focused()
    live.get_by_label("Who begins").select_option("MIN")
    expect(counts).to_contain_text("alpha-beta: 11 nodes")
    assert_fits_full_screen(live, smallest_text=18)


def test_a_contest_and_trees_on_a_projector(lab):
    positions = [
        "'X../.../...'",
        "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]",
        "Tree.random(3, 3, seed=1)",
        "[[5, 8], [[[0, 20], 3], 7]]",
    ]
    cells = ["from tttlab import *", *(f"compare_live({each})" for each in positions)]
    with lab.run(cells, height=720) as page:
        board, textbook, wide, tall = map(settled, exactly(4, page.locator(".ttt-live")))
        hold_a_contest(board)
        edit_a_tree(textbook)
        assert wide.locator(".ttt-scroll").evaluate("each => each.scrollWidth <= each.clientWidth")
        assert_fits_full_screen(wide, smallest_text=9.5)
        assert_fits_full_screen(tall, smallest_text=10)
        expect(errors(page)).to_have_count(0)


def test_the_saved_race_runs_with_no_python_and_no_network(browser, tmp_path):
    file = tmp_path / "race.html"
    compare(Board("X../.../...")).save(file)
    with browser.new_context(offline=True, color_scheme="dark") as context:
        page, problems, requests = context.new_page(), [], []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())
        race, lanes = page.locator(".ttt-live"), page.locator(".ttt-lane")
        filled, slider = lanes.first.locator(".ttt-visited"), page.get_by_role("slider")
        expect(page.get_by_role("table")).to_contain_text("2,338")
        expect(page.get_by_role("switch", name="Dark")).to_be_checked()
        expect(filled).to_have_attribute("d", "")
        expect(lanes.locator("ol:last-child:visible")).to_have_count(0)

        page.keyboard.press("Space")
        expect(lanes.first).to_contain_text("on its 1st move of 8")
        press(race, "Pause")
        slider.fill("2500")
        expect(lanes.first).to_contain_text("minimax: 2,500 nodes")
        expect(lanes.nth(1)).to_contain_text("finished, with minimax on its 1st move of 8")
        expect(lanes.last).to_contain_text("alpha-beta, weighted: 2,500 nodes")
        part = filled.get_attribute("d")
        slider.fill("59600")
        press(race, "Go on")
        expect(lanes.first.get_by_text("finished")).to_be_visible()
        expect(lanes.first.get_by_title("Nodes at each depth")).to_be_visible()
        whole = filled.get_attribute("d")
        assert whole.startswith(part) and 0 < len(part) < len(whole) / 10
        assert whole + "z" == lanes.first.get_attribute("data-bars")
        assert_fits_full_screen(race, smallest_text=18)

        page.set_viewport_size({"width": 358, "height": 700})
        for pane in (page.locator("html"), page.locator(".ttt-standings")):
            assert pane.evaluate("each => each.scrollWidth <= each.clientWidth")
        assert not problems and [url for url in requests if "blob:" not in url] == [file.as_uri()]


def test_a_title_that_wraps_leaves_the_numbers_of_its_map_their_space(browser, tmp_path):
    file = tmp_path / "race.html"
    compare(Board("X../.../...")).save(file)
    with browser.new_context(viewport={"width": 760, "height": 720}) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        page.get_by_role("switch", name="Show result").click()
        page.add_style_tag(content=".ttt-lane:last-child p { max-width: 12em; }")
        maps = page.locator(".ttt-lane svg").all()
        assert len({round(each.bounding_box()["height"]) for each in maps}) == 1
