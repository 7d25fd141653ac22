"""The widgets' Python side. test_browser.py clicks through the real thing."""

from threading import Event, Thread

import pytest

from tttlab import Board, Tree, compare_live, play, search, step_through
from tttlab.lesson import ask, feedback, show_source
from tttlab.opponent import players
from tttlab.recording import recorder, walkthrough
from tttlab.widgets import panel as panel_module
from tttlab.widgets import play as game_module

from ..helpers import DAWDLE, TEXTBOOK, Nim, click, do, settle
from ..programs import on_boards


def test_the_switches_change_the_search():
    game = play(shuffle=False, depth_weighting=False)
    click(game, 0)
    assert "2,338 nodes" in game.html
    do(game, "undo")
    do(game, "switch", "pruning")
    click(game, 0)
    assert "59,705 nodes" in game.html and str(game.match.board) == "X../.O./..."


@pytest.mark.parametrize(("weighting", "move"), [(False, 1), (True, 5)])
def test_dawdling(weighting, move):
    game = settle(play(DAWDLE, depth_weighting=weighting, shuffle=False))
    assert game.match.turns[-1].move == move


def test_a_step_is_rendered_once(monkeypatch):
    stepper, paints = settle(step_through(DAWDLE)), []
    monkeypatch.setattr(stepper, "paint", lambda: paints.append(stepper.index))
    do(stepper, "move", "forward")
    assert paints == [1]


def test_why_opens_the_search_that_was_played():
    panel = play(human="O", level="hard", seed=1)
    game = do(settle(panel), "why")
    found, recording = game.match.last_decision, settle(panel.below).recording
    assert (recording.move, recording.nodes) == (game.match.turns[-1].move, found.nodes)
    assert f"Why X took square {found.move}" in panel.below.html
    assert "Why X" not in do(panel.below, "switch", "pruning").html
    click(game, game.match.board.moves()[0])
    assert panel.below is None


@pytest.fixture
def held(monkeypatch):
    """Makes the computer wait, without noticing any cancellation, until it is let go."""
    release = Event()

    def slow(board, style, dice, watch):
        release.wait()
        return players.decide(board, style, dice, lambda nodes: None)

    monkeypatch.setattr(game_module, "decide", slow)
    yield release
    release.set()


@pytest.mark.parametrize("action", ["new", "undo"])
def test_a_stale_answer_is_never_played(held, action):
    game = play()
    game.act("square", "0@1")
    game.act("square", "1@2")  # Out of turn.
    assert str(game.match.board) == "X../.../..." and "is thinking" in game.html
    job = game.jobs["think"]
    game.act(action)
    held.set()
    job.finished.wait()
    assert game.match.board == Board()


def test_cancelling_stops_the_search_and_the_count_is_live(monkeypatch):
    monkeypatch.setattr(panel_module, "REPAINT_SECONDS", 0)
    game, counting = play(Board(rows=10, cols=10), level="hard", pruning=False), Event()
    game.surface.carrier.observe(
        lambda change: (
            "nodes</b> so far" in change.new and ">0 nodes" not in change.new and counting.set()
        ),
        "value",
    )
    game.act("square", "0@1")
    job = game.jobs["think"]
    counting.wait()
    game.close()
    job.finished.wait()
    assert 0 < job.nodes < 4_000_000 and not game.error


def test_double_and_late_clicks_do_nothing():
    game, other = play(), play()
    for value in ("0@1", "0@1", "8@1", "0@3"):
        do(game, "square", value)
    assert game.match.board.cells.count("X") == 1 and other.match.board == Board()


def test_without_threads_it_thinks_inline(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(Thread, "start", refuse)
    assert play(DAWDLE).match.board.winner == "O"


def test_values_and_the_review():
    game = settle(play(DAWDLE, human="O", show_values=True))
    assert "Square 5: empty, O wins in 1" in game.html
    assert "wins in 1" not in do(game, "values").html
    click(game, 7)
    assert "The computer wins" in game.html and "winning line" in game.html
    assert "square 5 would have won" in do(game, "review").html
    assert do(game, "new").match.score() == {"You": 0, "Computer": 1, "Draws": 0}


def test_sizes_sides_and_levels(monkeypatch):
    game = play(seed=0)
    for action, value in (("size", "4×4"), ("k", "3"), ("level", "impossible"), ("human", "O")):
        do(game, action, value)
    assert (game.match.board.k, game.match.board.moves_left) == (3, 15)
    assert "Proved by the solver" in game.html
    monkeypatch.setattr(players, "PROOF_SECONDS", 1e-9)
    monkeypatch.setattr(game_module, "ANALYSIS_SECONDS", 1e-9)
    assert "Not proved" in do(game, "size", "5×5").html
    assert "out of reach" in do(game, "values").html


def test_errors_appear_in_the_widget(monkeypatch):
    monkeypatch.setattr(game_module, "decide", lambda *arguments: {}["<b>"])
    game = settle(play(human="O"))
    assert "KeyError: &#39;&lt;b&gt;" in game.html
    monkeypatch.setattr(game, "context", lambda: 1 / 0)
    assert "ZeroDivisionError" in do(game, "undo").html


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
        (DAWDLE, {"pruning": True, "cache": True, "symmetry": True}),
        (Board("XXX/OO./..."), {}),
        (Nim(5), {"cache": True}),
        (DAWDLE, {"algorithm": on_boards.not_restored}),
        (DAWDLE, {"algorithm": lambda board: [board.play(m).is_over for m in board.moves()]}),
        (DAWDLE, {"algorithm": eval("lambda board: board.play(5).score")}),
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
        drawn, node = stepper.html.count("ttt-node"), stepper.walk.story.root.children[-1]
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


def test_the_live_comparison_follows():
    live = settle(compare_live("X../.O./...", order=[8]))
    click(live, 8, 1)
    board = Board("XO./.O./..X")
    for action, value, options in (
        ("order", "7, 6", {"order": [7, 6]}),
        ("order", "worst-first", {"order": "worst-first"}),
        ("order", "", {}),
        ("tie", "strict", {"cut_on_tie": False}),
        ("switch", "cache", {"cut_on_tie": False, "cache": True}),
        ("depth", "2", {"cut_on_tie": False, "cache": True, "max_depth": 2}),
    ):
        found = search(board, pruning=True, **options)
        assert do(live, action, value).comparison.rows[2].nodes == found.nodes
        assert f"alpha-beta: {found.nodes} nodes" in live.html
    assert "." in do(live, "guess", "open lines").comparison.table()[1][4]
    assert "var(--ttt-max)" in live.html and "#0068a5" not in live.html


def test_the_live_comparison_explains_what_it_cannot_count():
    live = settle(compare_live("XO./.../...", limit=30_000, max_depth=2, evaluate=lambda board: 1))
    assert live.guess == "yours"
    click(live, 0)
    assert "if X began" in live.error and live.is_stale
    assert not do(live, "first", "O").error and live.to_move == "X"
    assert "such as 4 0 2" in do(live, "order", "4 x").error
    assert do(live, "size", "4×4").comparison.table()[1][1] == "257"
    do(live, "depth", "")
    assert "Set a depth limit" in do(live, "clear").error


def test_lesson_helpers(capsys):
    question = ask("1 < 2?", {"Yes": "It is.", "No": "Look again."}, right="Yes")
    assert "It is." not in question.html and "1 &lt; 2" in question.html
    assert "Not quite.</b> Look again." in do(question, "choose", "1").html
    with pytest.raises(ValueError, match="not among"):
        ask("?", {"a": ""}, right="b")
    for answer in (..., 2, 3, "x"):
        feedback(answer, lambda n: n + 1 == 3, "Hint.")
    said = capsys.readouterr().out.splitlines()
    assert [line[:8] for line in said] == ["Replace ", "✓ Right!", *["✗ Not ye"] * 2, "Is it on"]
    feedback(lambda: 1 / 0, lambda function: function(), "Hint.")
    feedback((1, 0), 1000, "Hint.")
    feedback(lambda board: ..., bool, "Hint.")
    said = capsys.readouterr().out
    assert all(words in said for words in ("ZeroDivisionError", "comma", "Replace each"))
    assert [feedback(n, 1, "Hint.", then=lambda: "prize") for n in (1, 2)] == ["prize", None]
    assert "def nested(board):" in show_source(on_boards.nested).data
