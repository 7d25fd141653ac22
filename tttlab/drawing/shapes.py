"""The palette, and the few shapes that every picture is made of. Units are pixels, y downwards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

# Blue against orange stays distinct under the common kinds of colour blindness.
PALETTE = {  # role: (light theme, dark theme)
    "paper": ("#ffffff", "#111111"),
    "band": ("#f3f5f8", "#1d2024"),
    "ink": ("#1b1f24", "#eceff3"),
    "muted": ("#5c6570", "#a6aeb8"),
    "faint": ("#b4bcc6", "#565e68"),
    "max": ("#0068a5", "#63b9f0"),
    "min": ("#b84a00", "#f2a541"),
    "path": ("#7b3fb8", "#cda6ff"),
    "best": ("#00785a", "#4fd1a5"),
    "shade": ("#fdf0b8", "#4a4220"),
}
LIGHT = {role: light for role, (light, _) in PALETTE.items()}
PRINT = dict.fromkeys(PALETTE, "black") | {"paper": "white", "band": "white", "faint": "#777777"}

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    """A rounded rectangle about its centre. With a big enough radius it is a circle."""

    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    weight: float = 1
    radius: float = 4
    dashed: bool = False


@dataclass(frozen=True)
class Stroke:
    """A line through points. With a fill it is a polygon."""

    points: Sequence[Point]
    stroke: str
    weight: float = 1
    dashed: bool = False
    fill: str | None = None


@dataclass(frozen=True)
class Text:
    """Text about its centre."""

    x: float
    y: float
    text: str
    size: float = 14
    fill: str = "ink"
    bold: bool = False


Shape = Box | Stroke | Text


def text_width(text: str, size: float = 14) -> float:
    """An estimate on the wide side, since the browser's font is not known here."""
    widths = {" ": 0.35, ".": 0.39, ",": 0.39, "…": 1.0, "≤": 0.85, "≥": 0.85, "−": 0.85, "∞": 0.85}
    return size * sum(widths.get(letter, 0.7) for letter in text)


def to_svg(shapes: Iterable[Shape]) -> str:
    """The shapes as SVG that takes its colours from the page's theme."""
    return "".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    fill = f"fill:var(--ttt-{shape.fill})" if shape.fill else "fill:none"
    if isinstance(shape, Text):
        font = f"font-size:{shape.size}px;font-weight:{700 if shape.bold else 400}"
        place = f'x="{shape.x:g}" y="{shape.y:g}"'
        return f'<text {place} style="{fill};{font}">{escape(shape.text)}</text>'
    stroke = f";stroke:var(--ttt-{shape.stroke});stroke-width:{shape.weight:g}"
    style = fill + stroke * bool(shape.stroke) + ";stroke-dasharray:3 4" * shape.dashed
    if isinstance(shape, Box):
        corner = f'x="{shape.x - shape.width / 2:g}" y="{shape.y - shape.height / 2:g}"'
        size = f'width="{shape.width:g}" height="{shape.height:g}" rx="{shape.radius:g}"'
        return f'<rect {corner} {size} style="{style}"/>'
    points = " ".join(f"{x:g},{y:g}" for x, y in shape.points)
    return f'<{"polygon" if shape.fill else "polyline"} points="{points}" style="{style}"/>'
