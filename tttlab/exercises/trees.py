"""Random trees that are worth tracing by hand."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ..algorithms import minimax
from ..recording.ranges import is_better
from ..support.checks import whole_number
from ..tree import Tree, count_leaves
from .traces import MOST_LEAVES, TOO_BIG, Rules, trace

KINDS = {"deep": 3, "tie": 3, "any": 3, "none": 1}  # How often each kind of varied tree comes up.


def pick_seed(seed: int | None) -> int:
    """The seed given, or a short one that can be shown and typed in again."""
    return Random().randrange(10_000) if seed is None else whole_number("seed", seed, 0)


def exercise_trees(
    branching: int, depth: int, seed: int, varied: bool = False, order: str | None = None
) -> Iterator[Tree]:
    branching, depth = whole_number("branching", branching, 2), whole_number("depth", depth, 2)
    if depth > MOST_LEAVES or branching**depth > MOST_LEAVES:
        raise ValueError(f"{TOO_BIG} Lower branching or depth.")
    trees = (_varied if varied else _uniform)(branching, depth, Random(seed))
    # The mirror image gives the same trace from the other side.
    return (Tree(_mirrored(tree)) for tree in trees) if order == "right-to-left" else trees


def _uniform(branching: int, depth: int, random: Random) -> Iterator[Tree]:
    """Alpha-beta skips a fifth of the leaves or more, under either rule.

    Users keep their seeds, so each must give the same trees in every release.
    """
    while True:
        tree = Tree.random(branching, depth, random.getrandbits(64))
        if max(_leaves_seen(tree, True), _leaves_seen(tree, False)) <= 0.8 * count_leaves(tree):
            yield tree


def _varied(branching: int, depth: int, random: Random) -> Iterator[Tree]:
    """Ragged trees of about the uniform one's size, so that the shape reveals no cutoff."""
    fewest = max(6, branching**depth * 3 // 4)
    most = min(MOST_LEAVES, max(10, branching**depth * 7 // 4))

    def grow(levels: int, above: int = 0) -> Any:
        if not levels or (above > 1 and random.random() < 0.3):
            return random.randint(-3, 12)
        moves = random.choice([2, 2, branching, branching + 1])
        return [grow(levels - 1, above + 1) for _ in range(moves)]

    while True:
        (kind,) = random.choices(list(KINDS), list(KINDS.values()))
        # A cutoff that depends on a grandparent's sibling needs four levels.
        levels = max(depth, 4) if kind == "deep" else depth + random.choice([0, 0, 1])
        for _ in range(20_000):
            tree = Tree(grow(levels))
            if fewest <= count_leaves(tree) <= most:
                tree = Tree(_worst_first(tree)) if kind == "none" else tree
                if _is_of_kind(tree, kind):
                    yield tree
                    break


def _leaves_seen(tree: Tree, cut_on_tie: bool) -> int:
    return len(trace(tree, Rules(cut_on_tie=cut_on_tie)).visited_leaves())


def _is_of_kind(tree: Tree, kind: str) -> bool:
    seen, leaves = _leaves_seen(tree, True), count_leaves(tree)
    if kind == "none":
        return seen == leaves
    if kind == "tie":
        return seen < _leaves_seen(tree, False)
    return seen < leaves and (kind == "any" or has_deep_cut(tree))


def has_deep_cut(tree: Tree) -> bool:
    """Is there a cutoff that the values found at the node's parent do not explain?"""
    for parent in trace(tree, Rules()).walk():
        for at, child in enumerate(parent.children):
            if child.visited and child.children and not child.children[-1].visited:
                earlier = [
                    each.proved().sure_for(parent.maximizing) for each in parent.children[:at]
                ]
                if all(is_better(value, child.value, child.maximizing) for value in earlier):
                    return True
    return False


def _worst_first(tree: Tree) -> Any:
    if tree.is_over:
        return tree.score
    children = [tree.play(move) for move in tree.moves()]
    children.sort(key=lambda child: minimax(child)[0], reverse=not tree.maximizing)
    return [_worst_first(child) for child in children]


def _mirrored(tree: Tree) -> Any:
    if tree.is_over:
        return tree.score
    return [_mirrored(tree.play(move)) for move in reversed(tree.moves())]
