"""Plays the saved game, with no Python and no network."""

import pytest
from playwright.sync_api import expect

from tools.browser import press, square
from tttlab import Board, play

from ..helpers import click, do

pytestmark = pytest.mark.browser


@pytest.fixture
def open_game(browser, tmp_path):
    page = browser.new_page(viewport={"width": 390, "height": 800}, offline=True)
    problems = []
    page.on("pageerror", lambda error: problems.append(error))

    def open_it(**options):
        play(**options).save(tmp_path / "game.html")
        page.goto((tmp_path / "game.html").as_uri())
        expect(page.locator(".ttt-game")).to_be_visible()
        return page, page.locator(".ttt-game")

    yield open_it
    page.close()
    assert not problems


# Tries every move that a person can make. The table's test covers the replies that do not come up.
EVERY_GAME = """() => {
  let seed = 1;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const find = (selector) => document.querySelector(selector);
  const [seen, endings] = [new Set(), new Set()];
  function explore() {
    const squares = [...document.querySelectorAll(".ttt-board button")];
    const cells = squares.map((each) => each.ariaLabel.split(/[:,] /)[1]).join();
    if (seen.has(cells)) return;
    seen.add(cells);
    const open = squares.filter((each) => each.ariaDisabled === "false");
    if (!open.length) endings.add(find(".ttt-status").textContent);
    for (const button of open) {
      button.click();
      explore();
      find("[data-action=undo]").click();
    }
  }
  find("[data-action=new]").click();
  explore();
  return [seen.size, [...endings].sort()];
}"""


def test_impossible_never_loses(open_game):
    page, game = open_game()
    for side in "XO":
        game.get_by_label("You play").select_option(side)
        positions, endings = page.evaluate(EVERY_GAME)
        assert positions > 50 and endings == ["It is a draw.", "The computer wins."]


READ = """(game) => [
  ...[...game.querySelectorAll(".ttt-board button")].map((each) => [
    each.ariaLabel, each.ariaDisabled, [...each.classList].sort(), each.innerHTML.replace(/\\s/g, ""),
  ]),
  ...[".ttt-status", ".ttt-counts", ".ttt-remark", ".ttt-legend"]
    .map((name) => game.querySelector(name))
    .map((each) => each?.textContent.replace(/\\s+/g, " ").trim()),
  game.querySelector(".ttt-strike").innerHTML.replace(/\\s/g, ""),
  game.querySelector("[data-action=undo]").ariaDisabled,
]"""
PARSE = f"(html) => ({READ})(new DOMParser().parseFromString(html, 'text/html').body)"


def test_the_page_shows_what_the_widget_shows(open_game):
    page, game = open_game(shuffle=False)
    widget = play(shuffle=False)
    buttons = {"new": "New game", "undo": "Undo", "values": "Show values"}
    menus = {"level": "Level", "human": "You play"}
    script = (
        "undo 0 0 1 8 5 undo values 6 values new level=easy 0 3 level=hard 6 new "
        "level=easy human=O undo 4 undo human=both 0 3 1 4 2 undo 8 2 5 6 7 new"
    )
    for word in script.split():
        action, _, value = word.partition("=")
        if action.isdigit():
            square(game, action).click(force=True)
            click(widget, int(action))
        elif value:
            game.get_by_label(menus[action]).select_option(value)
            do(widget, action, value)
        else:
            game.get_by_text(buttons[action]).click(force=True)
            do(widget, action)
        assert game.evaluate(READ) == page.evaluate(PARSE, widget.html), word
    assert widget.board == Board()


def test_a_game_by_keyboard_on_a_phone(open_game):
    page, game = open_game(show_values=True)
    expect(game.get_by_role("button", name="empty, draw")).to_have_count(9)
    square(game, 1).focus()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(game).to_contain_text("O took square 4.")
    expect(game).to_contain_text("59,705 nodes without pruning, and 2,338 nodes with pruning")
    press(game, "New game")
    expect(game).to_contain_text("The computer has not moved yet.")
    for control in game.locator("button, select").all():
        box = control.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 390 and box["height"] >= 44
    for absent in ("Pruning", "Board size", "Why this move?"):
        expect(game).not_to_contain_text(absent)
