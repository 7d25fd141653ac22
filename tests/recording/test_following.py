"""The tracer of the textbook functions, compared with the tracer of users' code."""

import gc
import sys

import pytest

from tttlab import Board, SearchTooBigError, Tree, minimax, record, search
from tttlab.engine.counting import Tally, ignore_progress
from tttlab.engine.options import Options
from tttlab.engine.searching import textbook_view
from tttlab.recording.recorder import Recorder
from tttlab.students.call_graph import CallGraph
from tttlab.students.following import Tracer
from tttlab.students.walker import Visit, Walker

from ..helpers import WIN_IN_ONE


def facts(root):
    return [(n.move, n.answer, n.lines, n.lines_before) for n in root.walk()]


@pytest.mark.parametrize(
    "given",
    [{}, {"pruning": True}, {"cache": True}, {"chance": True}, {"pruning": True, "max_depth": 2}],
    ids=str,
)
def test_both_tracers_see_the_same_in_a_textbook_function(given):
    options, tally = Options(**given), Tally(1_000, ignore_progress)
    recorder = Recorder(options, None, options.cache)
    function, root = options.textbook_function(), textbook_view(WIN_IN_ONE, options, tally)
    walker = Walker(Visit(root, None, None), tally, recorder, None)
    Tracer(walker, CallGraph(function), None).run(function)
    assert facts(recorder.root) == facts(record(WIN_IN_ONE, **given).root)


def test_a_search_inside_the_search_is_no_part_of_it():
    def best_first(board):
        return sorted(board.moves(), key=lambda move: minimax(board.play(move))[0])

    assert record(WIN_IN_ONE, order=best_first).nodes == search(WIN_IN_ONE).nodes


def test_an_error_in_the_game_comes_through_as_it_is():
    with pytest.raises(ZeroDivisionError):
        record(WIN_IN_ONE, max_depth=2, evaluate=lambda board: 1 / 0)


def test_the_collector_and_the_trace_hook_are_put_back():
    hook = sys.gettrace()
    with pytest.raises(SearchTooBigError):
        record(Board(), limit=200, order="best-first")
    assert gc.isenabled() and sys.gettrace() is hook


def test_alpha_is_seen_to_change_in_an_inner_function():
    def highest(tree, alpha=0, beta=99):
        def note(value):
            nonlocal alpha
            alpha = max(alpha, value)

        for move in tree.moves():
            note(highest(tree.play(move)))
        return tree.score if tree.is_over else alpha

    steps = record(Tree([3, 12]), highest).steps
    assert [step.window for step in steps if step.kind == "back"] == [(3, 99), (12, 99)]


def test_the_counts_rise_as_the_search_goes():
    steps = record(Tree([[3, 12], [2, 4]]), pruning=True).steps
    assert [(step.kind, step.nodes, step.leaves, step.skipped) for step in steps[6:]] == [
        ("done", 4, 2, 0),
        ("back", 4, 2, 0),
        ("enter", 5, 2, 0),
        ("enter", 6, 3, 0),
        ("back", 6, 3, 0),
        ("cut", 6, 3, 1),
        ("done", 6, 3, 1),
        ("back", 6, 3, 1),
        ("done", 6, 3, 1),
    ]
