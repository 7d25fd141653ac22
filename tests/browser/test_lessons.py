"""Runs the lessons in JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser import (
    errors,
    exactly,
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
        assert_every_widget_is_painted(page, LESSONS[0])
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


def open_hidden_outputs(page, lesson):
    """Run All must have left them hidden."""
    for number, cell in enumerate(nbformat.read(lesson, 4).cells):
        if "hide_output()" in cell.source:
            outputs = (
                page.locator(".jp-Notebook .jp-Cell").nth(number).locator(".jp-OutputArea-child")
            )
            expect(outputs.nth(1)).to_be_attached()
            expect(outputs.filter(visible=True)).to_have_count(1)
            outputs.get_by_text("Show the output").click()
            expect(outputs.nth(1)).to_be_visible()


def assert_every_widget_is_painted(page, lesson):
    open_hidden_outputs(page, lesson)
    for number, cell in enumerate(nbformat.read(lesson, 4).cells):
        if cell.cell_type != "code":
            continue
        saved = "".join(o.data["text/plain"] for o in cell.outputs if "data" in o)
        widgets = page.locator(".jp-Notebook .jp-Cell").nth(number).locator(".ttt section")
        count = saved.count("run this cell") or 2 * ("Read as:" in saved)
        for widget in exactly(count, widgets):
            assert settled(widget).bounding_box()["height"] > 50
    for question in page.locator(".ttt-question").all():
        question.get_by_role("button").first.click()
        expect(question.get_by_role("status")).not_to_be_empty()
    expect(errors(page)).to_have_count(0)


@pytest.mark.parametrize(
    "path", LESSONS[1:4] + LESSONS[6:9] + LESSONS[10:], ids=lambda path: path.stem
)
def test_every_widget_in_a_lesson_is_painted(lab, path):
    with lab.run(path) as page:
        assert_every_widget_is_painted(page, path)


def test_lesson_04_is_painted_and_its_leaves_turn_over(lab):
    with lab.run(LESSONS[4]) as page:
        assert_every_widget_is_painted(page, LESSONS[4])
        cards = page.locator(".ttt-uncover").first
        for turned, leaf in enumerate((0, 1, 2, 4, 6), 1):
            cards.locator(f"[data-action=turn][data-value='{leaf}']").click()
            expect(cards).to_contain_text(f"Turned {turned} of 9")
        expect(cards.locator(".ttt-verdict")).to_contain_text("worth 8")


def test_lesson_09_is_painted_and_no_average_is_called_a_mistake(lab):
    with lab.run(LESSONS[9]) as page:
        assert_every_widget_is_painted(page, LESSONS[9])
        game = page.locator(".ttt-game")
        square(game, 4).click()  # The first move's search takes long to record.
        expect(game.get_by_role("button", name="empty")).to_have_count(6)
        press(game, "Why this move?")
        for stepper in exactly(2, page.locator(".ttt-stepper")):
            press(stepper, "End")
            expect(stepper).to_contain_text("average")
            expect(stepper.get_by_role("button", name="First mistake")).to_have_count(0)


def test_lesson_05_is_painted_and_its_links_and_slider_work(lab):
    with lab.run(LESSONS[5]) as page:
        assert_every_widget_is_painted(page, LESSONS[5])
        editor, stepper = page.locator(".ttt-live").last, page.locator(".ttt-stepper").last
        press(editor, "Swap branches 1 and 2 of A")
        expect(editor.get_by_role("table")).to_contain_text("11")
        press(settled(stepper), "End")
        expect(stepper).to_contain_text("after 11 nodes")
        page.locator(".widget-interact").get_by_role("slider").press("ArrowRight")
        nodes = search(Board(), pruning=True, order=[1]).nodes
        expect(page.locator(".widget-interact")).to_contain_text(f"visits {nodes:,} nodes")
