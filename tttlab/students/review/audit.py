"""Holds what a student's function returned against the leaves that it saw.

Its values stay on its own scale, and the leaves only audit them. Where a correct program could
have done the same, nothing is said.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import inf, isclose, isfinite
from typing import NamedTuple

from ...recording.nodes import Node
from ...recording.ranges import UNKNOWN, Range, add_result, backed_up, is_better
from ...recording.wording import Words
from ...support.checks import sign
from ...support.wording import listed
from ...tracing.visits import move_key
from ..reading.own_boards import Fault
from ..reading.scales import FOR_LAST_MOVER, SCALES, Scale


class Mistake(NamedTuple):
    step: int
    why: str  # It follows "Your function returns 1 here, but".
    fault: object = None


def best_audit(root: Node, words: Words, known: Scale | None) -> "Audit":
    """The audit on the scale that fits the function best. `known` is the checker's finding."""
    scales: Sequence[Scale] = SCALES
    if known:  # The checker has seen only what comes back at the root.
        same_at_root = [s for s in SCALES if s.sign_at(root.view) == known.sign_at(root.view)]
        scales = sorted(same_at_root, key=lambda scale: scale[:2] != known[:2])
        scales = [scale._replace(draw=known.draw) for scale in scales]

    flips = any(
        child.returned and node.returned == -child.returned
        for node in root.walk()
        for child in node.searched
    )

    def misfit(audit: Audit) -> tuple[bool, bool, bool, int, bool]:
        wrong, odd_leaves = len(audit.mistakes), len(audit.leaves_of_the_wrong_sign)
        is_far_fetched = wrong > 0 and audit.scale[:2] == FOR_LAST_MOVER[:2]
        weight = 1 if audit.scale == scales[0] else 3  # Another scale must fit clearly better.
        faults = weight * (wrong + odd_leaves)
        lacks_flips = faults > 0 and audit.scale.alternates and not flips
        return wrong > 0, is_far_fetched, odd_leaves > 0, faults, lacks_flips

    audits = []
    for scale in scales:
        audits.append(Audit(root, words, scale, is_strict=known is not None))
        if not any(misfit(audits[-1])):
            break
    return min(audits, key=misfit)


class Audit:
    """On one scale. If it is strict, a leaf must have the right sign, and not just rank right."""

    def __init__(self, root: Node, words: Words, scale: Scale, is_strict: bool) -> None:
        self.root, self.words, self.scale = root, words, scale
        self.nodes = [node for node in root.walk() if node.kind != "skipped"]
        self.has_stops = any(node.kind in ("stopped", "guess") for node in self.nodes)
        self.mistakes: dict[Node, Mistake] = {}
        self.sound_cuts: dict[Node, tuple[float, float]] = {}  # What is had here, and elsewhere.
        self.windows: dict[Node, tuple[float, float]] = {}  # What each side was sure of above it.
        self.by_outcome = False  # Are values compared only as wins, draws and losses?
        self.is_rescaled = False  # Do its values change on the way up, beyond our checking?
        leaves = [node for node in self.nodes if node.kind == "leaf"]
        self.leaves_of_the_wrong_sign = [
            leaf
            for leaf in leaves
            if leaf.returned is not None and self.outcome(leaf) != sign(leaf.position.score)
        ]
        if any(node.visit.fault is Fault.UNKNOWN for node in self.nodes):
            return  # Its boards are not what we take them for.
        self._check_values(leaves)
        if is_strict or not self._leaves_rank_right(leaves):
            self._blame_leaves(leaves)
        self._check_moves()

    @property
    def first_step(self) -> int | None:
        return min((mistake.step for mistake in self.mistakes.values()), default=None)

    def value(self, node: Node) -> float | None:
        """What came back from a node, counted for MAX."""
        return None if node.returned is None else self.scale.sign_at(node.view) * node.returned

    def outcome(self, node: Node) -> int | None:
        """Who wins, by what came back from a node."""
        return None if node.returned is None else sign(self.scale.for_max(node.returned, node.view))

    def blame(self, node: Node, why: str) -> None:
        self.mistakes.setdefault(node, Mistake(node.last_step, why))

    def _leaves_rank_right(self, leaves: list[Node]) -> bool:
        by_score = defaultdict(list)
        for leaf in leaves:
            if (value := self.value(leaf)) is not None:
                by_score[leaf.position.score].append(value)
        groups = [by_score[score] for score in sorted(by_score)]
        gaps = [min(higher) - max(lower) for lower, higher in pairwise(groups)]
        return all(gap > 0 if self.words.on_board else gap >= 0 for gap in gaps)

    def _blame_leaves(self, leaves: list[Node]) -> None:
        words = self.words
        for leaf in self.leaves_of_the_wrong_sign if words.on_board else leaves:
            score = self.scale.sign_at(leaf.view) * leaf.position.score
            if words.on_board:
                relation = ("", "above ", "below ")[score]
                result = f"a win for {leaf.position.winner}" if score else "a draw"
                why = f"{result} must score {relation}{words.number(self.scale.draw)}"
                self.blame(leaf, f"on its scale {why}")
            elif leaf.returned not in (None, score):
                self.blame(leaf, f"this leaf scores {words.number(score)}")

    def _check_values(self, leaves: list[Node]) -> None:
        self._prove(self.root, -inf, inf)
        has_gaps = any(leaf.returned is None for leaf in leaves)
        has_gaps = has_gaps or any(node.is_summary for node in self.nodes)
        if not has_gaps and not any(map(self._adjusts, self.mistakes)):
            return
        # Its values change on the way up, or some never passed through a call.
        is_win_or_lose = not self.words.on_tree and not self.root.has_guess
        if is_win_or_lose and (self.scale.draw or not self.leaves_of_the_wrong_sign):
            self.mistakes, self.sound_cuts, self.by_outcome = {}, {}, True
            self._prove(self.root, -inf, inf)
        elif not has_gaps and (not self.words.on_tree or self._discounts_evenly()):
            self.mistakes, self.sound_cuts, self.is_rescaled = {}, {}, True

    def _adjusts(self, node: Node) -> bool:
        """Does it return a new number on the same side of 0, as a discount for depth would?"""
        value, best = self.value(node), self._best_below(node)
        if value is None or best is None or not isfinite(value):
            return False
        is_new = all(self.value(child) != value for child in node.searched)
        return is_new and sign(value) == sign(best) != 0

    def _discounts_evenly(self) -> bool:
        pairs = [(self.value(node), self._best_below(node)) for node in self.nodes]
        ratios = [value / best for value, best in pairs if value is not None and best]
        return len(ratios) > 1 and all(isclose(ratio, ratios[0]) for ratio in ratios)

    def _best_below(self, node: Node) -> float | None:
        values = [value for value in map(self.value, node.searched) if value is not None]
        return (max if node.view.maximizing else min)(values, default=None)

    def _prove(self, node: Node, alpha: float, beta: float) -> Range:
        """What the function's own leaves prove of a node. It checks each node on the way."""
        self.windows[node] = alpha, beta
        value = self.outcome(node) if self.by_outcome else self.value(node)
        maximizing = node.view.maximizing
        results: dict[Hashable, Range] = {}
        ranges: dict[Node, Range] = {}
        for child in node.searched:
            proved = self._prove(child, alpha, beta)
            ranges[child] = UNKNOWN if child.visit.fault else proved
            if move_key(child.move) in results:  # Searched again, perhaps to another depth.
                alpha, beta = self.windows[node]
                results.pop(move_key(child.move))
            add_result(results, move_key(child.move), ranges[child])
            sure = ranges[child].sure_for(maximizing)
            alpha, beta = (max(alpha, sure), beta) if maximizing else (alpha, min(beta, sure))
        if results:
            proved = backed_up(results.values(), maximizing, not node.untried)
        elif self.by_outcome:
            proved = Range(sign(node.proved.low), sign(node.proved.high))
        else:
            return UNKNOWN if value is None or node.tried else Range(value, value)
        if node.untried and alpha >= beta:
            self.sound_cuts[node] = (alpha, beta) if maximizing else (beta, alpha)
        if value is not None and node.tried and not self._is_sound(node, value, proved):
            self.blame(node, self._contradiction(node, value, proved, ranges))
        return proved

    def _is_sound(self, node: Node, value: float, proved: Range) -> bool:
        """Fail-hard alpha-beta returns α or β itself, which is a bound and no mistake."""
        if proved.low <= value <= proved.high:
            return True
        is_too_high = value > proved.high
        limits = [self.windows[node][0 if is_too_high else 1]]
        moments = node.visit.moments or []
        if own := next((moment.window for moment in moments if moment.window), None):
            ends = sorted(self.scale.sign_at(node.view) * end for end in own)
            end = ends[0 if is_too_high else 1]
            limits.append(sign(end) if self.by_outcome else end)
        return isfinite(node.returned or 0) and value in limits

    def _contradiction(
        self, node: Node, value: float, proved: Range, ranges: dict[Node, Range]
    ) -> str:
        words, maximizing = self.words, node.view.maximizing
        mover, sure = words.mover(node), proved.sure_for(maximizing)
        if not is_better(sure, value, maximizing):
            hope = proved.hope_for(maximizing)
            if self.by_outcome:
                return f"the best that {mover} can get here is {outcome_for(hope, maximizing)}"
            return f"no move of {mover}'s gives better than {self._own_number(hope, node)}"
        result = outcome_for(sure, maximizing) if self.by_outcome else self._own_number(sure, node)
        best = next((c for c, each in ranges.items() if each.sure_for(maximizing) == sure), None)
        if best is None:
            return f"{mover} is to move and can get {result}"
        at_least = "" if ranges[best].exact else " or better"
        return f"{mover} is to move and can get {result}{at_least} with {words.move(best)}"

    def _own_number(self, value: float, node: Node) -> str:
        return self.words.number(self.scale.sign_at(node.view) * value)

    def _check_moves(self) -> None:
        """Finds the boards that no legal move gives, and the moves that were not taken back."""
        faulty = [node for node in self.nodes if node.visit.fault]
        for node in faulty:
            self.mistakes[node] = Mistake(node.first_step, self._fault(node), node.visit.fault)
        # Marks that are left behind are harmless if the caller does not use that board again.
        did_harm = any(node.visit.fault is Fault.NOT_TAKEN_BACK for node in faulty) or any(
            any(square in node.untried for square in node.visit.left_marked)
            and node not in self.sound_cuts
            for node in self.nodes
        )
        for node in self.nodes if did_harm else ():
            if node.visit.left_marked and not node.visit.fault and not node.visit.raised:
                why = _not_taken_back(node.visit.left_marked)
                self.mistakes[node] = Mistake(node.last_step, why, Fault.NOT_TAKEN_BACK)

    def _fault(self, node: Node) -> str:
        assert node.parent
        before, mover = node.parent.position, self.words.mover(node.parent)
        if node.visit.fault is Fault.AFTER_THE_END:
            return f"the game was already over: {before.winner} had won"
        if node.visit.fault is Fault.WRONG_SIDE:
            return f"it is {mover}'s turn, and the mark is an {node.position.cells[node.move]}"
        if not self.words.on_board:
            return "that is on top of the move before, which was not taken back"
        stale = [s for s in before.moves() if node.position.cells[s] != "." and s != node.move]
        return _not_taken_back(stale)


def _not_taken_back(squares: Sequence[int]) -> str:
    if len(squares) == 1:
        return f"square {squares[0]} is still marked: that move was not taken back"
    numbers = listed([str(square) for square in squares])
    return f"squares {numbers} are still marked: those moves were not taken back"


def outcome_for(value: float, maximizing: bool) -> str:
    if value == 0:
        return "a draw"
    return "a win" if (value > 0) == maximizing else "a loss"
