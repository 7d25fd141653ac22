"""What each node of a tree returns, under each convention that books and exams use."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from types import FunctionType

from ..algorithms import alphabeta, minimax
from ..engine.variants import variant
from ..position import Moves
from ..recording.ranges import UNKNOWN, Range, backed_up
from ..tree import Tree

FAIL_SOFT, OWN_BOUND, FAIL_HARD = "fail-soft", "“return α or β”", "fail-hard"
CONVENTIONS = {
    FAIL_SOFT: "each node returns the best value that it has seen",
    OWN_BOUND: "a MAX node returns its α, and a MIN node returns its β",
    FAIL_HARD: "each node returns a value from its starting α to its starting β",
}


@dataclass(frozen=True)
class Rules:
    """The options of `search` that an exercise can have."""

    pruning: bool = True
    cut_on_tie: bool = True
    order: str | None = None  # Or "right-to-left".


@dataclass(eq=False)
class Call:
    """One call of the search. It is the position that the search is given, so it sees each move."""

    tree: Tree
    right_to_left: bool
    path: Moves = ()
    alpha: float = -inf  # As they were when the call began.
    beta: float = inf
    best: float = 0  # Of the values that came back to it.
    value: float = 0  # What it returns.
    children: list[Call] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.is_over, self.maximizing = self.tree.is_over, self.tree.maximizing

    @property
    def score(self) -> float:
        return self.tree.score

    def moves(self) -> list[int]:
        return sorted(self.tree.moves(), reverse=self.right_to_left)

    def play(self, move: int) -> Call:
        self.children.append(Call(self.tree.play(move), self.right_to_left, (*self.path, move)))
        return self.children[-1]

    def skipped(self) -> list[Moves]:
        return [(*self.path, move) for move in self.moves()[len(self.children) :]]

    def walk(self) -> Iterator[Call]:
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> list[Call]:
        return [call for call in self.walk() if call.is_over]

    def proved(self) -> Range:
        """The range in which its true value lies, given the leaves that were seen."""
        if self.is_over:
            return Range(self.score, self.score)
        below = [child.proved() for child in self.children]
        return backed_up(below, self.maximizing, is_complete=not self.skipped())

    def sign(self) -> str:
        """≤ or ≥ if the number that it returns is only a bound."""
        low, high = self.proved()
        return "≤" if low < self.value >= high else "≥" if high > self.value else ""


def trace(tree: Tree, rules: Rules, convention: str = FAIL_SOFT) -> Call:
    """Runs the textbook function, and changes only the number that each call returns.

    If a tie is not enough for a cutoff, that number can also change which branches are cut.
    """
    textbook = variant(alphabeta, rules.cut_on_tie, False) if rules.pruning else minimax

    def visit(call: Call, *window: float) -> tuple[float, None]:
        call.alpha, call.beta = window or UNKNOWN
        call.best, _ = search(call, *window)
        call.value = call.best
        # A MAX node's α is the higher of its best value and the α that it started with.
        if convention != FAIL_SOFT and not call.is_over:
            if call.maximizing or convention == FAIL_HARD:
                call.value = max(call.value, call.alpha)
            if not call.maximizing or convention == FAIL_HARD:
                call.value = min(call.value, call.beta)
        return call.value, None

    # This is the same code, but where it calls itself by name it now calls `visit`.
    names = textbook.__globals__ | {textbook.__name__: visit}
    search = FunctionType(textbook.__code__, names, argdefs=textbook.__defaults__)
    root = Call(tree, right_to_left=bool(rules.order))
    visit(root)
    return root
