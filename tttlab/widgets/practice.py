"""practice(): trace a search by hand, and have it marked."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..drawing.layout import column_for, columns
from ..drawing.scene import Scene
from ..exercises.hand_traces import Entries, Exercise, Field, Marking, read_rules
from ..exercises.trees import exercise_trees, pick_seed
from ..notation import read_as
from ..position import Moves
from ..support.checks import true_or_false
from ..tree import Tree, walk
from ..tree.picture import placed_tree
from .panel import Panel
from .saved_work import SavedWork
from .step_through import Stepper, step_through

BOX_WIDTH, WIDE_SHEET = 58, 820  # The widths of a box to type in, and of a wide sheet.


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
    pruning: bool = True,
) -> "Sheet":
    """Opens a tree to trace by hand. Your answers come back when the cell is run again.

    A trace is right if it is fail-soft, or fail-hard, or if each node returns its α or β.

    tree              a Tree, or anything that Tree() reads. Without it, a random one.
    seed              picks the random tree
    branching, depth  its shape
    varied            mix the shapes, with deep cuts, ties, and now and then no cut
    order             "right-to-left" to search that way
    cut_on_tie        cut when α ≥ β; if False, only when α > β
    ask_bounds        also ask for the α and β that each node starts with
    pruning           if False, the exercise is plain minimax

    >>> practice("max(min(4, 9), min(1, 7))")
    <Practice: run this cell to trace a tree>
    """
    rules, varied = read_rules(pruning, cut_on_tie, order), true_or_false("varied", varied)

    def tree_for(seed: int | None) -> Tree:
        if seed is None:
            return read_as(Tree, tree)
        return next(exercise_trees(branching, depth, seed, varied, rules.order))

    first = pick_seed(seed) if tree is None else None
    exercise = Exercise(tree_for(first), rules, ask_bounds)
    # Stored answers are found by these values, so they must not change between releases.
    subject: Any = exercise.tree
    if tree is None:
        subject = None if seed is None else first, int(branching), int(depth), varied
    identity = [subject, rules.order, cut_on_tie, ask_bounds]
    named = None if tree is None and seed is None else exercise.tree
    question = f"Trace {'a random tree' if named is None else named}"
    if not pruning:
        question += " with minimax"
        identity.append("minimax")
    return Sheet(exercise, SavedWork(question, *identity), first, tree_for)


class Sheet(Panel):
    template, description = "sheet.html", "Practice: run this cell to trace a tree"

    def __init__(
        self,
        exercise: Exercise,
        work: SavedWork,
        seed: int | None,
        tree_for: Callable[[int | None], Tree],
    ) -> None:
        super().__init__()
        self.as_set, self.work, self.tree_for = exercise, work, tree_for
        self.attempt = 0  # When it changes, the page drops what was typed before.
        with self.changing():
            self._begin(seed, exercise.rules.cut_on_tie, exercise.ask_bounds)
            with suppress(KeyError, TypeError, ValueError):  # There is no work, or it is damaged.
                self._restore(work.answer.work)

    def _begin(self, seed: int | None, cut_on_tie: bool, ask_bounds: bool) -> None:
        self._set_exercise(self.tree_for(seed), cut_on_tie, ask_bounds)
        self.seed, self.paths = seed, [path for path, _ in walk(self.exercise.tree)]
        self.entries: Entries = {}
        self.cuts: set[Moves] = set()
        self.attempt += 1

    def _set_exercise(self, tree: Tree, cut_on_tie: bool, ask_bounds: bool) -> None:
        rules = replace(self.as_set.rules, cut_on_tie=cut_on_tie)
        self.exercise, self.marking = Exercise(tree, rules, ask_bounds), Marking({}, "")
        self.show_below(None)

    def _restore(self, saved: Any) -> None:
        if not saved["entries"] and not saved["cuts"]:
            return  # With no work to bring back, a seed gives its own tree.
        seed = None if self.seed is None else pick_seed(saved["seed"])
        self._begin(seed, saved["cut_on_tie"], saved["ask_bounds"])
        # A damaged answer may name a node that this tree does not have.
        for path, name, text in saved["entries"]:
            if tuple(path) in self.exercise.names:
                self.entries[tuple(path), str(name)] = str(text).strip()
        self.cuts = set(self.paths[1:]).intersection(map(tuple, saved["cuts"]))
        self._record()

    def _record(self, is_final: bool = False) -> None:
        """A trace is final once the student has been shown how good it is."""
        exercise, answer, tree = self.exercise, self.work.answer, str(self.exercise.tree)
        trace = exercise.in_words(self.entries, self.cuts)
        is_right = not exercise.mark(self.entries, self.cuts).first_mistake
        if is_right and tree not in answer.solved:
            answer.solved.append(tree)
        # A right trace of an earlier tree stays the last answer until this one is checked.
        if tree in answer.solved or not answer.last_right or (is_final and trace):
            if trace and tree not in answer.question:
                trace += f", on {tree}"
            if trace and exercise.rules != self.as_set.rules:
                trace += f", cutting when α {exercise.sign} β"
            self.work.record(trace or "blank", is_right, is_final)
        self._save()

    def _save(self) -> None:
        work = {
            "seed": self.seed,
            "entries": [[*field, text] for field, text in self.entries.items()],
            "cuts": sorted(self.cuts),
            "cut_on_tie": self.exercise.rules.cut_on_tie,
            "ask_bounds": self.exercise.ask_bounds,
        }
        self.work.save(work)

    def context(self) -> dict[str, Any]:
        root = placed_tree(self.exercise.tree, self.exercise.names)
        bounds = self.exercise.ask_bounds
        for spot in root.walk():
            if any(spot.key[: len(cut)] == cut for cut in self.cuts):
                spot.state = "skipped"
        # Each inner node has a box under it, or two side by side for α and β.
        needed = column_for(root, BOX_WIDTH * (2 if bounds else 1))
        column = max(needed, min(62, WIDE_SHEET / columns(root)))
        return {"scene": Scene(root, column=column, label=70 if bounds else 36, fan=62, gap=3)}

    def _edited(self, field: Field) -> None:
        """The verdict, and this field's mark, were for the answers as they stood."""
        self.marking.marks.pop(field, None)
        self.marking.message = ""
        self._record()

    def _show_first_mistake(self) -> None:
        mistake = self.exercise.mark(self.entries, self.cuts).first_mistake
        if isinstance(self.below, Stepper) and mistake and (self.entries or self.cuts):
            path, kind = mistake
            steps = {(step.kind, step.at.path): step.index for step in self.below.recording.steps}
            # A node that the solution never enters was skipped at its parent's cutoff.
            cutoff = steps.get(("cut", path[:-1]), 0)
            self.below.do_go(steps.get(("done" if kind == "value" else "enter", path), cutoff))

    def do_type(self, entry: list[str]) -> None:
        number, name = entry[0].split()
        field = self.paths[int(number)], name
        if field[0] in self.exercise.names:  # The box may be from the tree before this one.
            self.entries[field] = entry[1].strip()
            self._edited(field)

    def do_cut(self, number: str) -> None:
        path = self.paths[int(number)]
        self.cuts ^= {path}
        self._edited((path, "cut"))

    def do_check(self, _: None) -> None:
        self.marking = self.exercise.mark(self.entries, self.cuts)
        self._record(is_final=True)
        self._show_first_mistake()

    def do_tie(self, rule: str) -> None:
        self._set_exercise(self.exercise.tree, rule == "cut", self.exercise.ask_bounds)
        self._record()

    def do_bounds(self, _: None) -> None:
        old = self.exercise
        self._set_exercise(old.tree, old.rules.cut_on_tie, not old.ask_bounds)
        self._record()

    def do_new(self, _: None) -> None:
        self._begin((self.seed or 0) + 1, self.exercise.rules.cut_on_tie, self.exercise.ask_bounds)
        self._save()

    def do_afresh(self, _: None) -> None:
        self._begin(self.seed, self.as_set.rules.cut_on_tie, self.as_set.ask_bounds)
        self._record()

    def do_solution(self, _: None) -> None:
        if self.below:
            self.show_below(None)
            return
        self._record(is_final=True)
        stepper = step_through(self.exercise.tree, **vars(self.exercise.rules))
        stepper.title = "The solution (fail-soft)" if stepper.pruning else "The solution"
        self.show_below(stepper)
        self._show_first_mistake()
        stepper.reveal()
