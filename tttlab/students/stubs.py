"""Stand-ins for modules that would open a window or start a process, or that are not installed."""

import inspect
from collections.abc import Iterator
from typing import Any

# The last is here because compiled functions cannot be followed.
ALWAYS_STUBBED = {
    *("tkinter", "customtkinter", "turtle", "pygame", "pyglet", "arcade", "kivy", "wx", "curses"),
    *("PyQt5", "PyQt6", "PySide2", "PySide6", "PySimpleGUI", "streamlit", "gradio", "cv2"),
    *("matplotlib", "ipywidgets", "IPython", "webbrowser", "subprocess", "numba"),
}
STUBBED_MEMBERS = {
    "time": ["sleep"],  # A pause would use up the time limit.
    "os": ["system"],  # It would clear the teacher's screen, or wait for a key.
    # A handed-in lesson would otherwise open its boards and run its checks as it loads.
    "tttlab": ["check", "play", "step_through", "compare_live", "practice", "uncover", "worksheet"],
    "tttlab.lesson": ["ask", "feedback", "scroll_to", "show_source", "side_by_side"],
}
MOST_CALLS = 20_000


class GameLoop(BaseException):
    """A window's event loop is running, and nobody will ever close it."""


class StubUse:
    """What one program has done with its stubs."""

    def __init__(self) -> None:
        self.is_loading = True  # After that, an adapter may build a window for every position.
        self.calls = 0
        self.missing: set[str] = set()  # Modules that were used, and that a search may need.


class Stub:
    """Anything can be asked of it, and the answer is itself."""

    def __init__(self, module: str, use: StubUse) -> None:
        self._module, self._use = module, use

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        use = self._use
        use.calls += 1
        if self._module not in ALWAYS_STUBBED:
            use.missing.add(self._module)
        if use.is_loading and use.calls > MOST_CALLS:
            raise GameLoop
        is_decorating = len(arguments) == 1 and inspect.isfunction(arguments[0])
        return arguments[0] if is_decorating else self

    __getitem__ = __setitem__ = __call__

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        """For `class App(tk.Tk)`."""
        members = {"__init__": lambda *_, **__: None, "__getattr__": lambda _, n: getattr(self, n)}
        return (type("Window", (), members),)

    def __iter__(self) -> Iterator[Any]:
        self()
        return iter(())

    def __bool__(self) -> bool:
        self()
        return False

    def __eq__(self, other: object) -> bool:
        """The real answer is unknown, as when a program keeps its marks in a window's buttons."""
        self._use.missing.add(self._module)
        return self is other

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<{self._module}, which is not loaded>"
