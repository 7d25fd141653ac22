"""The live comparison, driven as its controls drive it."""

import re
from threading import Thread

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from tttlab import Board, Tree, compare_live, play, record, search, step_through
from tttlab.tree import count_leaves

from ..helpers import TEXTBOOK, WIN_IN_ONE, Endless, Nim, click, do, settle, trees


def words(live):
    return Markup(live.html).striptags()


def kept(live):
    return [(row.name, row.nodes) for row in live.contest.standings().rows[4:]]


def lanes(live):
    return {lane.row.name: lane.row.nodes for lane in live.race.lanes}


def saved(live):
    return {row[0]: row[3] for row in live.contest.standings().table()}


def leaves(live):
    """Each leaf's box, from the left within each level, with a ? if it was not visited."""
    boxes = re.findall(r'value="([^"]*)"\s+class="ttt-leaf-(\w+)"', live.html)
    return " ".join(value + "?" * (state != "seen") for value, state in boxes)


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
        assert lanes(live)["alpha-beta"] == found.nodes
    assert "." in do(live, "evaluation", "open lines").comparison.table()[1][4]


def test_the_live_comparison_explains_what_it_cannot_count():
    live = settle(compare_live("XO./.../...", limit=30_000, max_depth=2, evaluate=lambda board: 1))
    assert live.settings.evaluation == "yours"
    click(live, 0)
    assert "if X began" in live.error and live.is_stale
    assert not do(live, "first", "O").error and "X to move" in words(live)
    assert "such as 4 0 2" in do(live, "order", "4 x").error
    assert do(live, "size", "4×4").comparison.table()[1][1] == "257"
    do(live, "depth", "")
    assert "Set a depth limit" in do(live, "clear").error
    live.position = Endless(1)
    assert "last over 150 moves" in settle(live).error
    assert do(live, "depth", "3").comparison.rows[0].nodes == 4


def test_the_live_comparison_keeps_what_was_set():
    live = do(do(compare_live("XO./.../...", max_depth=2), "first", "O"), "clear")
    assert live.position == Board(to_move="O")
    live.position = Board("X.../.O../..../....")
    assert do(live, "k", "3").position == Board("X.../.O../..../....", k=3)
    live.position = "XXX/OO./..."
    assert "None</td>" not in settle(live).html and "Game over" in live.html


def test_kept_rows_are_named_ranked_and_mapped():
    board = Board("X../.O./..X")
    live = do(settle(compare_live(board, order="random", seed=7)), "keep")
    for action, value in (("order", "8, 6"), ("order", ""), ("tie", "strict"), ("depth", "2")):
        do(do(do(live, action, value), "keep"), "keep")
    rows = {
        "random 7": {"order": "random", "seed": 7},
        "8 6 first": {"order": [8, 6]},
        "usual order": {},
        "usual order, α > β": {"cut_on_tie": False},
        "usual order, α > β, depth 2": {"cut_on_tie": False, "max_depth": 2},
    }
    counts = {f"Kept: {n}": search(board, pruning=True, **each).nodes for n, each in rows.items()}
    assert kept(live) == sorted(counts.items(), key=lambda row: row[1])
    assert len(live.comparison.rows) == 4 and "Map Kept: random 7" not in live.html
    do(do(live, "depth", ""), "map", "Kept: random 7")
    assert lanes(live)["Kept: random 7"] == counts["Kept: random 7"]
    assert "random 7" not in do(live, "drop", "Kept: random 7").html


def test_kept_rows_come_back_with_their_position():
    live = do(settle(compare_live("X../.O./..X")), "keep")
    for square in (1, 0):  # Without square 0, the marks cannot be those of a game that X began.
        click(live, square)
        assert live.is_stale or (kept(live) == [] and "rows come back" in words(live))
        click(live, square)
        assert kept(live) == [("Kept: usual order", 318)] and "come back" not in words(live)
    live.position = TEXTBOOK
    assert "Kept" not in settle(live).html
    live.position = "X../.O./..X"
    assert kept(settle(live)) == [("Kept: usual order", 318)]


def test_every_row_is_measured_against_the_first():
    board = Board("X../.O./..X")
    live = do(do(do(compare_live(board, cache=True), "keep"), "switch", "cache"), "keep")
    cached = search(board, pruning=True, cache=True).nodes
    assert saved(live)["Kept: usual order, cache"] == f"{1 - cached / 1_053:.1%}"
    assert saved(live)["Kept: usual order"] == saved(live)["alpha-beta"] == "69.8%"
    do(live, "switch", "cache")
    assert saved(live)["Kept: usual order, cache"] == saved(live)["alpha-beta"]
    assert saved(do(live, "depth", "2"))["Kept: usual order"] == "-"


def test_keep_waits_for_the_count_of_the_order_that_was_just_typed():
    live, board = compare_live("X../.O./..X"), Board("X../.O./..X")
    orders = {"1 3": [1, 3], "2 6": [2, 6], "7": [7]}
    with live.changing():  # No count can begin until all the presses have come.
        for text in orders:
            live.act("order", text)
            live.act("keep")
    assert dict(kept(settle(live))) == {
        f"Kept: {text} first": search(board, pruning=True, order=order).nodes
        for text, order in orders.items()
    }


def test_a_typo_stays_with_its_error_and_nothing_is_kept():
    live = do(do(compare_live("X../.O./..X"), "order", "2 6"), "order", "2 b")
    for press in (["keep"], ["more"], ["map", "minimax"], ["tie", "strict"], ["keep"]):
        assert "not “2 b”" in do(live, *press).error and 'value="2 b"' in live.html
        assert kept(live) == [] and live.comparison is None
    assert not do(do(live, "order", "2 1"), "keep").error
    assert list(live.contest.kept_here()) == ["Kept: 2 1 first, α > β"]


@pytest.mark.parametrize(
    ("side", "text", "order"),
    [
        (3, "48623517", (4, 8, 6, 2, 3, 5, 1, 7)),
        (3, "048", (0, 4, 8)),
        (3, " [4, 0,2] ", (4, 0, 2)),
        (4, "12", (12,)),
        (4, "1 2 15", (1, 2, 15)),
        *((3, text, None) for text in ("4 86", "519", "[1, 1], [0, 2]", "4-8", "-1", "[]", "²")),
        *((4, text, None) for text in ("48623517", "012", "16")),
    ],
)
def test_a_typed_order_has_one_meaning_or_is_refused(side, text, order):
    live = do(compare_live(Board(rows=side, cols=side), max_depth=1), "order", text)
    if order:
        assert live.comparison.rows[0].options.order == order
    else:
        assert f"from 0 to {side * side - 1} with spaces between them" in live.error


def test_the_race_opens_at_its_start():
    text = words(settle(compare_live(TEXTBOOK)))
    assert "minimax: 0 nodes" in text and "alpha-beta: 0 nodes" in text and "finished" not in text


def test_the_maps_can_all_be_switched_off():
    live = do(do(settle(compare_live(WIN_IN_ONE)), "map", "minimax"), "map", "alpha-beta")
    assert "Race" not in words(live) and "too big" not in words(live)
    assert "With a perfect move order, alpha-beta would visit 10 nodes." in words(live)


def test_a_random_order_stays_until_it_is_shuffled():
    live = do(compare_live("X../.O./..X"), "order", "random")
    seeds = set()
    for _ in range(3):
        seed = int(re.search(r"seed (\d+)", words(do(live, "shuffle")))[1])
        found = search(live.position, pruning=True, order="random", seed=seed)
        assert do(live, "tie", "cut").comparison.rows[2].nodes == found.nodes
        seeds.add(seed)
    assert len(seeds) > 1


def test_an_order_function_stays_on_the_menu():
    live = compare_live("X../.O./..X", order=lambda board: board.moves()[::-1])
    counts = [do(live, "order", o).comparison.rows for o in ("right-to-left", "your function")]
    assert counts[0] == counts[1] != do(live, "order", "").comparison.rows


def test_a_tree_is_edited_and_a_stepper_follows():
    live, stepper = settle(compare_live(TEXTBOOK)), step_through(TEXTBOOK, pruning=True)
    ipywidgets.dlink((live, "position"), (stepper, "position"))
    assert leaves(live) == "3 12 8 2 4? 6? 14 5 2" and "≤ 2" in live.html
    assert leaves(do(live, "swap", "2 2")) == "3 12 8 2 4? 6? 14 2 5?"
    assert leaves(do(live, "leaf 0 0", " −2.5 ")) == "−2.5 12 8 2 4 6 14 2 5?"
    assert leaves(do(live, "swap", "1")) == "2 4 6 −2.5 12? 8? 14 2 5?"
    do(live, "begins", "MIN")
    assert stepper.position == Tree([[2, 4, 6], [-2.5, 12, 8], [14, 2, 5]], maximizing=False)
    assert live.comparison.rows[1].nodes == stepper.recording.nodes == 10


def test_names_go_with_their_branches():
    live = compare_live(Tree({"R": {"<b>": {"E": 3, "F": 12}, "C": [2, 4], "D": 1}}))
    do(do(do(live, "swap", "1"), "leaf 1 1", "7"), "begins", "MIN")
    wanted = Tree({"R": {"C": [2, 4], "<b>": {"E": 3, "F": 7}, "D": 1}}, maximizing=False)
    assert live.position == wanted and "of <b>" not in live.html


@pytest.mark.parametrize("text", ["", "x", "1 2", "[1, 2]", "inf", "1e999", "2,5", "<i>"])
def test_bad_text_leaves_the_tree_as_it_was(text):
    live = do(compare_live(TEXTBOOK), "leaf 1 1", text)
    assert live.error.startswith("A leaf holds one finite number") and text in live.error
    assert live.position == TEXTBOOK and live.comparison.rows[1].nodes == 11


def test_a_box_that_is_no_longer_a_leaf_changes_nothing():
    live = do(do(compare_live(Tree([1, [2, 3]])), "swap", "1"), "leaf 0", "5")
    assert "tree changed" in live.error and live.position == Tree([[2, 3], 1])


@settings(max_examples=30)
@given(trees, st.sampled_from([None, "right-to-left", "best-first"]), st.booleans())
def test_the_picture_stays_as_typed_and_shows_what_is_visited(tree, order, cache):
    live = settle(compare_live(tree, order=order, cache=cache))
    assert not live.error and (live.picture is None) == (count_leaves(tree) > 32)
    if live.picture:
        nodes = record(tree, pruning=True, order=order, cache=cache).root.walk()
        spots = live.picture.spots
        seen = {path for path, spot in spots.items() if spot.state == "seen"}
        assert seen == {node.path for node in nodes if node.visited}
        for path, spot in spots.items():
            if path and path[-1]:
                assert spots[*path[:-1], path[-1] - 1].column < spot.column
    live.close()


def test_any_position_will_do_and_takes_the_settings_that_fit():
    live = compare_live(WIN_IN_ONE, order="center-first", symmetry=True, cut_on_tie=False)
    for position in (Nim(7), Tree.random(2, 6, seed=1), Tree(5), TEXTBOOK):
        live.position = position
        found = search(position, pruning=True, cut_on_tie=False)
        assert live.comparison.rows[1].nodes == found.nodes and not live.error
        assert "Race" in words(live) and "Center-first" not in live.html
    live.position = "[[1, 2], 3]"
    assert leaves(settle(live)) == "3 1 2"


def test_the_position_can_be_text_while_notifications_are_held_but_never_none():
    for start, text in ((WIN_IN_ONE, "XOX/.OO/.X."), (TEXTBOOK, "[1, 2]")):
        live = compare_live(start)
        with live.hold_trait_notifications():
            live.position = text
        assert live.comparison.position == live.position == type(start)(text)
        with pytest.raises(TypeError, match="not None"):
            live.position = None


@pytest.mark.parametrize("squares", [[8], [0]], ids=["another board", "impossible marks"])
def test_new_game_takes_a_linked_comparison_back(squares):
    start = Board("XO./.X./.O.")
    game, live = play(start, human="both"), compare_live(start)
    ipywidgets.dlink((game, "board"), (live, "position"))
    click(live, *squares)
    do(game, "new")
    assert live.comparison.position == game.board and not live.error
    assert live.editor.cells == list(game.board.cells)


def test_a_finished_game_takes_no_more_marks():
    live = compare_live("XXX/OO./...")
    click(live, 8)
    assert live.error.startswith("X has won") and live.comparison.rows[0].nodes == 1


def test_it_needs_no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(Thread, "start", refuse)
    live = compare_live(TEXTBOOK)
    live.act("swap", "2 2")
    assert lanes(live) == {"minimax": 13, "alpha-beta": 10} and "Race" in words(live)
