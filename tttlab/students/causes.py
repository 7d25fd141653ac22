"""Names a cause only if it was seen to happen, or would give every answer that was seen."""

import re
from contextlib import suppress
from functools import cache
from math import inf, isinf
from typing import Any, NamedTuple

from ..board import Board
from ..engine.truth import result_of
from ..recording.nodes import Node
from ..recording.recording import Recording
from ..support.checks import is_number, sign
from .contract import Call
from .cs50 import rows_of
from .imitations import (
    BUGS,
    Bug,
    Order,
    Prediction,
    depth_limit,
    imitate,
    imitations,
)
from .limits import line_of
from .mistakes import Mistake
from .own_board import Fault
from .readings import FOR_MOVER, Answer, Reading
from .trial import Trial


class Cause(NamedTuple):
    label: str = ""  # For the tally of a class.
    text: str = ""


REMEMBERS = Cause(
    "remembers too much",
    "It gets this board right when it is asked first, and wrong after other boards. So something "
    "that it remembers is at fault: a variable that is not reset, or a cache. After a cutoff, "
    "alpha-beta's score is only a bound.",
)
RETURNS_NOTHING = Cause(
    "returns nothing",
    "It returns None where an answer is needed. Does every path end in a return?",
)
NO_LEGAL_MOVE = Cause(
    "no legal move",
    "It never returns a legal move. A move is a square from 0 to 8, or (row, col). If it passes "
    "on a child's pair, then that holds the leaf's move, and not the move that this call tried.",
)
NO_MOVE = Cause(
    "no move when all lose",
    "It chooses no move when every move loses. Perhaps no move beats the starting score: start "
    "lower than the worst score, or start with the first move.",
)
FAULTS = {
    Fault.NOT_TAKEN_BACK: Cause(
        "move not taken back",
        "A move is not taken back, so the next move is played on top of it. Undo each move after "
        "its call, or make it on a copy that has a name of its own.",
    ),
    Fault.WRONG_SIDE: Cause(
        "one side moves twice",
        "One side moves twice in a row. Check the mark, and the turn that is passed down.",
    ),
    Fault.AFTER_THE_END: Cause(
        "plays on after a win",
        "It plays on after a win, so its base case misses some finished games. Check that it "
        "tests all eight lines, for both sides, before it tries a move.",
    ),
}
ERRORS = {  # By a pattern in the error and its line.
    "^RecursionError": Cause(
        "endless recursion",
        "It never stops calling itself. Check the base case, and that each call is on the board "
        "after the move.",
    ),
    "^(AskedForInput|SystemExit)": Cause(
        text="It should return its answer, without input() or exit()."
    ),
    r"^IllegalMoveError.*\b(\w+) = \1\.play\(": FAULTS[Fault.NOT_TAKEN_BACK],
    "^NameError": Cause(
        text="If your file does define that name, then that line did not run. When tttlab loads a "
        "file, it skips magics such as %run and most lines under `if __name__ == ...`, and it "
        "stops a statement at input() or at an error."
    ),
    "^NotImplementedError": Cause(text="That function is not written yet."),
    "Board cannot be changed|'Board' object does not support item assignment": Cause(
        text="A Board cannot be changed in place. board.play(move) returns a new one."
    ),
    "'method' object is not iterable": Cause(
        text="A method needs its brackets, as in board.moves()."
    ),
    "instances of 'tuple'|and 'tuple'": Cause(
        text="It uses a pair as a number: unpack it, as in value, _ = minimax(child)."
    ),
    r"not callable.*\.(is_over|maximizing|score|winner|cells|to_move|moves_left)\(": Cause(
        text="On a Board that is a value, and not a method: leave out the ()."
    ),
}


def cause_of(trial: Trial, board: Board) -> Cause:
    """For a trial whose report has the recording of the board on which it fails."""
    assert trial.report
    recording = trial.report.recording
    raw = trial.answers[board]
    reading = trial.reading
    if isinstance(raw, BaseException):
        return cause_of_crash(raw, recording)
    answers = trial.evidence(board)
    if all(answer.raw is None for answer in answers.values()):
        return RETURNS_NOTHING
    if not reading.has_value and all(map(_is_a_score, answers, answers.values())):
        return Cause("score returned for a move", "It returns a score where a move is needed.")
    if reading.has_move and all(answer.move is None for answer in answers.values()):
        return NO_LEGAL_MOVE
    if reading.has_move and _only_gives_up(reading, answers):
        return NO_MOVE
    mistakes = _mistakes_in(recording) | _mistakes_in(trial.counted)
    fault = _seen_fault(mistakes)
    if fault.label and fault is not FAULTS[Fault.AFTER_THE_END]:
        return fault  # What was seen to happen counts for more than an imitation that fits.
    is_followed = trial.counted and trial.counted.root.tried
    if not is_followed and all(each.move == at.moves()[0] for at, each in answers.items()):
        return fault  # Many bugs make a program take the first empty square every time.
    order = _order_of(trial.call)
    for bug, at_root, below in imitations(_possible_bugs(trial, mistakes), reading.has_move):
        if all(
            _is_as_predicted(reading, bug, each, answer, imitate(each, at_root, below, order))
            for each, answer in answers.items()
        ):
            return Cause(bug.label, f"Likely cause: {bug.text}")
    return fault


def cause_of_crash(error: BaseException, recording: Recording | None) -> Cause:
    text = f"{type(error).__name__}: {error} {line_of(error)}"
    for pattern, cause in ERRORS.items():
        if re.search(pattern, text):
            return cause
    fault = _seen_fault(_mistakes_in(recording))
    if fault.label or not recording or not recording.unfinished:
        return fault
    node = recording.unfinished[-1]
    if node.position.is_over and re.search("empty|is over", str(error)):
        hint = "It looks for a move in a game that is over, so its base case misses this board."
        return Cause("no base case", hint)
    if "NoneType" in text and any(child.answer is None for child in node.searched):
        return RETURNS_NOTHING
    return fault


def _mistakes_in(recording: Any) -> dict[Node, Mistake]:
    return recording.narrator.audit.mistakes if recording else {}


def _seen_fault(mistakes: dict[Node, Mistake]) -> Cause:
    seen = {mistake.fault for mistake in mistakes.values()}
    return next((FAULTS[fault] for fault in FAULTS if fault in seen), Cause())


def _is_a_score(board: Board, answer: Answer) -> bool:
    return is_number(answer.raw) and (answer.raw == 0) == (result_of(board) == 0)


def _only_gives_up(reading: Reading, answers: dict[Board, Answer]) -> bool:
    """Does it give no move on every lost board, and the right answer on every other?"""
    return all(
        answer.move is None
        if FOR_MOVER.result_at(board) < 0
        else reading.is_right(answer.raw, board)
        for board, answer in answers.items()
    )


def _possible_bugs(trial: Trial, mistakes: dict[Node, Mistake]) -> list[Bug]:
    """Two bugs can give the same answers. What the search was seen to do tells them apart."""
    counted: Any = trial.counted
    if not trial.call.graph.recursive:  # The classic bugs are those of a search.
        return [depth_limit(1), depth_limit(2)]
    if not counted or counted.unfinished or not counted.root.tried:
        return BUGS
    has_wrong_leaf = any(node.is_leaf or node.fault is Fault.AFTER_THE_END for node in mistakes)
    bugs = [bug for bug in BUGS if bug.is_at_leaves == has_wrong_leaf]
    if not has_wrong_leaf and _makes_up_an_infinity(mistakes):
        bugs = [bug for bug in bugs if inf in bug.forms[0].starts]
    return [depth_limit(horizon), *bugs] if (horizon := counted.narrator.horizon) else bugs


def _makes_up_an_infinity(mistakes: dict[Node, Mistake]) -> bool:
    """Did a wrong node return ∞ or −∞, although nothing below it did?"""
    for node in mistakes:
        own, *below = (isinf(each.returned or 0) for each in node.walk())
        if own and not any(below):
            return True
    return False


def _order_of(call: Call) -> Order:
    """CS50's actions() gives a set, which has an order of its own."""

    @cache
    def order(cells: str) -> list[int]:
        with suppress(Exception):
            return [3 * row + col for row, col in call.module.actions(rows_of(Board(cells)))]
        return [square for square in range(9) if cells[square] == "."]

    return order


def _is_as_predicted(
    reading: Reading, bug: Bug, board: Board, answer: Answer, prediction: Prediction
) -> bool:
    scale = reading.scale
    value, move, first = prediction
    if reading.has_value:
        if answer.value is None or isinf(value) != isinf(answer.value):
            return False
        if sign(scale.sign_at(board) * (answer.value - scale.draw)) != sign(value):
            return False
    may_pick = reading.has_value or bug.label == "best starts at 0"
    if move is None and may_pick:
        # When no move beats the start, max() still picks the first, and a loop picks none.
        return answer.move in (None, first, board.moves()[0])
    return not reading.has_move or answer.move == move
