"""Names a cause only if it was seen to happen, or would give every answer that was seen."""

import linecache
import re
from contextlib import suppress
from functools import cache
from math import isinf
from typing import Any, NamedTuple

from ..board import Board
from ..engine.truth import result_of
from ..position import IllegalMoveError
from ..recording.recording import Recording
from ..support.checks import is_number, sign
from .contract import Call
from .cs50 import rows_of
from .imitations import BUGS, Bug, Order, Prediction, depth_limit, imitate, imitations
from .limits import line_of
from .own_board import Fault
from .readings import Answer, Reading
from .silence import AskedForInput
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
CUTS_AT_ONCE = Cause(
    "wrong cutoff test",
    "Likely cause: it breaks out of the loop after one move. Check the cutoff test, and that "
    "alpha and beta are not shared between the calls.",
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
IN_PLACE = "A Board cannot be changed in place. board.play(move) returns a new one."
ERRORS = {  # By a pattern in the error and its line.
    "^NotImplementedError": "That function is not written yet.",
    "Board cannot be changed|'Board' object does not support item assignment": IN_PLACE,
    "'method' object is not iterable": "A method needs its brackets, as in board.moves().",
    "instances of 'tuple'|and 'tuple'": (
        "It uses a pair as a number: unpack it, as in value, _ = minimax(child)."
    ),
    r"not callable.*\.(is_over|maximizing|score|winner|cells|to_move|moves_left)\(": (
        "On a Board that is a value, and not a method: leave out the ()."
    ),
}


def _seen_fault(*recordings: Any) -> Cause:
    seen = {
        m.fault
        for recording in recordings
        if recording
        for m in recording.narrator.audit.mistakes.values()
    }
    return next((cause for fault, cause in FAULTS.items() if fault in seen), Cause())


def cause_of_crash(error: BaseException, recording: Recording | None) -> Cause:
    text = f"{type(error).__name__}: {error} {line_of(error)}"
    if isinstance(error, RecursionError):
        hint = "Check the base case, and that each call is on the board after the move."
        return Cause("endless recursion", f"It never stops calling itself. {hint}")
    if isinstance(error, AskedForInput | SystemExit):
        return Cause("", "It should return its answer, without input() or exit().")
    if isinstance(error, IllegalMoveError) and re.search(r"\b(\w+) = \1\.play\(", text):
        return FAULTS[Fault.NOT_TAKEN_BACK]
    for pattern, hint in ERRORS.items():
        if re.search(pattern, text):
            return Cause("", hint)
    if _seen_fault(recording).text or not recording or not recording.unfinished:
        return _seen_fault(recording)
    node = recording.steps[-1].at
    if node.position.is_over and re.search("empty|is over", str(error)):
        hint = "It looks for a move in a game that is over, so its base case misses this board."
        return Cause("no base case", hint)
    if "NoneType" in text and any(child.answer is None for child in node.searched):
        return RETURNS_NOTHING
    return Cause()


def cause_of_wrong_answers(
    trial: Trial, answers: dict[Board, Answer], recording: Recording | None
) -> Cause:
    """`recording` is the recording of the board on which it fails."""
    reading = trial.reading
    if all(answer.raw is None for answer in answers.values()):
        return RETURNS_NOTHING
    if reading.returns == "move" and all(map(_is_a_score, answers, answers.values())):
        return Cause("score returned for a move", "It returns a score where a move is needed.")
    if reading.has_move and all(answer.move is None for answer in answers.values()):
        return NO_LEGAL_MOVE
    fault = _seen_fault(recording, trial.counted)
    if fault.label and fault is not FAULTS[Fault.AFTER_THE_END]:
        return fault  # What was seen to happen counts for more than an imitation that fits.
    order, bugs = _order_of(trial.call), _possible_bugs(trial.call, recording, trial.counted)
    for bug, at_root, below in imitations(bugs, reading.has_move):
        if all(
            _is_as_predicted(
                answer,
                imitate(board, at_root, below, order),
                bug,
                reading,
                board,
                order(board.cells)[0],
            )
            for board, answer in answers.items()
        ):
            if (
                bug.label == "return inside the loop"
                and recording
                and _leaves_after_a_test(recording)
            ):
                return CUTS_AT_ONCE
            return Cause(bug.label, f"Likely cause: {bug.text}")
    return fault


def _is_a_score(board: Board, answer: Answer) -> bool:
    return is_number(answer.raw) and (answer.raw == 0) == (result_of(board) == 0)


def _possible_bugs(call: Call, recording: Any, counted: Any) -> list[Bug]:
    """Two bugs can give the same answers. What the search was seen to do tells them apart."""
    if not call.graph.recursive:  # The classic bugs are those of a search.
        return [depth_limit(1), depth_limit(2)]
    if not counted or counted.unfinished or not counted.root.tried:
        return BUGS
    has_wrong_leaf = any(
        node.position.is_over or node.fault is Fault.AFTER_THE_END
        for each in filter(None, (recording, counted))
        for node in each.narrator.audit.mistakes
    )
    bugs = [bug for bug in BUGS if bug.is_at_leaves == has_wrong_leaf]
    return [depth_limit(counted.narrator.horizon), *bugs] if counted.narrator.horizon else bugs


def _order_of(call: Call) -> Order:
    """CS50's actions() gives a set, which has an order of its own."""

    @cache
    def order(cells: str) -> list[int]:
        usual = [square for square in range(9) if cells[square] == "."]
        with suppress(Exception):
            theirs = [3 * row + col for row, col in call.module.actions(rows_of(Board(cells)))]
            if sorted(theirs) == usual:
                return theirs
        return usual

    return order


def _is_as_predicted(
    answer: Answer, prediction: Prediction, bug: Bug, reading: Reading, board: Board, first: int
) -> bool:
    value, move = prediction
    if reading.has_value:
        if answer.value is None or isinf(value) != isinf(answer.value):
            return False
        above_a_draw = answer.value - reading.scale.draw
        if sign(reading.scale.sign_at(board) * above_a_draw) != sign(value):
            return False
    if move is None and bug.label != "no move when all lose":
        # When no move beats the start, max() still picks the first, and a loop picks none.
        return answer.move in (None, first)
    return not reading.has_move or answer.move == move


def _leaves_after_a_test(recording: Recording) -> bool:
    """Is the line that ends its loop a `break`, or the first line under an `if`?"""
    for name, number in (step.line for step in recording.steps if step.kind == "cut" and step.line):
        above, line = (linecache.getline(name, at).strip() for at in (number - 1, number))
        if line.startswith(("break", "if ")) or above.startswith("if "):
            return True
    return False
