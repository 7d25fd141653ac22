"""The 90-minute class of the teacher's guide, on the real lessons, with a mouse and a clicker.

The kernel's answers are delayed, and no action waits for the answer to the one before it.
The teacher waits only to read something, such as the computer's move.
"""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tools.browser import (
    cells,
    command,
    control,
    errors,
    exactly,
    run_cell,
    settled,
    slow_link,
    square,
)
from tttlab import Board, search

from .lessons import LESSONS, cells_to_run, expect_painted
from .projector import expect_legible

pytestmark = pytest.mark.browser
DELAY = 100  # Milliseconds.


def test_the_90_minute_class(lab):
    with lesson(lab, 1) as cell:
        a_volunteer_plays(cell("play("))
    with lesson(lab, 2, "minimax(deeper)") as cell:
        they_call_out_values(cell("step_through(tree)"))
        they_do_an_exercise(cell("minimax(deeper)"))
    with lesson(lab, 3, "move_values(board)") as cell:
        they_see_two_boards(cell("side_by_side(\n"))
    with lesson(lab, 4) as cell:
        they_turn_leaves_over(cell("uncover(seed"))
        they_vote_on_each_leaf(cell("hide_leaves=True"))
        they_choose_numbers(cell("compare_live(Tree"))
    with lesson(lab, 5, "interact") as cell:
        they_bet_on_the_race(cell("compare_live()"))
        they_hold_a_contest(cell('compare_live("X'))
        they_go_on_at_home(cell("dlink("), cell("interact"))


@contextmanager
def lesson(lab, number, *wanted):
    """Clears a lesson, and runs it a cell at a time. Yields a way to find a cell by its code."""
    chosen = cells_to_run(LESSONS[number], *wanted)

    def cell(code):
        [index] = [index for index, saved in chosen.items() if code in saved.source]
        return cells(page).nth(index)

    with lab.open(LESSONS[number], height=720) as page:
        command(page, "notebook:clear-all-cell-outputs")
        for index in chosen:
            run_cell(cells(page).nth(index))
        expect_painted(page, chosen)
        slow_link(page, DELAY)
        yield cell
        slow_link(page, 0)
        expect(errors(page)).to_have_count(0)


def click(target):
    """Playwright's own click would wait for a control that is still painted as disabled."""
    target.hover()
    target.page.mouse.down()
    target.page.mouse.up()


def press(widget, *names):
    for name in names:
        click(control(widget, name))


def keys(widget, *names):
    for name in names:
        widget.page.keyboard.press(name)


def choose(widget, menu, option):
    click(widget.get_by_label(menu))
    widget.page.keyboard.type(f"{option}\n")


@contextmanager
def full_screen(cell, pixels=18):
    widget = cell.locator(".ttt section").first
    press(widget, "Full screen")
    expect(control(widget, "Exit full screen")).to_be_visible()
    yield widget
    expect_legible(widget, pixels)
    press(widget, "Exit full screen")
    expect(widget.page.locator(":fullscreen")).to_have_count(0)


def play_carelessly(game):
    """Takes the first empty square until the game is over."""
    free = game.locator(".ttt-board [aria-disabled=false]")
    over = game.locator(".ttt-primary", has_text="New game")
    while True:
        expect(free.or_(over).first).to_be_visible()
        if over.count():
            return
        taken = square(game, int(free.first.locator("small").inner_text()))
        taken.dblclick()  # It counts once, even if the computer replies between the clicks.
        expect(taken).to_have_accessible_name(re.compile(": O"))


def a_volunteer_plays(cell):
    with full_screen(cell) as game:
        play_carelessly(game)
        expect(game).to_contain_text("The computer wins.")
        press(game, "Why this move?")
        stepper = cell.locator(".ttt-stepper")
        expect(stepper).to_be_focused()
        keys(stepper, "End")
        expect(stepper.get_by_role("slider")).not_to_have_value("0")
        press(stepper, "Return to the game")
        expect(game).to_be_focused()

        choose(game, "Level", "Medium")
        keys(game, "PageDown")  # A menu would take this for its last option.
        press(game, "New game")
        expect(stepper).to_have_count(0)
        play_carelessly(game)
        expect(game.get_by_label("Level")).to_have_value("medium")


def they_call_out_values(cell):
    with full_screen(cell) as stepper:
        keys(stepper, "Space", "PageDown", "ArrowRight", "PageUp", "ArrowUp")
        expect(stepper).to_contain_text("Step 9 of 29")
        keys(stepper, "End", "PageUp", "PageUp")
        expect(stepper).to_contain_text("Step 27 of 29")
        keys(stepper, "Home", "PageDown")
        control(stepper, "Forward").dblclick()
        press(stepper, "Back")
        keys(stepper, "Space")
        expect(stepper).to_contain_text("Step 4 of 29")
        press(stepper, "Pruning")  # The search is recorded again, and the keys wait their turn.
        keys(stepper, "ArrowDown", "Space")
        expect(stepper).to_contain_text("Step 15 of 26")


def they_do_an_exercise(cell):
    click(cell.locator(".cm-line").first)
    keys(cell, "Home", "Shift+End")
    cell.page.keyboard.type("value = 6")
    keys(cell, "Shift+Enter")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("Right")


def they_see_two_boards(cell):
    plain, weighted = exactly(2, cell.locator(".ttt-game"))
    cell.locator(".jp-OutputArea").evaluate("(output) => output.scrollIntoView()")
    for game, move in ((plain, 1), (weighted, 5)):
        expect(square(game, move)).to_have_accessible_name(re.compile("O, last move"))
        expect(game.locator(".ttt-board")).to_be_in_viewport(ratio=0.99)
    press(plain, "Depth weighting", "New game")
    expect(plain).to_contain_text("The computer wins.")


def they_turn_leaves_over(cell):
    with full_screen(cell) as cards:
        leaves = cards.locator("[data-action=turn]")
        for number in range(9):
            click(leaves.nth(number))
        expect(cards).to_contain_text("Turned 9 of 9")
        press(cards, "Start again")
        for number in (0, 1, 2, 3):
            click(leaves.nth(number))
        keys(cards, "PageUp")  # Undo.
        for number in (4, 6):
            click(leaves.nth(number))
        expect(cards).to_contain_text("Turned 5 of 9")
        expect(cards.locator(".ttt-verdict")).to_contain_text("worth 8")


def they_vote_on_each_leaf(cell):
    stepper, tree = cell.locator(".ttt-stepper"), cell.locator(".ttt-world")
    press(stepper, "Hide leaves", "Hide leaves")
    keys(stepper, "Space", "Space")
    expect(stepper).to_contain_text("Step 3 of 26")
    click(cell.locator(".jp-InputPrompt"))  # Outside the panel.
    keys(stepper, "PageDown", "Space")
    expect(stepper).to_contain_text("Step 5 of 26")
    with full_screen(cell):
        choose(stepper, "Speed", "Slow")
        keys(stepper, "Space", "ArrowDown")
        expect(stepper).to_contain_text("Step 14 of 26")
        expect(stepper.locator(".ttt-sentence")).to_contain_text("α = 3 ≥ β = 2")
        expect(stepper.locator("[aria-current]")).to_contain_text("break")
        expect(stepper.locator(".ttt-skipped")).to_have_count(2)
        for part in ("[aria-current]", "[data-id=window]", ".ttt-counts"):
            expect(stepper.locator(part)).to_be_in_viewport(ratio=0.99)
        expect(tree).to_contain_text("12")
        expect(tree).not_to_contain_text("14")


def they_choose_numbers(cell):
    with full_screen(cell, pixels=10) as live:
        # Its five levels fit the screen only with small notes of α and β.
        x, twenty = (live.locator(f"[data-id='leaf 1 0 0 {move}']") for move in (0, 1))
        expect(twenty).to_have_accessible_name(re.compile("not visited"))
        place = twenty.bounding_box()
        for number in (3, 7, 6):
            click(x)
            keys(live, "Control+a", str(number), "Enter")
        expect(twenty).not_to_have_accessible_name(re.compile("not visited"))
        expect(x).to_have_value("6")
        assert twenty.bounding_box() == place


def they_bet_on_the_race(cell):
    with full_screen(cell) as live:
        minimax, alphabeta = exactly(2, live.locator(".ttt-lane"))
        expect(alphabeta).to_contain_text("alpha-beta: 0 nodes")
        press(live, "Race")
        expect(alphabeta).to_contain_text("18,297 nodes")
        keys(live, "PageDown")
        expect(control(live, "Go on")).to_be_visible()
        expect(minimax.locator(".ttt-counter")).not_to_have_text("549,946 nodes")


def they_hold_a_contest(cell):
    with full_screen(cell) as live:
        press(live, "Keep")
        for order in ("4 8 x", "4", "8 7 6", "4 8 6 2 3 5 1 7"):
            click(live.get_by_label("or type one"))
            keys(live, "Control+a")
            live.page.keyboard.type(order)
            press(live, "Keep")
        keys(live, "Space")  # It starts the race, and does not press Keep again.
        kept = live.get_by_role("row").filter(has_text="Kept:")
        expect(kept).to_have_count(4)
        expect(kept.filter(has_text="4 8 6 2 3 5 1 7")).to_contain_text("1,430")
        expect(kept.filter(has_text="usual order")).to_contain_text("2,338")
        expect(live.locator(".ttt-lane").nth(1)).to_contain_text("1,430 nodes")


def they_go_on_at_home(linked, slider):
    editor, stepper = linked.locator(".ttt-live"), linked.locator(".ttt-stepper")
    press(editor, "Swap branches 1 and 2 of A")
    press(stepper, "End")
    expect(editor.get_by_role("table")).to_contain_text("11")
    expect(settled(stepper)).to_contain_text("11 nodes")
    slider.get_by_role("slider").press("ArrowRight")  # It keeps its key from the stepper.
    nodes = search(Board(), pruning=True, order=[1]).nodes
    expect(slider).to_contain_text(f"visits {nodes:,} nodes")
