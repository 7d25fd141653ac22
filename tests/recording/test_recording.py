import sys
from dataclasses import dataclass
from itertools import count
from math import inf

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tttlab import Board, SearchTooBigError, minimax, open_lines, record, search
from tttlab.api import prepare
from tttlab.engine.options import Options
from tttlab.recording import recorder, textbook, walkthrough
from tttlab.recording.walkthrough import Walkthrough

from ..helpers import (
    TEXTBOOK,
    UNFINISHED,
    WIN_IN_ONE,
    Endless,
    Nim,
    texts,
    trees,
    unwatched,
    weighted,
)
from ..programs import on_boards

MIDGAME = Board("X../.O./..X")


def lines(recording, kind):
    return [recording.source[s.line].strip() for s in recording.steps if s.kind == kind]


def assert_sound(recording, true_value):
    graph = recording.graph
    assert networkx.is_arborescence(graph) and graph.in_degree(0) == 0
    assert sum(visited for _, visited in graph.nodes("visited")) == recording.nodes
    for _, node in graph.nodes(data=True):
        assert node["low"] <= true_value(node["position"]) <= node["high"]
    assert all(step.node in graph and step.text.endswith(".") for step in recording.steps)


def test_the_textbook_tree():
    recording = record(TEXTBOOK, pruning=True)
    assert repr(recording) == "<Recording: value 3, move 0, 11 nodes, 26 steps>"
    nodes = recording.graph.nodes
    assert [n["position"].score for n in nodes.values() if not n["visited"]] == [4, 6]
    middle = list(recording.graph.successors(0))[1]
    assert (nodes[middle]["low"], nodes[middle]["high"], recording.leaves) == (-inf, 2, 7)
    (cut,) = (step for step in recording.steps if step.kind == "cut")
    assert (cut.node, cut.window, cut.nodes, cut.leaves, cut.skipped) == (middle, (3, 2), 7, 4, 2)
    assert cut.text == (
        "At C, α = 3 ≥ β = 2, so MIN's other two moves cannot matter and are skipped. β has just come from the leaf 2, and α comes from A, where MAX can choose B instead."
    )
    assert recording.steps[3].text.endswith("B is worth at most 3, and β falls to 3.")
    assert lines(recording, "cut")[0].startswith("break")
    assert lines(recording, "back")[:2] == ["beta = min(beta, best)", "if value < best:"]
    assert lines(recording, "enter")[2] == "return position.score, None"


def test_the_source_shows_the_tie_rule_that_ran():
    source = "\n".join(record(TEXTBOOK, pruning=True, cut_on_tie=False).source.values())
    assert source.count("if alpha > beta:") == 2 and ">=" not in source


@pytest.mark.slow
@given(trees, st.booleans(), st.booleans(), st.booleans())
def test_what_is_proved_is_true_on_random_trees(tree, pruning, tie, cache):
    options = {"pruning": pruning, "cut_on_tie": tie, "cache": cache}
    recording = record(tree, **options)
    assert_sound(recording, lambda position: minimax(position)[0])
    assert recording.nodes == search(tree, **options).nodes
    assert recording.graph.nodes[0]["low"] == recording.graph.nodes[0]["high"] == recording.value
    assert all("cannot matter" in step.text for step in recording.steps if step.kind == "cut")


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"cache": True}, {"cache": True, "symmetry": True, "cut_on_tie": False}]
)
def test_what_is_proved_is_true_on_boards(options):
    for board in UNFINISHED[30::150]:
        recording = record(board, pruning=True, depth_weighting=True, **options)
        assert_sound(recording, weighted)
        assert all("cannot matter" in step.text for step in recording.steps if step.kind == "cut")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nested", "pair", "negamax", "children_first", "cached"])
def test_students_functions(name):
    function = getattr(on_boards, name)
    recording = record(MIDGAME, function)
    assert_sound(recording, lambda position: minimax(position)[0])
    assert recording.nodes == search(MIDGAME, function).nodes
    assert recording.graph.nodes[0]["low"] == recording.graph.nodes[0]["high"] == 0


def test_a_pair_of_functions_is_listed_and_followed():
    recording = record(WIN_IN_ONE, on_boards.pair)
    listed = [line for line in recording.source.values() if line.startswith("def ")]
    assert listed == ["def pair(board):", "def min_value(board):", "def max_value(board):"]
    assert all(step.line in recording.source for step in recording.steps)
    assert recording.steps[-1].text.endswith("your function returns −1.")


def test_a_cache_hit_is_not_a_cut():
    recording = record(MIDGAME, cache=True)
    hits = [node for node, kind in recording.graph.nodes("kind") if kind == "cached"]
    assert hits and not any(recording.graph.out_degree(hit) for hit in hits)
    assert all(visited for _, visited in recording.graph.nodes("visited"))
    assert sum("is in the cache" in text for text in texts(recording)) == len(hits)


def test_heuristic_values_finished_games_and_skips_are_told_apart():
    recording = record(WIN_IN_ONE, pruning=True, max_depth=2, evaluate=open_lines)
    assert {kind for _, kind in recording.graph.nodes("kind")} == {
        "inner",
        "leaf",
        "guess",
        "skipped",
    }
    assert any("uses the heuristic value" in text for text in texts(recording))
    assert "looking two moves ahead" in texts(recording)[-1]


def test_an_unjustified_skip_is_given_no_reason():
    assert "The search skips MIN's other two moves." in texts(
        record(TEXTBOOK, on_boards.returns_in_loop)
    )


def test_another_game_and_a_finished_one():
    assert "best move is move 1" in texts(record(Nim(5), pruning=True))[-1]
    assert texts(record(Board("XXX/OO./..."))) == [
        "The search starts. X has won, so the search returns the score 1."
    ]


def test_the_previous_tracer_is_restored():
    def debugger(frame, event, arg):
        return None

    previous = sys.gettrace()
    sys.settrace(debugger)
    try:
        record(TEXTBOOK)
        with pytest.raises(SearchTooBigError, match="step_through"):
            record(TEXTBOOK, limit=3)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(previous)


def test_a_move_is_not_called_best_when_others_went_untried():
    ending = record(Board("..O/OXX/XXO"), on_boards.returns_in_loop).steps[-1].text
    assert (
        "best" not in ending.partition(", but")[0] and "returns 1, but O can get a draw" in ending
    )


@pytest.mark.slow
def test_the_limit_allows_alphabeta_from_the_empty_board():
    assert record(Board(), pruning=True).nodes == 18_297
    with pytest.raises(SearchTooBigError, match="25,000"):
        record(Board())


@pytest.mark.parametrize(
    ("function", "pruning"), [(None, False), (None, True), (on_boards.cached, False)]
)
def test_top_levels_have_the_true_counts(function, pruning, monkeypatch):
    monkeypatch.setattr(walkthrough, "RECORD_LIMIT", 100)
    monkeypatch.setattr(recorder, "RECORD_LIMIT", 100)
    monkeypatch.setattr(recorder, "TOP_NODES", 10)
    _, program, options = prepare(MIDGAME, function, Options(pruning=pruning))
    walk = Walkthrough.of(program, MIDGAME, options, unwatched)
    whole = record(MIDGAME, function, pruning=pruning)
    top = walk.recording
    assert f"{whole.nodes:,} nodes" in walk.notice
    assert max(depth for _, depth in top.graph.nodes("depth")) == 1
    for ours, theirs in zip(top.root.children, whole.root.children, strict=True):
        assert (ours.size, ours.proved) == (theirs.size, theirs.proved)
    for name in ("nodes", "leaves", "skipped"):
        assert getattr(top.steps[-1], name) == getattr(whole.steps[-1], name)
    walk.go_to(5)
    deeper = walk.deepened(top.root.children[:1], unwatched)
    assert deeper.recording.root.children[0].children and deeper.step.text == walk.step.text


def test_top_levels_still_follow_the_source():
    recording = Walkthrough.of(textbook.TEXTBOOK, Board().play(0), Options(), unwatched).recording
    assert recording.nodes == 59_705
    assert set(lines(recording, "done")) == {"return best, best_move"}


@pytest.mark.slow
def test_a_search_too_big_to_count_is_shown_to_a_smaller_depth():
    walk = Walkthrough.of(textbook.TEXTBOOK, Board(rows=4, cols=4), Options(limit=3000), unwatched)
    assert "looking 2 moves ahead" in walk.notice and walk.recording.nodes == 1 + 16 + 16 * 15
    with pytest.raises(SearchTooBigError, match="too deep"):
        Walkthrough.of(textbook.TEXTBOOK, Endless(1), Options(), unwatched)


@dataclass(frozen=True)
class Wide:
    """Two moves, with 10,000 choices for each, and every game is a draw."""

    depth: int = 0
    score = 0
    is_over = property(lambda self: self.depth == 2)
    maximizing = property(lambda self: self.depth != 1)
    played = count()

    def moves(self):
        return range(10_000)

    def play(self, move):
        next(self.played)
        return Wide(self.depth + 1)


@pytest.mark.parametrize(("pruning", "limit"), [(False, 100), (True, 11_000)])
def test_a_very_wide_game_is_refused_before_much_is_kept(pruning, limit):
    before = next(Wide.played)
    with pytest.raises(SearchTooBigError, match="step_through"):
        record(Wide(), pruning=pruning, limit=limit)
    assert next(Wide.played) - before < 12 * limit
