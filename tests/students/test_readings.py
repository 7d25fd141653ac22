"""Right programs are never blamed under any reading, and wrong answers always are.

The truth here comes from a solver on strings, which shares nothing with the package.
"""

from functools import cache
from itertools import product
from math import inf

import pytest

from tttlab import Board, check, record

from ..helpers import UNFINISHED

pytestmark = pytest.mark.usefixtures("fewer_positions")
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
SPREAD = [board for board in UNFINISHED if board.moves_left <= 5][::149]
RETURNS = ["value", "move", "value, move", "move, value"]
SIDES = ["X", "O", "both"]
SCORES = {  # What a result is worth to the side that a scale counts for, at some depth.
    "signs": lambda result, depth: result,
    "ten minus depth": lambda result, depth: result * (10 - depth),
    "from 0 to 1": lambda result, depth: (result + 1) / 2,
    "depth off every score": lambda result, depth: 100 * result - depth,
}


def winner(cells, lines=LINES):
    for a, b, c in lines:
        if cells[a] == cells[b] == cells[c] != ".":
            return cells[a]
    return None


def mover(cells):
    return "X" if cells.count(".") % 2 else "O"


def after(cells, square):
    return cells[:square] + mover(cells) + cells[square + 1 :]


def empty(cells):
    return [square for square in range(9) if cells[square] == "."]


@cache
def truth(cells):
    if winner(cells) or not empty(cells):
        return {"X": 1, "O": -1, None: 0}[winner(cells)]
    return (max if mover(cells) == "X" else min)(truth(after(cells, s)) for s in empty(cells))


def program(returns, scores_for, plays, scores="signs", prunes=True, bug=""):
    """An adapter round a search on strings. It raises when asked to play the other side."""

    def search(cells, side, depth, a, b):
        won = winner(cells, LINES[:-1] if bug == "missing line" else LINES)
        if not empty(cells) and bug == "draw first":
            won = None
        if won or not empty(cells):
            result = 0 if not won else 1 if won == side or bug == "wrong sign" else -1
            return SCORES[scores](result, depth), None
        if depth == 2 and bug == "too shallow":
            return SCORES[scores](0, depth), None
        wants_more = (mover(cells) == side) != (bug == "swapped")
        best, choice = -inf if wants_more else inf, None
        if bug == "starts at a draw":
            best = SCORES[scores](0, depth)
        for square in empty(cells)[: 2 if bug == "two moves" else 9]:
            value, _ = search(after(cells, square), side, depth + 1, a, b)
            is_tie = value == best and bug == "ties with a bound"
            if is_tie or (value > best if wants_more else value < best):
                best, choice = value, square
            a, b = (max(a, best), b) if wants_more else (a, min(b, best))
            if prunes and a >= b:
                break
        return best, choice

    def adapter(position):
        assert position.is_over or plays in (position.to_move, "both")
        side = position.to_move if scores_for == "mover" else scores_for
        value, move = search(position.cells, side, 0, -inf, inf)
        answer = {"value": value, "move": move}
        parts = tuple(answer[name] for name in returns.split(", "))
        return parts if len(parts) == 2 else parts[0]

    return adapter


def boards_for(plays):
    return [board for board in SPREAD if plays in (board.to_move, "both")]


READINGS = list(product(RETURNS, ["X", "O", "mover"], SIDES))


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(READINGS)), ids=lambda n: "/".join(READINGS[n]))
def test_a_right_program_is_never_blamed(number):
    returns, scores_for, plays = READINGS[number]
    scores = list(SCORES)[(number + number // 4) % 4]
    function = program(returns, scores_for, plays, scores, prunes=number % 5 != 0)
    assert check(function, plays=plays, time_limit=600).verdict == "correct"
    stated = {"returns": returns, "scores_for": scores_for}
    if number % 2:
        assert check(function, plays=plays, **stated, time_limit=600).verdict == "correct"
    elif plays != "both":
        report = check(function, time_limit=600)
        assert report.verdict == "unsupported" and f"right as {plays}," in report.headline
    for index, board in enumerate(boards_for(plays)):
        recording = record(board, function, **(stated if index % 2 else {}))
        assert recording.first_mistake is None, board
        if "move" in returns:
            assert truth(after(board.cells, recording.move)) == truth(board.cells)


BUGS = ["missing line", "draw first", "wrong sign", "too shallow", "swapped", "starts at a draw"]
BUGS += ["two moves", "ties with a bound"]


@pytest.mark.slow
@pytest.mark.parametrize(("bug", "returns"), list(product(BUGS, RETURNS[:3])))
def test_a_bug_that_changes_an_answer_is_found(bug, returns):
    number = BUGS.index(bug) + RETURNS.index(returns)
    scores_for, plays = ["X", "O", "mover"][number % 3], SIDES[number // 3 % 3]
    function = program(returns, scores_for, plays, bug=bug)

    def is_wrong(board):
        answer = function(board)
        parts = dict(zip(returns.split(", "), answer if "," in returns else [answer], strict=True))
        side = board.to_move if scores_for == "mover" else scores_for
        true = truth(board.cells)
        if parts.get("value", true if side == "X" else -true) != (true if side == "X" else -true):
            return True
        move = parts.get("move", "none")
        return move != "none" and (move is None or truth(after(board.cells, move)) != true)

    small = [b for b in UNFINISHED if b.moves_left <= 4 and plays in (b.to_move, "both")]
    wrong = [board for board in small[::7] if is_wrong(board)]
    # If both sides' wins score the same, only its author can say which is the wrong one.
    stated = {"scores_for": scores_for} if bug == "wrong sign" else {}
    report = check(function, plays=plays, **stated, time_limit=600)
    if report.verdict == "correct":
        assert not wrong
        return
    assert report.verdict == "wrong" and is_wrong(report.board) and report.first_mistake
    if bug != "too shallow":  # Outside a check, an estimate at a depth limit is no mistake.
        for board in wrong[:: len(wrong) // 8 + 1]:
            assert record(board, function).first_mistake is not None, board


def test_what_is_stated_is_final():
    for_o = program("value", "O", "both")
    assert check(for_o, scores_for="X", plays="both").verdict == "wrong"
    assert check(for_o, returns="move", plays="both").verdict == "wrong"
    assert record(Board("X.X/OO./X.."), for_o, scores_for="X").first_mistake is not None
    assert 'returns="value", scores_for="O"' in check(for_o).read_as


def test_a_picker_that_returns_square_0_is_not_read_as_a_value():
    recording = record(Board(".XX/OO./XO."), program("move", "X", "both"))
    assert (recording.value, recording.move, recording.first_mistake) == (None, 0, None)


def test_a_wrong_adapters_pair_is_not_taken_for_a_row_and_a_column():
    function = program("value, move", "mover", "both", bug="two moves")

    def tttlab_move(position):
        return function(position)

    report = check(tttlab_move, plays="both", time_limit=600)
    assert 'returns="value, move"' in report.read_as
    assert report.board == check(function, plays="both", time_limit=600).board
    board = Board("XX./OO./.X.")
    assert record(board, tttlab_move).move == function(board)[1]


@pytest.mark.parametrize("no_move", [-1, 0])
@pytest.mark.parametrize("is_negamax", [False, True])
def test_a_number_for_no_move_at_a_leaf_is_not_taken_for_its_value(no_move, is_negamax):
    def best(cells):
        sign = -1 if mover(cells) == "O" else 1
        if winner(cells) or not empty(cells):
            return no_move, truth(cells) * (sign if is_negamax else 1)
        turn = -1 if is_negamax else 1
        pairs = [(square, turn * best(after(cells, square))[1]) for square in empty(cells)]
        return max(pairs, key=lambda pair: pair[1] * (1 if is_negamax else sign))

    def tttlab_move(position):
        return best(position.cells)[0]

    for board in [board for board in UNFINISHED if board.moves_left <= 2][::17]:
        assert record(board, tttlab_move).first_mistake is None, board


def test_the_stepper_blames_on_the_scale_that_an_adapter_states():
    def search(cells, depth):
        if winner(cells) or not empty(cells):
            return truth(cells) * (depth - 1)
        values = [search(after(cells, square), depth + 1) for square in empty(cells)]
        return max(values) if mover(cells) == "O" else min(values)

    def tttlab_value(position):
        return search(position.cells, 0)

    report = check(tttlab_value, scores_for="O", plays="both", time_limit=600)
    assert "must be below 0" in report.right
    assert report.recording.narrator.note == "A higher value is better for O."
    assert report.first_mistake.endswith("a win for X must not score the same as a draw.")


def test_a_failure_that_does_not_happen_again_gets_no_stepper():
    right = program("move", "X", "both")

    def unsteady(position):
        # It fails on one board, but not while it is being recorded.
        is_failing = position.cells == "XOXXOOOX." and not hasattr(position, "tttlab_visit")
        return None if is_failing else right(position)

    report = check(unsteady, plays="both", time_limit=600)
    assert (report.verdict, report.recording) == ("wrong", None)


def test_no_cause_is_named_that_could_not_give_the_infinity_that_was_seen():
    def search(cells, alpha, beta):
        if winner(cells) or not empty(cells):
            return -truth(cells)
        values = [search(after(cells, square), alpha, beta) for square in empty(cells)]
        return max(values) if mover(cells) == "O" else alpha

    def tttlab_move(position):
        best, choice = -inf, None
        for square in position.moves():
            if (value := search(after(position.cells, square), -inf, inf)) > best:
                best, choice = value, square
        return choice

    report = check(tttlab_move, plays="O", time_limit=600)
    assert report.verdict == "wrong" and report.cause != "best starts at 0"


def test_no_cause_is_named_for_an_unseen_search_that_always_takes_the_first_square():
    def search(number):
        return search(number - 1) if number else 0

    report = check(lambda board: max(board.moves(), key=search), plays="both", time_limit=600)
    assert (report.verdict, report.cause) == ("wrong", "")
