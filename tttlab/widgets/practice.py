"""practice(): trace alpha-beta by hand, and have it marked."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ..drawing.layout import columns, rows_of
from ..drawing.scene import GUTTER, Scene
from ..exercises.hand_traces import Exercise, Field, Marking, checked_direction
from ..exercises.trees import exercise_trees, pick_seed
from ..notation import read_as
from ..position import Moves
from ..recording.walkthrough import Walkthrough
from ..support.checks import true_or_false
from ..tree import Tree, walk
from ..tree.picture import placed_tree
from .panel import Panel
from .saved_work import SavedWork
from .step_through import Stepper

ANY_TREE = "Trace a random tree"
BOX_WIDTH, ROOMY_WIDTH = 58, 820  # A box to type in, and a sheet that need not be cramped.


def practice(
    tree: Any = None,
    *,
    seed: int | None = None,
    branching: int = 2,
    depth: int = 3,
    varied: bool = False,
    order: str | None = None,
    cut_on_tie: bool = True,
    ask_bounds: bool = False,
) -> "Sheet":
    """Opens a tree to trace by hand. Your answers come back when the cell is run again.

    tree              a Tree, or anything that Tree() reads. Without it, a random one.
    seed              picks the random tree
    branching, depth  its shape
    varied            mix the shapes, with deep cuts, ties, and now and then no cut
    order             "right-to-left" to search that way
    cut_on_tie        cut when α ≥ β; if False, only when α > β
    ask_bounds        also ask for the α and β that each node starts with

    >>> practice("max(min(4, 9), min(1, 7))")
    <Practice: run this cell to trace a tree>
    """
    order, varied = checked_direction(order), true_or_false("varied", varied)
    if tree is not None:
        given = read_as(Tree, tree)
        work = SavedWork(f"Trace {given}", given, order, cut_on_tie, ask_bounds)
        return Sheet(Exercise(given, cut_on_tie, ask_bounds, order), work, None, lambda _: given)

    def tree_for(seed: int) -> Tree:
        return next(exercise_trees(branching, depth, seed, varied, order))

    first = pick_seed(seed)
    exercise = Exercise(tree_for(first), cut_on_tie, ask_bounds, order)
    call = None if seed is None else first, int(branching), int(depth), varied
    question = ANY_TREE if seed is None else f"Trace {exercise.tree}"
    work = SavedWork(question, call, order, cut_on_tie, ask_bounds)
    return Sheet(exercise, work, first, tree_for)


class Sheet(Panel):
    template, description = "sheet.html", "Practice: run this cell to trace a tree"

    def __init__(
        self, exercise: Exercise, work: SavedWork, seed: int | None, tree_for: Callable[[int], Tree]
    ) -> None:
        super().__init__()
        self.as_set, self.work, self.tree_for = exercise, work, tree_for
        self.named_seed = None if work.question == ANY_TREE else seed
        self.attempt = 0  # Goes out with each box, so that the page drops what was typed before.
        with self.changing():
            self._begin(exercise, seed)
            with suppress(KeyError, TypeError, ValueError):  # A damaged file is no reason to fail.
                self._restore(work.load())

    def _begin(self, exercise: Exercise, seed: int | None) -> None:
        self.exercise, self.seed = exercise, seed
        self.paths = [path for path, _ in walk(exercise.tree)]
        self.entries: dict[Field, str] = {}
        self.cuts: set[Moves] = set()
        self.marking: Marking | None = None
        self.attempt += 1
        self.show_below(None)

    def _restore(self, saved: Any) -> None:
        if not saved["entries"] and not saved["cuts"]:
            return  # With no work to bring back, a seed gives its own tree.
        seed = saved.get("seed")  # JupyterLite leaves a None out of an output.
        tree = self.exercise.tree if seed is None else self.tree_for(seed)
        self._begin(
            Exercise(tree, saved["cut_on_tie"], saved["ask_bounds"], self.exercise.order), seed
        )
        self.entries = {(tuple(path), name): str(text) for path, name, text in saved["entries"]}
        self.cuts = {tuple(path) for path in saved["cuts"]}
        if self.work.is_in_the_old_form:
            self._save()

    def _save(self, is_final: bool = False) -> None:
        """A trace is final once the student has been shown how good it is."""
        entries = [[path, name, text] for (path, name), text in self.entries.items()]
        rules = {"cut_on_tie": self.exercise.cut_on_tie, "ask_bounds": self.exercise.ask_bounds}
        work = {"seed": self.seed, "entries": entries, "cuts": sorted(self.cuts), **rules}
        is_right = all(self.exercise.mark(self.entries, self.cuts).marks.values())
        self.work.save(work, self._trace_in_words(), is_right, is_final)

    def _trace_in_words(self) -> str:
        """It names the tree and the rule, if they are not the ones that the question does."""
        trace = self.exercise.in_words(self.entries, self.cuts)
        if not trace:
            return "blank"
        if self.seed != self.named_seed:
            trace += f", on {self.exercise.tree}"
        if self.exercise.rule != self.as_set.rule:
            trace += f", cutting when {self.exercise.rule}"
        return trace

    def context(self) -> dict[str, Any]:
        root, bounds = (
            placed_tree(self.exercise.tree, self.exercise.names),
            self.exercise.ask_bounds,
        )
        for spot in root.walk():
            if any(spot.key[: len(cut)] == cut for cut in self.cuts):
                spot.state = "skipped"
        # Each inner node has a box under it, or two side by side for α and β.
        boxes = BOX_WIDTH * (2 if bounds else 1)
        needed = 0.0
        for row in rows_of(root):
            for left, right in pairwise(row):
                widths = [boxes if spot.children else spot.body.width for spot in (left, right)]
                needed = max(needed, sum(widths) / 2 / (right.column - left.column))
        column = max(needed, min(62, ROOMY_WIDTH / columns(root)))
        scene = Scene(root, column=column, label=70 if bounds else 36, fan=62, gap=3)
        return {
            "scene": scene,
            "gutter": GUTTER,
            "marks": self.marking.marks if self.marking else {},
        }

    def _edited(self, field: Field) -> None:
        """The verdict and the open solution were for the answers as they stood."""
        if self.marking:
            marks = {each: mark for each, mark in self.marking.marks.items() if each != field}
            self.marking = Marking(marks, "", self.marking.step)
        self._save()

    def _change_rules(self, cut_on_tie: bool, ask_bounds: bool) -> None:
        self.exercise = Exercise(self.exercise.tree, cut_on_tie, ask_bounds, self.exercise.order)
        self.marking = None
        self.show_below(None)
        self._save()

    def do_type(self, entry: list[str]) -> None:
        number, name = entry[0].split()
        self.entries[self.paths[int(number)], name] = entry[1]
        self._edited((self.paths[int(number)], name))

    def do_cut(self, number: str) -> None:
        self.cuts ^= {self.paths[int(number)]}
        self._edited((self.paths[int(number)], "cut"))

    def do_check(self, _: None) -> None:
        self.marking = self.exercise.mark(self.entries, self.cuts)
        self._save(is_final=True)
        if isinstance(self.below, Stepper):
            self.below.do_go(self.marking.step)

    def do_tie(self, rule: str) -> None:
        self._change_rules(rule == "cut", self.exercise.ask_bounds)

    def do_bounds(self, _: None) -> None:
        self._change_rules(self.exercise.cut_on_tie, not self.exercise.ask_bounds)

    def do_new(self, _: None) -> None:
        old, seed = self.exercise, (self.seed or 0) + 1
        self._begin(Exercise(self.tree_for(seed), old.cut_on_tie, old.ask_bounds, old.order), seed)
        self._save()

    def do_afresh(self, _: None) -> None:
        tree, rules = self.exercise.tree, self.as_set
        self._begin(Exercise(tree, rules.cut_on_tie, rules.ask_bounds, rules.order), self.seed)
        self._save()

    def do_solution(self, _: None) -> None:
        if self.below:
            return self.show_below(None)
        self._save(is_final=True)
        story, has_answers = self.exercise.solution, self.entries or self.cuts
        solution = Walkthrough(story)
        solution.go_to(self.exercise.mark(self.entries, self.cuts).step if has_answers else 0)
        stepper = Stepper(self.exercise.tree, story.options, "The solution", solution)
        stepper.reveal()
        return self.show_below(stepper)
