"""A tree to search by hand, and the marking of a student's trace of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Any

from ..position import Moves
from ..recording.ranges import Range
from ..support.checks import one_of, true_or_false
from ..support.wording import listed
from ..tree import Tree, count_leaves
from .traces import CONVENTIONS, Node, Rules, root_node, trace
from .typed import read_answer

Field = tuple[Moves, str]  # A node, and "value", "α", "β" or "cut".
Entries = dict[Field, str]
Finding = tuple[Field, str]  # With what is wrong with the answer there, if anything.


def read_rules(pruning: Any, cut_on_tie: Any, order: Any) -> Rules:
    if order is not None:
        order = one_of("order", order, ("left-to-right", "right-to-left"))
    return Rules(
        true_or_false("pruning", pruning),
        true_or_false("cut_on_tie", cut_on_tie),
        None if order == "left-to-right" else order,
    )


@dataclass
class Marking:
    marks: dict[Field, bool]
    message: str
    first_mistake: Field | None = None


class Exercise:
    def __init__(self, tree: Tree, rules: Rules, ask_bounds: bool = False) -> None:
        if true_or_false("ask_bounds", ask_bounds) and not rules.pruning:
            raise ValueError("ask_bounds needs pruning, because plain minimax has no α or β.")
        self.tree, self.rules, self.ask_bounds = tree, rules, ask_bounds
        words = root_node(tree).words
        self.names, self.number = words.names, words.number
        self.algorithm = "alpha-beta" if rules.pruning else "minimax"
        self.sign = "≥" if rules.cut_on_tie else ">"
        self.direction = "right to left" if rules.order else "left to right"

    def in_words(self, entries: Entries, cuts: set[Moves]) -> str:
        """A student's trace as they gave it, right or wrong."""
        parts = []
        for (path, kind), typed in sorted(entries.items()):
            if typed and kind == "value":
                parts.append(f"{self.names[path]} = {typed}")
            elif typed and self.ask_bounds:
                parts.append(f"{kind} at {self.names[path]} = {typed}")
        parts += [f"cut branch {cut[-1] + 1} of {self.names[cut[:-1]]}" for cut in sorted(cuts)]
        return ", ".join(parts)

    def mark(self, entries: Entries, cuts: set[Moves]) -> Marking:
        """Marks a trace by the convention that fits it best. What is under a cut is ignored."""
        markers = [Marker(self, convention, entries, cuts) for convention in CONVENTIONS]
        best = min(markers, key=lambda marker: len(marker.mistakes))
        if not best.mistakes:
            message = "All right!"
            if self.rules.pruning:
                skipped = count_leaves(self.tree) - len(best.root.visited_leaves())
                fitting = [marker.convention for marker in markers if not marker.mistakes]
                message += (
                    f" Alpha-beta skips {skipped or 'none'} of the leaves. "
                    f"Your trace fits the {listed(fitting)} convention{'s' if fitting[1:] else ''}."
                )
            return Marking(best.marks, message)
        (path, kind), mistake = next(iter(best.mistakes.items()))
        for other in markers:
            if (
                kind == "value"
                and other.marks.get((path, kind))
                and any(map(best.marks.get, other.mistakes))
            ):
                mistake = (
                    f"your trace mixes two conventions. Your answer at {self.names[path]} follows "
                    f"{other.convention}, but other answers follow {best.convention}, in which "
                    f"{CONVENTIONS[best.convention]}. Use one convention for the whole tree."
                )
                break
        count = f"{sum(best.marks.values())} of {len(best.marks)} answers are right."
        return Marking(best.marks, f"{count} The first mistake: {mistake}", (path, kind))


class Marker:
    """Compares a student's answers with one convention's trace, in the order of the search."""

    def __init__(
        self, exercise: Exercise, convention: str, entries: Entries, cuts: set[Moves]
    ) -> None:
        self.exercise, self.convention = exercise, convention
        self.entries, self.cuts, self.number = entries, cuts, exercise.number
        self.root = trace(exercise.tree, exercise.rules, convention)
        findings = dict(self._findings(self.root))
        self.marks = {field: not mistake for field, mistake in findings.items()}
        self.mistakes = {field: mistake for field, mistake in findings.items() if mistake}

    def _findings(self, node: Node) -> Iterator[Finding]:
        for child in node.children:
            cut, is_cut = (child.path, "cut"), child.path in self.cuts
            branch = f"the branch from {node.name} to {_described(child)}"
            if not child.visited:
                yield cut, "" if is_cut else f"{branch} is cut, because {self._why_cut(node)}"
                continue
            bounds = f"{node.name} has {self._bounds(child)} at that point"
            if is_cut:
                yield (
                    cut,
                    f"you cut {branch}, but {bounds}, and a cutoff needs α {self.exercise.sign} β.",
                )
            if child.children:
                why = f"{bounds}, and {child.name} starts with those values."
                if self.exercise.ask_bounds:
                    yield self._compare(child, "α", [Range(child.alpha, child.alpha)], why)
                    yield self._compare(child, "β", [Range(child.beta, child.beta)], why)
                yield from self._findings(child)
        yield self._compare(node, "value", _right_answers(node), self._why_value(node))

    def _compare(self, node: Node, kind: str, rights: list[Range], why: str) -> Finding:
        field, box = (node.path, kind), f"the {kind} of {node.name}"
        typed = self.entries.get(field)
        if not typed:
            return field, f"{box} is blank. {why}"
        answer = read_answer(typed)
        if answer is None:
            return (
                field,
                f"{box} should be a number such as 3, -inf, <=2 or [3, inf), not “{typed}”.",
            )
        # A long decimal may be given as the sheet shows it.
        if answer in rights or node.words.badge(answer) in map(node.words.badge, rights):
            return field, ""
        if kind == "value" and not answer.exact:
            why += f" Its true value is {node.words.worth(node.proved())}."
        return field, f"you gave {typed} for {box}. {why}"

    def _bounds(self, node: Node) -> str:
        return f"α = {self.number(node.alpha)} and β = {self.number(node.beta)}"

    def _why_cut(self, node: Node) -> str:
        """The test with its numbers, and where the bound that the node inherited came from."""
        # That is the nearest node above which started with a different bound.
        if node.maximizing:
            alpha, beta, inherited = node.best, node.beta, "β"
            sources = [above for above in node.above if above.beta != beta]
        else:
            alpha, beta, inherited = node.alpha, node.best, "α"
            sources = [above for above in node.above if above.alpha != alpha]
        last = [child for child in node.children if child.visited][-1]
        source = sources[0] if sources else self.root
        return (
            f"α = {self.number(alpha)} {self.exercise.sign} β = {self.number(beta)} at {node.name} "
            f"after {_described(last)}. That {inherited} came from {source.name}."
        )

    def _why_value(self, node: Node) -> str:
        seen = ", ".join(self.number(child.value) for child in node.children if child.visited)
        if node.value == node.best:
            rule = (
                "MAX takes the highest value" if node.maximizing else "MIN takes the lowest value"
            )
        else:
            rule = (
                f"Under {self.convention}, {CONVENTIONS[self.convention]}. "
                f"{node.name} starts with {self._bounds(node)}"
            )
        return f"{rule}. {node.name} receives {seen}, so it returns {self.number(node.value)}."


def _described(node: Node) -> str:
    return f"the leaf {node.name}" if node.is_over else node.name


def _right_answers(node: Node) -> list[Range]:
    """The number that a node returns, alone or as a bound, or both ends of its proved range."""
    value, proved = node.value, node.proved()
    rights = [Range(value, value)]
    if proved.high <= value <= node.alpha:
        rights.append(Range(-inf, value))
    if proved.low >= value >= node.beta:
        rights.append(Range(value, inf))
    if -inf < proved.low < proved.high < inf:
        rights.append(proved)
    return rights
