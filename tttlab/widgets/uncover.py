"""uncover(): turn the leaves of a tree over, in any order, until its value is proved."""

from typing import Any

import traitlets

from ..exercises.trees import exercise_trees, pick_seed
from ..exercises.uncovering import Puzzle
from ..notation import read_as
from ..position import Moves
from ..recording.scenes import key_to_badges
from ..tree import Tree
from ..tree.picture import find_leaves, placed_tree
from .panel import Checked, Panel

BRANCHING, DEPTH = 3, 2  # Of a random tree.


def uncover(tree: Any = None, *, seed: int | None = None) -> "Uncover":
    """Lays the leaves of a tree face down, to be turned over until its value is proved.

    tree  a Tree, or anything that Tree() reads. Without it, a random one.
    seed  picks the random tree

    It has the traits `turned`, the leaves that are face up, each as the moves that lead to it,
    and `value`, which can be read, and is None until it is proved.

    >>> cards = uncover([[3, 12], [2, 4]])
    >>> cards.turned = [(0, 0), (0, 1), (1, 0)]
    >>> cards.value
    3
    """
    if tree is None:
        seed = pick_seed(seed)
        return Uncover(_random_puzzle(seed), seed)
    if seed is not None:
        raise ValueError("seed picks a random tree, so give a tree or a seed, and not both.")
    return Uncover(Puzzle(read_as(Tree, tree)), None)


def _random_puzzle(seed: int) -> Puzzle:
    return Puzzle(next(exercise_trees(BRANCHING, DEPTH, seed)))


class Uncover(Panel):
    template, description = "uncover.html", "Leaves: run this cell to turn them over"

    turned = Checked((), help="The leaves that are face up, in the order of their turning.")
    value = traitlets.Any(read_only=True, help="The root's value, or None until it is proved.")

    def __init__(self, puzzle: Puzzle, seed: int | None) -> None:
        super().__init__()
        with self.changing():
            self.puzzle, self.seed = puzzle, seed

    def check_turned(self, leaves: Any) -> tuple[Moves, ...]:
        names = self.puzzle.words.names
        return find_leaves(placed_tree(self.puzzle.tree, names), names, leaves)

    @traitlets.observe("turned")
    def _turned_changed(self, change: Any) -> None:
        with self.changing():
            self.puzzle = Puzzle(self.puzzle.tree, self.turned)
            self.set_trait("value", self.puzzle.value)

    def context(self) -> dict[str, Any]:
        scene = self.puzzle.scene()
        return {
            "scene": scene,
            "last": next((spot for spot in scene.spots if (spot.key,) == self.turned[-1:]), None),
            "legend": key_to_badges(scene.spots),
        }

    def do_turn(self, number: str) -> None:
        self.turned = (*self.turned, self.puzzle.leaves[int(number)])

    def do_undo(self, _: None) -> None:
        self.turned = self.turned[:-1]

    def do_again(self, _: None) -> None:
        self.turned = ()

    def do_new(self, _: None) -> None:
        self.turned, self.seed = (), (self.seed or 0) + 1
        self.puzzle = _random_puzzle(self.seed)
