"""The stepper shows what a student's function did, and finds its first mistake."""

from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np
import pytest

from tttlab import Board, SearchTooBigError, Tree, check, compare, record, search, step_through
from tttlab.algorithms import max_value
from tttlab.engine.counting import ignore_progress
from tttlab.engine.pictures.maps import Maps
from tttlab.recording import recorder

from ..figures import written
from ..helpers import TEXTBOOK, UNFINISHED, WIN_IN_ONE, Nim, do, texts
from ..programs import on_boards, scales

MIDGAME, ENDGAME = Board("X../.O./..X"), Board("XOX/.OO/.X.")
SPREAD = [board for board in UNFINISHED if board.moves_left <= 5][::67]
CORRECT = [
    *scales.PERFECT,
    *(scales.looks_two_ahead, scales.deepens, scales.asks_twice),
    *(on_boards.nested, on_boards.pair, on_boards.negamax, on_boards.children_first),
    *(on_boards.cached, on_boards.rule_based, on_boards.chatty_and_random),
]


def test_moves_that_went_through_numpy_are_still_the_games_own():
    def with_numpy(tree):
        values = [with_numpy(tree.play(move)) for move in np.array(tree.moves())]
        return (max if tree.maximizing else min)(values, default=tree.score)

    assert not any("skip" in text for text in texts(record(TEXTBOOK, with_numpy)))
    maps = Maps(TEXTBOOK, compare(TEXTBOOK, with_numpy).rows, ignore_progress)
    assert maps.lanes[-1].bars == maps.lanes[0].bars


def test_moves_that_are_new_objects_each_time_are_known_by_their_repr():
    class Take:
        def __init__(self, count):
            self.count = count

        def __repr__(self):
            return f"take {self.count}"

    class Pile(NamedTuple):
        left: int
        maximizing: bool = True
        is_over = property(lambda pile: not pile.left)
        score = property(lambda pile: -1 if pile.maximizing else 1)

        def moves(self):
            return [Take(count) for count in (1, 2) if count <= self.left]

        def play(self, move):
            return Pile(self.left - move.count, not self.maximizing)

    assert not any("skip" in text for text in texts(record(Pile(4))))
    assert search(Pile(4), order=lambda pile: pile.moves()[::-1]).move.count == 1
    assert record(Pile(4), max_value).first_mistake is None
    del Take.__repr__
    with pytest.raises(TypeError, match="they must be comparable"):
        record(Pile(4))


def mistake(recording):
    step = recording.narrator.first_mistake
    assert step.node == recording.first_mistake
    return step.text


def marked(stepper):
    return stepper.walk.recording.source[stepper.walk.step.line].strip()


@pytest.mark.slow
@pytest.mark.parametrize("function", CORRECT, ids=lambda function: function.__name__)
def test_no_correct_program_gets_a_mistake(function):
    for board in [ENDGAME, WIN_IN_ONE, *SPREAD][:: 4 if function is scales.asks_twice else 1]:
        recording = record(board, function)
        assert recording.first_mistake is None, f"{board}: {mistake(recording)}"
        assert all(text.endswith(".") for text in texts(recording))
        assert recording.nodes == sum(visited for _, visited in recording.graph.nodes("visited"))


@pytest.mark.parametrize(
    "function", [scales.fails_hard, scales.discounts, scales.o_maximises, on_boards.nested]
)
def test_nor_on_other_games(function):
    for position in [Nim(7), *(Tree.random(3, 4, seed) for seed in range(8))]:
        assert record(position, function).first_mistake is None


def swapped(board):
    if board.is_over:
        return board.score, None
    options = [(swapped(board.play(move))[0], move) for move in board.moves()]
    return (min if board.maximizing else max)(options, key=lambda option: option[0])


def test_a_swapped_minimax_is_shown_as_it_is():
    recording = record(ENDGAME, swapped)
    assert (
        "your function returns 0 and chooses square 8, but that move leads to a loss, and square 3 leads to a draw."
        in texts(recording)[-1]
    )
    assert [node.move for node in recording.narrator.principal_variation()[1:]] == [8, 6, 3]
    assert mistake(recording).startswith(
        "Your function returns 1 here, but O can get a draw with square 6."
    )
    assert [recording.graph.nodes[child]["returned"] for child in recording.graph[0]] == [1, 1, 0]
    assert "1|!|1|!|0|!" in written(recording.draw(depth=1))

    stepper = do(step_through(ENDGAME, swapped), "move", "mistake")
    assert stepper.recording.steps[stepper.index].node == recording.first_mistake
    assert "ttt-mistake" in stepper.html and "! a mistake" in stepper.html
    assert "First mistake" not in step_through(ENDGAME, on_boards.negamax).html


@pytest.mark.parametrize(
    ("function", "board", "words"),
    [
        (on_boards.both_maximize, MIDGAME, "returns 0 here, but O can get a win with square 7"),
        (on_boards.starts_at_zero, MIDGAME, "returns 0 here, but the best that X can get here is a loss"),
        (on_boards.wrong_sign_for_o, ENDGAME, "O has won, and your function returns 1, but a win for O must score below 0"),
        (on_boards.draw_first, ENDGAME, "X has won, and your function returns 0, but"),
        (on_boards.returns_in_loop, MIDGAME, "can get a win with square 5, which it never tried"),
        (on_boards.not_restored, ENDGAME, "square 6 is still marked: that move was not taken back"),
        (on_boards.no_base_case, ENDGAME, "returns ∞, but a draw must score 0"),
        (on_boards.root_ties, Board("X../.../..."), "chooses square 8, but that move leads to a loss"),
        (on_boards.returns_in_loop, Tree([[3, 1], [2]]), "returns 3 at B, but MIN can get 1 with the leaf 1, which it never tried"),
        (on_boards.with_rules(lambda tree: 9 - tree.score % 9), Tree([[3, 12], [2, 4]]), "but this leaf scores"),
    ],
)  # fmt: skip
def test_first_mistakes(function, board, words):
    assert words in mistake(record(board, function))


def test_values_are_on_the_functions_own_scale():
    recording = record(WIN_IN_ONE, scales.ten_less_depth)
    assert texts(recording)[-1].endswith("your function returns −9 and chooses square 5.")
    assert (
        "Square 5 gives −9." in texts(recording)
        and recording.narrator.principal_variation()[1].move == 5
    )
    assert recording.graph.nodes[0]["returned"] == -9 and recording.graph.nodes[0]["high"] == -1

    negamax = record(WIN_IN_ONE, on_boards.negamax)
    assert "Square 1 gives −1. For O this is 1, and α rises to 1." in texts(negamax)
    assert any("α = 1 ≥ β = −1" in text for text in texts(negamax))
    assert "for the side to move" in negamax.narrator.note

    for_o = record(WIN_IN_ONE, scales.o_maximises)
    assert written(for_o.draw(depth=1))[:6] == ["MAX", "O", "1", "MIN", "X", "1|1|−1|−1"]
    assert for_o.narrator.note.endswith("better for O.")


def test_an_average_is_drawn_and_flagged():
    recording = record(TEXTBOOK, scales.averages)
    assert written(recording.draw()).count("7.67|!|4|!|7|!") == 1
    assert (
        mistake(recording) == "Your function returns 7.67 at B, but MIN can get 3 with the leaf 3."
    )


def counting_calls(function, board, monkeypatch):
    calls = []
    with monkeypatch.context() as patch:
        patch.setattr(scales, function.__name__, lambda *a: calls.append(a) or function(*a))
        getattr(scales, function.__name__)(board)
    return len(calls)


def test_a_depth_limit_of_its_own(monkeypatch):
    recording = record(MIDGAME, scales.looks_two_ahead)
    assert recording.nodes == counting_calls(scales.looks_two_ahead, MIDGAME, monkeypatch)
    cuts = [step.text for step in recording.steps if step.kind == "cut"]
    assert cuts and all("cannot matter" in cut for cut in cuts)
    assert "goes no deeper" in texts(recording)[2] and "unproved" not in texts(recording)[-1]


def test_a_look_at_a_child_is_not_a_visit(monkeypatch):
    recording = record(MIDGAME, scales.sorts_moves)
    assert recording.nodes == search(MIDGAME, scales.sorts_moves).nodes == 167
    assert counting_calls(scales.sorts_moves, MIDGAME, monkeypatch) == 167
    assert any(step.kind == "cut" for step in recording.steps)


@pytest.mark.parametrize(
    "function",
    [scales.scores_leaves_itself, scales.plays_inside_the_call, scales.decorated, scales.best_move],
)
def test_plain_minimax_counts_the_same_however_it_is_written(function):
    assert search(MIDGAME, function).nodes == 1053


def test_a_search_that_the_call_graph_cannot_see():
    functions = []
    functions.append(
        lambda b: scales.pick(b)([functions[0](b.play(m)) for m in b.moves()], default=b.score)
    )
    assert search(MIDGAME, lambda board: functions[0](board)).nodes == 1053


def test_weighting_is_offered_only_to_a_function_that_uses_it():
    assert "Depth weighting" in step_through(WIN_IN_ONE, on_boards.nested).html
    stepper = step_through(WIN_IN_ONE, scales.ten_less_depth)
    assert "Depth weighting" not in stepper.html
    with pytest.raises(ValueError, match="no difference"):
        stepper.depth_weighting = True


def test_after_a_crash_the_failing_line_is_marked():
    def result(board):
        return {"X": 1, "O": -1}[board.winner]

    def fragile(board):
        if board.is_over:
            return result(board)
        values = []
        for move in board.moves():
            values.append(fragile(board.play(move)))
        return scales.pick(board)(values)

    stepper = do(step_through(ENDGAME, fragile), "move", "mistake")
    assert marked(stepper) == 'return {"X": 1, "O": -1}[board.winner]'
    assert stepper.walk.step.text == "Your function stops here with an error: KeyError: None."
    with pytest.raises(KeyError):
        record(ENDGAME, fragile)

    recording = step_through(WIN_IN_ONE, fragile).walk.recording
    backs = {recording.source[step.line].strip() for step in recording.steps if step.kind == "back"}
    assert backs == {"values.append(fragile(board.play(move)))"}


def test_recursing_on_the_same_board():
    stepper = do(step_through(WIN_IN_ONE, on_boards.never_moves), "move", "end")
    assert (
        "again and again on the same position" in stepper.html and "max_depth" not in stepper.html
    )
    assert marked(stepper) == "return never_moves(board)"


def test_a_missing_return_is_the_first_mistake():
    def forgets(board):
        if board.is_over:
            return board.score
        scales.pick(board)(0, *[forgets(board.play(move)) for move in board.moves()])

    assert "returns None here, but a number is needed" in mistake(
        step_through(ENDGAME, forgets).recording
    )


def test_endless_loops_end(monkeypatch):
    def spins(board):
        while True:
            pass

    def swallows(board):
        while board == WIN_IN_ONE:
            try:  # noqa: SIM105
                board.play(board.moves()[0])
            except Exception:
                pass

    with pytest.raises(SearchTooBigError, match="2,000 nodes"):
        search(WIN_IN_ONE, swallows, limit=2000)
    monkeypatch.setattr("tttlab.students.program.STALLED_SECONDS", 0.1)
    with pytest.raises(ValueError, match="in spins"):
        step_through(WIN_IN_ONE, spins)


def test_moves_may_be_lists():
    class Listed(Nim):
        def moves(self):
            return [[take] for take in super().moves()]

        def play(self, move):
            return super().play(move[0])

    for function in (None, on_boards.negamax, on_boards.nested):
        assert record(Listed(5), function).nodes == search(Nim(5), function).nodes
    assert record(Listed(5), pruning=True, order=[[3]]).move == [1]


def test_a_narrow_window_at_the_root_is_no_mistake():
    recording = record(WIN_IN_ONE, lambda board: on_boards.negamax(board, -inf, -0.5))
    assert recording.first_mistake is None


def ai(board):
    return scales.pick(board)(board.moves(), key=lambda move: on_boards.nested(board.play(move)))


def test_a_move_that_looks_like_a_value_is_read_alike_everywhere():
    found, recording, row = (
        search(WIN_IN_ONE, ai),
        record(WIN_IN_ONE, ai),
        compare(WIN_IN_ONE, ai).rows[-1],
    )
    assert {(each.value, each.move) for each in (found, recording, row)} == {(None, 1)}
    assert texts(recording)[-1].endswith("chooses square 1.")


@pytest.mark.usefixtures("fewer_positions")
@pytest.mark.parametrize("function", [*scales.PERFECT[::2], ai], ids=lambda each: each.__name__)
def test_search_record_compare_and_check_agree(function):
    report = check(function, time_limit=600)
    found, recording = search(MIDGAME, function), record(MIDGAME, function)
    assert report.verdict == "correct" and recording.first_mistake is None
    assert (found.value, found.move, found.nodes) == (recording.value, recording.move, report.nodes)
    assert ('returns="move"' in report.read_as) == (
        found.value is None or function is scales.move_at_the_root
    )
    assert compare(ENDGAME, function).rows[-1].mistake == ""


def test_every_entry_point_has_a_time_limit(monkeypatch, tmp_path):
    def wait():
        while True:
            pass

    def stalls(board):
        return wait() or stalls(board)

    monkeypatch.setattr("tttlab.students.program.STALLED_SECONDS", 0.1)
    monkeypatch.setattr("tttlab.students.program.LOADING_SECONDS", 0.1)
    (tmp_path / "loops.py").write_text("tttlab_move = True\nwhile tttlab_move:\n    pass")
    for entry_point in (search, record, compare, step_through):
        for program in (stalls, "loops.py"):
            with pytest.raises(ValueError, match=r"had not finished after 0\.1 seconds"):
                entry_point(WIN_IN_ONE, program)


def test_a_named_tuple_can_be_unpacked():
    class Pile(NamedTuple):
        stones: int
        maximizing: bool
        is_over = Nim.is_over
        score = Nim.score
        moves = Nim.moves
        play = Nim.play

    def unpacks(pile):
        stones, maximizing = pile
        values = [unpacks(pile.play(take)) for take in pile.moves()]
        return (max if maximizing else min)(values) if stones else pile.score

    assert search(Pile(5, True), unpacks).nodes == search(Nim(5)).nodes


def over_eight_squares(board):
    if board.is_over:
        return board.score
    best = -inf if board.maximizing else inf
    for move in range(8):
        if move in board.moves():
            best = scales.pick(board)(best, over_eight_squares(board.play(move)))
    return best


def returns_the_last_square(board):
    if board.is_over:
        return -abs(board.score), None
    best = -inf
    for square in range(9):
        if square in board.moves():
            best = max(best, -returns_the_last_square(board.play(square))[0])
    return best, square


def negamax_scoring_for_x(board):
    if board.is_over:
        return board.score
    return max(-negamax_scoring_for_x(board.play(move)) for move in board.moves())


def negamax_without_the_minus(board):
    if board.is_over:
        return -abs(board.score)
    return max(negamax_without_the_minus(board.play(move)) for move in board.moves())


def reversed_picker(board):
    worst = min if board.maximizing else max
    return worst(board.moves(), key=lambda move: on_boards.nested(board.play(move)))


def forgetful_picker(board):
    ai(board)


@pytest.mark.parametrize(
    ("function", "board", "kind", "words"),
    [
        (over_eight_squares, ENDGAME, "stopped", "with square 8, which it never tried"),
        (returns_the_last_square, MIDGAME, "inner", "returns (0, 8), but it gives no legal move"),
        (negamax_scoring_for_x, ENDGAME, "inner", "X can get a win with square 6"),
        (negamax_without_the_minus, ENDGAME, "inner", "X can get a win"),
        (reversed_picker, MIDGAME, "inner", "chooses square 2, but that move leads to a loss"),
        (forgetful_picker, MIDGAME, "inner", "returns None, but it gives no legal move"),
    ],
)  # fmt: skip
def test_a_wrong_answer_has_a_first_mistake_where_the_bug_is(function, board, kind, words):
    recording = record(board, function)
    assert words in mistake(recording)
    assert recording.graph.nodes[recording.first_mistake]["kind"] == kind


def test_first_mistake_unfolds_the_subtree_that_holds_it(monkeypatch):
    monkeypatch.setattr(recorder, "RECORD_LIMIT", 100)
    monkeypatch.setattr(recorder, "TOP_NODES", 10)
    stepper = do(step_through(MIDGAME, on_boards.wrong_sign_for_o), "move", "mistake")
    assert (
        stepper.walk.recording.depths
        and "O has won, and your function returns 1, but" in stepper.walk.step.text
    )


def test_against_chance_a_function_is_compared_with_the_average():
    assert record(TEXTBOOK, scales.averages, chance=True).first_mistake is None
    wrong = record(TEXTBOOK, on_boards.nested, chance=True)
    assert mistake(wrong) == "Your function returns 3 at B, but the average of MIN's moves is 7.67."


def test_a_function_that_asks_twice_is_not_said_to_stop():
    assert not any("no deeper" in text for text in texts(record(ENDGAME, scales.asks_twice)))


def test_a_fraction_is_one_value():
    def average(tree):
        if tree.is_over:
            return Fraction(tree.score)
        values = [average(tree.play(move)) for move in tree.moves()]
        return max(values) if tree.maximizing else sum(values) / len(values)

    recording = record(TEXTBOOK, average, chance=True)
    assert (recording.first_mistake, recording.value) == (None, Fraction(23, 3))


def test_a_value_that_is_also_a_best_move_is_read_as_a_value():
    def value(tree):
        values = [value(tree.play(move)) for move in tree.moves()]
        return (max if tree.maximizing else min)(values, default=tree.score)

    found = search(Tree([2, [1, 1], [1, 1]], maximizing=False), value)
    assert (found.value, found.move) == (1, None)


@pytest.mark.parametrize("kind", [bool, np.bool_, Decimal])
def test_a_score_that_is_not_an_int_or_a_float_is_refused(kind):
    class Odd(Nim):
        score = property(lambda pile: kind(1))
        is_over = True

    with pytest.raises(TypeError, match="must be an int or a float"):
        record(Odd(0))
