"""Still pictures of a search: one figure, or a slide for each step."""

from textwrap import wrap

from ..drawing.canvas import Drawing
from ..drawing.layout import columns
from ..drawing.scene import MOST_COLUMNS
from ..position import SearchTooBigError
from ..support.wording import plural
from .scenes import EVERY_LEVEL, down_to, fits_whole, folded, is_small_tree
from .story import Story

SLIDE_COLUMNS = 20


def still_of(story: Story, depth: int | None, index: int | None, bounds: bool) -> Drawing:
    if bounds and not any(step.window for step in story.steps):
        raise ValueError("This search has no α and β to write: record it with pruning=True.")
    if depth is None and index is not None and not fits_whole(story):
        tableau = folded(story, index, (), bounds)
    else:
        tableau = down_to(story, _depth_to_fit(story) if depth is None else depth, index, bounds)
    if columns(tableau.root) > MOST_COLUMNS:
        raise SearchTooBigError(
            f"This tree is {columns(tableau.root):,.0f} nodes wide, and a figure holds "
            f"{MOST_COLUMNS}. Draw fewer levels, or explore it with step_through()."
        )
    step = tableau.step
    captions = [f"{plural(step.nodes, 'node')} visited, {step.leaves:,} of them leaves"]
    if index is not None:
        captions = wrap(step.text, max(60, int(tableau.scene.width / 8))) + captions
    captions += [story.review.note, "   ·   ".join(tableau.legend())]
    return tableau.scene.drawing(tableau.shapes(), [line for line in captions if line])


def _depth_to_fit(story: Story) -> int:
    if is_small_tree(story.root.position):
        return EVERY_LEVEL
    deepest = max(node.depth for node in story.root.walk())
    depth = 1
    while depth < deepest and columns(down_to(story, depth + 1).root) <= SLIDE_COLUMNS:
        depth += 1
    return depth
