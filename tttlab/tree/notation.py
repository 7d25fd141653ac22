"""Checks a tree of nested lists or dicts, and turns it into the tuples that a Tree holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from numbers import Integral
from typing import Any, NamedTuple

from ..position import BadBoardError
from ..support.checks import is_number
from ..support.wording import brief

MAX_DEPTH, MAX_BRANCHING, MAX_NODES, LONGEST_NAME = 100, 100, 200_000, 12
BIGGEST_LEAF = 1e300  # So that a sum of leaves still fits in a float.
EXAMPLE = "Write it like [[3, 12, 8], [2, 4, 6], [14, 5, 2]]."
NAMED_EXAMPLE = 'Write it like ["A", ["B", ("D", 3), ("E", 5)], ["C", ("F", 2), ("G", 9)]].'
TOO_BIG = (
    f"That tree is too big or too deeply nested: keep to {MAX_NODES:,} nodes, "
    f"{MAX_DEPTH} levels and {MAX_BRANCHING} moves a node."
)
NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
PLAYERS = ("MAX", "MIN")
# Such as MIN, MIN2, MINIMIZER, MINNODE or A (MIN).
PLAYER_IN_NAME = re.compile(r"(?<![A-Z])(MAX|MIN)(?:IMI[SZ]\w+|NODE)?(?![A-Z])")

Branches = Any  # A leaf's number, or a tuple of the children's Branches.


class Names(NamedTuple):
    """A node's name, and its children's Names. A subtree without any name has None instead."""

    own: str
    below: tuple[Any, ...]


@dataclass
class Turn:
    """A node that was written with its player, as in min(4, 9)."""

    player: str
    children: Any


def starts_with_name(node: Any) -> bool:
    return isinstance(node, list | tuple) and bool(node) and isinstance(node[0], str)


class TreeBuilder:
    """Reads one tree into `branches`, `names` and `maximizing`, which is None if not stated."""

    def __init__(self, source: Any, maximizing: bool | None) -> None:
        self.nodes = 0
        self.maximizing = maximizing
        self.used_names: set[str] = set()
        self.names_come_first = starts_with_name(source)
        name = None
        if isinstance(source, Mapping) and len(source) == 1:  # A lone key names the root.
            [(name, source)] = source.items()
        self.branches, self.names = self._build(name, source, 0)

    def _build(self, name: Any, node: Any, depth: int) -> tuple[Branches, Names | None]:
        self.nodes += 1
        if depth > MAX_DEPTH or self.nodes > MAX_NODES:
            raise BadBoardError(TOO_BIG)
        if hasattr(node, "tolist"):
            node = node.tolist()
        if starts_with_name(node):
            name, node = self._split_off_name(node)
        if isinstance(node, Turn):
            self._note_turn(node.player, depth)
            node = node.children
        own = "" if name is None else self._checked_name(name)
        if not isinstance(node, list | tuple | Mapping):
            return _checked_leaf(node), Names(own, ()) if own else None
        if not node:
            raise BadBoardError(f"An empty list is not a leaf, and has no moves. {EXAMPLE}")
        if len(node) > MAX_BRANCHING:
            raise BadBoardError(TOO_BIG)
        players = PLAYER_IN_NAME.findall(own.upper())
        if len(players) == 1:  # A name such as Min-Max says nothing.
            self._note_turn(players[0], depth)
        named = node.items() if isinstance(node, Mapping) else [(None, child) for child in node]
        children = [self._build(key, child, depth + 1) for key, child in named]
        branches, names = zip(*children, strict=True)
        return branches, Names(own, names) if own or any(names) else None

    def _split_off_name(self, node: Any) -> tuple[str | None, Any]:
        """Reads ["B", child, child], or ("D", 3) for a leaf. The name "" is no name."""
        name, *children = node
        if not self.names_come_first:
            raise BadBoardError(
                f"{brief(name)} is not a number. A list may start with a name only if the root's "
                f"list does too. {NAMED_EXAMPLE}"
            )
        if NUMBER.fullmatch(name):
            raise BadBoardError(
                f"Is {brief(name)} a name or a leaf? A leaf's number has no quotes. {EXAMPLE}"
            )
        if not children:
            raise BadBoardError(f"The leaf {brief(name)} has no value. {NAMED_EXAMPLE}")
        has_one_unnamed_child = len(children) == 1 and not starts_with_name(children[0])
        if has_one_unnamed_child and isinstance(children[0], list | tuple | Mapping):
            raise BadBoardError(
                f"The brackets after {brief(name)} could be its only child, or the list of its "
                f"children. {NAMED_EXAMPLE}"
            )
        if name.upper() in PLAYERS and not has_one_unnamed_child:
            return None, Turn(name.upper(), children)
        return name or None, children[0] if has_one_unnamed_child else children

    def _note_turn(self, player: str, depth: int) -> None:
        max_begins = player == PLAYERS[depth % 2]
        if self.maximizing not in (None, max_begins):
            raise BadBoardError(
                f"A node that is written or named as {player} is on the other player's level. "
                "MAX and MIN must alternate by level, and must not contradict maximizing=."
            )
        self.maximizing = max_begins

    def _checked_name(self, name: Any) -> str:
        if not isinstance(name, str):
            raise TypeError(f"A node's name is text, such as 'B', not {name!r}.")
        if not name.strip() or len(name) > LONGEST_NAME:
            raise BadBoardError(f"A name has 1 to {LONGEST_NAME} characters, unlike {name!r:.30}.")
        if name in self.used_names:
            raise named_twice(name)
        self.used_names.add(name)
        return name


def _checked_leaf(leaf: Any) -> float:
    if not is_number(leaf) or abs(leaf) == inf:
        raise BadBoardError(f"A leaf must be a finite number, not {brief(leaf)}. {EXAMPLE}")
    if abs(leaf) > BIGGEST_LEAF:
        raise BadBoardError(f"A leaf is too big: keep within ±{BIGGEST_LEAF:g}.")
    return int(leaf) if isinstance(leaf, Integral) else float(leaf)


def named_twice(name: str) -> BadBoardError:
    return BadBoardError(f"Two nodes are called {name}. Give each a name of its own.")
