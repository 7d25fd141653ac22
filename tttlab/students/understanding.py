"""Loads a program and finds its likeliest reading, within the limits."""

from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from ..engine.counting import OnProgress
from ..support.wording import brief
from .reading.readings import readings
from .reading.targets import Contents
from .reading.ways import Reading, UnavoidableError
from .running.guard import guarded
from .running.snapshots import left_as_found

READING_SECONDS = 20
MOST_READINGS = 6


def checked_source(source: Any) -> Any:
    """A function, a module, or the Path of a file that exists."""
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise ValueError(f"There is no file {path}. Check the name and the folder.")
        return path
    if not callable(source) and not hasattr(source, "__dict__"):
        raise TypeError(
            f"A program must be a function, a module, or the path of a .py file or a notebook, "
            f"not {brief(source)}. Pass a function without ()."
        )
    return source


def understand(source: Any, on_progress: OnProgress) -> Reading:
    def work() -> Reading:
        contents = Contents(source)
        with left_as_found([] if contents.is_file else contents.graph.things):
            tried = []
            for reading in islice(readings(contents), MOST_READINGS):
                if reading.main is None or reading.main.fit == 1 or not reading.is_guessed:
                    return reading
                tried.append(reading)
            return max(tried, key=lambda each: each.ways[0].fit)

    try:
        return guarded(work, READING_SECONDS, lambda: on_progress(0))
    except UnavoidableError as error:
        raise error.cause from None
