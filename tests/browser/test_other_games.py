"""Plays a user's own game in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tools.browser import press

from ..helpers import ROOT

pytestmark = pytest.mark.browser


def test_a_double_click_plays_one_turn(lab):
    imports = f"import sys; sys.path.append({str(ROOT)!r}); from tests.helpers import Nim"
    with lab.run([imports, "from tttlab import play; play(Nim(12))"]) as page:
        game = page.locator(".ttt-game")
        game.get_by_role("button", name="1", exact=True).hover()
        page.mouse.down()
        page.mouse.up()
        expect(game.locator("pre")).to_have_text("8")  # The computer has already replied.
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        press(game, "Show values")
        expect(game).to_contain_text("worth")
        expect(game.locator("pre")).to_have_text("8")
