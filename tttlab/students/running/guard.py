"""Runs a student's code within limits of time and memory. It is no sandbox."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from time import monotonic
from types import CodeType
from typing import Any, TypeVar

from ...tracing.call_graph import is_library
from .silence import AskedForInput, muted, no_process_left
from .stubs import GameLoop

T = TypeVar("T")
# Is called now and then. It may raise to stop the work, or return True to restart the clock.
Poll = Callable[[], bool | None]

STUDENTS_ERRORS = (Exception, SystemExit, AskedForInput, GameLoop)
POLL_SECONDS, STOP_TRIES, EVENTS_PER_LOOK = 0.05, 50, 8
MOST_MEGABYTES = 1_000


class LimitError(ValueError):
    """The code was stopped. `where` is the student's line that was running."""

    def __init__(self, what: str, where: str) -> None:
        super().__init__(f"{what} {where}".strip())
        self.what, self.where = what, where


class TimeIsUpError(LimitError):
    def __init__(self, seconds: float, where: str) -> None:
        super().__init__(f"It had not finished after {seconds:g} seconds.", where)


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


def line_of(error: BaseException) -> str:
    return own_line(traceback.extract_tb(error.__traceback__))


def in_words(error: BaseException) -> str:
    name = "" if isinstance(error, AskedForInput) else f"{type(error).__name__}: "
    return f"{name}{error}"[:500]


def guarded(work: Callable[[], T], seconds: float, poll: Poll, may_print: bool = False) -> T:
    """What `work` returns or raises, or a LimitError."""
    outcome, finished = list[Any](), Event()

    def quietly() -> T:
        with muted(may_print), no_process_left():
            return work()

    def run() -> None:
        with suppress(_Halt):
            try:
                outcome.append((quietly(), None))
            except BaseException as error:  # Students' programs call exit() too.
                outcome.append((None, error))
            finally:
                finished.set()

    worker = Thread(target=run, daemon=True)
    try:
        worker.start()
    except RuntimeError:  # Pyodide has no threads.
        return _without_threads(quietly, seconds, poll)
    try:
        _watch(worker, finished, seconds, poll)
    finally:
        _halt(worker, finished)
    result, error = outcome[0]
    if error:
        raise error
    return result  # type: ignore[no-any-return]


def _watch(worker: Thread, finished: Event, seconds: float, poll: Poll) -> None:
    import psutil  # Not at the top, since Pyodide has none.

    def where() -> str:
        frame = sys._current_frames().get(worker.ident or 0)  # noqa: SLF001
        return own_line(traceback.extract_stack(frame)) if frame else ""

    process, deadline = psutil.Process(), monotonic() + seconds
    most_bytes = process.memory_info().rss + MOST_MEGABYTES * 10**6
    # An Event, because an interrupted Thread.join marks a live thread as stopped.
    while not finished.wait(POLL_SECONDS):
        if poll():
            deadline = monotonic() + seconds
        if monotonic() > deadline:
            raise TimeIsUpError(seconds, where())
        if process.memory_info().rss > most_bytes:
            raise LimitError(f"It took more than {MOST_MEGABYTES:,} MB of memory.", where())


def _halt(worker: Thread, finished: Event) -> None:
    import ctypes

    # Python has no other way to stop a thread that works on every system. It takes several
    # tries if the code has a bare `except`. One that is asleep ends when it wakes.
    for _ in range(STOP_TRIES):
        if not finished.is_set():
            ident = ctypes.c_ulong(worker.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Halt))
            finished.wait(0.02)


def _without_threads(work: Callable[[], T], seconds: float, poll: Poll) -> T:
    """Code that never ends must loop, or return from calls for ever, so both are watched."""
    monitoring: Any = getattr(sys, "monitoring", None)  # From Python 3.12, which Pyodide has.
    if monitoring is None:
        return work()
    deadline, next_poll, events, where = monotonic() + seconds, 0.0, 0, ""
    own: dict[int, CodeType] = {}  # By id, as hashing code is slow.

    def watch(code: CodeType, *details: object) -> Any:
        nonlocal deadline, next_poll, events, where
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
            deadline = now + seconds if poll() else deadline
        return None

    tool = next(number for number in (4, 3, 2, 1, 0) if monitoring.get_tool(number) is None)
    monitoring.use_tool_id(tool, "tttlab")
    for event in (monitoring.events.JUMP, monitoring.events.PY_RETURN):
        monitoring.register_callback(tool, event, watch)
    monitoring.set_events(tool, monitoring.events.JUMP | monitoring.events.PY_RETURN)
    try:
        return work()
    finally:
        monitoring.set_events(tool, 0)
        monitoring.free_tool_id(tool)
        if where:  # Even if a bare `except` swallowed the halt, and the code then ended.
            raise TimeIsUpError(seconds, where) from None
