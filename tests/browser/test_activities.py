"""Clicks through the real thing: JupyterLab and Voilà, in Chromium."""

import re
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import nbformat
import psutil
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
    square,
    wait_until,
)
from tttlab import Board, search
from tttlab.cli import launch

pytestmark = pytest.mark.browser
IMPORT = "from tttlab import *"
LESSONS = launch.lessons()


def switch_off(widget, name):
    press(widget, name)
    expect(widget.get_by_role("switch", name=name)).not_to_be_checked()


def test_the_first_notebook_does_all_three_jobs(lab):
    with lab.run(LESSONS[0]) as page:
        game = page.locator(".ttt-game")
        expect(square(game, 4)).to_be_in_viewport()  # Run All comes back to the game.
        switch_off(game, "Shuffle")
        switch_off(game, "Depth weighting")
        square(game, 0).click()
        expect(game).to_contain_text("O took square 4 after 2,338 nodes")
        press(game, "Why this move?")
        why = page.locator(".ttt-stepper", has_text="Why O took square 4")
        press(why, "Next cutoff")
        expect(why.locator(".ttt-sentence")).to_contain_text("cannot matter")
        press(why, "End")
        expect(why.locator(".ttt-sentence")).to_contain_text("after 2,338 nodes")
        drawn = why.locator(".ttt-node").count()
        why.locator(".ttt-node[aria-expanded=false]").first.click()
        expect(why.locator(".ttt-node")).not_to_have_count(drawn)

        press(game, "Undo")
        expect(square(game, 0)).to_have_accessible_name("Square 0: empty")
        switch_off(game, "Pruning")
        square(game, 0).click()
        expect(game).to_contain_text("59,705 nodes")

        live = page.locator(".ttt-live")
        square(live, 0).click()
        expect(live.get_by_role("table")).to_contain_text("18,297")
        live.get_by_label("Move order").select_option("center-first")
        expect(live.get_by_role("table")).to_contain_text("7,275")
        chart = settled(live).locator(".ttt-map").inner_html()
        live.get_by_label("Move order").select_option("")
        live.get_by_label("Cut when").select_option("strict")
        expect(live.get_by_role("table")).to_contain_text("146,120")
        assert settled(live).locator(".ttt-map").inner_html() != chart
        expect(errors(page)).to_have_count(0)


def test_a_game_by_keyboard_leaves_the_other_board_and_the_cells_alone(lab):
    with lab.run([IMPORT, "play(shuffle=False)", "play(human='both')"]) as page:
        game, other = page.locator(".ttt-game").nth(0), page.locator(".ttt-game").nth(1)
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
        expect(game).to_contain_text("square 6 would have held the draw")
        press(other, "Show values")
        expect(other.get_by_role("button", name="empty, draw")).to_have_count(9)


def test_the_board_answers_while_the_computer_thinks(lab):
    cell = "play(Board(rows=7, cols=7), level='hard', pruning=False)"  # Millions of nodes.
    with lab.run([IMPORT, cell]) as page:
        game = page.locator(".ttt-game")
        square(game, 0).click()
        expect(game.locator(".ttt-thought")).to_contain_text(",")
        expect(game).to_contain_text("so far")
        press(game, "New game")
        expect(game.get_by_role("button", name="empty")).to_have_count(49)
        expect(game).to_contain_text("The computer has not moved yet")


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


def assert_every_widget_is_painted(page, lesson):
    for number, cell in enumerate(nbformat.read(lesson, 4).cells):
        if cell.cell_type != "code":
            continue
        saved = "".join(o.data["text/plain"] for o in cell.outputs if "data" in o)
        widgets = page.locator(".jp-Notebook .jp-Cell").nth(number).locator(".ttt section")
        expect(widgets).to_have_count(saved.count("run this cell") or 2 * ("Read as:" in saved))
        for widget in widgets.all():
            assert settled(widget).bounding_box()["height"] > 50
    for question in page.locator(".ttt-question").all():
        question.get_by_role("button").first.click()
        expect(question.get_by_role("status")).not_to_be_empty()
    expect(errors(page)).to_have_count(0)


@pytest.mark.parametrize("path", LESSONS[:5] + LESSONS[6:], ids=lambda path: path.stem)
def test_every_widget_in_a_lesson_is_painted(lab, path):
    with lab.run(path) as page:
        assert_every_widget_is_painted(page, path)


def test_lesson_05_is_painted_and_its_links_and_slider_work(lab):
    with lab.run(LESSONS[5]) as page:
        assert_every_widget_is_painted(page, LESSONS[5])
        square(page.locator(".ttt-game").first, 4).click()
        expect(square(page.locator(".ttt-live"), 4)).to_have_accessible_name(re.compile("4: X"))
        page.locator(".widget-interact").get_by_role("slider").press("ArrowRight")
        nodes = search(Board(), pruning=True, order=[1]).nodes
        expect(page.locator(".widget-interact")).to_contain_text(f"visits {nodes:,} nodes")


def test_the_command_opens_the_first_lesson_behind_a_token(browser, tmp_path):
    with serve([BIN / "tttlab", "my lessons", *AS_ROOT], tmp_path) as (url, token):
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(f"{url}/api/contents")
        page = browser.new_page()
        page.goto(f"{url}/?token={token}")
        expect(page.get_by_role("heading", name="Start here")).to_be_visible()
        expect(page.locator(".jp-OutputArea img").first).to_be_attached()
        page.close()


def kernels_of(url):
    option = f"--port={url.rpartition(':')[2]}"
    servers = [each for each in psutil.Process().children() if option in each.cmdline()]
    below = servers[0].children(recursive=True)
    return [
        each for each in below if each.status() != "zombie" and "ipykernel" in str(each.cmdline())
    ]


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 375)])
def test_the_game_page(browser, tmp_path, theme, width):
    with serve([BIN / "tttlab", "play", "--theme", theme], tmp_path) as (url, token):
        page = browser.new_page(viewport={"width": width, "height": 700})
        page.goto(f"{url}/?token={token}")
        game = page.locator(".ttt-game")
        square(game, 0).click()
        expect(game).to_contain_text("O took square 4")
        expect(page.locator("body")).not_to_contain_text("import")
        ink = {"light": "rgb(27, 31, 36)", "dark": "rgb(236, 239, 243)"}[theme]
        expect(game).to_have_css("color", ink)
        for control in game.locator("button, select").all():
            box = control.bounding_box()
            assert box["x"] >= 0 and box["x"] + box["width"] <= width
            assert box["height"] >= 44 or width > 500
        press(game, "Why this move?")
        expect(page.locator(".ttt-sentence")).to_be_in_viewport()
        assert kernels_of(url)
        page.goto("about:blank")
        wait_until(lambda: not kernels_of(url), seconds=60)
        page.goto(f"{url}/?token={token}")
        expect(game).to_be_visible()
    expect(page.get_by_text("The connection to Python is lost")).to_be_visible()
    page.close()
