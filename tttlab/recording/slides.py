"""A slide for each step: its sentence, the tree, and the line of source that is running."""

from collections.abc import Iterator
from io import BytesIO
from textwrap import wrap

from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

from ..drawing.figures import PIXELS_PER_INCH, Picture, paint
from ..drawing.scene import GUTTER
from ..drawing.shapes import Box, Shape, Text, text_width
from ..support.files import BLANK_SEAL
from ..support.progress import Progress
from .walkthrough import Walkthrough

WIDTH, HEIGHT, EDGE = 1280, 720, 20
TITLE, TOP, FOOT = 36, 100, 54  # Space for a title, for the sentence, and for the counts.
CODE_WIDTH, CODE_SIZE, CODE_LINE, CODE_LETTERS = 490, 14, 19, 56
FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 1_600, 4_000
SMALLEST_BESIDE_CODE = 0.75  # A tree that would shrink more than this gets the whole slide.


def slides(walk: Walkthrough, title: str, code: bool) -> Iterator[Picture]:
    drop = TITLE if title else 0  # How far the title pushes the rest down.
    # One scale for all, so that nothing jumps from page to page.
    scenes = [walk.picture().scene for _ in walk.each_step()]
    widest = GUTTER + max(scene.width for scene in scenes)
    tallest = max(scene.height for scene in scenes)
    width = WIDTH - 2 * EDGE
    has_code = code and (width - CODE_WIDTH) / widest >= SMALLEST_BESIDE_CODE
    if has_code:
        width -= CODE_WIDTH
    scale = min(1.6, width / widest, (HEIGHT - TOP - FOOT - drop) / tallest)
    with Progress("Saving", "steps", len(scenes)) as progress:
        for index in walk.each_step():
            progress.show(index)
            slide, picture = Picture(WIDTH, HEIGHT), walk.picture()
            left = EDGE + (width - scale * (picture.scene.width - GUTTER)) / 2
            paint(slide, picture.shapes(), (left, TOP + drop), scale)
            paint(slide, _sentence(walk) + (_code(walk, drop) if has_code else []), (0, drop))
            paint(slide, _title(title) + _counts(walk, picture.legend()))
            yield slide


def as_pdf(pictures: Iterator[Picture], name: str) -> bytes:
    content = BytesIO()
    metadata = {"CreationDate": None, "Keywords": BLANK_SEAL, "Title": name}
    with PdfPages(content, metadata=metadata) as pdf:
        for picture in pictures:
            pdf.savefig(picture)
    return content.getvalue()


def as_gif(pictures: Iterator[Picture]) -> bytes:
    frames = []
    for picture in pictures:
        image = Image.open(BytesIO(picture.png(dpi=PIXELS_PER_INCH)))
        frames.append(image.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE))
    first, *rest = frames
    durations = [FRAME_MILLISECONDS] * len(rest) + [PAUSE_MILLISECONDS]
    content = BytesIO()
    first.save(
        content,
        "gif",
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
        comment=BLANK_SEAL,
    )
    return content.getvalue()


def _title(title: str) -> list[Shape]:
    if not title:
        return []
    size = min(24, (WIDTH - 2 * EDGE) / text_width(title, 1))
    return [Text(EDGE, 26, title, size, bold=True, anchor="start")]


def _sentence(walk: Walkthrough) -> list[Shape]:
    size, letters = (23, 92) if len(walk.sentence) <= 175 else (18, 120)
    lines = wrap(walk.sentence, letters, max_lines=3)
    shapes: list[Shape] = [
        Box(WIDTH / 2, 52, WIDTH - 2 * EDGE, 80, "band"),
        Box(EDGE + 2, 52, 5, 80, "path", radius=0),
    ]
    for at, line in enumerate(lines):
        y = 52 + 1.3 * size * (at - (len(lines) - 1) / 2)
        shapes.append(Text(EDGE + 18, y, line, size, anchor="start"))
    return shapes


def _counts(walk: Walkthrough, legend: list[str]) -> list[Shape]:
    step = walk.step
    counts = f"Step {step.index + 1} of {walk.last + 1}"
    counts += f"     Nodes {step.nodes:,}     Leaves {step.leaves:,}"
    return [
        Text(EDGE, HEIGHT - 20, counts, 16, bold=True, anchor="start"),
        Text(WIDTH - EDGE, HEIGHT - 20, "  ·  ".join(legend), 14, "muted", anchor="end"),
        Text(EDGE, HEIGHT - 42, walk.recording.narrator.note, 16, anchor="start"),
    ]


def _code(walk: Walkthrough, drop: int) -> list[Shape]:
    """As many lines as fit, around the one that is running."""
    source, left = list(walk.recording.source.items()), WIDTH - EDGE - CODE_WIDTH + 14
    fitting = (HEIGHT - TOP - FOOT - drop) // CODE_LINE
    current = next((at for at, (line, _) in enumerate(source) if line == walk.step.line), 0)
    first = max(0, min(current - fitting // 2, len(source) - fitting))
    shapes: list[Shape] = []
    for at, (line, text) in enumerate(source[first : first + fitting]):
        y = TOP + CODE_LINE * (at + 0.7)
        if line == walk.step.line:
            shapes.append(Box(left + CODE_WIDTH / 2 - 10, y, CODE_WIDTH - 8, CODE_LINE, "shade"))
        text = text.expandtabs(4)
        text = text if len(text) <= CODE_LETTERS else f"{text[: CODE_LETTERS - 1]}…"
        shapes.append(Text(left, y, text, CODE_SIZE, anchor="start", is_code=True))
    return shapes
