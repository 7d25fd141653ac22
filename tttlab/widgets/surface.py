"""The one widget with a script of its own. It shows HTML, and reports what was pressed."""

from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..page import script, stylesheet


class Surface(anywidget.AnyWidget):
    _esm = script("notebook.js")
    _css = stylesheet()
    # If the browser stalls for two seconds as an anywidget loads, it ignores all later updates.
    # So the HTML travels in a plain widget, which the script reads and nobody displays.
    carrier = traitlets.Instance(ipywidgets.HTML).tag(sync=True, **ipywidgets.widget_serialization)

    def __init__(self, on_press: Callable[..., Any]) -> None:
        super().__init__(carrier=ipywidgets.HTML())
        self.on_msg(lambda _, message, buffers: on_press(**message))

    def close(self) -> None:
        if self.comm:
            for part in (self.carrier.layout, self.carrier.style, self.carrier, self.layout):
                part.close()
        super().close()
