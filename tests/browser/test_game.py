"""Plays the game in JupyterLab and on its own page."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from tools.browser import (
    BIN,
    exactly,
    press,
    serve,
    settled,
    square,
    wait_until,
)

from ..helpers import ROOT

pytestmark = pytest.mark.browser
IMPORT = "from tttlab import *"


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


@pytest.mark.parametrize(
    ("flags", "theme", "width"), [(["--theme", "light"], "light", 1280), ([], "dark", 375)]
)
def test_the_game_page_on_a_dark_device(browser, tmp_path, flags, theme, width):
    with serve([BIN / "tttlab", "play", *flags], tmp_path) as (url, token):
        page = browser.new_page(viewport={"width": width, "height": 700}, color_scheme="dark")
        page.goto(f"{url}/?token={token}")
        game = page.locator(".ttt-game")
        square(game, 0).click()
        expect(game).to_contain_text("O took square 4")
        expect(page.locator("body")).not_to_contain_text("import")
        ink = {"light": "rgb(27, 31, 36)", "dark": "rgb(236, 239, 243)"}[theme]
        paper = {"light": "rgb(255, 255, 255)", "dark": "rgb(17, 17, 17)"}[theme]
        expect(game).to_have_css("color", ink)
        expect(page.locator("#rendered_cells")).to_have_css("background-color", paper)
        for control in game.locator("button, select").all():
            box = control.bounding_box()
            assert box["x"] >= 0 and box["x"] + box["width"] <= width
            assert box["height"] >= 44 or width > 500
        for move, reply in ((1, 2), (8, 6)):
            square(game, move).click()
            expect(game).to_contain_text(f"O took square {reply}")
        press(game, "Where was it lost?")
        expect(game.get_by_text("threw it away")).to_be_in_viewport(ratio=1)
        press(game, "Why this move?")
        expect(page.locator(".ttt-sentence")).to_be_in_viewport()
        assert kernels_of(url)
        page.goto("about:blank")
        wait_until(lambda: not kernels_of(url), seconds=60)
        page.goto(f"{url}/?token={token}")
        expect(game).to_be_visible()
    expect(page.get_by_text("The connection to Python is lost")).to_be_visible()
    page.close()


SMALLEST_TEXT = """(game) => Math.min(...[...game.querySelectorAll("*")]
    .filter((each) => each.checkVisibility() && [...each.childNodes].some((n) => n.data?.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def test_a_board_and_another_game_fill_a_projector(lab):
    games = f"import sys; sys.path.append({str(ROOT)!r}); from tests.opponent.games import *"
    cells = [IMPORT, games, "play(show_values=True)", "play(ConnectFour(), level='hard')"]
    with lab.run(cells, height=720) as page:
        board, other = exactly(2, page.locator(".ttt-game"))
        for game, move in ((board, "Square 4:"), (other, "3")):
            press(game, "Full screen")
            expect(page.locator(".ttt:fullscreen")).to_have_count(1)
            press(game, move)
            expect(game).to_contain_text(re.compile(r"(took square|chose move) \d"))
            assert settled(game).evaluate(SMALLEST_TEXT) >= 18
            for control in game.locator("button, select, pre").all():
                expect(control).to_be_in_viewport(ratio=1)
            press(game, "Full screen")
            expect(page.locator(".ttt:fullscreen")).to_have_count(0)
