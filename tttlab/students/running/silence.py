"""Keeps a student's code from the screen and the keyboard, and ends the processes it starts."""

import builtins
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import get_ident
from typing import Any, NoReturn


class AskedForInput(BaseException):
    """Not an Exception, or a loop that asks again after any error would never end."""


def refuse_input(*prompt: Any) -> NoReturn:
    raise AskedForInput("input() was called, and nobody is there to type")


class _Silent:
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
            refuse_input()
        return self.real(*prompt)


@contextmanager
def muted(may_print: bool = False) -> Iterator[None]:
    places = [(sys, "stdin"), (builtins, "input")]
    if not may_print:
        places += [(sys, "stdout"), (sys, "stderr")]
    stand_ins = [_Silent(getattr(*place)) for place in places]
    for place, stand_in in zip(places, stand_ins, strict=True):
        setattr(*place, stand_in)
    try:
        yield
    finally:
        for place, stand_in in zip(places, stand_ins, strict=True):
            stand_in.thread = 0  # If another thread has wrapped it since, it now lets all through.
            if getattr(*place) is stand_in:
                setattr(*place, stand_in.real)


@contextmanager
def no_process_left() -> Iterator[None]:
    """Ends the processes that this thread starts meanwhile. Another thread's are not ours."""
    thread, started = get_ident(), list[Any]()
    real: Callable[..., None] = subprocess.Popen.__init__

    def start(process: Any, *arguments: Any, **options: Any) -> None:
        real(process, *arguments, **options)
        if get_ident() == thread:
            started.append(process)

    subprocess.Popen.__init__ = start  # type: ignore[method-assign,assignment]
    try:
        yield
    finally:
        thread = 0
        if subprocess.Popen.__init__ is start:
            subprocess.Popen.__init__ = real  # type: ignore[method-assign]
        for process in started:
            with suppress(OSError):
                process.kill()
