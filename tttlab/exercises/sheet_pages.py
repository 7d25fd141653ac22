"""Lays out the pages of a worksheet, or of its key."""

from dataclasses import dataclass
from io import BytesIO
from math import inf
from textwrap import wrap

from matplotlib.backends.backend_pdf import PdfPages

from ..drawing.figures import PIXELS_PER_INCH, Picture, paint
from ..drawing.layout import Spot, columns
from ..drawing.palette import PRINT
from ..drawing.scene import GUTTER, Scene
from ..drawing.shapes import Box, Shape, Stroke, Text
from ..support.files import BLANK_SEAL, sealed
from ..tree import count_leaves
from ..tree.picture import placed_tree
from .hand_traces import Exercise
from .traces import CONVENTIONS, Node, trace

A4, SIDEWAYS = (794, 1123), (1123, 794)  # In pixels, like all the sizes here.
EDGE, LINE = 44, 22  # This margin suits US Letter too.
WIDTH_FOR_COLUMNS = 604  # On an upright page, beside the headings of the rows.
BOX_WIDTH, BOX_HEIGHT = 52, 24
SMALLEST_SCALE = 0.8  # A tree that would shrink more gets a new page, on its side if need be.
MOST_HEADER_LINES = 16


@dataclass
class Paper:
    exercises: list[Exercise]
    convention: str
    title: str
    instructions: str | None = None
    is_key: bool = False

    def pdf(self) -> bytes:
        content = BytesIO()
        # With no date in it, the same seed gives the same bytes.
        about = {"CreationDate": None, "Creator": "tttlab worksheet", "Keywords": BLANK_SEAL}
        with PdfPages(content, metadata=about) as pdf:
            for page in self.pages():
                pdf.savefig(page)
        return sealed(content.getvalue())

    def pages(self) -> list[Picture]:
        titles, header = wrap(self.title, 48), self._header()
        if len(titles + header) > MOST_HEADER_LINES:
            raise ValueError("The title and instructions are too long to leave space for a tree.")
        start = EDGE + LINE * len(titles + header)
        pages, size, top = [], A4, inf
        for number, exercise in enumerate(self.exercises, 1):
            lines, scene, shapes = self._question(number, exercise)
            heading = 10 + LINE * len(lines)
            if _scale(scene, size, top + heading) < SMALLEST_SCALE:
                size, top = _page_size(scene, start + heading), start
                pages.append(Picture(*size))
                _write(pages[-1], titles, EDGE - 6, size=20, bold=True)
                _write(pages[-1], header, EDGE + LINE * len(titles))
            page, scale = pages[-1], _scale(scene, size, top + heading)
            paint(page, [Stroke([(EDGE, top), (size[0] - EDGE, top)], "faint")], palette=PRINT)
            _write(page, lines[:1], top + LINE, bold=True)
            _write(page, lines[1:], top + 2 * LINE)
            left = (size[0] - scale * (scene.width - GUTTER)) / 2
            paint(page, shapes, (left, top + heading), scale, PRINT)
            top += heading + scale * scene.height + 8
        return pages

    def _header(self) -> list[str]:
        exercise = self.exercises[0]
        rules = "▲ is MAX and ▼ is MIN."
        task = "Write the value that each node returns in its box."
        key = "Under each node is the value that it returns. The thick line is best play."
        if exercise.rules.pruning:
            rules = (
                f"Search from {exercise.direction}, and cut when α {exercise.sign} β. {rules}\n"
                f"{self.convention.capitalize()}: {CONVENTIONS[self.convention]}."
            )
            task += " Cross out the branches that are cut."
            key += (
                "\n≤ or ≥ means that the true value is at most, or at least, that number."
                "\n// marks a cutoff, and the dashed parts are never visited."
            )
        elif exercise.rules.order:
            rules = f"Search from {exercise.direction}. {rules}"
        if exercise.ask_bounds:
            rules += "\nα and β are the values that each node starts with."
        if self.instructions is not None:
            task = self.instructions
        text = f"{rules}\n{key}" if self.is_key else f"{rules}\n{task}\n\nName: {'_' * 44}"
        return [line for each in text.splitlines() for line in wrap(each, 88) or [""]]

    def _question(self, number: int, exercise: Exercise) -> tuple[list[str], Scene, list[Shape]]:
        """One tree: the lines of text above it, its layout and its shapes."""
        root, value, seen = placed_tree(exercise.tree, exercise.names), "______", "______"
        lines = []
        if self.is_key:
            solution = trace(exercise.tree, exercise.rules, self.convention)
            _write_solution(root, solution, exercise.ask_bounds)
            leaves = [leaf.name for leaf in solution.visited_leaves()]
            value, seen = exercise.number(solution.value), str(len(leaves))
            lines = wrap(f"Leaves evaluated, in order: {', '.join(leaves)}", 85)
        caption = f"Tree {number}.    Value of {exercise.names[()]}: {value}"
        if exercise.rules.pruning:
            caption += f"    Leaves visited: {seen} of {count_leaves(exercise.tree)}"

        # Each inner node has a box for its value, and may have two more.
        letters = ["", "α", "β"] if exercise.ask_bounds and not self.is_key else [""]
        column = min(90, WIDTH_FOR_COLUMNS / columns(root))
        fan = 24 if columns(root) <= 16 else 50
        scene = Scene(root, column=column, label=len(letters) * BOX_HEIGHT + 4, fan=fan)
        shapes = scene.everything()
        for spot in scene.spots:
            if spot.children and not self.is_key:
                x, y = scene.centre(spot)
                y += scene.body / 2 + 14
                for letter in letters if spot.key else [""]:
                    shapes.append(Box(x, y, BOX_WIDTH, BOX_HEIGHT, "paper", "ink", radius=2))
                    shapes.append(Text(x - BOX_WIDTH / 2 + 8, y, letter, 13))
                    y += BOX_HEIGHT
        return [caption, *lines], scene, shapes


def _scale(scene: Scene, size: tuple[int, int], top: float) -> float:
    """The largest scale at which a tree fits on a page below `top`."""
    width, height = size[0] - 2 * EDGE, size[1] - EDGE - top
    return min(1.1, width / (GUTTER + scene.width), height / scene.height)


def _page_size(scene: Scene, top: float) -> tuple[int, int]:
    is_upright = _scale(scene, A4, top) >= min(SMALLEST_SCALE, _scale(scene, SIDEWAYS, top))
    return A4 if is_upright else SIDEWAYS


def _write(page: Picture, lines: list[str], top: float, size: int = 14, bold: bool = False) -> None:
    middle = page.get_figwidth() * PIXELS_PER_INCH / 2
    texts = [Text(middle, top + LINE * at, line, size, bold=bold) for at, line in enumerate(lines)]
    paint(page, texts, palette=PRINT)


def _write_solution(root: Spot, solution: Node, ask_bounds: bool) -> None:
    spots, number = {spot.key: spot for spot in root.walk()}, solution.words.number
    for node in solution.walk():
        spot = spots[node.path]
        if not node.visited:
            spot.state = "skipped"
        elif node.children:
            low, high = node.proved()
            sign = "≥ " if high > node.value else "≤ " if low < node.value else ""
            spot.label = sign + number(node.value)
            if ask_bounds and node.above:
                spot.notes = [f"α = {number(node.alpha)}", f"β = {number(node.beta)}"]
    root.role, node = "best", solution
    while node.children:
        node = next(child for child in node.children if child.value == solution.value)
        spots[node.path].role = "best"
