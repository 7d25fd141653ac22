"""The lessons that are not part of the 90-minute class, in JupyterLab."""

from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tools.browser import cells, errors, exactly, press, run_all, settled, slow_link, square

from .lessons import LESSONS, cells_to_run, expect_painted

pytestmark = pytest.mark.browser


def test_the_command_opens_the_first_lesson_behind_a_token(lab):
    client = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with pytest.raises(HTTPError, match="403"):
        client.open(f"{lab.url}/api/contents")
    with client.open(f"{lab.url}/?token={lab.token}") as response:
        assert f"/lab/tree/{LESSONS[0].name}" in response.url


def switch_off(widget, name):
    press(widget, name)
    expect(widget.get_by_role("switch", name=name)).not_to_be_checked()


def test_the_first_notebook_does_all_three_jobs(lab):
    with lab.open(LESSONS[0]) as page:
        expect(page.get_by_role("heading", name="Start here")).to_be_visible()
        expect(page.locator(".jp-OutputArea img").first).to_be_attached()
        run_all(page)
        game = page.locator(".ttt-game")
        expect(square(game, 4)).to_be_in_viewport()  # Run All comes back to the game.
        expect_painted(page, cells_to_run(LESSONS[0]))
        switch_off(game, "Shuffle")
        switch_off(game, "Depth weighting")
        square(game, 0).click()
        expect(game).to_contain_text("O took square 4 after 2,338 nodes")
        press(game, "Why this move?")
        why = page.locator(".ttt-stepper", has_text="Why O took square 4")
        press(why, "Next cutoff")
        expect(why.locator(".ttt-sentence")).to_contain_text("≥ β")
        press(why, "End")
        expect(why.locator(".ttt-sentence")).to_contain_text("2,338 nodes")
        drawn = why.locator(".ttt-node").count()
        why.locator(".ttt-node[aria-expanded=false]").first.click()
        expect(why.locator(".ttt-node")).not_to_have_count(drawn)

        slow_link(page, 300)
        press(game, "Undo")
        press(game, "Pruning")
        square(game, 0).click(force=True)  # It does not wait for the square to be painted empty.
        expect(game).to_contain_text("59,705 nodes")
        slow_link(page, 0)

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


def test_the_later_lessons_are_painted_and_no_average_is_called_a_mistake(lab):
    saved = [cell for lesson in LESSONS[6:] for cell in cells_to_run(lesson).values()]
    with lab.run([cell.source for cell in saved]) as page:
        expect_painted(page, dict(enumerate(saved)))
        on_chance = cells(page).filter(has_text="chance=True")
        game = on_chance.locator(".ttt-game")
        square(game, 4).click()  # The first move's search takes long to record.
        expect(game.get_by_role("button", name="empty")).to_have_count(6)
        press(game, "Why this move?")
        for stepper in exactly(2, on_chance.locator(".ttt-stepper")):
            press(stepper, "End")
            expect(stepper).to_contain_text("average")
            expect(stepper.get_by_role("button", name="First mistake")).to_have_count(0)
