"""Keeps a student's code from the screen and the keyboard."""

import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread, current_thread
from typing import Any, NoReturn


class AskedForInput(BaseException):
    """It is not an Exception, or a loop that asks again after any error would never end."""


def refuse_input(*prompt: Any) -> NoReturn:
    raise AskedForInput("input() was called, and nobody is there to type")


class _Silent:
    """Replaces a stream or input() for one thread only, since other cells may be running."""

    def __init__(self, real: Any, thread: Thread) -> None:
        self.real = real
        self.thread: Thread | None = thread

    def __getattr__(self, name: str) -> Any:
        if current_thread() is self.thread and name == "write":
            return len
        if current_thread() is self.thread and name.startswith("read"):
            return self
        return getattr(self.real, name)

    def __call__(self, *prompt: Any) -> Any:
        if current_thread() is self.thread:
            refuse_input()
        return self.real(*prompt)


@contextmanager
def muted(thread: Thread | None = None, may_print: bool = False) -> Iterator[None]:
    """Inside this a thread, by default the present one, reads nothing and prints nothing."""
    places = [(sys, "stdin"), (builtins, "input")]
    if not may_print:
        places += [(sys, "stdout"), (sys, "stderr")]
    silenced = {place: _Silent(getattr(*place), thread or current_thread()) for place in places}
    for place, silent in silenced.items():
        setattr(*place, silent)
    try:
        yield
    finally:
        for place, silent in silenced.items():
            silent.thread = None  # If another thread has wrapped it since, it now lets all through.
            if getattr(*place) is silent:
                setattr(*place, silent.real)
