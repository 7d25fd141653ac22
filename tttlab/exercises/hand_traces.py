"""Alpha-beta by hand: the marking of a trace."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..engine.counting import ignore_progress
from ..engine.options import Options
from ..position import Moves
from ..recording.nodes import Node, Step
from ..recording.textbook import TEXTBOOK
from ..support.checks import one_of, true_or_false
from ..support.pasting import plain_text
from ..tracing.visits import Window
from ..tree import Tree, count_leaves
from .trees import MOST_LEAVES

Field = tuple[Moves, str]  # A node, and "value", "α", "β" or "cut".
Finding = tuple[Field, str]  # With what is wrong with the answer there, if anything.
ANSWER = re.compile(
    r"(<=|=<|≤|>=|=>|≥|=)?\s*([-+]?)\s*(inf(?:inity)?|∞|\d+(?:[.,]\d*)?(?:e[-+]?\d+)?|[.,]\d+)"
)


def checked_direction(order: Any) -> str | None:
    if (
        order is None
        or one_of("order", order, ("left-to-right", "right-to-left")) == "left-to-right"
    ):
        return None
    return "right-to-left"


@dataclass(frozen=True)
class Marking:
    marks: dict[Field, bool]
    message: str
    step: int  # Where the solution meets the first mistake.


class Exercise:
    def __init__(self, tree: Tree, cut_on_tie: bool, ask_bounds: bool, order: str | None = None):
        if tree.is_over or count_leaves(tree) > MOST_LEAVES:
            raise ValueError(
                f"A tree to trace by hand needs a move, and {MOST_LEAVES} leaves at most."
            )
        self.tree, self.order = tree, order
        self.cut_on_tie = true_or_false("cut_on_tie", cut_on_tie)
        self.ask_bounds = true_or_false("ask_bounds", ask_bounds)
        options = Options(pruning=True, cut_on_tie=cut_on_tie, order=order)
        self.solution = TEXTBOOK.record(tree, options, ignore_progress)
        self.words, self.names = self.solution.words, self.solution.words.names

    @property
    def rule(self) -> str:
        return "α ≥ β" if self.cut_on_tie else "α > β"

    @property
    def direction(self) -> str:
        return "right to left" if self.order else "left to right"

    def leaves_evaluated(self) -> list[str]:
        """In order, by name if they have one."""
        leaves = [step.at for step in self.solution.steps if step.at.kind == "leaf"]
        return [
            self.words.given_name(leaf) or self.words.number(leaf.position.score) for leaf in leaves
        ]

    def in_words(self, entries: dict[Field, str], cuts: set[Moves]) -> str:
        """A student's trace as they gave it, right or wrong."""
        parts = []
        for (path, kind), typed in sorted(entries.items()):
            if typed.strip() and (kind == "value" or self.ask_bounds):
                box = self.names[path] if kind == "value" else f"{kind} at {self.names[path]}"
                parts.append(f"{box} = {typed.strip()}")
        parts += [f"cut branch {cut[-1] + 1} of {self.names[cut[:-1]]}" for cut in sorted(cuts)]
        return ", ".join(parts)

    def mark(self, entries: dict[Field, str], cuts: set[Moves]) -> Marking:
        """Marks a trace. Whatever lies under a real cut is ignored."""
        marks, mistakes = {}, []
        for step in self.solution.steps:
            for field, mistake in self._findings(step, entries, cuts):
                marks[field] = not mistake
                mistakes += [(mistake, step.index)] if mistake else []
        if mistakes:
            count = f"{sum(marks.values())} of {len(marks)} right."
            return Marking(marks, f"{count} The first mistake: {mistakes[0][0]}", mistakes[0][1])
        skipped = count_leaves(self.tree) - self.solution.leaves
        return Marking(marks, f"All right! Alpha-beta skips {skipped or 'none'} of the leaves.", 0)

    def _findings(
        self, step: Step, entries: dict[Field, str], cuts: set[Moves]
    ) -> Iterator[Finding]:
        """Each answer that this step decides."""
        node, (alpha, beta) = step.at, window_at(step)
        name = self.words.given_name(node)
        bounds = f"α = {self.words.number(alpha)} and β = {self.words.number(beta)}"
        if step.kind == "enter" and node.parent:
            parent = self.words.given_name(node.parent)
            if node.path in cuts:
                why = f"{parent} has {bounds} at that point, and a cut needs {self.rule}."
                why += " A tie is not enough under this rule." if alpha == beta else ""
                yield (
                    (node.path, "cut"),
                    f"you cut the branch to {self.words.move(node)}, but {why}",
                )
            for letter, right in (
                (("α", alpha), ("β", beta)) if self.ask_bounds and node.tried else ()
            ):
                typed = entries.get((node.path, letter), "")
                why = f"{name} starts with what {parent} has at that moment: {bounds}."
                wrong = f"{_complaint(typed, f'{letter} at {name}')} {why}"
                yield (node.path, letter), "" if self._sign_if_equal(typed, right) == "" else wrong
        elif step.kind == "cut":
            for child in node.children[len(node.searched) :]:
                branch = f"the branch from {name} to {self.words.move(child)}"
                missed = f"{branch} gets cut, since {bounds}. {step.text}"
                yield (child.path, "cut"), "" if child.path in cuts else missed
        elif step.kind == "done":
            yield (
                (node.path, "value"),
                self._value_mistake(step, entries.get((node.path, "value"), "")),
            )

    def _value_mistake(self, step: Step, typed: str) -> str:
        node, number = step.at, self.words.number
        name, right = self.words.given_name(node), returned_by(node)
        sign = self._sign_if_equal(typed, right)
        if sign in ("", bound_sign(node)):
            return ""
        seen = ", ".join(number(returned_by(child)) for child in node.searched)
        aim = "MAX takes the highest" if node.view.maximizing else "MIN takes the lowest"
        why = f"{aim} of what came back to it ({seen}), so {name} returns {number(right)}."
        if sign:
            why = f"The number is right, but the sign is not. {step.text}"
        return f"{_complaint(typed, f'the value of {name}')} {why}"

    def _sign_if_equal(self, typed: str, right: float) -> str | None:
        """None if the number is wrong. A long decimal may be given as the sheet shows it."""
        answer = _read(typed)
        shown = _read(self.words.number(right))
        return answer[0] if answer and shown and answer[1] in (right, shown[1]) else None


def returned_by(node: Node) -> float:
    assert node.returned is not None
    return node.returned


def window_at(step: Step) -> Window:
    assert step.window
    return step.window


def bound_sign(node: Node) -> str:
    """≤ or ≥ if the number that a node returns is only a bound."""
    if node.proved.exact:
        return ""
    return "≥" if node.proved.low == node.returned else "≤"


def _read(typed: str) -> tuple[str, float] | None:
    """A number as students type it, with the ≤ or ≥ in front of it if there is one."""
    match = ANSWER.fullmatch(plain_text(typed).strip().lower())
    if match is None:
        return None
    relation, sign, digits = match.groups("")
    bound = "≤" if relation in ("<=", "=<", "≤") else "≥" if relation in (">=", "=>", "≥") else ""
    return bound, float(sign + digits.replace("∞", "inf").replace(",", "."))


def _complaint(typed: str, what: str) -> str:
    if not typed.strip():
        return f"{what} is blank."
    if _read(typed) is None:
        return f"{what} should be a number such as 3, -inf or <=2, not “{typed}”."
    return f"you gave {typed.strip()} for {what}."
