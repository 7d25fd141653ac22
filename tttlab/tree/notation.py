"""Reads a tree from nested lists or dicts, or from text such as max(min(4, 9), min(1, 7))."""

import re
from collections.abc import Mapping
from math import inf
from numbers import Integral
from typing import Any, NamedTuple, NoReturn

from ..position import BadBoardError
from ..support.checks import is_number
from ..support.pasting import unwrapped_text

MAX_DEPTH, MAX_BRANCHING, MAX_NODES, LONGEST_NAME = 100, 100, 200_000, 12
BIGGEST_LEAF = 1e300  # So that a sum of leaves still fits in a float.
EXAMPLE = "Write it like [[3, 12, 8], [2, 4, 6], [14, 5, 2]]."
TOO_BIG = (
    f"That tree is too big or too deeply nested: keep to {MAX_NODES:,} nodes, "
    f"{MAX_DEPTH} levels and {MAX_BRANCHING} moves a node."
)
WORD = re.compile(r""""[^"]*"|'[^']*'|[-+]?[\w.]+(?:(?<=\d[eE])[-+]\d+)?|\S""")
CLOSERS = {"[": "]", "(": ")", "{": "}"}

Branches = Any  # A leaf's number, or a tuple of more of the same.


class Names(NamedTuple):
    """A node's name, and its children's Names. A subtree without any name has None instead."""

    own: str
    below: tuple[Any, ...]


def read_tree(source: Any) -> tuple[Branches, Names | None, bool | None]:
    """The tree, its names, and whether MAX begins, if the source says so."""
    max_begins = None
    if isinstance(source, str):
        text = _Text(source)
        source, max_begins = text.read_all(), text.max_begins
    elif not (isinstance(source, list | tuple | Mapping) or is_number(source)):
        if not hasattr(source, "tolist"):
            raise TypeError(f"A tree is nested lists, not a {type(source).__name__}. {EXAMPLE}")
        source = source.tolist()
    name = None
    if isinstance(source, Mapping) and len(source) == 1:  # A lone key names the root.
        ((name, source),) = source.items()
    return *_Nested().freeze(source, name, 0), max_begins


class _Nested:
    """Turns lists and dicts into tuples, and checks them on the way."""

    def __init__(self) -> None:
        self.nodes = 0
        self.taken: set[str] = set()

    def freeze(self, node: Any, name: Any, depth: int) -> tuple[Branches, Names | None]:
        self.nodes += 1
        if depth > MAX_DEPTH or self.nodes > MAX_NODES:
            raise BadBoardError(TOO_BIG)
        own = "" if name is None else self._checked_name(name)
        node = node.tolist() if hasattr(node, "tolist") else node
        if not isinstance(node, list | tuple | Mapping):
            return _checked_leaf(node), Names(own, ()) if own else None
        if not node:
            raise BadBoardError(f"An empty list is neither a leaf nor a choice. {EXAMPLE}")
        if len(node) > MAX_BRANCHING:
            raise BadBoardError(TOO_BIG)
        named = node.items() if isinstance(node, Mapping) else [(None, child) for child in node]
        children = [self.freeze(child, key, depth + 1) for key, child in named]
        branches, names = zip(*children, strict=True)
        return branches, Names(own, names) if own or any(names) else None

    def _checked_name(self, name: Any) -> str:
        if not isinstance(name, str):
            raise TypeError(f"A node's name is text, such as 'B', not {name!r}.")
        if not name.strip() or len(name) > LONGEST_NAME:
            raise BadBoardError(f"A name has 1 to {LONGEST_NAME} characters, unlike {name!r:.30}.")
        if name in self.taken:
            raise _named_twice(name)
        self.taken.add(name)
        return name


def _checked_leaf(leaf: Any) -> float:
    if not is_number(leaf) or abs(leaf) == inf:
        raise BadBoardError(f"A leaf must be a finite number, not {leaf!r:.30}. {EXAMPLE}")
    if abs(leaf) > BIGGEST_LEAF:
        raise BadBoardError(f"A leaf is too big: keep within ±{BIGGEST_LEAF:g}.")
    return int(leaf) if isinstance(leaf, Integral) else float(leaf)


def _named_twice(name: str) -> BadBoardError:
    return BadBoardError(f"Two nodes are called {name}. Give each a name of its own.")


class _Text:
    """Reads text, word by word, into lists and dicts."""

    def __init__(self, text: str) -> None:
        if len(text) > 20 * MAX_NODES:
            raise BadBoardError(TOO_BIG)
        self.words = WORD.findall(unwrapped_text(text))[::-1]  # So that pop() gives the next.
        self.max_begins: bool | None = None

    def read_all(self) -> Any:
        tree = self._node(0)
        if self.words:
            self._refuse("nothing more", self._take())
        return tree

    def _node(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise BadBoardError(TOO_BIG)
        word = self._take()
        if word.lower() in ("max", "min"):
            self._note_turn(word.lower() == "max", depth)
            word = self._take()
            if word not in CLOSERS:
                self._refuse("an opening bracket", word)
        if word in CLOSERS:
            return self._children(CLOSERS[word], depth + 1)
        if re.fullmatch(r"[-+]?\d{1,300}", word):
            return int(word)
        if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", word):
            return float(word)
        self._refuse("a number or an opening bracket", word)

    def _children(self, closer: str, depth: int) -> Any:
        children: dict[Any, Any] = {}
        while self._peek() != closer:
            key: Any = len(children)
            if closer == "}":
                key = self._take().strip("'\"")
                if key in children:
                    raise _named_twice(key)
                self._expect(":", "a colon")
            children[key] = self._node(depth)
            if self._peek() != closer:
                self._expect(",", f"a comma or “{closer}”")
        self._take()
        return children if closer == "}" else list(children.values())

    def _note_turn(self, is_max: bool, depth: int) -> None:
        max_begins = is_max if depth % 2 == 0 else not is_max
        if self.max_begins not in (None, max_begins):
            raise BadBoardError("The players take turns, so max and min must alternate by level.")
        self.max_begins = max_begins

    def _peek(self) -> str:
        return self.words[-1] if self.words else ""

    def _take(self) -> str:
        return self.words.pop() if self.words else ""

    def _expect(self, word: str, description: str) -> None:
        if self._peek() != word:
            self._refuse(description, self._peek())
        self._take()

    def _refuse(self, wanted: str, word: str) -> NoReturn:
        found = f"has “{word[:20]}”" if word else "ends"
        raise BadBoardError(f"The tree {found} where {wanted} should come. {EXAMPLE}")
