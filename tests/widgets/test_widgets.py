"""The widgets' Python side. test_browser.py clicks through the real thing."""

import pytest

from tttlab import Board, Tree, step_through
from tttlab.lesson import ask, feedback, show_source
from tttlab.recording import recorder, walkthrough
from tttlab.widgets.panel import Job

from ..helpers import TEXTBOOK, WIN_IN_ONE, Nim, do, settle
from ..programs import on_boards


def test_a_step_is_rendered_once(monkeypatch):
    stepper, paints = settle(step_through(WIN_IN_ONE)), []
    monkeypatch.setattr(stepper, "paint", lambda: paints.append(stepper.index))
    do(stepper, "move", "forward")
    assert paints == [1]


def test_a_step_sent_ahead_is_the_page_that_the_step_will_have(monkeypatch):
    stepper, sent = step_through(TEXTBOOK, pruning=True, hide_leaves=True), []
    monkeypatch.setattr(stepper.surface.carrier, "send", sent.append)
    version, before = str(stepper.cache_version), stepper.html
    stepper.act("ahead", [version, [1, 13]])
    assert (stepper.index, stepper.html, len(sent)) == (0, before, 2)
    for frame in sent:
        assert do(stepper, "go", frame["index"]).html == frame["html"]
    stepper.act("move", "back", press_id="t1")
    assert 'data-answered="t1"' in stepper.html
    assert (stepper.index, str(stepper.cache_version)) == (12, version)


@pytest.mark.parametrize(
    ("position", "action", "value"),
    [
        (TEXTBOOK, "switch", "hide_leaves"),
        (TEXTBOOK, "switch", "pruning"),
        (WIN_IN_ONE, "fold", "20"),
    ],
)
def test_any_other_change_outdates_the_steps_sent_ahead(position, action, value, monkeypatch):
    stepper, sent = do(step_through(position), "move", "end"), []
    monkeypatch.setattr(stepper.surface.carrier, "send", sent.append)
    version = str(stepper.cache_version)
    do(stepper, action, value).act("ahead", [version, [1]])
    assert not sent and not stepper.error and f'data-version="{version}"' not in stepper.html


def test_a_new_recording_puts_nothing_above_the_buttons(monkeypatch):
    stepper = step_through(TEXTBOOK)
    monkeypatch.setattr(Job, "start", lambda job: None)
    stepper.act("switch", "pruning")
    assert stepper.html.index("Recording the search") > stepper.html.index('data-value="end"')


def test_moving_through_the_steps():
    stepper = step_through(TEXTBOOK, pruning=True)
    moves = ["back", "forward", "skip", "skip", "start", "cut", "cut", "end", "forward"]
    assert [do(stepper, "move", move).walk.index for move in moves] == [
        0,
        1,
        8,
        25,
        0,
        13,
        13,
        25,
        25,
    ]
    assert "ttt-best" in stepper.html
    assert 'data-tick="0"' in do(stepper, "play").html
    for index in [0, 0, *range(1, 25)]:
        do(stepper, "tick", str(index))
    assert (stepper.walk.index, stepper.playing) == (25, False)
    assert do(stepper, "switch", "pruning").recording.nodes == 13


@pytest.mark.slow
@pytest.mark.parametrize(
    ("position", "options"),
    [
        (Tree([[[1, 2], 3], [[0, [5, 6]], [7, 8]], 2], False), {"pruning": True}),
        (Tree.random(2, 4, seed=1), {"max_depth": 2}),
        (Board("XOX/OO./X.."), {}),
        (WIN_IN_ONE, {"pruning": True, "cache": True, "symmetry": True}),
        (Board("XXX/OO./..."), {}),
        (Nim(5), {"cache": True}),
        (WIN_IN_ONE, {"algorithm": on_boards.not_restored}),
        (WIN_IN_ONE, {"algorithm": lambda board: [board.play(m).is_over for m in board.moves()]}),
        (WIN_IN_ONE, {"algorithm": eval("lambda board: board.play(5).score")}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_step_paints(position, options):
    stepper = step_through(position, **options)
    for index in range(stepper.walk.last + 1):
        assert f"Step {index + 1} of" in do(stepper, "go", index).html and not stepper.error


def test_folded_nodes_open(monkeypatch):
    for limit in (25_000, 100):
        monkeypatch.setattr(walkthrough, "RECORD_LIMIT", limit)
        monkeypatch.setattr(recorder, "TOP_NODES", 10)
        stepper = do(step_through(Board("X../.O./..X")), "move", "end")
        drawn, node = stepper.html.count("ttt-node"), stepper.walk.recording.root.children[-1]
        assert do(stepper, "fold", str(node.id)).html.count("ttt-node") == drawn + 5


def test_labels_and_source_stay_text():
    class Tagged(Nim):
        def __str__(self):
            return "<img src=x>"

    def function(position):
        return on_boards.nested(position)  # <script>

    html = do(step_through(Tagged(2), function), "move", "end").html
    assert (
        "&lt;img" in html and "&lt;script" in html and "<img" not in html and "<script" not in html
    )


def test_lesson_helpers(capsys):
    question = ask("1 < 2?", {"Yes": "It is.", "No": "Look again."}, right="Yes")
    assert "It is." not in question.html and "1 &lt; 2" in question.html
    assert "Not quite.</b> Look again." in do(question, "choose", "1").html
    with pytest.raises(ValueError, match="not among"):
        ask("?", {"a": ""}, right="b")
    for answer in (..., 2, 3, "x"):
        feedback(answer, lambda n: n + 1 == 3, "Hint.")
    said = capsys.readouterr().out.splitlines()
    assert [line[:8] for line in said] == ["Replace ", "✓ Right!", *["✗ Not ye"] * 2]
    feedback(lambda: 1 / 0, lambda function: function(), "Hint.")
    feedback((1, 0), 1000, "Hint.")
    feedback(lambda board: ..., bool, "Hint.")
    said = capsys.readouterr().out
    assert all(words in said for words in ("ZeroDivisionError", "comma", "Replace each"))
    assert [feedback(n, 1, "Hint.", then=lambda: "prize") for n in (1, 2)] == ["prize", None]
    assert "def nested(board):" in show_source(on_boards.nested).data
