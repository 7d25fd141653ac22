"""HTML templates, with the styles and the script that every page of ours uses."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..drawing.palette import theme_css
from ..drawing.scene import GUTTER
from ..drawing.svg import to_svg
from ..support.wording import number, plural

FOLDER = Path(__file__).parent

# Autoescaping is what keeps users' text as text.
TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(svg=lambda shapes: Markup(to_svg(shapes)), plural=plural, number=number)
TEMPLATES.globals.update(gutter=GUTTER)


def render(template: str, **context: Any) -> str:
    return TEMPLATES.get_template(template).render(**context)


@cache
def stylesheet() -> str:
    """The shared rules, and then each panel's own."""
    shared = FOLDER / "surface.css"
    sheets = [shared, *sorted(set(FOLDER.glob("*.css")) - {shared})]
    return theme_css() + "\n".join(sheet.read_text("utf-8") for sheet in sheets)


@cache
def script(*hosts: str) -> str:
    """The shared script, and then the parts that connect it to a notebook or to a saved page."""
    parts = ("patch.js", "camera.js", "ahead.js", "live.js", "keys.js", "surface.js", *hosts)
    return "\n".join((FOLDER / part).read_text("utf-8") for part in parts)
