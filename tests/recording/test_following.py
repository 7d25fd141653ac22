"""The two tracers, and the steps that are made only when they are asked for."""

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
from tttlab.students.walker import Walker
from tttlab.tracing.visits import Visit

from ..helpers import DAWDLE, TEXTBOOK, texts


def facts(root):
    visits = [node.visit for node in root.walk() if node.visited]
    return [(v.move, v.returned, v.called_from, v.moments, v.moments_before) for v in visits]


@pytest.mark.parametrize(
    "given",
    [{}, {"pruning": True}, {"cache": True}, {"chance": True}, {"pruning": True, "max_depth": 2}],
    ids=str,
)
def test_both_tracers_see_the_same_in_a_textbook_function(given):
    options, tally = Options(**given), Tally(1_000, ignore_progress)
    recorder = Recorder(options, None, ignore_progress, is_textbook=True)
    function, root = options.textbook_function(), textbook_view(DAWDLE, options, tally)
    Tracer(Walker(Visit(root, None, None), tally, recorder), CallGraph(function), None).run(
        function
    )
    assert facts(recorder.root) == facts(record(DAWDLE, **given).story.root)


def test_a_search_inside_the_search_is_no_part_of_it():
    def best_first(board):
        return sorted(board.moves(), key=lambda move: minimax(board.play(move))[0])

    assert record(DAWDLE, order=best_first).nodes == search(DAWDLE).nodes


def test_an_error_in_the_game_comes_through_as_it_is():
    with pytest.raises(ZeroDivisionError):
        record(DAWDLE, max_depth=2, evaluate=lambda board: 1 / 0)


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


def test_the_steps_read_as_a_list_does():
    recording = record(TEXTBOOK, pruning=True)
    steps, listed = recording.steps, list(recording.steps)
    assert [step.index for step in listed] == list(range(len(steps)))
    assert steps[-1] is listed[-1] and steps[3:9:2] == listed[3:9:2]
    assert [step.text for step in reversed(steps)] == texts(recording)[::-1]
    assert repr(steps) == repr(listed)
    with pytest.raises(IndexError):
        steps[len(steps)]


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
