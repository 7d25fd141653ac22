"""Writes a search to a file that needs no Python: a web page, a PDF or an animation."""

from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from ..drawing.canvas import require_matplotlib
from ..page import render
from ..page.saved import save_page
from ..position import SearchTooBigError
from ..support.files import BLANK_SEAL, FilePath, output_path, require_ours, sealed, write_whole
from ..support.progress import Progress
from .bodies import position_text
from .stepper_page import stepper_context
from .story import Story
from .walkthrough import Walkthrough

MOST_STEPS = {".html": 5_000, ".pdf": 300, ".gif": 300}
FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 1_600, 4_000

Walk = Callable[[], Iterator[Walkthrough]]  # Yields the walkthrough at each step in turn.


class Cover(NamedTuple):
    """What a file is called, and what it shows besides the search."""

    name: str  # For a browser's tab or a viewer's window.
    title: str  # Written on the page, if there is one.
    code: bool


def save_story(story: Story, file: FilePath, title: str, code: bool, hide_leaves: bool) -> None:
    suffix = Path(file).suffix.lower()
    if suffix not in MOST_STEPS:
        raise ValueError(f"A recording is saved as .html, .pdf or .gif, which {file} is not.")
    if len(story.steps) > MOST_STEPS[suffix]:
        raise SearchTooBigError(
            f"This search has {len(story.steps):,} steps, and a {suffix} file holds "
            f"{MOST_STEPS[suffix]:,}. Start from a later position, or set max_depth=."
        )
    cover = Cover(title or _name_of(story, hide_leaves), title, code)
    with Progress("Saving", "steps", len(story.steps)) as progress:

        def each_step() -> Iterator[Walkthrough]:
            walk = Walkthrough(story)
            walk.hides_leaves = hide_leaves
            for index in range(len(story.steps)):
                progress.show(index)
                walk.go_to(index)
                yield walk

        if suffix == ".html":
            save_page(file, cover.name, "saved_stepper.js", lambda: _rendered(each_step, cover))
        else:
            path = output_path(file, suffix)
            require_ours(path)
            make = _pdf if suffix == ".pdf" else _gif
            write_whole({path: sealed(make(each_step, cover))})


def _name_of(story: Story, hide_leaves: bool) -> str:
    options, search = story.options, story.program.name
    if story.program.is_textbook:
        search = "Expectimax" if options.chance else "Alpha-beta" if options.pruning else "Minimax"
    position = "a tree" if hide_leaves else position_text(story.root.position)
    return shorten(f"{search} on {position}", 80, placeholder="…")


def _rendered(each_step: Walk, cover: Cover) -> object:
    """Every step is rendered here. Most of its lines come up in other steps, and are kept once."""
    lines: dict[str, int] = {}
    steps = []
    for walk in each_step():
        context = stepper_context(walk) | {"title": cover.title, "has_code": cover.code}
        step = {"targets": context["targets"]}
        for name in ("paused", "playing"):
            html = render("stepper.html", **context | {"playing": name == "playing"})
            step[name] = [lines.setdefault(line, len(lines)) for line in html.split("\n")]
        steps.append(step)
    return {"lines": list(lines), "steps": steps}


def _pdf(each_step: Walk, cover: Cover) -> bytes:
    require_matplotlib()
    from matplotlib.backends.backend_pdf import PdfPages

    from .slides import slides

    content = BytesIO()
    metadata = {"CreationDate": None, "Keywords": BLANK_SEAL, "Title": cover.name}
    with PdfPages(content, metadata=metadata) as pdf:
        for slide in slides(each_step, cover.title, cover.code):
            pdf.savefig(slide)
    return content.getvalue()


def _gif(each_step: Walk, cover: Cover) -> bytes:
    require_matplotlib()
    from PIL import Image

    from ..drawing.figures import PIXELS_PER_INCH, png_of
    from .slides import slides

    pictures = (
        Image.open(BytesIO(png_of(each, dpi=PIXELS_PER_INCH)))
        for each in slides(each_step, cover.title, cover.code)
    )
    frames = [each.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE) for each in pictures]
    durations = [FRAME_MILLISECONDS] * (len(frames) - 1) + [PAUSE_MILLISECONDS]
    content = BytesIO()
    options = {"duration": durations, "loop": 0, "comment": BLANK_SEAL}
    frames[0].save(content, "gif", save_all=True, append_images=frames[1:], **options)
    return content.getvalue()
