"""What every widget shares: Python renders its HTML, and does its long work in the background."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, RLock, Thread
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
# Only the thread that holds the lock uses these two lists.
CHANGING: list["Panel"] = []  # The panel of each change in progress. One change can cause another.
NEW_JOBS: list["Job"] = []  # They start when all those changes are done and painted.


class Cancelled(BaseException):
    """Not an Exception, so that a student's `except Exception` cannot swallow it."""


@dataclass
class Job:
    """Work in the background. To cancel it, remove it from its panel's `jobs`."""

    panel: "Panel"
    name: str
    work: Callable[[OnProgress], Any]
    then: Callable[[Any], None]
    nodes: int = 0
    next_repaint: float = 0
    finished: Event = field(default_factory=Event)

    @property
    def is_wanted(self) -> bool:
        return self.panel.jobs.get(self.name) is self

    def start(self) -> None:
        self.next_repaint = monotonic() + REPAINT_SECONDS
        if "google.colab" in sys.modules:  # It may not show what is sent once a handler returns.
            return self._run()
        try:
            Thread(target=self._run, daemon=True).start()
        except RuntimeError:  # Pyodide has no threads.
            self._run()

    def _on_progress(self, nodes: int) -> None:
        if not self.is_wanted:
            raise Cancelled
        if monotonic() > self.next_repaint:
            self.nodes = nodes
            self.panel.paint()
            self.next_repaint = monotonic() + REPAINT_SECONDS

    def _run(self) -> None:
        result = error = None
        try:
            if self.is_wanted:
                result = self.work(self._on_progress)
        except (Exception, Cancelled) as raised:
            error = raised
        self.panel.finish(self, result, error)
        self.finished.set()


class Checked(traitlets.Any):
    """A trait whose new values go through its panel's method `check_<name>`.

    traitlets' own validators would not do: `hold_trait_notifications` runs them only at its end,
    when a bad value has already replaced the old one.
    """

    def set(self, obj: Any, value: Any) -> None:
        if obj.is_open:
            value = getattr(obj, f"check_{self.name}")(value)
        super().set(obj, value)


class Result(traitlets.Any):
    """A read-only trait that is worked out in the background. Reading it waits for that."""

    def __init__(self, help: str) -> None:
        super().__init__(help=help, read_only=True)

    def get(self, obj: Any, cls: Any = None) -> Any:
        obj.wait()
        return super().get(obj, cls)


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """A subclass names a template, and has a `do_<action>` method for each of its controls."""

    template = description = error = ""
    is_open = False  # Until the first `changing`, traits are set without a check.
    below: "Panel | None" = None
    reveals = 0  # How often the page has been asked to scroll to this widget.

    def __init__(self, **traits: Any) -> None:
        self.jobs: dict[str, Job] = {}
        self.presses: list[tuple[str, Any]] = []  # Actions that wait their turn, with their values.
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
        """Wraps a change of state. At its end the page is painted, and then new jobs start."""
        with LOCK:
            self.is_open = True
            CHANGING.append(self)
            try:
                yield
                if CHANGING.count(self) == 1:
                    self.paint()
            except Exception as error:
                if not showing_errors:
                    raise
                self._show_error(error)
            finally:
                CHANGING.pop()
                while NEW_JOBS and not CHANGING:
                    NEW_JOBS.pop(0).start()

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
        """Takes a click or a key from the page. They are carried out in the order they came."""
        with LOCK:
            self.presses.append((action, value))
            self._do_presses()

    def must_wait(self, action: str) -> bool:
        """Does this action need the result of a job that is still running?"""
        return False

    def _is_blocked(self) -> bool:
        """Must the first press in the queue go on waiting?"""
        return bool(self.presses) and self.must_wait(self.presses[0][0])

    def _do_presses(self) -> None:
        while self.presses and not self._is_blocked():
            action, value = self.presses.pop(0)
            with self.changing(showing_errors=True):
                self.error = ""
                getattr(self, f"do_{action}")(value)

    def start(
        self, name: str, work: Callable[[OnProgress], Any], then: Callable[[Any], None]
    ) -> None:
        """Does `work` in the background, replacing any job of that name, then calls `then`."""
        if self.comm:
            self.jobs[name] = Job(self, name, work, then)
            NEW_JOBS.append(self.jobs[name])

    def finish(self, job: Job, result: Any, error: BaseException | None) -> None:
        """Uses a job's result, unless it was cancelled, and then does the presses that waited."""
        with LOCK:
            if job.is_wanted:
                while error and self._is_blocked():  # These presses could only hide the error.
                    del self.presses[0]
                del self.jobs[job.name]
                with self.changing(showing_errors=True):
                    if error:
                        raise error
                    job.then(result)
            self._do_presses()

    def wait(self) -> None:
        """Waits for the background work, except in an observer, for which that work is waiting."""
        while True:
            with LOCK:
                if CHANGING or not self.jobs:
                    return
                job = next(iter(self.jobs.values()))
            job.finished.wait(0.1)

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
            self.jobs, self.presses = {}, []
            for part in (self.below, self.surface, self.layout):
                if part:
                    part.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{self.description}>"  # The default holds an address, which changes every run.


class SideBySide(ipywidgets.GridBox):  # type: ignore[misc]
    """Widgets in a row, which wraps on a narrow screen."""

    def __init__(self, widgets: Sequence[Any]) -> None:
        columns = "repeat(auto-fit, minmax(min(340px, 100%), 1fr))"
        super().__init__(widgets, layout={"grid_template_columns": columns, "grid_gap": "16px"})

    def close(self) -> None:
        for widget in self.children:
            widget.close()
        super().close()

    def __del__(self) -> None:
        super().close()  # The widgets inside may be on the page elsewhere too.

    def __repr__(self) -> str:
        return " ".join(map(repr, self.children))
