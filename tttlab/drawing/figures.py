"""Paints shapes with matplotlib."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Polygon

from .palette import LIGHT
from .shapes import Box, Point, Shape, Text

PIXELS_PER_INCH, POINTS_PER_INCH = 96, 72
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


class Picture(Figure):
    """A figure that shows itself in a notebook without pyplot, whose global state we avoid."""

    def __init__(self, width: float, height: float, **options: Any) -> None:
        size = width / PIXELS_PER_INCH, height / PIXELS_PER_INCH
        # An opaque background is legible in both of Lab's themes.
        super().__init__(figsize=size, dpi=2 * PIXELS_PER_INCH, facecolor="white", **options)

    def png(self, **options: Any) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png", **options)
        return image.getvalue()

    _repr_png_ = png

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # The width goes apart: once pyplot has drawn, its own printer replaces _repr_png_.
        return {}, {"image/png": {"width": round(self.get_figwidth() * PIXELS_PER_INCH)}}

    def __repr__(self) -> str:
        return "<Figure>"


def paint(
    figure: Figure,
    shapes: Iterable[Shape],
    origin: Point = (0, 0),
    scale: float = 1,
    palette: Mapping[str, str] = LIGHT,
) -> None:
    """Paints shapes with their (0, 0) at `origin`, in pixels from the figure's top left."""
    axes = figure.add_axes((0, 0, 1, 1))
    width, height = figure.get_size_inches() * PIXELS_PER_INCH
    axes.set_xlim(-origin[0] / scale, (width - origin[0]) / scale)
    axes.set_ylim((height - origin[1]) / scale, -origin[1] / scale)
    axes.set_axis_off()
    points = scale * POINTS_PER_INCH / PIXELS_PER_INCH
    for layer, shape in enumerate(shapes):
        fill = palette[shape.fill] if shape.fill else "none"
        if isinstance(shape, Text):
            axes.text(
                shape.x,
                shape.y,
                shape.text,
                size=shape.size * points,
                weight="bold" if shape.bold else "normal",
                family="monospace" if shape.is_code else "sans-serif",
                color=fill,
                horizontalalignment=ALIGNMENTS[shape.anchor],
                verticalalignment="center_baseline",
                zorder=layer,
                parse_math=False,
            )
            continue
        style: dict[str, Any] = {
            "facecolor": fill,
            "edgecolor": palette[shape.stroke] if shape.stroke else "none",
            "linewidth": shape.weight * points,
            "linestyle": (0, (2, 3)) if shape.dashed else "solid",
            "capstyle": "round",
            "joinstyle": "round",
            "zorder": layer,
        }
        if isinstance(shape, Box) and shape.width == shape.height == 2 * shape.radius:
            # Matplotlib's rounded corners are parabolas, and would look square.
            axes.add_artist(Circle((shape.x, shape.y), shape.radius, **style))
        elif isinstance(shape, Box):
            corner = shape.x - shape.width / 2, shape.y - shape.height / 2
            rounding = f"round,pad=0,rounding_size={shape.radius}"
            axes.add_artist(FancyBboxPatch(corner, shape.width, shape.height, rounding, **style))
        else:
            axes.add_artist(Polygon(shape.points, closed=bool(shape.fill), **style))
