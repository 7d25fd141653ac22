"""The live comparison, driven as its controls drive it."""

import pytest

from tttlab import Board, compare_live, search

from ..helpers import click, do, settle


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


@pytest.mark.slow
def test_the_live_comparison_keeps_what_was_set():
    live = do(do(compare_live("XO./.../..."), "first", "O"), "clear")
    assert live.position == Board(to_move="O")
    live.position = Board("X.../.O../..../....")
    assert do(live, "k", "3").position == Board("X.../.O../..../....", k=3)
    live.position = "XXX/OO./..."
    assert "None</td>" not in settle(live).html and "Game over" in live.html
