"""Runs a student's code silently, without a keyboard, and until a deadline. It is no sandbox."""

import builtins
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread, get_ident
from time import monotonic
from types import CodeType
from typing import Any, TypeVar

from ...tracing.call_graph import is_library

T = TypeVar("T")
POLL_SECONDS, STOP_TRIES, EVENTS_PER_LOOK = 0.05, 50, 8


class AskedForInput(BaseException):
    """Not an Exception, or a loop that asks again after any error would never end."""


class TimeIsUpError(ValueError):
    """`where` is the student's line that was running."""

    def __init__(self, seconds: float, where: str) -> None:
        super().__init__(f"It had not finished after {seconds:g} seconds. {where}".strip())
        self.where = where


class _Halt(BaseException):
    """Raised inside the student's code, past any `except Exception`."""


def _is_own(filename: str, function: str) -> bool:
    if filename == "<string>" and function.startswith(("__", "<lambda>")):
        return False  # A method that Python wrote for a dataclass or a named tuple.
    return not is_library(filename)


def own_line(stack: traceback.StackSummary) -> str:
    """The innermost line of a stack that the student wrote."""
    for frame in reversed(stack):
        if _is_own(frame.filename, frame.name):
            return f"Line {frame.lineno}, in {frame.name}: {frame.line}".removesuffix(": ")
    return ""


class _Muffler:
    """Stands in for a stream or for input(), on one thread only: other cells may be running."""

    def __init__(self, real: Any) -> None:
        self.real, self.thread = real, get_ident()

    def __getattr__(self, name: str) -> Any:
        if get_ident() == self.thread and name == "write":
            return len
        if get_ident() == self.thread and name.startswith("read"):
            return self
        return getattr(self.real, name)

    def __call__(self, *prompt: Any) -> Any:
        if get_ident() == self.thread:
            raise AskedForInput("input() was called, and nobody is there to type")
        return self.real(*prompt)


@contextmanager
def muted() -> Iterator[None]:
    places = [(sys, "stdout"), (sys, "stderr"), (sys, "stdin"), (builtins, "input")]
    mufflers = [_Muffler(getattr(*place)) for place in places]
    for place, muffler in zip(places, mufflers, strict=True):
        setattr(*place, muffler)
    try:
        yield
    finally:
        for place, muffler in zip(places, mufflers, strict=True):
            muffler.thread = 0  # If another thread has wrapped it since, it now lets all through.
            if getattr(*place) is muffler:
                setattr(*place, muffler.real)


def guarded(work: Callable[[], T], seconds: float, poll: Callable[[], None]) -> T:
    """What `work` returns or raises. `poll` is called now and then, and may raise to stop it."""
    deadline, outcome, finished = monotonic() + seconds, list[Any](), Event()

    def run() -> None:
        with suppress(_Halt):
            try:
                with muted():
                    outcome.append((work(), None))
            except BaseException as error:  # Students' programs call exit() too.
                outcome.append((None, error))
            finally:
                finished.set()

    worker = Thread(target=run, daemon=True)
    try:
        worker.start()
    except RuntimeError:  # Pyodide has no threads.
        return _without_threads(work, seconds, poll)
    try:
        # An Event, because an interrupted Thread.join marks a live thread as stopped.
        while not finished.wait(POLL_SECONDS):
            poll()
            frame = sys._current_frames().get(worker.ident or 0)  # noqa: SLF001
            if frame and monotonic() > deadline:
                raise TimeIsUpError(seconds, own_line(traceback.extract_stack(frame)))
    finally:
        _halt(worker, finished)
    result, error = outcome[0]
    if error:
        raise error
    return result  # type: ignore[no-any-return]


def _halt(worker: Thread, finished: Event) -> None:
    import ctypes

    # Python has no other way to stop a thread that works on every system. It takes several
    # tries if the code has a bare `except`. One that is asleep ends when it wakes.
    for _ in range(STOP_TRIES):
        if not finished.is_set():
            ident = ctypes.c_ulong(worker.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Halt))
            finished.wait(0.02)


def _without_threads(work: Callable[[], T], seconds: float, poll: Callable[[], None]) -> T:
    """Code that never ends must loop, or return from calls for ever, so both are watched."""
    monitoring: Any = getattr(sys, "monitoring", None)  # From Python 3.12, which Pyodide has.
    if monitoring is None:
        with muted():
            return work()
    deadline, next_poll, events, where = monotonic() + seconds, 0.0, 0, ""
    own: dict[int, CodeType] = {}  # By id, as hashing code is slow.

    def watch(code: CodeType, *details: object) -> Any:
        nonlocal next_poll, events, where
        if id(code) not in own:
            if not _is_own(code.co_filename, code.co_name):
                return monitoring.DISABLE
            own[id(code)] = code
        events += 1
        if events % EVENTS_PER_LOOK and not where:  # A browser's clock is slow to read.
            return None
        now = monotonic()
        if now > deadline:
            where = where or own_line(traceback.extract_stack())
            raise _Halt
        if now > next_poll:
            next_poll = now + POLL_SECONDS
            poll()
        return None

    tool = next(number for number in (4, 3, 2, 1, 0) if monitoring.get_tool(number) is None)
    monitoring.use_tool_id(tool, "tttlab")
    for event in (monitoring.events.JUMP, monitoring.events.PY_RETURN):
        monitoring.register_callback(tool, event, watch)
    monitoring.set_events(tool, monitoring.events.JUMP | monitoring.events.PY_RETURN)
    try:
        with muted():
            return work()
    finally:
        monitoring.set_events(tool, 0)
        monitoring.free_tool_id(tool)
        if where:  # Even if a bare `except` swallowed the halt, and the code then ended.
            raise TimeIsUpError(seconds, where) from None


@contextmanager
def no_process_left() -> Iterator[None]:
    """Ends the processes that were started meanwhile."""
    if sys.platform == "emscripten":  # A browser cannot start any.
        yield
        return
    import psutil

    before = set(psutil.Process().children(recursive=True))
    try:
        yield
    finally:
        for process in set(psutil.Process().children(recursive=True)) - before:
            with suppress(psutil.Error):
                process.kill()
