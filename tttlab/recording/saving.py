"""Writes a search to a file that needs no Python: a web page, a PDF or an animation."""

from pathlib import Path
from textwrap import shorten

from ..drawing.canvas import require_matplotlib
from ..page import render
from ..page.saved import save_page
from ..position import SearchTooBigError
from ..support.files import FilePath, output_path, require_ours, sealed, write_whole
from ..support.progress import Progress
from .bodies import position_text
from .recording import Recording
from .stepper_page import stepper_context
from .walkthrough import Walkthrough

MOST_STEPS = {".html": 5_000, ".pdf": 300, ".gif": 300}
MOST_MOVES_DRAWN = 100_000


def save_recording(
    recording: Recording, file: FilePath, title: str, code: bool, hide_leaves: bool
) -> None:
    suffix = Path(file).suffix.lower()
    if suffix not in MOST_STEPS:
        raise ValueError(f"A recording is saved as .html, .pdf or .gif, which {file} is not.")
    if len(recording.steps) > MOST_STEPS[suffix]:
        raise SearchTooBigError(
            f"This search has {len(recording.steps):,} steps, and a {suffix} file holds "
            f"{MOST_STEPS[suffix]:,}. Start from a later position, or set max_depth=."
        )
    widest = max(len(node.children) for node in recording.root.walk())
    if widest * len(recording.steps) > MOST_MOVES_DRAWN:
        raise SearchTooBigError(
            f"This search is too wide to save: a node has {widest:,} moves, and they would be "
            f"drawn at up to {len(recording.steps):,} steps. Start from a later position."
        )
    name = title or _name_of(recording, hide_leaves)
    walk = Walkthrough(recording)
    walk.hides_leaves = hide_leaves
    if suffix == ".html":
        save_page(file, name, "saved_stepper.js", lambda: _rendered(walk, title, code))
        return
    path = output_path(file, suffix)
    require_ours(path)
    require_matplotlib()
    from .slides import as_gif, as_pdf, slides  # matplotlib is slow to load.

    pictures = slides(walk, title, code)
    content = as_pdf(pictures, name) if suffix == ".pdf" else as_gif(pictures)
    write_whole({path: sealed(content)})


def _name_of(recording: Recording, hide_leaves: bool) -> str:
    """For a browser's tab or a viewer's window."""
    options, search = recording.options, recording.program.name
    if recording.program.is_textbook:
        search = "Expectimax" if options.chance else "Alpha-beta" if options.pruning else "Minimax"
    position = "a tree" if hide_leaves else position_text(recording.root.position)
    return shorten(f"{search} on {position}", 80, placeholder="…")


def _rendered(walk: Walkthrough, title: str, code: bool) -> object:
    """The HTML of every step. Most of its lines come up in other steps, and are kept once."""
    lines: dict[str, int] = {}
    steps = []
    with Progress("Saving", "steps", walk.last + 1) as progress:
        for index in walk.each_step():
            progress.show(index)
            context = stepper_context(walk) | {"title": title, "has_code": code}
            step = {"targets": context["targets"]}
            for name in ("paused", "playing"):
                html = render("stepper.html", **context | {"playing": name == "playing"})
                step[name] = [lines.setdefault(line, len(lines)) for line in html.split("\n")]
            steps.append(step)
    return {"lines": list(lines), "steps": steps}
