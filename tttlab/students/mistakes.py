"""Finds the mistakes in a recording of a student's function, on a known scale.

Each value is compared with what the leaves below it prove. Where a correct program could have
returned the same, nothing is said.
"""

from collections.abc import Sequence
from math import inf, isclose, isfinite
from typing import NamedTuple

from ..board import Board
from ..engine.orders import move_key
from ..engine.truth import best_moves, true_value
from ..recording.line_log import Window
from ..recording.nodes import NO_ANSWER, Node
from ..recording.ranges import Range
from ..recording.recording import Recording
from ..support.checks import sign
from ..support.wording import listed
from .own_board import Fault
from .readings import BY_SIGN, SIGNS, Scale, Values, is_best
from .runs import Run


class Mistake(NamedTuple):
    step: int
    why: str  # It follows "Your function returns 1 here, but".
    fault: object = None


def audit_of(recording: Recording, run: Run, other_leaves: Values, is_estimate: bool) -> "Audit":
    """On a scale that makes all of the search right, or else on the one that its leaves fit best.

    `other_leaves` are from another search by the program, and help to show its scale.
    """
    root, call = recording.root, run.call
    leaves = [node for node in root.walk() if node.kind == "leaf" and not node.fault]
    values = [(leaf.position, leaf.returned or 0) for leaf in leaves if not may_be_clamped(leaf)]
    values += other_leaves
    # What is stated is about the function that is called. A search inside it may differ.
    is_search = getattr(call.function, "__code__", None) in call.graph.recursive
    names = call.possible_scales if call.roots or (is_search and call.stated.scores_for) else SIGNS
    audits = [Audit(recording, Scale(name).fitted_to(values)) for name in names]
    audits.sort(key=lambda audit: (audit.scale.merit(values), audit.agreement()), reverse=True)
    if run.answer.value in (None, root.returned):
        # No other value is returned, so what is stated goes for the search too.
        audits.sort(key=lambda audit: audit.scale.scores_for != call.stated.scores_for)
    rivals = [audit for audit in audits if audit.uses_scores == audits[0].uses_scores]

    def checked(is_answer_wrong: bool) -> Audit:
        return next((audit for audit in rivals if audit.passes(is_answer_wrong)), rivals[0])

    audit = checked(is_answer_wrong=False)
    if not run.crash and not root.is_leaf:
        true = None if is_estimate else true_value(root.position)
        if why := audit.fault_in_answer(run, true):
            audit = checked(is_answer_wrong=true is not None)
            audit.blame(root, why)
    return audit


class Audit:
    """A recording's values, read on one scale."""

    def __init__(self, recording: Recording, scale: Scale) -> None:
        self.root, self.words, self.scale = recording.root, recording.words, scale
        self.nodes = [node for node in self.root.walk() if node.kind != "skipped"]
        # On a board, only who wins is compared. So a program may prefer a quick win as it likes.
        self.by_result = self.words.on_board and not (
            self.root.has_heuristic or recording.options.chance
        )
        self.uses_scores = not self.by_result and self._uses_scores()
        self.has_numbers = any(node.returned is not None for node in self.nodes)

    def passes(self, is_answer_wrong: bool) -> bool:
        """Finds the mistakes. A program may have reasons to skip a move, if its answer is right."""
        self.is_answer_wrong = is_answer_wrong
        self.mistakes: dict[Node, Mistake] = {}
        self.bounds: dict[Node, int] = {}  # 1 where MAX gets at most the value, -1 where at least.
        # If a board could not be understood, then neither can the values.
        if not any(node.fault is Fault.UNKNOWN for node in self.nodes):
            self._check(self.root, -inf, inf)
            self._check_moves()
        return not self.mistakes

    def fault_in_answer(self, run: Run, true: float | None) -> str:
        """What is wrong with the final answer. `true` is the root's value, if that is asked for."""
        root, (_, value, move, _) = self.root, run.answer
        if run.reading.has_value and value is None:
            return "a value is needed"
        if run.reading.has_move and move is None:
            return "it gives no legal move"
        if true is None:
            return ""
        if move is not None and not is_best(move, root.position):
            worse = self.result(root, true_value(root.position.play(move)) or 0)
            best = self.words.move_from(root, best_moves(root.position)[0])
            return f"that move leads to {worse}, and {best} leads to {self.result(root, true)}"
        # A user may give the root a narrow window, or a value on a scale that nothing shows.
        if value is None or self.bounds.get(root) or (run.call.roots and value != root.returned):
            return ""
        known = Range(true, true)
        error = self.error(self.scale if run.call.roots else run.reading.scale, value, root, known)
        return self.why(root, error, known) if error else ""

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
            needs_numbers = self.has_numbers and (self.is_answer_wrong or self.root.raised)
            if node.parent and node.answer is not NO_ANSWER and needs_numbers:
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
            if limit and node.returned == self.scale.draw:  # This holds on every scale.
                return f"{game} must not score the same as a draw"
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
