"""A tree to search by hand, and the marking of a student's trace of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from ..position import Moves
from ..recording.ranges import Range
from ..recording.wording import Words
from ..support.checks import one_of, true_or_false
from ..support.wording import listed
from ..tree import Tree, count_leaves, walk
from .traces import CONVENTIONS, Call, Rules, trace
from .trees import MOST_LEAVES
from .typed import read_answer

Field = tuple[Moves, str]  # A node, and "value", "α", "β" or "cut".
Entries = dict[Field, str]


def read_rules(pruning: Any, cut_on_tie: Any, order: Any) -> Rules:
    if order is not None:
        order = one_of("order", order, ("left-to-right", "right-to-left"))
    return Rules(
        true_or_false("pruning", pruning),
        true_or_false("cut_on_tie", cut_on_tie),
        None if order == "left-to-right" else order,
    )


class Finding(NamedTuple):
    field: Field
    mistake: str  # It is empty if the answer there is right.
    step: tuple[str, Moves]  # The kind of step that decides it, and that step's node.


@dataclass
class Marking:
    marks: dict[Field, bool]
    message: str
    step: tuple[str, Moves] | None = None  # Where the solution meets the first mistake.


class Exercise:
    def __init__(self, tree: Tree, rules: Rules, ask_bounds: bool = False) -> None:
        if tree.is_over or count_leaves(tree) > MOST_LEAVES:
            raise ValueError(
                f"A tree to trace needs at least one move, and at most {MOST_LEAVES} leaves."
            )
        if true_or_false("ask_bounds", ask_bounds) and not rules.pruning:
            raise ValueError("ask_bounds needs pruning, because plain minimax has no α or β.")
        self.tree, self.rules, self.ask_bounds = tree, rules, ask_bounds
        self.nodes = dict(walk(tree))
        self.words = Words(tree, [node.score for node in self.nodes.values() if node.is_over])
        self.names = self.words.names
        self.algorithm = "alpha-beta" if rules.pruning else "minimax"
        self.sign = "≥" if rules.cut_on_tie else ">"
        self.rule = f"α {self.sign} β"
        self.direction = "right to left" if rules.order else "left to right"

    def leaf_name(self, path: Moves) -> str:
        return self.names.get(path) or self.words.number(self.nodes[path].score)

    def in_words(self, entries: Entries, cuts: set[Moves]) -> str:
        """A student's trace as they gave it, right or wrong."""
        parts = []
        for (path, kind), typed in sorted(entries.items()):
            if typed.strip() and (kind == "value" or self.ask_bounds):
                box = self.names[path] if kind == "value" else f"{kind} at {self.names[path]}"
                parts.append(f"{box} = {typed.strip()}")
        parts += [f"cut branch {cut[-1] + 1} of {self.names[cut[:-1]]}" for cut in sorted(cuts)]
        return ", ".join(parts)

    def mark(self, entries: Entries, cuts: set[Moves]) -> Marking:
        """Marks a trace by the convention that fits it best. What is under a cut is ignored."""
        markers = [Marker(self, convention, entries, cuts) for convention in CONVENTIONS]
        best = min(markers, key=lambda marker: len(marker.mistakes))
        if not best.mistakes:
            return Marking(best.marks, self._praise([m for m in markers if not m.mistakes]))
        field, mistake, step = best.mistakes[0]
        for other in markers:
            conflicts = [each.field for each in other.mistakes if best.marks.get(each.field)]
            if field[1] == "value" and other.marks.get(field) and conflicts:
                mistake = (
                    f"your trace mixes two conventions. Your answer at {self.names[field[0]]} "
                    f"follows {other.convention}, but your answer at {self.place(conflicts[0][0])} "
                    f"follows {best.convention}. Use one convention for the whole tree. "
                    f"Under {best.convention}, {CONVENTIONS[best.convention]}."
                )
                break
        count = f"{sum(best.marks.values())} of {len(best.marks)} answers are right."
        return Marking(best.marks, f"{count} The first mistake: {mistake}", step)

    def _praise(self, fitting: list["Marker"]) -> str:
        if not self.rules.pruning:
            return "All right! Minimax visits every leaf."
        skipped = count_leaves(self.tree) - len(fitting[0].root.leaves())
        names = [marker.convention for marker in fitting]
        if len(names) == 1:
            fit = f"the {names[0]} convention: {CONVENTIONS[names[0]]}"
        else:
            fit = f"the {listed(names)} conventions, which agree on these answers"
        return f"All right! Alpha-beta skips {skipped or 'none'} of the leaves. You followed {fit}."

    def place(self, path: Moves) -> str:
        return f"the leaf {self.leaf_name(path)}" if self.nodes[path].is_over else self.names[path]


class Marker:
    """Compares a student's answers with one convention's trace, in the order of the search."""

    def __init__(
        self, exercise: Exercise, convention: str, entries: Entries, cuts: set[Moves]
    ) -> None:
        self.exercise, self.convention = exercise, convention
        self.entries, self.cuts = entries, cuts
        self.number, self.names = exercise.words.number, exercise.names
        self.root = trace(exercise.tree, exercise.rules, convention)
        findings = list(self._findings(self.root))
        self.marks = {each.field: not each.mistake for each in findings}
        self.mistakes = [each for each in findings if each.mistake]

    def _findings(self, call: Call) -> Iterator[Finding]:
        exercise, name = self.exercise, self.names[call.path]
        for child in call.children:
            step, place = ("enter", child.path), exercise.place(child.path)
            bounds = self._bounds(child)
            if child.path in self.cuts:
                why = f"{name} has {bounds} at that point, and a cutoff needs {exercise.rule}."
                yield Finding(
                    (child.path, "cut"), f"you cut the branch to {place}, but {why}", step
                )
            if child.is_over:
                continue
            if exercise.ask_bounds:
                why = f"{place} starts with the values that {name} has at that point: {bounds}."
                for letter, right in (("α", child.alpha), ("β", child.beta)):
                    yield self._compare((child.path, letter), [Range(right, right)], why, step)
            yield from self._findings(child)
        for path in call.skipped():
            missed = (
                f"the branch from {name} to {exercise.place(path)} is cut, {self._why_cut(call)}"
            )
            yield Finding((path, "cut"), "" if path in self.cuts else missed, ("cut", call.path))
        field, step = (call.path, "value"), ("done", call.path)
        yield self._compare(field, _right_answers(call), self._why_value(call), step)

    def _compare(
        self, field: Field, rights: list[Range], why: str, step: tuple[str, Moves]
    ) -> Finding:
        (path, kind), typed = field, self.entries.get(field, "").strip()
        box = (
            f"the value of {self.names[path]}"
            if kind == "value"
            else f"{kind} at {self.names[path]}"
        )
        answer = read_answer(typed)
        # A long decimal may be given as the sheet shows it.
        shown = [read_answer(f"[{self.number(low)}; {self.number(high)}]") for low, high in rights]
        if not typed:
            mistake = f"{box} is blank. {why}"
        elif answer is None:
            mistake = f"{box} should be a number such as 3, -inf, <=2 or [3, inf), not “{typed}”."
        else:
            mistake = "" if answer in rights + shown else f"you gave {typed} for {box}. {why}"
        return Finding(field, mistake, step)

    def _bounds(self, call: Call) -> str:
        return f"α = {self.number(call.alpha)} and β = {self.number(call.beta)}"

    def _why_cut(self, call: Call) -> str:
        """The test with its numbers, and the node that each number came from."""
        alpha, beta = (call.best, call.beta) if call.maximizing else (call.alpha, call.best)
        own, inherited = "αβ" if call.maximizing else "βα"
        # The inherited bound was set at the nearest node above that started with another one.
        bound = "beta" if call.maximizing else "alpha"
        above = [each for each in self.root.walk() if each.path == call.path[: len(each.path)]]
        sources = [each for each in above if getattr(each, bound) != getattr(call, bound)]
        test = f"α = {self.number(alpha)} {self.exercise.sign} β = {self.number(beta)}"
        return (
            f"because {test} at {self.names[call.path]}. {own} came from "
            f"{self.exercise.place(call.children[-1].path)}, and {inherited} came from "
            f"{self.names[(sources or above)[-1].path]}."
        )

    def _why_value(self, call: Call) -> str:
        name, value = self.names[call.path], self.number(call.value)
        aim = "MAX takes the highest" if call.maximizing else "MIN takes the lowest"
        seen = ", ".join(self.number(child.value) for child in call.children)
        why = f"{aim} of the values that it received ({seen}), so {name} returns {value}."
        if call.value != call.best:
            why = (
                f"Under {self.convention}, {CONVENTIONS[self.convention]}. {name} starts with "
                f"{self._bounds(call)}, and receives {seen}, so it returns {value}."
            )
        answer = read_answer(self.entries.get((call.path, "value"), ""))
        if answer and not answer.exact:
            why += f" Its true value is {self.exercise.words.worth(call.proved())}."
        return why


def _right_answers(call: Call) -> list[Range]:
    """The number that a node returns, alone or as a bound, or both ends of its proved range."""
    value, proved = call.value, call.proved()
    rights = [Range(value, value)]
    if proved.high <= value <= call.alpha:
        rights.append(Range(-inf, value))
    if proved.low >= value >= call.beta:
        rights.append(Range(value, inf))
    if -inf < proved.low < proved.high < inf:
        rights.append(proved)
    return rights
