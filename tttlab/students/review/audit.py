"""Holds what a student's function returned against the leaves that it saw.

Its values stay on its own scale, and the leaves only audit them. Where a correct program could
have done the same, nothing is said.
"""

from collections.abc import Hashable
from functools import cached_property
from math import fsum, inf, isclose, isfinite
from typing import NamedTuple

from ...recording.nodes import Node
from ...recording.ranges import UNKNOWN, Range, add_result, backed_up, is_better
from ...recording.wording import Words
from ...support.checks import sign
from ...tracing.visits import move_key
from ..reading.own_boards import Fault
from ..reading.scales import Scale, ranks_right


class Mistake(NamedTuple):
    step: int
    why: str  # It follows "Your function returns 1 here, but".
    fault: object = None


def audit_on(root: Node, words: Words, scale: Scale, is_strict: bool) -> "Audit":
    """If it is strict, a leaf must have the right sign, and not just rank right."""
    audit = Audit(root, words, scale)
    if not any(node.visit.fault is Fault.UNKNOWN for node in audit.nodes):  # Or we misread it.
        audit.check_values()
        if is_strict or not audit.leaves_rank_right():
            audit.blame_leaves()
    return audit


class Audit:
    """What is found on one scale."""

    def __init__(self, root: Node, words: Words, scale: Scale) -> None:
        self.root, self.words, self.scale = root, words, scale
        self.nodes = [node for node in root.walk() if node.kind != "skipped"]
        self.leaves = [node for node in self.nodes if node.kind == "leaf"]
        self.mistakes: dict[Node, Mistake] = {}
        self.sound_cuts: dict[Node, tuple[float, float]] = {}  # What is had here, and elsewhere.
        self.windows: dict[Node, tuple[float, float]] = {}  # What each side was sure of above it.
        self.by_outcome = False  # Are values compared only as wins, draws and losses?
        self.is_rescaled = False  # Do its values change on the way up, beyond our checking?

    @property
    def first_step(self) -> int | None:
        return min((mistake.step for mistake in self.mistakes.values()), default=None)

    @cached_property
    def has_horizon(self) -> bool:
        """Does it guess at a depth limit: stop at some depth, and never search on from there?"""
        stops = [node for node in self.nodes if node.kind in ("stopped", "guess")]
        limit = max((node.depth for node in stops), default=0)
        goes_on = any(node.tried and node.depth >= limit for node in self.nodes)
        return limit > 0 and not goes_on and all(isfinite(node.returned or 0) for node in stops)

    def odd_leaves(self) -> list[Node]:
        """The finished games whose score names the wrong result."""
        scored = [leaf for leaf in self.leaves if leaf.returned is not None]
        return [leaf for leaf in scored if self.outcome(leaf) != sign(leaf.position.score)]

    def value(self, node: Node) -> float | None:
        """What came back from a node, counted for MAX."""
        return None if node.returned is None else self.scale.sign_at(node.view) * node.returned

    def outcome(self, node: Node) -> int | None:
        """Who wins, by what came back from a node."""
        return None if node.returned is None else sign(self.scale.for_max(node.returned, node.view))

    def wants_more(self, node: Node) -> bool:
        return node.view.maximizing == (self.scale.sign_at(node.view) > 0)

    def blame(self, node: Node, why: str) -> None:
        self.mistakes.setdefault(node, Mistake(node.last_step, why))

    def leaves_rank_right(self) -> bool:
        pairs = [(leaf.position.score, self.value(leaf)) for leaf in self.leaves]
        known = [(score, value) for score, value in pairs if value is not None]
        return ranks_right(known, allows_ties=not self.words.on_board)

    def blame_leaves(self) -> None:
        words = self.words
        for leaf in self.odd_leaves() if words.on_board else self.leaves:
            score = self.scale.sign_at(leaf.view) * leaf.position.score
            if words.on_board:
                relation = {1: "above ", 0: "", -1: "below "}[score]
                result = f"a win for {leaf.position.winner}" if score else "a draw"
                why = f"{result} must score {relation}{words.number(self.scale.draw)}"
                self.blame(leaf, f"on its scale {why}")
            elif leaf.returned not in (None, score):
                self.blame(leaf, f"this leaf scores {words.number(score)}")

    def check_values(self) -> None:
        if any(node.is_chance for node in self.nodes):
            return self._check_averages()
        self._prove(self.root, -inf, inf)
        has_gaps = any(n.returned is None and n.kind in ("leaf", "cached") for n in self.nodes)
        has_gaps = has_gaps or any(node.is_summary for node in self.nodes)
        if not has_gaps and not any(map(self._adjusts, self.mistakes)):
            return None
        # Its values change on the way up, or some never passed through a call.
        is_win_or_lose = not self.words.on_tree and not self.root.has_guess
        if is_win_or_lose and (self.scale.draw or not self.odd_leaves()):
            self.mistakes, self.sound_cuts, self.by_outcome = {}, {}, True
            self._prove(self.root, -inf, inf)
        elif not has_gaps and (not self.words.on_tree or self._discounts_evenly()):
            self.mistakes, self.sound_cuts, self.is_rescaled = {}, {}, True
        return None

    def _check_averages(self) -> None:
        """Against chance nothing can be cut, so each value follows from its children's alone."""
        for node in self.nodes:
            value, below = self.value(node), [self.value(child) for child in node.searched]
            values = [each for each in below if each is not None]
            if value is None or not values or len(values) < len(below):
                continue
            mover = self.words.mover(node)
            right = fsum(values) / len(values) if node.is_chance else max(values)
            if node.untried and node.is_chance:
                self.blame(node, f"{mover} picks at random, so every move counts in the average")
            elif not isclose(value, right, abs_tol=1e-9):
                what = "the average" if node.is_chance else "the best"
                self.blame(node, f"{what} of {mover}'s moves is {self._own_number(right, node)}")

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
        more = "more" if self.wants_more(node) else "less"
        if not is_better(sure, value, maximizing):
            hope = proved.hope_for(maximizing)
            if self.by_outcome:
                return f"the best that {mover} can get here is {outcome_for(hope, maximizing)}"
            return f"no move of {mover}'s gives {more} than {self._own_number(hope, node)}"
        result = outcome_for(sure, maximizing) if self.by_outcome else self._own_number(sure, node)
        best = next((c for c, each in ranges.items() if each.sure_for(maximizing) == sure), None)
        if best is None:
            return f"{mover} is to move and can get {result}"
        at_least = "" if ranges[best].exact else " or better" if self.by_outcome else f" or {more}"
        return f"{mover} is to move and can get {result}{at_least} with {words.move(best)}"

    def _own_number(self, value: float, node: Node) -> str:
        return self.words.number(self.scale.sign_at(node.view) * value)


def outcome_for(value: float, maximizing: bool) -> str:
    if value == 0:
        return "a draw"
    return "a win" if (value > 0) == maximizing else "a loss"
