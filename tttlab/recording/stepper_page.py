"""What the stepper's template needs, whether for a widget or for a saved page."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from .walkthrough import Walkthrough

# Milliseconds a step.
SPEEDS = {"3000": "Slow", "1400": "Normal", "400": "Fast", "60": "Very fast"}
STILL = {"title": "", "switches": {}, "has_more": False, "error": "", "busy": "", "is_live": False}


@lru_cache(maxsize=20)
def _highlighted(source: str) -> list[Markup]:
    html = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [Markup(line) for line in html.split("\n")[:-1]]


def stepper_context(walk: Walkthrough | None) -> dict[str, Any]:
    """The controls that only a live stepper has are off, and it is for the widget to set them."""
    context: dict[str, Any] = {"walk": walk, "playing": False, "speeds": SPEEDS, **STILL}
    context["has_code"] = True
    if walk is None:
        return context
    source, picture = walk.recording.source, walk.picture()
    indents = [len(text) - len(text.lstrip()) for text in source.values()]
    return context | {
        "step": walk.step,
        "targets": walk.targets(),
        "picture": picture,
        "current": picture.spot_of(walk.step.at),
        "code": list(zip(source, indents, _highlighted("\n".join(source.values())), strict=False)),
    }
