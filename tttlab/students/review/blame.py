"""Finds the mistakes that the leaves cannot show: a move left out, or a wrong move chosen.

These take the true values, and are looked for only when the final answer is wrong. So a program
that skips moves for good reasons of its own, such as symmetry, is never blamed.
"""

from collections.abc import Sequence

from ...position import Move
from ...recording.nodes import Node
from ...recording.ranges import is_better
from ...support.checks import sign
from ...tracing.visits import NOTHING, move_key
from ..reading.answers import Answer
from ..reading.scales import Scale
from .audit import Audit, outcome_for
from .truth import Truth


class Blame:
    def __init__(self, audit: Audit, is_checked: bool) -> None:
        """A program that `is_checked` is meant to play perfectly, so it may not guess."""
        self.audit, self.words, self.root = audit, audit.words, audit.root
        self.truth, self.is_checked = Truth(self.root.position), is_checked

    def add_missing_values(self) -> None:
        if any(node.returned is not None for node in self.audit.nodes):
            for node in self.audit.nodes[1:]:
                if node.returned is None and node.visit.returned is not NOTHING:
                    self.audit.blame(node, "a number is needed")

    def add_for(self, answer: Answer, other_moves: Sequence[Move]) -> None:
        """`other_moves` are what else the answer could mean, on a board of the student's own."""
        root, audit = self.root, self.audit
        if root.position.is_over or not self._can_compare():
            return self._check_choice_by_values(answer, other_moves)
        value_is_wrong = not self._agrees(root)
        move_is_wrong = answer.gives_move and not any(
            map(self._is_best, [answer.move, *other_moves])
        )
        if not value_is_wrong and not move_is_wrong:
            return self._check_choice_by_values(answer, other_moves)
        for node in audit.nodes:
            is_incomplete = node.untried or node.kind in ("stopped", "cached") or node is root
            if is_incomplete and not node.visit.fault and not self._agrees(node):
                audit.blame(node, self._best_play(node, self._told(node) or 0))
        if move_is_wrong:
            audit.blame(root, self._wrong_move(answer.move))

    def add_for_value(self, value: float | None, scale: Scale) -> None:
        """The search itself may be right, and a function around it spoil the answer."""
        told = None if value is None else sign(scale.for_max(value, self.root.view))
        if told is None:
            self.audit.blame(self.root, "a number is needed")
        elif told != self._true(self.root.position):
            self.audit.blame(self.root, self._best_play(self.root, told))

    def excuses(self, answer: Answer) -> bool:
        """Is an answer that is wrong as a value perhaps right as a move? Then it is not blamed."""
        if answer.or_move is None or self.root not in self.audit.mistakes:
            return False
        if self.audit.has_stops or self._is_best(answer.or_move):
            del self.audit.mistakes[self.root]
        return self.root not in self.audit.mistakes

    def is_sure_of(self, answer: Answer) -> bool:
        """Is the likeliest meaning of a move borne out, so that it is safe to name the square?"""
        values = {child.move: self.audit.value(child) for child in self.root.searched}
        known = [value for value in values.values() if value is not None]
        best = (max if self.root.view.maximizing else min)(known, default=None)
        return best is None or values.get(answer.move) in (best, None)

    def _told(self, node: Node) -> float | None:
        return self.audit.value(node) if self.words.on_tree else self.audit.outcome(node)

    def _true(self, position: object) -> float | None:
        value = self.truth.value_of(position)  # type: ignore[arg-type]
        return value if value is None or self.words.on_tree else sign(value)

    def _can_compare(self) -> bool:
        """Is the function after the true values, and do we know how it writes them?"""
        nodes = self.audit.nodes
        if self._true(self.root.position) is None or self.root.has_guess:
            return False
        if self.is_checked:
            return True
        if self.audit.is_rescaled or any(node.visit.fault for node in nodes):
            return False
        leaves = [node for node in nodes if node.kind == "leaf"]
        stops = [node for node in nodes if node.kind == "stopped"]
        is_on_our_scale = all(
            self._told(node) == self._true(node.position) for node in leaves + stops
        )
        return bool(leaves) and is_on_our_scale

    def _agrees(self, node: Node) -> bool:
        """Is what came back the true value, or a sound bound on it?"""
        told, true, value = self._told(node), self._true(node.position), self.audit.value(node)
        if told is None or true is None or value is None or told == true:
            return True
        alpha, beta = self.audit.windows.get(node, (-float("inf"), float("inf")))
        if node is self.root and not self.is_checked:  # It may have been given a narrow window.
            moments = node.visit.moments or []
            if own := next((moment.window for moment in moments if moment.window), None):
                alpha, beta = sorted(self.audit.scale.sign_at(node.view) * end for end in own)
        value = told if self.audit.by_outcome else value
        return value <= alpha if told > true else value >= beta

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

    def _check_choice_by_values(self, answer: Answer, other_moves: Sequence[Move]) -> None:
        """Without the truth, a choice can still go against the function's own values."""
        audit, root = self.audit, self.root
        judge = audit.outcome if self.words.on_board and not audit.has_stops else audit.value
        values = {child: judge(child) for child in root.searched}
        by_move = {move_key(child.move): value for child, value in values.items()}
        chosen = [by_move.get(move_key(move)) for move in (answer.move, *other_moves)]
        if chosen[0] is None or len(by_move) < len(values):
            return
        for child, value in values.items():
            if value is not None and all(
                each is not None and is_better(value, each, root.view.maximizing) for each in chosen
            ):
                mover = self.words.mover(root)
                audit.blame(
                    root, f"by its own values {self.words.move(child)} is better for {mover}"
                )
