"""A progress line for long work, in a notebook or a terminal. Quick work shows nothing."""

import sys
from time import monotonic
from typing import Any, Self

QUIET_SECONDS, REFRESH_SECONDS = 1.0, 0.2
# In a browser, an interrupt does not reach the code that is running.
STOP = "Restart" if sys.platform == "emscripten" else "Interrupt"


def in_a_notebook() -> bool:
    # If IPython was never imported, or another thread is still importing it, this is no notebook.
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return get_ipython is not None and hasattr(get_ipython(), "kernel")


class Progress:
    def __init__(self, activity: str, unit: str, total: int | None = None) -> None:
        self.activity, self.unit, self.total = activity, unit, total
        self.due = monotonic() + QUIET_SECONDS
        self.terminal = sys.stderr
        self.display: Any = None
        self.width = 0

    def __enter__(self) -> Self:
        return self

    def show(self, done: int) -> None:
        if monotonic() < self.due:
            return
        self.due = monotonic() + REFRESH_SECONDS
        out_of = f" of {self.total:,}" if self.total else ""
        text = f"{self.activity}: {done:,}{out_of} {self.unit}"
        if in_a_notebook():
            self._show_in_notebook(done, text)
        elif self.terminal and self.terminal.isatty():
            bar = f"[{'#' * (20 * done // self.total):20}] " if self.total else ""
            self.width = len(bar + text)
            print(f"\r{bar}{text}", end="", file=self.terminal, flush=True)

    def _show_in_notebook(self, done: int, text: str) -> None:
        from IPython.display import display

        # The output starts empty and is only updated, so a slow run saves the same outputs.
        if self.display is None:
            self.display = display({}, raw=True, display_id=True)
        bar = f'value="{done}" max="{self.total}"' if self.total else ""
        html = f"<progress {bar}></progress> {text}. {STOP} the kernel to stop."
        self.display.update({"text/html": html, "text/plain": text}, raw=True)

    def __exit__(self, *error: object) -> None:
        if self.display:
            self.display.update({"text/plain": ""}, raw=True)
        if self.width:
            print(f"\r{' ' * self.width}\r", end="", file=self.terminal, flush=True)
