"""Small changes to a tree. Each gives a new tree, in which every node keeps its given name."""

from collections.abc import Callable
from copy import copy

from ..position import BadBoardError, Moves
from . import Tree, children_of
from .notation import BIGGEST_LEAF, Names
from .text import parse_number


def with_leaf(tree: Tree, path: Moves, text: str) -> Tree:
    """The tree with the number that was typed at the leaf that `path` leads to."""

    def retyped(leaf: Tree) -> Tree:
        if not leaf.is_over:
            raise BadBoardError("The tree changed as you typed. Type the number again.")
        leaf = copy(leaf)
        leaf._branches = _read_score(text)
        return leaf

    return _changed(tree, path, retyped)


def swapped(tree: Tree, path: Moves) -> Tree:
    """The tree in which the branch that `path` leads to and the one on its left change places."""

    def with_swap(parent: Tree) -> Tree:
        children = children_of(parent)
        right = path[-1]
        children.insert(right - 1, children.pop(right))
        return _joined(parent, children)

    return _changed(tree, path[:-1], with_swap)


def _read_score(text: str) -> float:
    number = parse_number(text)
    if number is None or abs(number) > BIGGEST_LEAF:
        found = f"not “{text.strip()[:24]}”" if text.strip() else "and cannot be empty"
        raise BadBoardError(f"A leaf holds one finite number, such as 7 or −2.5, {found}.")
    return number


def _changed(tree: Tree, path: Moves, change: Callable[[Tree], Tree]) -> Tree:
    if not path:
        return change(tree)
    children = children_of(tree)
    children[path[0]] = _changed(tree.play(path[0]), path[1:], change)
    return _joined(tree, children)


def _joined(parent: Tree, children: list[Tree]) -> Tree:
    tree = copy(parent)
    tree._branches = tuple(child._branches for child in children)
    if parent._names:
        tree._names = Names(parent.name, tuple(child._names for child in children))
    return tree
