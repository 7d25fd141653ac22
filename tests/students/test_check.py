import pickle
import sys
import threading
import time
from itertools import count
from math import inf
from types import SimpleNamespace

import pytest

from tttlab import Board, alphabeta, check, minimax, solve
from tttlab.support.progress import Progress
from tttlab.widgets.report import ReportPanel

from ..helpers import CS50, WIN_IN_ONE, cases, settle, sign, weighted
from ..programs import on_boards as programs
from .programs import cs50_form

AMPLE = 600


@pytest.mark.parametrize(
    ("subject", "returns"),
    [
        (programs.negamax, None),
        (programs.depth_off_a_draw, None),
        (programs.cached, None),
        (lambda board: programs.cached(board) / 1000, None),
        (lambda board: [weighted(board), solve(board).move], None),
        (programs.chatty_and_random, "move"),
        (programs.rule_based, "move"),
        (cs50_form, None),
        (
            SimpleNamespace(
                minimax=lambda rows: (
                    ((m := solve(Board(rows)).move) is not None and [m // 3, m % 3]) or None
                )
            ),
            None,
        ),
        (SimpleNamespace(minimax=alphabeta), None),
        (lambda board: -programs.cached(board), None),
        (lambda board: alphabeta(board)[::-1], None),
        (lambda board: solve(board).move, None),
    ],
)
@pytest.mark.slow
def test_right_programs_pass(subject, returns, capsys):
    report = check(subject, returns=returns, time_limit=AMPLE)
    assert (report.verdict, report.checked, report.board) == ("correct", 4520, None)
    assert capsys.readouterr().out == ""


@pytest.mark.slow
def test_passing_over_a_quicker_win_is_correct():
    report = check(minimax, time_limit=AMPLE)
    assert (report.verdict, report.slower_wins) == ("correct", 400)
    assert "Depth weighting" in report.hint
    quickest = check(lambda board: solve(board).move, returns="move", time_limit=AMPLE)
    assert (quickest.slower_wins, quickest.hint) == (0, "")


def as_move(value_of):
    return lambda b: (max if b.maximizing else min)(b.moves(), key=lambda m: value_of(b.play(m)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("subject", "returns", "cause"),
    [
        (programs.swapped, None, "are swapped"),
        (as_move(programs.swapped), "move", "are swapped"),
        (programs.both_maximize, None, "same thing"),
        (programs.wrong_sign_for_o, None, "wrong sign"),
        (programs.draw_first, None, "draw before a win"),
        (as_move(programs.draw_first), "move", "draw before a win"),
        (programs.missing_line, None, "squares 2-4-6"),
        (programs.not_restored, None, "not taken back"),
        (programs.in_place, None, "in place"),
        (programs.starts_at_zero, None, "starts at 0"),
        (programs.returns_in_loop, None, "return after the loop"),
        (programs.move_for_score, None, "a move where a score"),
        (programs.move_for_score, "move", "a move where a score"),
        (programs.pair_not_unpacked, None, "unpack it"),
        (programs.root_ties, None, "tied moves at the root"),
        (lambda board: programs.root_ties(board)[1], "move", "tied moves at the root"),
        (programs.caching_bounds({}), None, "something that it remembers"),
        (lambda board: programs.caching_bounds({})(board), None, "caches bounds"),
        (programs.no_base_case, None, "no base case"),
        (programs.max_of_nothing, None, "base case misses"),
        (programs.never_moves, None, "never stops calling itself"),
        (lambda board: None, None, "returns None"),
        (lambda board: None > 0, None, None),
        (programs.cached, "move", "a score where a move"),
        (lambda board: "centre", "move", "never returns a legal move"),
        (
            lambda b: programs.pick(b)(b.play(m).score for m in b.moves()),
            "value",
            "not look far enough",
        ),
        (lambda b: programs.cached(b) + (b.cells == "X.O.X...O"), None, None),
        (programs.with_loop(starts=(-inf, inf)), None, "wrong infinity"),
        (programs.with_loop(starts=(-inf, -inf)), None, "wrong infinity"),
        (programs.with_loop(keep=lambda best, old, new: new), None, "last move's value"),
        (programs.with_loop(starts=(0, 0), win_for_o=1), None, None),
        (programs.fixed_flag, None, "assumes whose turn"),
        (programs.returns_alpha, None, None),
        (programs.with_cache(programs.both_maximize_with), None, "same thing"),
        (programs.rules_of_thumb, "move", None),
        (programs.infinite_wins, None, "no move beats the starting score"),
        (lambda board: programs.infinite_wins(board)[1], "move", "no move beats the starting"),
        (programs.flag_not_flipped, None, "passed down unchanged"),
        (programs.no_draw_case, None, "misses a full board"),
        (
            programs.with_rules(lambda b: 1 if b.winner == "X" else -1),
            None,
            "draw should score 0",
        ),
        (programs.passes_on_the_leafs_move, None, "the leaf's move"),
        (programs.shared_bounds, None, "not shared between the calls"),
        (programs.zero_is_false, None, "`if not best`"),
        (lambda board: board.score(), None, "is a value"),
        (lambda board: board.is_over(), None, "leave out the ()"),
        (lambda board: max(board.moves), None, "needs its brackets"),
        (lambda board: 1 / 0, None, None),
        (lambda board: programs.rule_based(board, sees_quiet_traps=False), "move", None),
    ],
)
def test_bugs_in_functions_are_named(subject, returns, cause):
    report = check(subject, returns=returns, plays="both", time_limit=AMPLE)
    assert report.verdict in ("wrong", "crashed") and report.board
    assert cause in report.hint if cause else report.hint == ""
    assert report.recording.narrator.first_mistake


@pytest.mark.slow
@pytest.mark.parametrize("case", cases("positions")["positions"], ids=lambda case: case["fault"])
def test_one_bad_move_in_a_published_position(case):
    board = Board(case["board"], to_move=case["to_move"])
    if board.cells.count("X") - board.cells.count("O") != (not board.maximizing):
        board = Board(case["board"].translate(str.maketrans("XO", "OX")))  # As if X had begun.
    worst = (min if board.maximizing else max)(board.moves(), key=lambda m: weighted(board.play(m)))
    report = check(
        lambda b: worst if b == board else as_move(weighted)(b), plays="both", time_limit=AMPLE
    )
    if sign(weighted(board.play(worst))) == sign(weighted(board)):
        assert report.verdict == "correct"
    else:
        assert (report.verdict, report.board) == ("wrong", board)
        assert report.proofs[0][1][0][0] in case["best"] and report.proofs[1][1][0][0] == worst


def test_the_report_proves_it_and_opens_the_stepper():

    report = check(programs.draw_first)
    assert report.board.moves_left == 1 and solve(report.board).value == 1
    assert "returned 0" in repr(report) and "and X wins." in repr(report)
    panel = ReportPanel(report)
    assert "<svg" in panel.html
    assert "X has won, and your function returns 0, but" in panel.below.walk.step.text


@pytest.mark.parametrize(
    ("cells", "right"),
    [
        (
            "XOX/OXO/OX.",
            "With best play, X wins. So on your code's scale, the value must be above 0.",
        ),
        (
            "X.X/OO./XOX",
            "With best play, O wins. So on your code's scale, the value must be below 0.",
        ),
    ],
)
def test_the_report_says_which_side_of_a_draw_is_right(cells, right):
    board = Board(cells)
    report = check(lambda b: 0 if b == board else weighted(b), plays="both", time_limit=AMPLE)
    assert (report.board, report.right) == (board, right)


def test_a_crash_shows_the_line_and_the_way_to_it():

    def fragile(board):
        return {"<b>": 1}[board.play(board.moves()[0]).winner or "<i>"]

    report = check(fragile)
    assert (report.verdict, report.board.moves_left) == ("crashed", 1)
    assert 'in fragile: return {"<b>": 1}' in report.where
    panel = ReportPanel(report)
    assert "KeyError" in settle(panel.below).html
    assert "&lt;b&gt;" in panel.html and "&lt;b&gt;" in panel.below.html


@pytest.mark.slow
def test_an_endless_loop_ends_at_the_limit():
    def stubborn(board):
        while True:
            try:
                board.moves()
            except Exception:
                continue

    before = set(threading.enumerate())
    report = check(stubborn, time_limit=0.4)
    assert (report.verdict, report.checked) == ("unfinished", 0)
    assert "endless loop" in report.hint and "in stubborn" in report.where
    for thread in set(threading.enumerate()) - before:
        thread.join()  # It would hang here if the loop were still running.


@pytest.mark.slow
def test_slow_code_is_never_correct():
    report = check(lambda board: time.sleep(0.01) or weighted(board), time_limit=0.4)
    assert report.verdict == "unfinished" and report.checked < 4520 and "slow" in report.hint


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        ("def minimax(board:\n", "crashed", "Line 1"),
        ('print(f"{x")', "crashed", "Line 1"),
        ("while True:\n    try: input()\n    except Exception: pass", "unsupported", "no adapter"),
        ("raise SystemExit", "unsupported", "no adapter"),
        ("def tttlab_move(board):\n    input(board.cells)", "crashed", "without input() or exit()"),
        ("def tttlab_move(board):\n    exit(board.score)", "crashed", "without input() or exit()"),
        (
            "def tttlab_move(board):\n    raise NotImplementedError",
            "crashed",
            "Line 2, in tttlab_move",
        ),
        ("going = 1\nwhile going: pass", "unsupported", "no adapter"),
        ("tttlab_move = 1\nwhile tttlab_move: pass", "unfinished", "never finished loading"),
    ],
)
def test_files_that_do_not_run(submit, text, verdict, words):
    report = check(submit(text=text), time_limit=2)
    assert report.verdict == verdict and words in repr(report)


@pytest.mark.parametrize("line", ['name = f"{"X"} wins"', "type Cells = list[str]"])
def test_a_file_for_a_later_python_is_not_blamed(submit, line):
    report = check(submit(text=f"{line}\n{CS50}"), time_limit=AMPLE)
    if sys.version_info >= (3, 12):
        assert report.verdict == "correct"
    else:
        assert report.verdict == "unsupported" and "Python 3.14" in report.hint


def test_a_file_may_import_its_neighbour_and_leaves_no_trace(submit, tmp_path):
    submit('"O": -1', '"O": 1', name="neighbour.py")
    assert "utility" in check(submit(text="from neighbour import *")).hint
    assert "neighbour" not in sys.modules and not (tmp_path / "__pycache__").exists()


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["h.best(board)", "divmod(h.best(board), 3)", "value"])
def test_a_file_for_a_board_may_return_a_move_or_a_value(submit, answer):
    text = "from tests import helpers as h\ndef minimax(board):\n    board.is_over\n"
    text += f"    value = h.weighted(board)\n    return {answer}"
    assert check(submit(text=text), time_limit=AMPLE).verdict == "correct"


@pytest.mark.slow
def test_a_slow_machine_gives_the_same_report(monkeypatch):
    quick = repr(check(programs.no_draw_case, time_limit=AMPLE))
    ticks = count(step=1000)
    monkeypatch.setattr("tttlab.students.verdicts.monotonic", lambda: next(ticks))
    assert repr(check(programs.no_draw_case, time_limit=AMPLE)) == quick


def test_an_interruption_ends_the_students_code(monkeypatch):
    started = threading.Event()

    def endless(board):
        while board.moves():
            started.set()

    def interrupt(progress, done):
        if started.is_set():
            raise KeyboardInterrupt

    before = set(threading.enumerate())
    monkeypatch.setattr(Progress, "show", interrupt)
    with pytest.raises(KeyboardInterrupt):
        check(endless)
    for thread in set(threading.enumerate()) - before:
        thread.join()  # It would hang here if the loop were still running.
    assert type(sys.stdout).__name__ != "_Silent"


def test_the_reports_stepper_runs_the_code_under_the_same_guards():
    def asks(board):
        return input() if board.moves_left > 3 else board.play(board.moves()[0]).score

    stepper = ReportPanel(check(asks)).below
    stepper.position = WIN_IN_ONE
    assert "nobody is there to type" in settle(stepper).html


def test_a_report_can_be_pickled():
    report = check(programs.draw_first)
    assert pickle.loads(pickle.dumps(report)) == report


def test_bad_subjects():
    with pytest.raises(ValueError, match="no file"):
        check("missing.py")
    with pytest.raises(TypeError, match="a function, a module"):
        check((0, 4))
    with pytest.raises(ValueError, match="'move'"):
        check(minimax, returns="square")
