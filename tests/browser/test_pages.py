"""Pages that need no JupyterLab: a saved stepper, and the game of `tttlab play`."""

from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tools.browser import BIN, press, serve, settled, square, wait_until
from tttlab import Board, Tree, record

from ..helpers import TEXTBOOK, WIN_IN_ONE
from .projector import expect_in_view, expect_legible

pytestmark = pytest.mark.browser
INK = {"light": "rgb(27, 31, 36)", "dark": "rgb(236, 239, 243)"}
PAPER = {"light": "rgb(255, 255, 255)", "dark": "rgb(17, 17, 17)"}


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
    expect(stepper).to_have_css("color", INK["dark"])
    press(page.locator("footer"), "Dark")
    expect(stepper).to_have_css("color", INK["light"])
    page.keyboard.press("PageUp")  # The keys still step after a click outside the stepper.
    expect(sentence).to_have_text(recording.steps[-2].text)
    page.mouse.click(2, 2)
    page.keyboard.press("Home")
    expect(sentence).to_have_text(recording.steps[0].text)
    assert (requests, failures) == ([page.url], [])
    context.close()


def test_a_saved_page_on_a_phone(browser, tmp_path):
    record(TEXTBOOK, pruning=True).save("tree.html")
    record(WIN_IN_ONE, pruning=True).save("board.html")
    page = browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True)
    page.goto((tmp_path / "tree.html").as_uri())
    stepper, tree = page.locator(".ttt-stepper"), page.locator(".ttt-world")
    expect_in_view(stepper)
    before, touch = settled(tree).bounding_box(), page.context.new_cdp_session(page)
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


def test_a_tree_of_27_leaves_is_shown_whole(browser, tmp_path):
    record(Tree.random(3, 3, seed=1), pruning=True).save("tree.html")
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto((tmp_path / "tree.html").as_uri())
    stepper = page.locator(".ttt-stepper")
    press(stepper, "Next cutoff")
    expect_in_view(stepper)
    press(stepper, "Full screen")
    expect_legible(stepper, pixels=12)
    expect(stepper.locator("[aria-current]")).to_be_in_viewport(ratio=0.99)
    page.close()


def command_line(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:  # It may end at any moment. A zombie raises this too.
        return []


def kernels_of(url):
    option = f"--port={url.rpartition(':')[2]}"
    servers = [each for each in psutil.Process().children() if option in command_line(each)]
    below = servers[0].children(recursive=True)
    return [each for each in below if "ipykernel" in str(command_line(each))]


@contextmanager
def dark_device(browser, width):
    with browser.new_context(viewport={"width": width, "height": 700}, color_scheme="dark") as own:
        yield own.new_page()


def lose_a_game(page, theme):
    game, width = page.locator(".ttt-game"), page.viewport_size["width"]
    square(game, 0).click()
    expect(game).to_contain_text("O took square 4")
    expect(page.locator("body")).not_to_contain_text("import")
    expect(game).to_have_css("color", INK[theme])
    expect(page.locator("#rendered_cells")).to_have_css("background-color", PAPER[theme])
    for control in game.locator("button, select").all():
        box = control.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= width
        assert box["height"] >= 44 or width > 500
    for move, reply in ((1, 2), (8, 6)):
        square(game, move).click()
        expect(game).to_contain_text(f"O took square {reply}")
    press(game, "Where was it lost?")
    expect(game.get_by_text("lost the game")).to_be_in_viewport(ratio=1)
    press(game, "Why this move?")
    expect(page.locator(".ttt-sentence")).to_be_in_viewport()


def test_the_game_page_follows_a_phones_theme_and_its_kernel_ends_with_it(browser, tmp_path):
    with dark_device(browser, 375) as page, serve([BIN / "tttlab", "play"], tmp_path) as server:
        url, token = server
        page.goto(f"{url}/?token={token}")
        lose_a_game(page, "dark")
        assert kernels_of(url)
        page.goto("about:blank")
        wait_until(lambda: not kernels_of(url))
        page.goto(f"{url}/?token={token}")
        expect(page.locator(".ttt-game")).to_be_visible()


def test_the_game_page_takes_a_theme_and_says_when_python_has_gone(browser, tmp_path):
    with dark_device(browser, 1280) as page:
        with serve([BIN / "tttlab", "play", "--theme", "light"], tmp_path) as (url, token):
            page.goto(f"{url}/?token={token}")
            lose_a_game(page, "light")
        expect(page.get_by_text("The connection to Python is lost").first).to_be_visible()
