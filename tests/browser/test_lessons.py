"""Runs the lessons in JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser import (
    errors,
    press,
    settled,
    square,
)
from tttlab import Board, search
from tttlab.cli import launch

pytestmark = pytest.mark.browser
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
