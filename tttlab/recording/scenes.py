"""Chooses which nodes of a search to draw at a step, and what to write under each."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any

from ..drawing.layout import Body, Heading, Spot, columns, place_in_rows, place_tidily
from ..drawing.scene import LABEL, Scene
from ..drawing.shapes import Shape
from ..position import Moves
from ..support.wording import plural
from ..tracing.visits import Window
from ..tree import Tree, count_leaves
from ..tree.picture import CHANCE_HEADING, WHOLE_LEAVES, unsolved
from .bodies import body_of, shortened
from .nodes import Address, Node
from .story import Story

WHOLE_COLUMNS, WHOLE_NODES = 11, 100  # A search bigger than this is folded as it goes.
EVERY_LEVEL = 1_000
NO_BODY = Body(0, 0, lambda x, y, state: [])


def is_small_tree(position: object) -> bool:
    return isinstance(position, Tree) and count_leaves(position) <= WHOLE_LEAVES


def fits_whole(story: Story) -> bool:
    if is_small_tree(story.root.position):
        return True
    return story.nodes < WHOLE_NODES and columns(down_to(story, EVERY_LEVEL).root) <= WHOLE_COLUMNS


def every_spot(story: Story) -> tuple[Spot, dict[Spot, Node]]:
    """A bare spot for each node, in the order in which they are drawn."""
    nodes: dict[Spot, Node] = {}

    def spot_for(node: Node) -> Spot:
        spot = Spot(NO_BODY, node.address)
        nodes[spot] = node
        spot.children = [spot_for(child) for child in _left_to_right(story, node)]
        return spot

    return spot_for(story.root), nodes


def down_to(story: Story, depth: int, index: int | None = None, bounds: bool = False) -> "Tableau":
    """The top levels in full, at a step or else at the end."""
    tableau = Tableau(story, index, lambda node: node.depth < depth, bounds)
    if is_small_tree(story.root.position):
        tableau.grow_unvisited(depth)
    place_tidily(tableau.root)
    return tableau


def folded(
    story: Story, index: int, opened: Collection[Address], bounds: bool = False
) -> "Tableau":
    """Only the way to the current node is unfolded, and the nodes that the reader has opened."""
    at_end = index == len(story.steps) - 1
    path = {*story.steps[index].at.lineage(), *(story.review.line if at_end else ())}

    def unfolds(node: Node) -> bool:
        return node in path or (node.last_step <= index and node.address in opened)

    tableau = Tableau(story, index, unfolds, bounds)
    for spot, node in tableau.nodes.items():
        if node.tried and node.last_step <= index and (node.is_summary or node not in path):
            tableau.foldable.add(spot)
    place_in_rows(tableau.root)
    return tableau


def key_to_badges(spots: Collection[Spot]) -> list[str]:
    entries = {
        "≤ ≥ only a bound": any(spot.label.startswith(("≤", "≥")) for spot in spots),
        "1…3 between 1 and 3": any("…" in spot.label for spot in spots),
    }
    return [entry for entry, is_used in entries.items() if is_used]


def _left_to_right(story: Story, node: Node) -> list[Node]:
    if story.options.order == "right-to-left":
        return node.children[::-1]
    if not story.program.is_textbook and story.words.on_tree:  # A typed tree stays as it was typed.
        return sorted(node.children, key=lambda child: child.move)
    return node.children


class Tableau:
    """The spots of a search at one step, or at its end if `index` is None."""

    def __init__(
        self, story: Story, index: int | None, unfolds: Callable[[Node], bool], bounds: bool
    ) -> None:
        self.story, self.unfolds, self.bounds = story, unfolds, bounds
        self.step = story.steps[-1 if index is None else index]
        self.marks_step = index is not None
        self.roles: dict[Node, Any] = dict.fromkeys(self.step.at.lineage(), "path")
        if self.step is story.steps[-1]:
            self.roles |= dict.fromkeys(story.review.line, "best")
        self.nodes: dict[Spot, Node] = {}
        self.foldable: set[Spot] = set()
        self.root = self._spot_for(story.root)

    def _spot_for(self, node: Node) -> Spot:
        story, words, index = self.story, self.story.words, self.step.index
        body = body_of(node.position, node.move, words.given_name(node), node.is_chance)
        spot = Spot(body, node.address, self._heading(node), role=self.roles.get(node, ""))
        self.nodes[spot] = node
        if node.parent and not words.on_board and not words.on_tree:
            spot.edge = shortened(str(node.move))
        if self.unfolds(node):
            spot.children = [self._spot_for(child) for child in _left_to_right(story, node)]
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
            symbol = "O" if self.story.words.on_board else CHANCE_HEADING.symbol
            return CHANCE_HEADING._replace(symbol=symbol)
        maximizing = node.view.maximizing
        colour, triangle = ("max", "▲") if maximizing else ("min", "▼")
        if not self.story.words.on_board:
            return Heading(colour.upper(), triangle, colour)
        wants_more = self.story.review.wants_more(node)
        return Heading("MAX" if wants_more else "MIN", self.story.words.mover(node), colour)

    def _write_on(self, spot: Spot, node: Node) -> None:
        story, index = self.story, self.step.index
        spot.label = story.review.label(node, index)
        is_typed_leaf = story.words.on_tree and node.position.is_over
        if is_typed_leaf and spot.label == story.words.number(node.position.score):
            spot.label = ""  # The leaf shows that number already.
        if node.position.is_over:
            spot.badge = "solid"
        elif node.kind in ("guess", "stopped"):
            spot.badge = "dashed"
        mistake = story.review.mistake_step(node)
        has_crashed = self.step.kind == "crash" and self.step.at is node
        spot.flagged = has_crashed or (mistake is not None and mistake <= index)
        if node.kind in ("guess", "solved", "cached", "stopped") and not node.visit.raised:
            spot.notes = [story.review.remark(node)]
        elif node.tried and not spot.children and node.last_step <= index:
            spot.notes = plural(node.size - node.visited, "node").split()
        if self.bounds and node.tried:
            spot.notes += self._bounds(node)

    def _bounds(self, node: Node) -> list[str]:
        steps = self.story.steps[node.first_step : min(node.last_step, self.step.index) + 1]
        windows: list[Window] = [step.window for step in steps if step.at is node and step.window]
        if not windows:
            return []
        number = self.story.words.number
        return [
            f"{letter} = {number(first)}" + ("" if first == last else f" → {number(last)}")
            for letter, first, last in zip("αβ", windows[0], windows[-1], strict=True)
        ]

    def grow_unvisited(self, depth: int) -> None:
        """Adds the parts of a typed tree that the search never reaches, as a textbook would."""
        for spot, node in self.nodes.items():
            if not node.tried and not node.visit.fault:
                path: Moves = node.path
                names, chance = self.story.words.names, self.story.options.chance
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
        if self.story.words.on_tree:
            return Scene(self.root)
        return Scene(self.root, notes=2, gap=11)

    def spot_of(self, node: Node | None) -> Spot | None:
        return next((spot for spot, each in self.nodes.items() if each is node), None)

    def shapes(self) -> list[Shape]:
        current = self.spot_of(self.step.at) if self.marks_step else None
        if current is None:
            return self.scene.everything()
        window = "" if self.bounds else self.story.words.window(self.step.window)
        shapes = self.scene.everything(current, self.spot_of(self.step.child))
        return shapes + self.scene.banner(current, window)

    def legend(self) -> list[str]:
        """A key to the signs that are in use."""
        spots, story = self.scene.spots, self.story
        notes = [note for spot in spots for note in spot.notes]
        line = "best play" if story.review.line_is_best_play else "expected play"
        entries = {
            "! a mistake": any(spot.flagged for spot in spots),
            "circle: the average of random moves": story.options.chance,
            "// skipped": any(spot.state == "skipped" for spot in spots),
            **dict.fromkeys(key_to_badges(spots), True),
            "eval: a heuristic value": "eval" in notes,
            "n nodes folded away": "node" in notes or "nodes" in notes,
            "first value → latest value": any("→" in note for note in notes),
            f"thick line: {line}": any(spot.role == "best" for spot in spots[1:]),
        }
        return [entry for entry, is_used in entries.items() if is_used]
