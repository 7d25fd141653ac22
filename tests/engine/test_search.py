import csv
import io
import sys
from functools import cache, partial
from itertools import product
from random import Random
from types import SimpleNamespace

import pyspiel
import pytest
from hypothesis import given
from hypothesis import strategies as st
from open_spiel.python.algorithms.minimax import alpha_beta_search

from tttlab import (
    Board,
    SearchTooBigError,
    Tree,
    alphabeta,
    check,
    compare,
    minimax,
    open_lines,
    search,
)
from tttlab.engine.solver import Solver
from tttlab.lesson import feedback
from tttlab.support import progress

from ..helpers import (
    STORED,
    TEXTBOOK,
    UNFINISHED,
    WIN_IN_ONE,
    Endless,
    Nim,
    random_board,
    sign,
    trees,
    weighted,
)
from ..programs import on_boards

BOTH = (False, True)


@pytest.mark.parametrize(
    ("options", "nodes", "leaves"),
    [
        ({"pruning": False}, 549_946, 255_168),
        ({"pruning": False, "depth_weighting": True}, 549_946, 255_168),
        ({}, 18_297, 7_330),
        ({"depth_weighting": True}, 20_866, 8_453),
        ({"cut_on_tie": False}, 146_120, 62_162),
        ({"cut_on_tie": False, "depth_weighting": True}, 125_500, 51_853),
        ({"order": [4, 0, 2, 6, 8, 1, 3, 5, 7]}, 7_275, 2_893),
        ({"order": [(1, 1), 0, 2, 6, 8]}, 7_275, 2_893),
        ({"order": "center-first"}, 7_275, 2_893),
        ({"order": [1, 3, 5, 7, 0, 2, 6, 8, 4]}, 42_094, 17_002),
    ],
)
def test_counts_from_the_empty_board(options, nodes, leaves):
    found = search(Board(), **{"pruning": True, **options})
    assert (found.value, found.nodes, found.leaves) == (0, nodes, leaves)


@pytest.mark.parametrize(
    ("board", "plain", "pruned"),
    [
        (Board().play(0), 59_705, 2_338),
        (Board().play(1), 63_905, 2_869),
        (Board().play(4), 55_505, 2_316),
        (WIN_IN_ONE, 34, 15),
        (Board(".../..O/.XX"), 1_019, 475),
        (TEXTBOOK, 13, 11),
    ],
    ids=str,
)
def test_counts_from_other_positions(board, plain, pruned):
    assert (search(board, minimax).nodes, search(board, alphabeta).nodes) == (plain, pruned)


def test_a_fresh_window_for_each_root_move():
    assert 1 + sum(search(Board().play(move), pruning=True).nodes for move in range(9)) == 30_710


@pytest.mark.slow
def test_what_depth_weighting_changes():
    assert [search(WIN_IN_ONE, depth_weighting=w).move for w in BOTH] == [1, 5]
    assert [search(Board(".../..O/.XX"), depth_weighting=w).move for w in BOTH] == [0, 6]
    on_the_spot = {b for b in UNFINISHED if any(b.play(move).winner for move in b.moves())}
    assert len(on_the_spot) == 2358
    for weighting, expected in ((False, [392, 400, 85]), (True, [0, 0, 0])):
        after = {
            b: b.play(search(b, pruning=True, depth_weighting=weighting).move) for b in UNFINISHED
        }
        worse = [b for b in UNFINISHED if weighted(after[b]) != weighted(b)]
        slower = sum((weighted(b) > 0) == b.maximizing for b in worse)
        assert [
            sum(not after[b].winner for b in on_the_spot),
            slower,
            len(worse) - slower,
        ] == expected


@cache
def solvers_score(board, score=Solver.score):
    return score(Solver(board, 600), board)


def assert_right_everywhere(**options):
    scale = (lambda value: value) if options["depth_weighting"] else sign
    for board in UNFINISHED:
        found = search(board, **options)
        assert found.value == scale(weighted(board)) == scale(weighted(board.play(found.move)))


@pytest.mark.slow
@pytest.mark.parametrize(("cache", "symmetry", "weighting"), list(product(BOTH, repeat=3)))
@pytest.mark.parametrize(("pruning", "tie"), [(False, True), (True, True), (True, False)])
def test_every_combination_on_every_position(pruning, tie, cache, symmetry, weighting):
    assert_right_everywhere(
        pruning=pruning, cut_on_tie=tie, cache=cache, symmetry=symmetry, depth_weighting=weighting
    )


@pytest.mark.slow
@pytest.mark.parametrize("weighting", BOTH)
@pytest.mark.parametrize("order", ["center-first", "best-first", "worst-first"])
def test_every_order_on_every_position(order, weighting, monkeypatch):
    # Otherwise each of the 4,520 searches would have the solver work out the same boards again.
    monkeypatch.setattr(Solver, "score", lambda solver, board: solvers_score(board))
    assert_right_everywhere(pruning=True, cache=True, order=order, depth_weighting=weighting)


@pytest.mark.slow
def test_openspiel_agrees_on_every_position():
    game = pyspiel.load_game("tic_tac_toe")
    for board in UNFINISHED:
        state = game.new_initial_state()
        squares = [[s for s, mark in enumerate(board.cells) if mark == side] for side in "XO"]
        for ply in range(9 - board.moves_left):
            state.apply_action(squares[ply % 2][ply // 2])
        theirs = alpha_beta_search(game, state, maximizing_player_id=0)
        assert theirs == alphabeta(board)
        assert theirs[0] == sign(weighted(board))


@given(
    trees, st.booleans(), st.booleans(), st.sampled_from([None, "best-first", "worst-first", [1]])
)
def test_alphabeta_equals_minimax_on_random_trees(tree, tie, cache, order):
    plain = search(tree, order=order)
    pruned = search(tree, pruning=True, cut_on_tie=tie, cache=cache, order=order)
    assert (pruned.value, pruned.move) == (plain.value, plain.move)
    assert pruned.value == minimax(tree)[0]
    assert pruned.nodes <= plain.nodes


@pytest.mark.parametrize(("b", "d"), [(2, 5), (3, 4), (4, 3)])
def test_best_first_meets_knuth_and_moore(b, d):
    found = search(Tree.random(b, d, seed=b), pruning=True, order="best-first")
    assert found.leaves == b ** -(-d // 2) + b ** (d // 2) - 1


@pytest.mark.parametrize(
    "size", [{"rows": 3, "cols": 4}, {"rows": 4, "cols": 4, "k": 3}, {"rows": 2, "cols": 5, "k": 3}]
)
def test_cache_and_symmetry_change_no_answer_at_a_horizon(size):
    dice, squares = Random(1), Board(**size).moves_left
    for marks in (0, 1, 2, 2, 3, 4):
        board = random_board(dice, squares - marks, **size)
        run = partial(
            search, board, pruning=True, depth_weighting=True, max_depth=4, evaluate=open_lines
        )
        plain, quick = run(), run(cache=True, symmetry=True)
        assert (quick.value, quick.move) == (plain.value, plain.move)
        assert quick.nodes < plain.nodes


def test_symmetry_leaves_one_of_each_opening():
    assert search(Board(), symmetry=True, max_depth=2).nodes_by_depth == (1, 3, 12)
    assert search(Board(rows=3, cols=4), symmetry=True, max_depth=1).nodes_by_depth == (1, 4)


def test_the_horizon():
    assert search(Board(), max_depth=1).value == 0
    found = search(Board(), max_depth=1, evaluate=open_lines)
    assert (found.value, found.move, found.nodes, found.leaves) == (4 / 9, 4, 10, 9)
    assert search(Board(), max_depth=0).nodes == 1
    assert search(Board(), max_depth=2, evaluate=open_lines, order="best-first").move == 4


def test_a_cache_tells_depths_apart():
    for stones, depth in product(range(1, 12), range(1, 7)):
        assert (
            search(Nim(stones), max_depth=depth, cache=True).value
            == search(Nim(stones), max_depth=depth).value
        )


@pytest.mark.parametrize("name", ["nested", "pair", "children_first"])
def test_students_functions_count_the_same(name):
    found = search(Board("X../.O./..."), getattr(on_boards, name))
    assert (found.value, found.move, found.nodes) == (0, None, search(Board("X../.O./...")).nodes)


def test_negamax_counts_as_alphabeta():
    assert search(Board(), on_boards.negamax).nodes == 18_297


def test_a_function_that_reads_the_squares_itself_is_counted():
    assert search(Board("XOX/.OO/.X."), on_boards.missing_line).nodes == 14


def test_a_students_function_can_use_open_lines():
    def one_ahead(board):
        return max(open_lines(b) for b in map(board.play, board.moves()) if not b.is_over)

    assert search(Board(), one_ahead).value == open_lines(Board().play(4))


@pytest.mark.slow
def test_functools_caches_are_cleared():
    def through_a_helper(board):
        return on_boards.cached(board)

    class Player:
        @cache  # noqa: B019
        def value(self, board):
            values = [self.value(board.play(move)) for move in board.moves()]
            return (max if board.maximizing else min)(values, default=board.score)

    for function in (on_boards.cached, through_a_helper, partial(on_boards.cached), Player().value):
        function(Board())
        assert search(Board(), function).nodes == 5478


def test_a_cache_that_cannot_be_cleared_is_pointed_out():
    function = on_boards.caching_bounds({})
    search(WIN_IN_ONE, function)
    with pytest.warns(UserWarning, match="empty its cache"):
        search(WIN_IN_ONE, function)


@pytest.mark.parametrize(
    ("arguments", "options", "advice"),
    [
        ([Board(rows=10, cols=10)], {"limit": 20_000}, "20,000 nodes.*max_depth"),
        ([Board(rows=4, cols=4), on_boards.no_base_case], {"limit": 2_000}, "2,000 nodes"),
        ([TEXTBOOK], {"limit": 12}, "12 nodes"),
        ([Endless(1)], {}, "too deep"),
        ([Board(), on_boards.never_moves], {}, "too deep"),
    ],
)
def test_limits(arguments, options, advice):
    with pytest.raises(SearchTooBigError, match=advice):
        search(*arguments, **options)


def test_the_limit_itself_is_allowed():
    assert search(TEXTBOOK, limit=13).nodes == 13


class WithMethods(Nim):
    def is_over(self):
        return False


class Unhashable(Nim):
    __hash__ = None


@pytest.mark.parametrize(
    ("arguments", "options", "error", "cause"),
    [
        ([object()], {}, TypeError, "not a position"),
        ([Board], {}, TypeError, "not the class"),
        ([WithMethods(1)], {}, TypeError, "@property"),
        ([Unhashable(1)], {}, TypeError, "hashable"),
        ([WIN_IN_ONE, 3], {}, TypeError, "must be a function"),
        ([WIN_IN_ONE, lambda board, is_max: 0], {}, TypeError, "lambda board"),
        ([WIN_IN_ONE, lambda board: None], {}, TypeError, "must return a value"),
        ([WIN_IN_ONE, on_boards.pair], {"pruning": True}, ValueError, "decides these itself"),
        ([WIN_IN_ONE], {"pruning": "no"}, TypeError, "True or False"),
        ([WIN_IN_ONE], {"order": "shuffled"}, ValueError, "best-first"),
        ([WIN_IN_ONE], {"order": 4}, TypeError, "list of moves"),
        ([WIN_IN_ONE], {"order": [9]}, ValueError, "off the board"),
        ([WIN_IN_ONE], {"order": [1, 1]}, ValueError, "twice"),
        ([WIN_IN_ONE], {"max_depth": -1}, ValueError, "at least 0"),
        ([WIN_IN_ONE], {"evaluate": open_lines}, ValueError, "max_depth"),
        ([WIN_IN_ONE], {"evaluate": str, "max_depth": 1}, TypeError, "return a number"),
        ([TEXTBOOK], {"order": "center-first"}, ValueError, "needs a Board"),
        ([TEXTBOOK], {"symmetry": True}, ValueError, "needs a Board"),
        ([Nim(3)], {"depth_weighting": True}, ValueError, "moves_left"),
    ],
)
def test_bad_arguments(arguments, options, error, cause):
    with pytest.raises(error, match=cause):
        search(*arguments, **options)


def test_compare(tmp_path):
    comparison = compare(Board().play(0))
    assert [row.nodes for row in comparison.rows][:3] == [59_705, 59_705, 2_338]
    assert comparison.rows[2].saved == 1 - 2_338 / 59_705
    assert all(sum(row.nodes_by_depth) == row.nodes for row in comparison.rows)
    assert "96.1%" in repr(comparison) and "<td>2,338</td>" in comparison._repr_html_()
    assert [row.nodes for row in compare(TEXTBOOK).rows] == [13, 11]
    compare(WIN_IN_ONE).to_csv(tmp_path / "counts.csv")
    rows = list(csv.DictReader((tmp_path / "counts.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["value"], row["move"]) for row in rows] == [("-1", "1"), ("-4", "5")] * 2
    with pytest.raises(TypeError, match="both ways"):
        compare(WIN_IN_ONE, pruning=True)
    with pytest.raises(TypeError, match="no option 'ordr'"):
        compare(WIN_IN_ONE, ordr=[1])


def test_a_students_function_gets_a_row(tmp_path):
    comparison = compare(Board("X../.O./..X"), on_boards.negamax, cut_on_tie=False)
    assert [(row.name, row.nodes) for row in comparison.rows[::4]] == [
        ("minimax", 1053),
        ("negamax", 318),
    ]
    comparison.to_csv("counts.csv")
    assert (
        (tmp_path / "counts.csv").read_text("utf-8-sig").splitlines()[-1].endswith(",0,1,negamax")
    )
    assert len(comparison.plot().axes[0].patches) == 5
    assert "None" not in repr(compare(Board("XXX/OO./...")))


def test_a_row_with_a_wrong_value_is_flagged_and_another_scale_is_not():
    board = Board("X../.O./..X")
    wrong = compare(board, on_boards.both_maximize)
    assert "minimax ✗" in repr(wrong) and "O can get a win" in wrong._repr_html_()
    assert "✗" not in repr(compare(WIN_IN_ONE, on_boards.negamax))


def test_a_table_replaces_only_a_table(tmp_path):
    (tmp_path / "counts.csv").write_bytes((STORED / "counts.csv").read_bytes())
    compare(WIN_IN_ONE).to_csv("counts.csv")
    assert (tmp_path / "counts.csv").read_bytes() == (STORED / "counts.csv").read_bytes()
    (tmp_path / "grades.csv").write_text("name,grade\nAnn,A\n")
    with pytest.raises(ValueError, match="not ours"):
        compare(WIN_IN_ONE).to_csv("grades.csv")
    assert (tmp_path / "grades.csv").read_text() == "name,grade\nAnn,A\n"


def test_an_old_console_can_print_everything(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    print(compare(WIN_IN_ONE), check(on_boards.swapped))
    feedback(1, 1, "α")
    feedback(1, 2, "α ≥ β")
    printed = console.buffer.getvalue().decode("cp1252")
    assert " -4 " in printed and "OK: Right!" in printed and "alpha >= beta" in printed


def test_moves_stay_text(tmp_path):
    class Named(Nim):
        def moves(self):
            return ["=<b>1"]

        def play(self, move):
            return super().play(1)

    comparison = compare(Named(1))
    comparison.to_csv(tmp_path / "counts.csv")
    assert ",'=<b>1" in (tmp_path / "counts.csv").read_text("utf-8-sig")
    assert "<b>" not in comparison._repr_html_()


def test_progress_in_a_terminal(monkeypatch):
    terminal = io.StringIO()
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    search(WIN_IN_ONE)
    assert terminal.getvalue() == ""
    terminal.isatty = lambda: True
    search(WIN_IN_ONE)
    assert terminal.getvalue().split("\r")[1:] == ["Searching: 34 nodes", " " * 19, ""]


def test_progress_in_a_notebook(monkeypatch):
    shown = []
    handle = SimpleNamespace(update=lambda bundle, raw: shown.append(bundle))
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr("IPython.display.display", lambda *args, **options: handle)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    with progress.Progress("Checking", "positions", 10) as bar:
        bar.show(4)
    assert '<progress value="4" max="10">' in shown[0]["text/html"]
    assert shown[1] == {"text/plain": ""}
