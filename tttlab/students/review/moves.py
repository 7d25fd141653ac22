"""Finds the boards that no legal move gives, and the moves that were not taken back."""

from collections.abc import Sequence

from ...recording.nodes import Node
from ...recording.wording import Words
from ...support.wording import listed
from ..reading.own_boards import Fault
from .audit import Audit, Mistake


def blame_moves(audit: Audit) -> None:
    faulty = [node for node in audit.nodes if node.visit.fault]
    if any(node.visit.fault is Fault.UNKNOWN for node in faulty):
        return  # Its boards are not what we take them for.
    for node in faulty:
        why = _why_illegal(node, audit.words)
        audit.mistakes[node] = Mistake(node.first_step, why, node.visit.fault)
    # Marks that are left behind are harmless if the caller does not use that board again.
    lands_on_one = any(node.visit.fault is Fault.NOT_TAKEN_BACK for node in faulty)
    if not lands_on_one and not any(_hides_a_move(node, audit) for node in audit.nodes):
        return
    for node in audit.nodes:
        if node.visit.left_marked and not node.visit.fault and not node.visit.raised:
            why = _not_taken_back(node.visit.left_marked)
            audit.mistakes[node] = Mistake(node.last_step, why, Fault.NOT_TAKEN_BACK)


def _hides_a_move(node: Node, audit: Audit) -> bool:
    is_hidden = any(square in node.untried for square in node.visit.left_marked)
    return is_hidden and node not in audit.sound_cuts


def _why_illegal(node: Node, words: Words) -> str:
    assert node.parent
    before, mover = node.parent.position, words.mover(node.parent)
    if node.visit.fault is Fault.AFTER_THE_END:
        return f"the game was already over: {before.winner} had won"
    if node.visit.fault is Fault.WRONG_SIDE:
        return f"it is {mover}'s turn, and the mark is an {node.position.cells[node.move]}"
    if not words.on_board:
        return "that is on top of the move before, which was not taken back"
    stale = [s for s in before.moves() if node.position.cells[s] != "." and s != node.move]
    return _not_taken_back(stale)


def _not_taken_back(squares: Sequence[int]) -> str:
    if len(squares) == 1:
        return f"square {squares[0]} is still marked: that move was not taken back"
    numbers = listed([str(square) for square in squares])
    return f"squares {numbers} are still marked: those moves were not taken back"
