"""Chooses which nodes of a search to draw at a step, and what to write under each."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any

from ..drawing.layout import Body, Heading, Spot, columns, place_in_rows, place_tidily
from ..drawing.scene import LABEL, Scene
from ..drawing.shapes import Shape
from ..support.wording import plural
from ..tree import WHOLE_LEAVES, Tree, count_leaves
from ..tree.picture import CHANCE_HEADING, HEADINGS, unsolved
from .bodies import body_of, shortened
from .nodes import Address, Node

if TYPE_CHECKING:
    from .recording import Recording

WHOLE_COLUMNS, WHOLE_NODES = 11, 100  # A search bigger than this is folded as it goes.
EVERY_LEVEL = 1_000
NO_BODY = Body(0, 0, lambda x, y, state: [])


def is_small_tree(position: object) -> bool:
    return isinstance(position, Tree) and count_leaves(position) <= WHOLE_LEAVES


def fits_whole(recording: Recording) -> bool:
    if is_small_tree(recording.root.position):
        return True
    return (
        recording.nodes < WHOLE_NODES
        and columns(down_to(recording, EVERY_LEVEL).root) <= WHOLE_COLUMNS
    )


def every_spot(recording: Recording) -> tuple[Spot, dict[Spot, Node]]:
    """A bare spot for each node, in the order in which they are drawn."""
    nodes: dict[Spot, Node] = {}

    def spot_for(node: Node) -> Spot:
        spot = Spot(NO_BODY, node.address)
        nodes[spot] = node
        spot.children = [spot_for(child) for child in _left_to_right(recording, node)]
        return spot

    return spot_for(recording.root), nodes


def down_to(
    recording: Recording, depth: int, index: int | None = None, bounds: bool = False
) -> TreePicture:
    """The top levels in full, at a step or else at the end."""
    picture = TreePicture(recording, index, lambda node: node.depth < depth, bounds)
    if is_small_tree(recording.root.position):
        picture.grow_unvisited(depth)
    place_tidily(picture.root)
    return picture


def folded(
    recording: Recording, index: int, opened: Collection[Address], bounds: bool = False
) -> TreePicture:
    """Only the path to the current node is unfolded, and the nodes that the reader has opened."""
    path = recording.steps[index].at.lineage()
    if index == len(recording.steps) - 1:
        path += recording.narrator.principal_variation()

    def unfolds(node: Node) -> bool:
        return node in path or (node.last_step <= index and node.address in opened)

    picture = TreePicture(recording, index, unfolds, bounds)
    for spot, node in picture.nodes.items():
        if node.tried and node.last_step <= index and (node.is_summary or node not in path):
            picture.foldable.add(spot)
    place_in_rows(picture.root)
    return picture


def key_to_badges(spots: Collection[Spot]) -> list[str]:
    entries = {
        "≤ ≥ only a bound": any(spot.label.startswith(("≤", "≥")) for spot in spots),
        "1…3 between 1 and 3": any("…" in spot.label for spot in spots),
    }
    return [entry for entry, is_used in entries.items() if is_used]


def _left_to_right(recording: Recording, node: Node) -> list[Node]:
    if recording.options.order == "right-to-left":
        return node.children[::-1]
    # Whatever order a user's function takes, a tree is drawn as it was typed.
    if not recording.program.is_textbook and recording.words.on_tree:
        return sorted(node.children, key=lambda child: child.move)
    return node.children


class TreePicture:
    """The spots of a search at one step, or at its end if `index` is None."""

    def __init__(
        self, recording: Recording, index: int | None, unfolds: Callable[[Node], bool], bounds: bool
    ) -> None:
        self.recording, self.unfolds, self.bounds = recording, unfolds, bounds
        self.words, self.narrator = recording.words, recording.narrator
        self.step = recording.steps[-1 if index is None else index]
        self.marks_step = index is not None
        self.roles: dict[Node, Any] = dict.fromkeys(self.step.at.lineage(), "path")
        if self.step is recording.steps[-1]:
            self.roles |= dict.fromkeys(self.narrator.principal_variation(), "best")
        self.nodes: dict[Spot, Node] = {}
        self.foldable: set[Spot] = set()
        self.root = self._spot_for(recording.root)

    def _spot_for(self, node: Node) -> Spot:
        words, index = self.words, self.step.index
        body = body_of(node.position, node.move, words.given_name(node), node.is_chance)
        spot = Spot(body, node.address, self._heading(node), role=self.roles.get(node, ""))
        self.nodes[spot] = node
        if node.parent and not words.on_board and not words.on_tree:
            spot.edge = shortened(str(node.move))
        if self.unfolds(node):
            spot.children = [
                self._spot_for(child) for child in _left_to_right(self.recording, node)
            ]
        if node.first_step > index:
            in_sight = words.on_tree or (node.parent and node.parent.first_step <= index)
            spot.state = "waiting" if in_sight else "hidden"
        elif node.kind == "skipped":
            spot.state = "skipped"
        else:
            self._write_on(spot, node)
        return spot

    def _heading(self, node: Node) -> Heading | None:
        if node.position.is_over:
            return None
        if node.is_chance:
            symbol = "O" if self.words.on_board else CHANCE_HEADING.symbol
            return CHANCE_HEADING._replace(symbol=symbol)
        heading = HEADINGS[node.view.maximizing]
        if not self.words.on_board:
            return heading
        title = "MAX" if self.narrator.wants_more(node) else "MIN"
        return Heading(title, self.words.mover(node), heading.colour)

    def _write_on(self, spot: Spot, node: Node) -> None:
        index = self.step.index
        spot.label = self.narrator.label(node, index)
        is_typed_leaf = self.words.on_tree and node.position.is_over
        if is_typed_leaf and spot.label == self.words.number(node.position.score):
            spot.label = ""  # The leaf shows that number already.
        if node.position.is_over:
            spot.badge = "solid"
        elif node.kind in ("guess", "stopped"):
            spot.badge = "dashed"
        spot.flagged = self.narrator.mistake_steps.get(node, inf) <= index
        if node.kind in ("guess", "solved", "cached", "stopped") and not node.raised:
            spot.notes = ["eval" if node.kind == "guess" else node.kind]
        elif node.tried and not spot.children and node.last_step <= index:
            spot.notes = plural(node.size - node.visited, "node").split()
        if self.bounds and node.tried:
            spot.notes += self._bounds(node)

    def _bounds(self, node: Node) -> list[str]:
        steps = self.recording.steps[node.first_step : min(node.last_step, self.step.index) + 1]
        windows = [step.window for step in steps if step.at is node and step.window]
        if not windows:
            return []
        number = self.words.number
        return [
            f"{letter} = {number(first)}" + ("" if first == last else f" → {number(last)}")
            for letter, first, last in zip("αβ", windows[0], windows[-1], strict=True)
        ]

    def grow_unvisited(self, depth: int) -> None:
        """Adds the parts of a typed tree that the search never reaches, as a textbook would."""
        for spot, node in self.nodes.items():
            if not node.tried and not node.fault:
                path = node.path
                names, chance = self.words.names, self.recording.options.chance
                spot.children = unsolved(node.position, names, path, chance).children
                for below in list(spot.walk()):
                    if below is not spot:
                        below.state = "skipped" if spot.state == "skipped" else "waiting"
                        below.key = (*spot.key, *below.key[len(path) :])
                    if len(below.key) >= depth:
                        below.children = []

    @cached_property
    def scene(self) -> Scene:
        if self.bounds:
            return Scene(self.root, label=LABEL + 7, notes=2, note_size=12, gap=11)
        if self.words.on_tree:
            return Scene(self.root)
        if any(node.tried and not spot.children for spot, node in self.nodes.items()):
            return Scene(self.root, notes=2, gap=11)  # A folded node's count takes two lines.
        return Scene(self.root, notes=1, fan=22, gap=11)

    def spot_of(self, node: Node | None) -> Spot | None:
        return next((spot for spot, each in self.nodes.items() if each is node), None)

    def shapes(self) -> list[Shape]:
        current = self.spot_of(self.step.at) if self.marks_step else None
        if current is None:
            return self.scene.everything()
        window = "" if self.bounds else self.words.window(self.step.window)
        shapes = self.scene.everything(current, self.spot_of(self.step.child))
        return shapes + self.scene.banner(current, window)

    def legend(self) -> list[str]:
        """A key to the signs that are in use."""
        spots, recording = self.scene.spots, self.recording
        notes = [note for spot in spots for note in spot.notes]
        is_best = recording.program.is_textbook and not recording.root.has_heuristic
        line = "best play" if is_best else "expected play"
        entries = {
            "! a mistake": any(spot.flagged for spot in spots),
            "circle: the average of random moves": recording.options.chance,
            "// skipped": any(spot.state == "skipped" for spot in spots),
            **dict.fromkeys(key_to_badges(spots), True),
            "eval: a heuristic value": "eval" in notes,
            "n nodes folded away": "nodes" in notes,
            "first value → latest value": any("→" in note for note in notes),
            f"thick line: {line}": any(spot.role == "best" for spot in spots[1:]),
        }
        return [entry for entry, is_used in entries.items() if is_used]
