"""Finds the mistakes that the leaves cannot show: a move left out, or a wrong move chosen.

These take the true values, and are looked for only when the final answer is wrong. So a program
that skips moves for good reasons of its own, such as symmetry, is never blamed.
"""

from collections.abc import Callable
from functools import cache
from math import inf, isclose, isfinite
from typing import Any

from ...engine.truth import true_value
from ...position import Move, Position
from ...recording.nodes import Node
from ...recording.ranges import is_better
from ...support.checks import sign
from ...tracing.visits import NOTHING, move_key
from ..reading.answers import Answer
from ..reading.scales import Scale
from .audit import Audit, outcome_for


class Blame:
    def __init__(self, audit: Audit, knows_scale: bool, may_guess: bool) -> None:
        self.audit, self.words, self.root = audit, audit.words, audit.root
        self.knows_scale, self.may_guess = knows_scale, may_guess
        self.true_value: Callable[[Any], float | None] = cache(true_value)

    def add_missing_values(self) -> None:
        if any(node.returned is not None for node in self.audit.nodes):
            for node in self.audit.nodes[1:]:
                if node.returned is None and node.visit.returned is not NOTHING:
                    self.audit.blame(node, "a number is needed")

    def add_for(self, answer: Answer, scale: Scale | None) -> None:
        """`scale` is that of the answer, if a function around the search may have turned it."""
        root, audit = self.root, self.audit
        if root.position.is_over or answer.is_unclear:
            return
        can_compare = self._can_compare()
        told = self._told(root) if root.returned is not None else None
        if scale and answer.value is not None and answer.value != root.returned:
            told = sign(scale.for_max(answer.value, root.view))
        is_missing = answer.value is None and answer.move is None
        is_illegal = answer.gives_move and answer.move is None
        is_bad_move = can_compare and answer.gives_move and not self._is_best(answer.move)
        is_bad_value = can_compare and answer.value is not None and not self._is_sound(root, told)
        if is_missing or is_bad_move or is_bad_value:
            self.add_missing_values()
        if is_bad_move or is_bad_value:
            self._blame_what_was_left_out()
        if is_bad_value:
            audit.blame(root, self._best_play(root, told or 0))
        elif is_missing and not answer.gives_move:
            audit.blame(root, "a value or a legal move is needed")
        elif is_bad_move:
            audit.blame(root, self._wrong_move(answer.move))
        elif is_illegal and (is_missing or answer.named is not None):
            audit.blame(root, "that names no legal move")
        else:
            self._check_choice_by_values(answer)

    def disagrees(self, answer: Answer) -> bool:
        """Is the answer other than the true one, on the scale that this search suggests?"""
        if self.root.position.is_over or self._true(self.root.position) is None:
            return False
        is_bad_move = answer.gives_move and not self._is_best(answer.move)
        return is_bad_move or not self._is_sound(self.root, self._told(self.root))

    def _blame_what_was_left_out(self) -> None:
        for node in self.audit.nodes:
            is_unseen = node.untried or node.is_summary or node.kind in ("stopped", "cached")
            if is_unseen and not node.visit.fault and not self._is_sound(node, self._told(node)):
                self.audit.blame(node, self._best_play(node, self._told(node) or 0))

    def _told(self, node: Node) -> float | None:
        return self.audit.value(node) if self.words.on_tree else self.audit.outcome(node)

    def _true(self, position: Position) -> float | None:
        value = self.true_value(position)
        return value if value is None or self.words.on_tree else sign(value)

    def _can_compare(self) -> bool:
        """Is the function after the true values, and do we know how it writes them?"""
        audit = self.audit
        if self.root.has_guess or self._true(self.root.position) is None:
            return False
        if self._has_chance() or (self.may_guess and audit.has_horizon):
            return False
        if self.knows_scale or all(node.returned is None for node in audit.nodes):
            return True
        if audit.is_rescaled or any(node.visit.fault for node in audit.nodes):
            return False
        agree = [self._told(leaf) == self._true(leaf.position) for leaf in audit.leaves]
        return bool(agree) and all(agree)

    def _is_sound(self, node: Node, told: float | None) -> bool:
        """Is what came back the true value, or a sound bound on it?"""
        true, value = self._true(node.position), self.audit.value(node)
        if told is None or true is None or told == true:
            return True
        alpha, beta = self.audit.windows.get(node, (-inf, inf))
        if node is self.root:  # It may have been given a narrow window.
            own = next((each.window for each in node.visit.moments or [] if each.window), None)
            if not own or not self.may_guess or not isfinite(value or 0):
                return False
            alpha, beta = sorted(self.audit.scale.sign_at(node.view) * end for end in own)
        value = told if self.audit.by_outcome or value is None else value
        return isfinite(value) and (value <= alpha if told > true else value >= beta)

    def _is_best(self, move: Move) -> bool:
        position = self.root.position
        is_legal = move is not None and move in list(position.moves())
        return is_legal and self._true(position.play(move)) == self._true(position)

    def _result(self, node: Node, value: float) -> str:
        if self.words.on_tree:
            return self.words.number(self.audit.scale.sign_at(node.view) * value)
        return outcome_for(value, node.view.maximizing)

    def _best_play(self, node: Node, told: float) -> str:
        words, position = self.words, node.position
        true = self._true(position) or 0
        mover, result = words.mover(node), self._result(node, true)
        if not is_better(true, told, node.view.maximizing):
            return f"the best that {mover} can get here is {result}"
        move = next(m for m in position.moves() if self._true(position.play(m)) == true)
        untried = "" if move_key(move) in node.tried else ", which it never tried"
        return (
            f"{mover} is to move and can get {result} with {words.move_from(node, move)}{untried}"
        )

    def _wrong_move(self, move: Move) -> str:
        root, words = self.root, self.words
        best = next(move for move in root.position.moves() if self._is_best(move))
        result = self._result(root, self._true(root.position) or 0)
        better = f"{words.move_from(root, best)} gives {words.mover(root)} {result}"
        if move is None:
            return f"that names no legal move, and {better}"
        worse = self._result(root, self._true(root.position.play(move)) or 0)
        return f"that move leads to {worse}, where {better}"

    def _check_choice_by_values(self, answer: Answer) -> None:
        """Without the truth, a choice can still go against the function's own values."""
        audit, root = self.audit, self.root
        is_by_result = self.words.on_board and not audit.has_horizon and not self._has_chance()
        values = {c: (audit.outcome if is_by_result else audit.value)(c) for c in root.searched}
        by_move = {move_key(child.move): value for child, value in values.items()}
        chosen = by_move.get(move_key(answer.move))
        if chosen is None or len(by_move) < len(values) or root.is_chance:
            return
        for child, value in values.items():
            if value is None or isclose(value, chosen):
                continue
            if is_better(value, chosen, root.view.maximizing):
                better = f"{self.words.move(child)} is better for {self.words.mover(root)}"
                audit.blame(root, f"by its own values {better}")

    def _has_chance(self) -> bool:
        return any(node.is_chance for node in self.audit.nodes)
