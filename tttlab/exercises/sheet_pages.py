"""Lays out the pages of a worksheet, or of its key."""

from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from ..drawing.figures import Picture, paint
from ..drawing.layout import Spot, columns
from ..drawing.palette import PRINT
from ..drawing.scene import GUTTER, MARGIN, Scene
from ..drawing.shapes import Box, Shape, Stroke, Text
from ..recording.scenes import EVERY_LEVEL, down_to
from ..tree import count_leaves
from ..tree.picture import placed_tree
from .hand_traces import Exercise, returned_by, window_at

A4, EDGE, HEADER, LINE = (794, 1123), 44, 150, 22  # In pixels. The margins suit US Letter too.
SMALLEST_UPRIGHT = 0.8  # A tree that would shrink more than this gets a page on its side.
BOX = 52, 24


class Block(NamedTuple):
    """One tree with the lines over it."""

    lines: list[str]
    scene: Scene
    shapes: list[Shape]

    def scale(self, size: tuple[int, int]) -> float:
        room = size[1] - HEADER - EDGE - self.heading
        return min(
            1.1, (size[0] - 2 * EDGE) / (GUTTER + self.scene.width), room / self.scene.height
        )

    @property
    def heading(self) -> float:
        return 10 + LINE * len(self.lines)

    @property
    def size(self) -> tuple[int, int]:
        sideways = A4[1], A4[0]
        return A4 if self.scale(A4) >= min(SMALLEST_UPRIGHT, self.scale(sideways)) else sideways


def pages(exercises: list[Exercise], label: str, answers: bool) -> Iterator[Picture]:
    page, size, top = None, A4, 0.0
    for number, exercise in enumerate(exercises, 1):
        block = _block(number, exercise, answers)
        scale = block.scale(block.size)
        if page and block.size == size == A4:  # A little smaller is better than a page more.
            squeezed = (size[1] - EDGE - top - block.heading) / block.scene.height
            scale = min(scale, squeezed) if squeezed >= SMALLEST_UPRIGHT else scale
        height = block.heading + scale * block.scene.height
        if page is None or block.size != size or top + height > size[1] - EDGE + 1:
            if page:
                yield page
            page, size, top = Picture(*block.size), block.size, HEADER
            paint(page, _header(size[0], exercise, label, answers), palette=PRINT)
        width = size[0]
        shapes: list[Shape] = [Stroke([(EDGE, top + 8), (width - EDGE, top + 8)], "faint")]
        for at, line in enumerate(block.lines):
            shapes.append(Text(width / 2, top + 28 + LINE * at, line, bold=at == 0))
        paint(page, shapes, palette=PRINT)
        left = width / 2 - scale * (block.scene.width - GUTTER) / 2
        paint(page, block.shapes, (left, top + block.heading), scale, PRINT)
        top += height
    if page:
        yield page


def _header(width: float, exercise: Exercise, label: str, answers: bool) -> list[Shape]:
    how = f"Search from {exercise.direction}, and cut when {exercise.rule}."
    if answers:
        lines = [
            f"{how} ≤ and ≥ mark a bound, and 1…3 a range.",
            "// marks a cut, and dashed parts are never visited. The thick line is best play.",
            "α and β are those that each node starts with." if exercise.ask_bounds else "",
        ]
    else:
        lines = [
            f"{how} ▲ is MAX and ▼ is MIN.",
            "Write what each node returns in its box. Strike out the branches that get cut.",
            "In the boxes marked α and β, write those that the node starts with."
            if exercise.ask_bounds
            else "",
            "Name: " + "_" * 44,
        ]
    title = f"Alpha-beta by hand{': answers' if answers else ''}{label}"
    lines = [line for line in lines if line]
    texts = [Text(width / 2, EDGE + 28 + LINE * at, line) for at, line in enumerate(lines)]
    return [Text(width / 2, EDGE, title, 20, bold=True), *texts]


def _block(number: int, exercise: Exercise, answers: bool) -> Block:
    solution, words = exercise.solution, exercise.words
    value, seen = (
        (words.number(returned_by(solution.root)), solution.leaves) if answers else ("______",) * 2
    )
    caption = f"Tree {number}.    Value of {exercise.names[()]}: {value}"
    lines = [f"{caption}    Leaves visited: {seen} of {count_leaves(exercise.tree)}"]
    root = _solved(exercise) if answers else placed_tree(exercise.tree, exercise.names)
    if answers:
        lines += wrap(f"Leaves evaluated, in order: {', '.join(exercise.leaves_evaluated())}", 85)
    spread = (A4[0] - 2 * EDGE - GUTTER - 2 * MARGIN) / columns(root)
    asks_bounds = exercise.ask_bounds and not answers
    label = 3 * BOX[1] + 2 if asks_bounds else BOX[1] + 4
    scene = Scene(root, column=min(spread, 90), label=label, fan=24 if columns(root) <= 16 else 50)
    shapes = scene.everything()
    for spot in scene.spots if not answers else ():
        if spot.children:
            x, y = scene.centre(spot)
            for row, letter in enumerate(["", "α", "β"] if asks_bounds and spot.key else [""]):
                box_y = y + scene.body / 2 + 14 + row * BOX[1]
                shapes.append(Box(x, box_y, *BOX, "paper", "ink", radius=2))
                shapes.append(Text(x - BOX[0] / 2 + 3, box_y, letter, 13, anchor="start"))
    return Block(lines, scene, shapes)


def _solved(exercise: Exercise) -> Spot:
    """The figure that draw() gives. Under a range, it adds the number that belongs in the box."""
    solution, number = exercise.solution, exercise.words.number
    tableau = down_to(solution, EVERY_LEVEL)
    for spot, node in tableau.nodes.items():
        spot.notes = [f"returns {number(returned_by(node))}"] if "…" in spot.label else []
        if node.tried and node.parent and exercise.ask_bounds:
            alpha, beta = window_at(solution.steps[node.first_step])
            spot.notes += [f"α = {number(alpha)}", f"β = {number(beta)}"]
    return tableau.root
