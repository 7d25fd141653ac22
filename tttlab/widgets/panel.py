"""What every widget shares: Python renders its HTML, and does its long work in the background."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event, RLock, Thread, local
from time import monotonic
from typing import Any

import ipywidgets
import traitlets
from markupsafe import Markup

from ..engine.counting import OnProgress
from ..page import render
from .surface import Surface

REPAINT_SECONDS = 0.12

# Clicks, in some Lab versions, and finished jobs arrive on other threads. Linked widgets change
# one another, so with a lock each they could wait for each other for ever.
LOCK = RLock()


class _ThisThread(local):
    def __init__(self) -> None:
        self.changes: list[Panel] = []  # The widget of each change that it is in the middle of.
        self.jobs: list[Job] = []  # To start when they are all done, and painted.


THIS_THREAD = _ThisThread()


class Cancelled(BaseException):
    """Not an Exception, so that a student's `except Exception` cannot swallow it."""


class Job:
    """Work in the background. It is cancelled by being dropped from its widget's `jobs`."""

    def __init__(
        self,
        panel: "Panel",
        name: str,
        work: Callable[[OnProgress], Any],
        then: Callable[[Any], None],
    ) -> None:
        self.panel, self.name, self.work, self.then = panel, name, work, then
        self.nodes, self.due, self.finished = 0, monotonic() + REPAINT_SECONDS, Event()

    @property
    def is_wanted(self) -> bool:
        return self.panel.jobs.get(self.name) is self

    def begin(self) -> None:
        if "google.colab" in sys.modules:  # It may not show what is sent once a handler returns.
            return self._run()
        try:
            Thread(target=self._run, daemon=True).start()
        except RuntimeError:  # Pyodide has no threads.
            self._run()

    def _on_progress(self, nodes: int) -> None:
        if not self.is_wanted:
            raise Cancelled
        if monotonic() > self.due:
            self.nodes, self.due = nodes, monotonic() + REPAINT_SECONDS
            self.panel.paint()

    def _run(self) -> None:
        result, failure = None, None
        try:
            try:
                result = self.work(self._on_progress) if self.is_wanted else None
            except Exception as error:
                failure = error
            with self.panel.changing(showing_errors=True):
                if self.is_wanted:  # A stale answer is dropped here.
                    del self.panel.jobs[self.name]
                    if failure:
                        raise failure
                    self.then(result)
        except Cancelled:
            pass
        finally:
            self.finished.set()


class Checked(traitlets.Any):
    """A trait that its widget checks itself, so that a bad value gets our own plain error."""

    allow_none = False

    def validate(self, obj: Any, value: Any) -> Any:
        # hold_trait_notifications would check it only at the end, with the old value gone.
        is_held = obj.is_open and obj._cross_validation_lock  # noqa: SLF001
        return self._cross_validate(obj, value) if is_held else value


class Result(traitlets.Any):
    """A read-only trait that is worked out in the background. Reading it waits for that."""

    def __init__(self, help: str) -> None:
        super().__init__(read_only=True, help=help)

    def get(self, obj: Any, cls: Any = None) -> Any:
        obj.wait()
        return super().get(obj, cls)


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """A subclass names a template, and has a `do_<action>` method for each of its controls."""

    template = description = error = ""
    is_open = False  # Until it is, setting a trait only sets it.
    below: "Panel | None" = None

    def __init__(self, **traits: Any) -> None:
        self.jobs: dict[str, Job] = {}
        self.reveals = 0
        self.surface = Surface(self.act)
        super().__init__([self.surface], **traits)

    @property
    def html(self) -> str:
        return str(self.surface.carrier.value)

    def context(self) -> dict[str, Any]:
        """What the template needs besides the widget itself, which it knows as `w`."""
        return {}

    def paint(self) -> None:
        with LOCK:
            if self.comm:
                self.surface.carrier.value = render(self.template, w=self, **self.context())

    @contextmanager
    def changing(self, showing_errors: bool = False) -> Iterator[None]:
        """After a change the page is painted, and only then does the work that it needs begin."""
        try:
            with LOCK:
                self.is_open = True
                THIS_THREAD.changes.append(self)
                try:
                    yield
                    if THIS_THREAD.changes.count(self) == 1:  # One change may set off another.
                        self.paint()
                except Exception as error:
                    if not showing_errors:
                        raise
                    self._show_error(error)
                finally:
                    THIS_THREAD.changes.pop()
        finally:
            while THIS_THREAD.jobs and not THIS_THREAD.changes:
                THIS_THREAD.jobs.pop(0).begin()

    def _show_error(self, error: Exception) -> None:
        # An exception in a message handler or a thread would appear nowhere.
        is_ours = isinstance(error, ValueError)
        self.error = str(error) if is_ours else f"{type(error).__name__}: {error}"
        try:
            self.paint()
        except Exception:
            alert = Markup('<p class="ttt-error" role="alert">{}</p>').format(self.error)
            self.surface.carrier.value = alert

    def act(self, action: str, value: Any = None) -> None:
        with self.changing(showing_errors=True):
            self.error = ""
            getattr(self, f"do_{action}")(value)

    def start(
        self, name: str, work: Callable[[OnProgress], Any], then: Callable[[Any], None]
    ) -> None:
        """Does `work` in the background, replacing any job of that name, then calls `then`."""
        if self.comm:
            self.jobs[name] = Job(self, name, work, then)
            THIS_THREAD.jobs.append(self.jobs[name])

    def wait(self) -> None:
        """Waits for the background work, except in an observer, for which that work is waiting."""
        while not THIS_THREAD.changes:
            with LOCK:
                jobs = list(self.jobs.values())
            if not jobs:
                return
            jobs[0].finished.wait(0.1)

    def show_below(self, panel: "Panel | None") -> None:
        previous, self.below = self.below, panel
        self.children = [self.surface, panel] if panel else [self.surface]
        if previous:
            previous.close()

    def reveal(self) -> None:
        """Scrolls the page to this widget."""
        with self.changing():
            self.reveals += 1

    def close(self) -> None:
        """Ends this widget's work and that of the stepper under it, and takes it off the page."""
        if getattr(self, "comm", None):  # Python also calls this on one that was never finished.
            self.jobs = {}
            for part in (self.below, self.surface, self.layout):
                if part:
                    part.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{self.description}>"  # The default holds an address, which changes every run.


class SideBySide(ipywidgets.HBox):  # type: ignore[misc]
    def __init__(self, widgets: Sequence[Any]) -> None:
        halves = [ipywidgets.VBox([each], layout={"flex": "1 1 340px"}) for each in widgets]
        super().__init__(halves, layout={"flex_flow": "row wrap", "grid_gap": "16px"})

    def close(self) -> None:
        for half in self.children:
            half.children[0].close()
            half.close()
        super().close()

    def __del__(self) -> None:
        super().close()  # The widgets inside may be on the page elsewhere too.

    def __repr__(self) -> str:
        return " ".join(repr(half.children[0]) for half in self.children)
