"""The widgets as ipywidgets: read, set, observed, linked and closed from Python."""

from contextlib import nullcontext
from threading import Event, Thread

import ipywidgets
import pytest

from tttlab import Board, Tree, compare_live, play, practice, search, step_through
from tttlab.lesson import side_by_side
from tttlab.recording import recorder, walkthrough

from ..helpers import TEXTBOOK, WIN_IN_ONE, click, do, settle


def test_a_stepper():
    stepper, slider = step_through(TEXTBOOK), ipywidgets.IntSlider(max=25)
    stepper.pruning = True
    stepper.index = 13
    assert stepper.recording.nodes == 11 and "cannot matter" in stepper.html
    ipywidgets.link((stepper, "index"), (slider, "value"))
    assert do(stepper, "move", "forward").index == slider.value == 14
    slider.value = 25
    stepper.playing = True
    assert (stepper.index, slider.value) == (0, 0) and "Pause" in stepper.html
    stepper.position = [[1, 2], [3, 4]]
    assert (stepper.recording.value, stepper.position, stepper.playing) == (
        3,
        Tree([[1, 2], [3, 4]]),
        False,
    )


def test_interact():
    stepper = step_through(TEXTBOOK)
    controls = ipywidgets.interactive(lambda step: setattr(stepper, "index", step), step=(0, 25))
    controls.children[0].value = 5
    assert "Step 6 of" in stepper.html


@pytest.mark.slow
def test_a_game_drives_a_stepper_and_the_counts():
    game = play("X../.O./..X", human="both")
    stepper, live = step_through(game.board, pruning=True), compare_live()
    ipywidgets.dlink((game, "board"), (stepper, "position"))
    ipywidgets.link((game, "board"), (live, "position"))
    assert live.comparison.rows[0].nodes == 1053
    click(game, 1)
    assert (
        stepper.recording.nodes
        == live.comparison.rows[2].nodes
        == search(game.board, pruning=True).nodes
    )
    click(live, 7)
    assert game.board == Board("XO./.O./.XX") == stepper.position
    game.board = Board(rows=4, cols=4)
    stepper.close()
    assert live.comparison.rows[0].nodes == 47_297 and not live.error


@pytest.mark.parametrize(
    ("make", "name", "value", "cause"),
    [
        (play, "board", "XX./.../...", "take turns"),
        (play, "board", None, "not None"),
        (play, "level", "insane", "one of"),
        (play, "pruning", "no", "True or False"),
        (lambda: step_through(TEXTBOOK), "index", 99, "from 0 to 28"),
        (lambda: step_through(TEXTBOOK), "index", 1.5, "whole number"),
        (lambda: step_through(TEXTBOOK), "position", "[1, x]", "where a number"),
        (lambda: step_through(WIN_IN_ONE), "position", None, "not None"),
        (lambda: step_through(TEXTBOOK), "hide_leaves", "yes", "True or False"),
        (lambda: step_through(TEXTBOOK), "playing", "yes", "True or False"),
        (lambda: step_through(TEXTBOOK), "recording", None, "read-only"),
        (lambda: step_through(WIN_IN_ONE, symmetry=True), "position", TEXTBOOK, "needs a Board"),
        (
            lambda: step_through(WIN_IN_ONE, lambda b: b.play(5).score),
            "pruning",
            True,
            "decides these",
        ),
        (lambda: compare_live(WIN_IN_ONE), "position", 5, "not a position"),
        (lambda: compare_live(WIN_IN_ONE), "comparison", None, "read-only"),
    ],
)
@pytest.mark.parametrize("is_held", [False, True])
def test_a_bad_value_changes_nothing(make, name, value, cause, is_held):
    widget = settle(make())
    before = getattr(widget, name), widget.html
    holding = widget.hold_trait_notifications() if is_held else nullcontext()
    with pytest.raises(Exception, match=cause), holding:
        setattr(widget, name, value)
    assert (getattr(widget, name), settle(widget).html) == before


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: play(WIN_IN_ONE, human="both"), "board"),
        (lambda: step_through(WIN_IN_ONE), "position"),
        (lambda: compare_live(WIN_IN_ONE), "position"),
    ],
)
def test_text_can_be_set_while_notifications_are_held(make, name):
    widget, seen = settle(make()), []
    widget.observe(lambda change: seen.append(change.new), name)
    with widget.hold_trait_notifications():
        setattr(widget, name, "XOX/.OO/.X.")
        assert not seen
    assert seen == [getattr(widget, name)] == [Board("XOX/.OO/.X.")] and not settle(widget).error


def test_so_can_a_board_of_the_functions_own_kind():
    def count(text, mark="O"):
        free = [at for at in range(9) if text[at] == " "]
        return 1 + sum(count(text[:at] + mark + text[at + 1 :], "X") for at in free[:1])

    stepper = step_through("X XOO X  ", count)
    with stepper.hold_trait_notifications():
        stepper.position = "XOX OO XX"
    assert stepper.recording.nodes == count("XOX OO XX") and not stepper.error


@pytest.mark.slow
def test_closing_ends_the_work_and_the_children():
    game = settle(play(Board(), human="O", pruning=False, level="impossible"))
    game.act("why")
    inner, sheet = game.below, do(practice(TEXTBOOK), "solution")
    job, solution = inner.jobs["record"], sheet.below
    side_by_side(game, sheet).close()
    job.finished.wait()
    assert inner.walk is None
    assert not any(
        each.comm for each in (game, inner, inner.surface, inner.surface.carrier, solution)
    )


@pytest.fixture
def held(monkeypatch):
    """Recordings in the background wait until they are let go."""
    release, start = Event(), Thread.start
    monkeypatch.setattr(
        Thread,
        "start",
        lambda thread: start(Thread(target=lambda: release.wait() and thread.run())),
    )
    yield release
    release.set()


def test_a_second_press_does_not_undo_the_first(held, monkeypatch):
    stepper = step_through(WIN_IN_ONE)
    stepper.act("switch", "pruning")
    stepper.act("switch", "depth_weighting")
    held.set()
    assert (stepper.recording.nodes, stepper.recording.value) == (15, -4)

    for module in (walkthrough, recorder):
        monkeypatch.setattr(module, "RECORD_LIMIT", 400)
    monkeypatch.setattr(recorder, "TOP_NODES", 10)
    stepper = do(step_through(Board("X../.O./..X")), "move", "end")
    held.clear()
    for node in stepper.walk.recording.root.children[-2:]:
        stepper.act("fold", str(node.id))
    held.set()
    assert settle(stepper).html.count('aria-expanded="true"') == 2


def test_presses_during_a_recording_wait_their_turn(held):
    stepper = step_through(TEXTBOOK)
    stepper.act("switch", "pruning")
    for action, value in [("move", "cut"), ("switch", "hide_leaves"), ("move", "forward")]:
        stepper.act(action, value)
    assert (stepper.index, stepper.hide_leaves) == (0, False)
    held.set()
    assert (settle(stepper).index, stepper.hide_leaves) == (14, True)


def test_presses_that_waited_for_a_failed_job_do_not_hide_its_error(held):
    stepper = step_through(TEXTBOOK)
    with stepper.changing():
        stepper.start("record", lambda on_progress: 1 / 0, print)
    stepper.act("move", "end")
    held.set()
    assert "ZeroDivisionError" in settle(stepper).html and stepper.index == 0


def test_cache_and_symmetry_are_hidden_unless_on():
    for widget in (step_through(WIN_IN_ONE), settle(compare_live(WIN_IN_ONE))):
        assert "Cache" not in widget.html.replace("cached", "") and "Symmetry" not in widget.html
        assert "Symmetry" in do(widget, "more").html and "More…" not in widget.html
    assert "Cache" in step_through(WIN_IN_ONE, cache=True).html
