"""The game's Python side."""

from threading import Event, Thread

import pytest

from tttlab import Board, play
from tttlab.opponent import analysis, players
from tttlab.widgets import panel as panel_module
from tttlab.widgets import play as game_module

from ..helpers import WIN_IN_ONE, click, do, settle


def test_the_switches_change_the_search():
    game = play(shuffle=False, depth_weighting=False)
    click(game, 0)
    assert "2,338 nodes" in game.html
    do(game, "undo")
    do(game, "switch", "pruning")
    click(game, 0)
    assert "59,705 nodes" in game.html and str(game.match.board) == "X../.O./..."


@pytest.mark.parametrize(("weighting", "move"), [(False, 1), (True, 5)])
def test_only_weighting_takes_the_immediate_win(weighting, move):
    game = settle(play(WIN_IN_ONE, depth_weighting=weighting, shuffle=False))
    assert game.match.turns[-1].move == move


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


def test_a_click_is_not_lost_because_the_page_lags_behind_the_players_own_clicks():
    game = play(shuffle=False)
    click(game, 0)
    version = game.version
    for action, value in (("undo", None), ("switch", "pruning"), ("square", f"0@{version}")):
        game.act(action, value)
    game.act("why")
    assert "59,705 nodes" in settle(game).html and "Why O took square 4" in game.below.html
    game.close()
    two_people = play(human="both")
    for square in (0, 4, 4, 8):
        two_people.act("square", f"{square}@1")
    assert str(two_people.board) == "X../.O./..X"
    do(two_people, "size", "4×4").act("square", "1@1")
    assert two_people.board.moves_left == 16


def test_without_threads_it_thinks_inline(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(Thread, "start", refuse)
    assert play(WIN_IN_ONE).match.board.winner == "O"


def test_values_and_the_review():
    game = settle(play(WIN_IN_ONE, human="O", show_values=True))
    assert "Square 5: empty, O wins in 1" in game.html
    assert "wins in 1" not in do(game, "values").html
    click(game, 7)
    assert "The computer wins" in game.html and "winning line" in game.html
    assert "square 5 would have led to a win" in do(game, "review").html
    assert do(game, "new").match.score() == {"You": 0, "Computer": 1, "Draws": 0}


def test_sizes_sides_and_levels(monkeypatch):
    game = play(seed=0)
    for action, value in (("size", "4×4"), ("k", "3"), ("level", "impossible"), ("human", "O")):
        do(game, action, value)
    assert (game.match.board.k, game.match.board.moves_left) == (3, 15)
    assert "Proved by the solver" in game.html
    monkeypatch.setattr(players, "PROOF_SECONDS", 1e-9)
    monkeypatch.setattr(analysis, "ANALYSIS_SECONDS", 1e-9)
    assert "Not proved" in do(game, "size", "5×5").html
    assert "too big to search" in do(game, "values").html


def test_errors_appear_in_the_widget(monkeypatch):
    monkeypatch.setattr(game_module, "decide", lambda *arguments: {}["<b>"])
    game = settle(play(human="O"))
    assert "KeyError: &#39;&lt;b&gt;" in game.html
    monkeypatch.setattr(game, "context", lambda: 1 / 0)
    assert "ZeroDivisionError" in do(game, "undo").html


def test_a_game():
    game, boards = play(shuffle=False), []
    game.observe(lambda change: boards.append(str(change.new)), "board")
    click(game, 0)
    assert boards == ["X../.../...", "X../.O./..."]
    game.depth_weighting, game.level, game.board = False, "Impossible", "X.X/OO./X.."
    assert settle(game).board == WIN_IN_ONE.play(1) and game.level == "impossible"
    assert (
        do(game, "switch", "pruning").pruning is False and do(game, "level", "easy").level == "easy"
    )
    game.level = "hard"
    assert '"hard" selected' in game.html


@pytest.mark.parametrize(
    "option", ["pruning", "depth_weighting", "shuffle", "show_values", "chance"]
)
def test_a_switch_is_true_or_false(option):
    with pytest.raises(TypeError, match="True or False"):
        play(**{option: "no"})


def test_without_threads_the_mark_is_painted_before_the_computer_thinks(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    game, pages = play(opponent=lambda board: board.moves()[0]), []
    monkeypatch.setattr(Thread, "start", refuse)
    game.surface.carrier.observe(lambda change: pages.append(change.new), "value")
    game.act("square", "4@1")
    assert (
        "Square 4: X" in pages[0] and "Square 0: empty" in pages[0] and "Square 0: O" in pages[-1]
    )


def test_the_nodes_beside_the_board_are_those_of_the_stepper():
    game = settle(play(Board(rows=4, cols=4, k=3), human="O"))
    decision, why = game.match.last_decision, do(game, "why").below
    assert (
        f"<b>{why.recording.nodes} nodes</b>, and {decision.solver_nodes:,} positions in the solver"
        in game.html
    )
    assert "in the solver are not drawn" in why.html
