"""A finished picture, and the three ways to show it: a figure, SVG, or a notebook's output."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, cast

from .palette import theme_css
from .shapes import Shape
from .svg import to_svg

if TYPE_CHECKING:
    from .figures import Picture

NO_MATPLOTLIB = "This figure needs matplotlib, which is not installed or could not be fetched."


def has_matplotlib() -> bool:
    """It is a dependency, but in JupyterLite the browser may have failed to fetch it."""
    try:
        return find_spec("matplotlib") is not None
    except ImportError:
        return False


def require_matplotlib() -> None:
    if not has_matplotlib():
        raise ModuleNotFoundError(NO_MATPLOTLIB, name="matplotlib")


class MissingFigure:
    """Stands in for a figure, so that Run All goes on past it."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        require_matplotlib()

    def __repr__(self) -> str:
        return NO_MATPLOTLIB


@dataclass(frozen=True)
class Drawing:
    """Shapes that lie between x = `left` and `left + width`, and y = 0 and `height`."""

    width: float
    height: float
    shapes: Sequence[Shape]
    left: float = 0

    def figure(self) -> "Picture":
        if not has_matplotlib():
            return cast("Picture", MissingFigure())
        from .figures import Picture, paint  # matplotlib is slow to load.

        figure = Picture(self.width, self.height)
        paint(figure, self.shapes, (-self.left, 0))
        return figure

    def svg(self, description: str) -> str:
        """It shrinks to fit the page, and takes the page's colours."""
        return (
            f'<svg role="img" aria-label="{escape(description)}" '
            f'viewBox="{self.left:g} 0 {self.width:g} {self.height:g}" '
            f'style="width:100%;max-width:{self.width:g}px">{to_svg(self.shapes)}</svg>'
        )

    def for_notebook(self, description: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """HTML that follows the theme, and a PNG for viewers that show no HTML."""
        html = f'<style>{theme_css()}</style><div class="ttt-themed">{self.svg(description)}</div>'
        if not has_matplotlib():
            return {"text/html": html}, {}
        bundle = {"text/html": html, "image/png": self.figure().png()}
        return bundle, {"image/png": {"width": round(self.width)}}
