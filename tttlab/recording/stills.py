"""A search as one figure, at its end or at a step."""

from __future__ import annotations

from textwrap import wrap
from typing import TYPE_CHECKING

from ..drawing.canvas import Drawing
from ..drawing.layout import columns
from ..drawing.scene import MOST_COLUMNS
from ..position import SearchTooBigError
from ..support.wording import plural
from .scenes import EVERY_LEVEL, down_to, fits_whole, folded, is_small_tree

if TYPE_CHECKING:
    from .recording import Recording

SLIDE_COLUMNS = 20


def still_of(recording: Recording, depth: int | None, index: int | None, bounds: bool) -> Drawing:
    if bounds and not any(step.window for step in recording.steps):
        raise ValueError("This search has no α and β to write: record it with pruning=True.")
    if depth is None and index is not None and not fits_whole(recording):
        picture = folded(recording, index, (), bounds)
    else:
        picture = down_to(
            recording, _depth_to_fit(recording) if depth is None else depth, index, bounds
        )
    if columns(picture.root) > MOST_COLUMNS:
        raise SearchTooBigError(
            f"This tree is {columns(picture.root):,.0f} nodes wide, and a figure holds "
            f"{MOST_COLUMNS}. Draw fewer levels, or explore it with step_through()."
        )
    step = picture.step
    captions = [f"{plural(step.nodes, 'node')} visited, {step.leaves:,} of them leaves"]
    if index is not None:
        captions = wrap(step.text, max(60, int(picture.scene.width / 8))) + captions
    captions += [recording.narrator.note, "   ·   ".join(picture.legend())]
    return picture.scene.drawing(picture.shapes(), [line for line in captions if line])


def _depth_to_fit(recording: Recording) -> int:
    if is_small_tree(recording.root.position):
        return EVERY_LEVEL
    deepest = max(node.depth for node in recording.root.walk())
    depth = 1
    while depth < deepest and columns(down_to(recording, depth + 1).root) <= SLIDE_COLUMNS:
        depth += 1
    return depth
