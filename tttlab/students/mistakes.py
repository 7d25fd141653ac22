"""Finds the mistakes in a recording of a student's function, on a known scale.

Each value is held against what the leaves below it prove. Where a correct program could have
returned the same, nothing is said.
"""

from collections.abc import Sequence
from math import inf, isclose, isfinite
from typing import NamedTuple

from ..board import Board
from ..engine.truth import best_moves, true_value
from ..recording.line_log import Window
from ..recording.nodes import NO_ANSWER, Node, move_key
from ..recording.ranges import Range
from ..recording.wording import Words
from ..support.checks import sign
from ..support.wording import listed
from .own_board import Fault
from .readings import BY_SIGN, Scale


class Mistake(NamedTuple):
    step: int
    why: str  # It follows "Your function returns 1 here, but".
    fault: object = None


class Audit:
    def __init__(self, root: Node, words: Words, scale: Scale, is_answer_wrong: bool) -> None:
        """A program may have good reasons to skip a move, unless its answer is wrong."""
        self.root, self.words, self.scale = root, words, scale
        self.is_answer_wrong = is_answer_wrong
        self.nodes = [node for node in root.walk() if node.kind != "skipped"]
        self.mistakes: dict[Node, Mistake] = {}
        self.bounds: dict[Node, int] = {}  # 1 where MAX gets at most the value, -1 where at least.
        # On a board, only who wins is compared. So a program may prefer a quick win as it likes.
        self.by_result = words.on_board and not (root.has_guess or _has_chance(self.nodes))
        self.uses_scores = not self.by_result and self._uses_scores()
        has_numbers = any(node.returned is not None for node in self.nodes)
        self.needs_numbers = has_numbers and (is_answer_wrong or root.raised)
        # If a board could not be understood, then neither can the values.
        if not any(node.fault is Fault.UNKNOWN for node in self.nodes):
            self._check(root, -inf, inf)
            self._check_moves()

    def _uses_scores(self) -> bool:
        """Are its values meant to be the game's own scores, unchanged on their way up?"""
        leaves = [node for node in self.nodes if node.is_leaf and not may_be_clamped(node)]
        if any(self.for_max(leaf) != leaf.proved.low for leaf in leaves):
            return self.scale.typical is BY_SIGN  # Other numbers will do if they keep the order.
        factors = [
            self.for_max(node) / best
            for node in self.nodes
            if node.children and (best := self.best_below(node))
        ]
        is_discounted = len(factors) > 1 and all(isclose(each, factors[0]) for each in factors)
        return not is_discounted or not 0 < factors[0] < 1

    def for_max(self, node: Node) -> float:
        """The value that a node returned, counted for MAX."""
        return self.scale.sign_at(node.view) * (node.returned or 0)

    def best_below(self, node: Node) -> float:
        return (max if node.view.maximizing else min)(map(self.for_max, node.searched), default=0)

    def agreement(self) -> int:
        """At how many nodes it takes the value that is best on this scale."""
        return sum(self.for_max(node) == self.best_below(node) for node in self.nodes if node.tried)

    def error(self, scale: Scale, value: float, node: Node, proved: Range) -> int:
        """1 if a value is too good for MAX, and -1 if too good for MIN. 0 if it may be right."""
        turn = scale.sign_at(node.view)
        for direction, limit in ((1, proved.high), (-1, proved.low)):
            if self.by_result:
                error = scale.error(value, turn * sign(limit))
            elif self.uses_scores and not isclose(value, turn * limit, abs_tol=1e-9):
                error = sign(value - turn * limit)
            else:
                continue
            if turn * error == direction:
                return direction
        return 0

    def known_range(self, node: Node) -> Range:
        true = true_value(node.position) if self.is_answer_wrong else None
        return node.proved if true is None else Range(true, true)

    def _check(self, node: Node, alpha: float, beta: float) -> None:
        """`alpha` and `beta` are what MAX and MIN are sure of above the node."""
        window = sorted(self.scale.sign_at(node.view) * end for end in own_window(node) or ())
        low, high = window or (alpha, beta)
        for child in node.searched:
            if not child.fault:
                self._check(child, alpha, beta)
            if child in self.mistakes:
                continue
            # If a value was not seen, the function may be sure of anything.
            if node.view.maximizing:
                alpha = inf if child.returned is None else max(alpha, self.for_max(child))
            else:
                beta = -inf if child.returned is None else min(beta, self.for_max(child))
        if node.returned is None:
            if node.parent and node.answer is not NO_ANSWER and self.needs_numbers:
                self.blame(node, "a number is needed")
            return
        value, known = self.for_max(node), self.known_range(node)
        error = self.error(self.scale, node.returned, node, known)
        # Alpha-beta may return too much if that is at most α, or too little if it is at least β.
        bound = 1 if value <= low and error >= 0 else -1 if value >= high and error <= 0 else 0
        prunes = window or (not node.is_leaf and (self.root.skips or value in (low, high)))
        if error and not (bound and prunes and isfinite(value)):
            self.blame(node, self.why(node, error, known))
        elif error or (node.skips and not node.proved.exact):
            self.bounds[node] = bound

    def blame(self, node: Node, why: str) -> None:
        self.mistakes.setdefault(node, Mistake(node.last_step, why))

    def why(self, node: Node, error: int, known: Range) -> str:
        mover, limit = self.words.mover(node), known.high if error > 0 else known.low
        result = self.result(node, limit)
        if node.is_leaf and self.by_result:
            game = f"a win for {node.position.winner}" if limit else "a draw"
            return f"{game} must score {self.scale.requirement(node.position)}"
        if node.is_leaf:
            return f"this leaf scores {result}"
        if node.is_chance:
            return f"the average of {mover}'s moves is {result}"
        if (error > 0) == node.view.maximizing:
            return f"the best that {mover} can get here is {result}"
        proofs = [c.move for c in node.searched if c.proved.sure_for(node.view.maximizing) == limit]
        move = (proofs or best_moves(node.position) or [None])[0]
        named = "" if move is None else f" with {self.words.move_from(node, move)}"
        is_untried = named and self.root.tried and move_key(move) not in node.tried
        return f"{mover} can get {result}{named}{', which it never tried' if is_untried else ''}"

    def result(self, node: Node, value: float) -> str:
        """A value for MAX, in the terms of a node."""
        if self.by_result:
            return ("a loss", "a draw", "a win")[
                1 + sign(value if node.view.maximizing else -value)
            ]
        return self.words.number(self.scale.sign_at(node.view) * value)

    def _check_moves(self) -> None:
        """Finds the boards that no legal move gives, and the moves that were not taken back."""
        for node in self.nodes:
            if fault := node.fault:
                self.mistakes[node] = Mistake(node.first_step, _why_illegal(node), fault)
        # A mark that is left behind does no harm if the caller does not use that board again.
        if any(
            mistake.fault is Fault.NOT_TAKEN_BACK
            or (node.untried and set(node.left_marked) - node.tried.keys())
            for node, mistake in self.mistakes.items()
        ):
            for node in self.nodes:
                if node.left_marked and not node.fault and not node.raised:
                    why = _not_taken_back(node.left_marked)
                    self.mistakes[node] = Mistake(node.last_step, why, Fault.NOT_TAKEN_BACK)


def _has_chance(nodes: list[Node]) -> bool:
    return any(node.is_chance for node in nodes)


def own_window(node: Node) -> Window | None:
    """The α and β that a call was given, if the function has variables of those names."""
    return next((line.window for line in node.lines or [] if line.window), None)


def may_be_clamped(leaf: Node) -> bool:
    """A fail-hard search may return α or β at a leaf. That says nothing about its scale."""
    return leaf.returned in (None, *(own_window(leaf) or ()))


def horizon(root: Node) -> int:
    """The depth at which a search stops and estimates, or 0 if it has no depth limit."""
    stops = [node for node in root.walk() if node.kind in ("stopped", "guess")]
    depth = max((node.depth for node in stops), default=0)
    goes_deeper = any(node.tried and node.depth >= depth for node in root.walk())
    return 0 if goes_deeper or not all(isfinite(node.returned or 0) for node in stops) else depth


def _why_illegal(node: Node) -> str:
    assert node.parent
    before = node.parent.position
    if node.fault is Fault.AFTER_THE_END:
        return f"the game was already over: {before.winner} had won"
    if node.fault is Fault.WRONG_SIDE:
        return f"it is {before.to_move}'s turn, and the mark is an {node.position.cells[node.move]}"
    if not isinstance(before, Board):
        return "the move before it was not taken back"
    stale = [s for s in before.moves() if node.position.cells[s] != "." and s != node.move]
    return _not_taken_back(stale)


def _not_taken_back(squares: Sequence[int]) -> str:
    if len(squares) == 1:
        return f"square {squares[0]} is still marked: that move was not taken back"
    numbers = listed([str(square) for square in squares])
    return f"squares {numbers} are still marked: those moves were not taken back"
