"""What a textbook's tree looks like: ▲ for MAX, ▼ for MIN, ● for chance, and boxes for leaves."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from ..drawing.canvas import Drawing
from ..drawing.layout import Body, Heading, Spot, place_tidily
from ..drawing.scene import MOST_COLUMNS, Scene
from ..drawing.shapes import Box, Shape, Stroke, Text, text_width
from ..position import Moves, Position, SearchTooBigError
from ..support.wording import brief, number
from . import Tree, count_leaves, node_names

HEADINGS = {True: Heading("MAX", "▲", "max"), False: Heading("MIN", "▼", "min")}
CHANCE_HEADING = Heading("AVG", "●", "min")


def tree_body(node: Position, name: str, chance: bool = False) -> Body:
    """With `chance`, MIN moves at random."""
    if node.is_over:
        back = _leaf_body("?", name, "pale")  # Its width must not give the number away.
        return _leaf_body(number(node.score), name, "paper")._replace(back=back)
    if chance and not node.maximizing:
        width = max(34, text_width(name, 14) + 12)
        return Body(width, 34, partial(_circle, width, name))
    width = max(40, 1.7 * text_width(name, 14))
    return Body(width, 34, partial(_triangle, width, node.maximizing, name))


def _leaf_body(score: str, name: str, fill: str) -> Body:
    width = max(34, text_width(score, 16) + 8, text_width(name) + 8)
    height = 44 if name else 34

    def paint(x: float, y: float, state: str) -> list[Shape]:
        seen = state == "seen"
        box = Box(x, y, width, height, fill, "ink" if seen else "faint", 1.5, 4, state == "skipped")
        value = Text(x, y + 9 if name else y, score, 16, "ink" if seen else "muted", seen)
        return [box, value, Text(x, y - 11, name, 14, "muted")] if name else [box, value]

    return Body(width, height, paint)


def _triangle(
    width: float, maximizing: bool, name: str, x: float, y: float, state: str
) -> list[Shape]:
    seen, tip = state == "seen", -17 if maximizing else 17
    corners = [(x, y + tip), (x - width / 2, y - tip), (x + width / 2, y - tip)]
    colour = HEADINGS[maximizing].colour if seen else "faint"
    return [
        Stroke(corners, colour, 2, state == "skipped", "paper"),
        Text(x, y - 0.4 * tip, name, 14, "ink" if seen else "muted", seen),
    ]


def _circle(width: float, name: str, x: float, y: float, state: str) -> list[Shape]:
    seen = state == "seen"
    return [
        Box(x, y, width, 34, "paper", "min" if seen else "faint", 2, 17, state == "skipped"),
        Text(x, y, name, 14, "ink" if seen else "muted", seen),
    ]


def unsolved(
    tree: Position, names: Mapping[Moves, str], path: Moves = (), chance: bool = False
) -> Spot:
    """A tree with nothing worked out on it, not yet placed. Each spot's key is its moves."""
    heading = None if tree.is_over else HEADINGS[tree.maximizing]
    if heading and chance and not tree.maximizing:
        heading = CHANCE_HEADING
    spot = Spot(tree_body(tree, names.get(path, ""), chance), path, heading)
    spot.children = [
        unsolved(tree.play(move), names, (*path, move), chance) for move in tree.moves()
    ]
    return spot


def placed_tree(tree: Position, names: Mapping[Moves, str]) -> Spot:
    root = unsolved(tree, names)
    place_tidily(root)
    return root


def tree_drawing(tree: Tree, hide: Any) -> Drawing:
    """An unsolved tree, with the leaves in `hide` face down."""
    if count_leaves(tree) > MOST_COLUMNS:
        raise SearchTooBigError(
            f"A figure holds {MOST_COLUMNS} leaves. Draw a part of the tree, such as play(0)."
        )
    names = node_names(tree)
    root = placed_tree(tree, names)
    hidden = find_leaves(root, names, hide)
    for spot in root.walk():
        spot.face_down = spot.key in hidden
    return Scene(root, label=0).drawing()


def find_leaves(root: Spot, names: Mapping[Moves, str], given: Any) -> tuple[Moves, ...]:
    """The leaves that a user has picked out, each by its name or by the moves that lead to it."""
    if not isinstance(given, Iterable):
        raise TypeError(f"Give a list of leaves, not {brief(given)}.")
    leaves = [spot.key for spot in root.walk() if not spot.children]
    named = {names[leaf]: leaf for leaf in leaves if leaf in names}
    found = []
    for each in [given] if isinstance(given, str) else given:
        leaf = tuple(each) if isinstance(each, list | tuple) else named.get(str(each))
        if leaf not in leaves:
            raise ValueError(
                f"There is no leaf {brief(each)}. Give a list of leaves, each by its name or by "
                f"the moves that lead to it, such as [{next(iter(named), leaves[0])!r}]."
            )
        found.append(leaves[leaves.index(leaf)])
    return tuple(dict.fromkeys(found))
