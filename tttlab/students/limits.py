"""Runs a student's code within limits of time and memory. It is no sandbox."""

import ctypes
import linecache
import os
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from threading import Event, Lock, Thread
from time import monotonic
from types import CodeType
from typing import Any, TypeVar

from ..engine.counting import TooDeepError
from .call_graph import is_library
from .silence import AskedForInput, muted
from .stubs import GameLoop

if sys.platform != "emscripten":  # The site's Python has no threads, and no psutil.
    import psutil

T = TypeVar("T")
# It is called now and then. It may raise to stop the work, or return True to restart the clock.
Poll = Callable[[], bool | None]

STUDENTS_ERRORS = (Exception, SystemExit, AskedForInput, GameLoop)
NEVER_LOADED = (
    "It never finished loading: something at its top level is slow, or endless. "
    'Put the code that starts a game under `if __name__ == "__main__":`.'
)
POLL_SECONDS, STOP_TRIES, EVENTS_PER_POLL = 0.05, 50, 8
MOST_MEGABYTES = 1_000
TOO_MUCH_MEMORY = "It used too much memory."
PAUSED = (
    "It did not stop when it was told to, perhaps because of a bare `except:`, so tttlab has "
    "paused it. Restart the kernel to free its memory."
)


class LimitError(ValueError):
    """The code was stopped. `where` is the student's line that was running."""

    def __init__(self, what: str, where: str) -> None:
        super().__init__(f"{what} {where}".strip())
        self.what, self.where = what, where


class RefusedError(PermissionError):
    """Under `tttlab check`, the code tried to reach outside its scratch folder."""


class _Halt(BaseException):
    """Raised inside the student's code, where `except Exception` does not catch it."""


class _Pause(BaseException):
    """Python makes an exception in the thread that raises it, so that thread waits here."""

    def __init__(self) -> None:
        Event().wait()


def is_own_code(code: CodeType) -> bool:
    if code.co_filename == "<string>" and code.co_name.startswith(("__", "<lambda>")):
        return False  # Python wrote this method for a dataclass or a named tuple.
    return not is_library(code.co_filename)


def failing_line(error: BaseException | None) -> tuple[CodeType, int] | None:
    """The innermost line of an error's traceback that the student wrote, with its function."""
    own = [
        (frame.f_code, number or frame.f_code.co_firstlineno)  # Some jumps have no line.
        for frame, number in traceback.walk_tb(error.__traceback__ if error else None)
        if is_own_code(frame.f_code)
    ]
    if isinstance(error, TooDeepError | RecursionError):
        # It was stopped on its way into one more call, so the line to blame is the caller's.
        own = [(code, number) for code, number in own if number != code.co_firstlineno] or own
    return own[-1] if own else None


def line_of(error: BaseException | None) -> str:
    if not (failing := failing_line(error)):
        return ""
    code, number = failing
    text = linecache.getline(code.co_filename, number).strip()
    return f"Line {number}, in {code.co_name}: {text}".removesuffix(": ")


def in_words(error: BaseException) -> str:
    name = "" if isinstance(error, AskedForInput | TooDeepError) else f"{type(error).__name__}: "
    return f"{name}{error}"[:500].removesuffix(": ")


def guarded(work: Callable[[], T], seconds: float, poll: Poll, may_print: bool = False) -> T:
    """What `work` returns or raises, or a LimitError.

    The work may be stopped at any line, so the caller must do whatever tidying has to be done.
    """
    worker = Worker(work)
    with muted(worker, may_print), settings_restored():
        try:
            worker.start()
        except RuntimeError:
            with muted(None, may_print):
                return _without_threads(work, seconds, poll)
        try:
            problem = _watch(worker, seconds, poll)
        finally:
            has_stopped = worker.halt()
    if problem:
        raise LimitError(problem if has_stopped else f"{problem} {PAUSED}", line_of(worker.error))
    if worker.error:
        raise worker.error
    return worker.result  # type: ignore[no-any-return]


@contextmanager
def settings_restored() -> Iterator[None]:
    """Puts back the settings of Python's that a program is likely to change."""
    recursion_limit, random_state = sys.getrecursionlimit(), random.getstate()
    try:
        with chdir(os.curdir):
            yield
    finally:
        sys.setrecursionlimit(recursion_limit)
        random.setstate(random_state)


class Worker(Thread):
    """A thread that can be stopped from outside."""

    def __init__(self, work: Callable[[], Any]) -> None:
        super().__init__(daemon=True)
        self.work, self.finished = work, Event()
        self.result: Any = None
        self.error: BaseException | None = None
        # While `halt` holds the lock and the work is running, this thread cannot end. So its id
        # cannot have passed to another thread.
        self.lock, self.is_working = Lock(), False

    def run(self) -> None:
        with suppress(_Halt):  # One that was sent just as the work ended.
            try:
                self.is_working = True
                self.result = self.work()
            except BaseException as error:  # Students' programs call exit() too.
                self.error = error
            finally:
                self.is_working = False
                with self.lock:
                    self.finished.set()

    def halt(self) -> bool:
        """Stops the work, and returns True. Work that will not stop is paused for ever."""
        for _ in range(STOP_TRIES):
            self._raise_in_thread(_Halt)
            if not self.is_alive():
                return True
            self.join(0.02)
        return not self._raise_in_thread(_Pause)

    def _raise_in_thread(self, kind: type[BaseException]) -> bool:
        with self.lock:
            if not self.is_working:
                return False
            # Python has no other way to stop a thread that works on every system.
            thread_id = ctypes.c_ulong(self.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(kind))
            return True


def _watch(worker: Worker, seconds: float, poll: Poll) -> str:
    """Waits for the work to end. If it passes a limit first, this returns what happened."""
    process, deadline = psutil.Process(), monotonic() + seconds
    most_bytes = process.memory_info().rss + MOST_MEGABYTES * 10**6
    # An Event, because an interrupted Thread.join marks a live thread as stopped.
    while not worker.finished.wait(POLL_SECONDS):
        if poll():
            deadline = monotonic() + seconds
        if monotonic() > deadline:
            return _too_slow(seconds)
        if process.memory_info().rss > most_bytes:
            return f"{TOO_MUCH_MEMORY} It passed {MOST_MEGABYTES:,} MB."
    return ""


def _too_slow(seconds: float) -> str:
    return f"It had not finished after {seconds:g} seconds."


def _without_threads(work: Callable[[], T], seconds: float, poll: Poll) -> T:
    """Code that never ends must loop, or return from calls for ever, so both are watched."""
    monitoring: Any = getattr(sys, "monitoring", None)  # From Python 3.12, which the site has.
    if monitoring is None:
        return work()
    deadline, next_poll, events, is_late = monotonic() + seconds, 0.0, 0, False
    own: dict[int, CodeType] = {}  # By id, as hashing code is slow.

    def watch(code: CodeType, *details: object) -> Any:
        nonlocal deadline, next_poll, events, is_late
        if id(code) not in own:
            if not is_own_code(code):
                return monitoring.DISABLE
            own[id(code)] = code
        events += 1
        if events % EVENTS_PER_POLL and not is_late:  # A browser's clock is slow to read.
            return None
        now = monotonic()
        if now > deadline:
            is_late = True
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
        if is_late:  # Even if a bare `except` caught the halt, and the code then ended.
            raise LimitError(_too_slow(seconds), line_of(sys.exception())) from None
