"""Keeps a student's trace or prediction in its cell's output, so that the notebook carries it.

The notebook is the record. Each change also goes to a draft in a folder beside it, which counts
only until the notebook's file next changes. So a fresh copy of a lesson never gets an old draft.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from textwrap import shorten
from time import time
from typing import Any

from IPython.display import display

from ..support.files import write_whole
from .running_cell import ANSWER, Cell, after_the_cell, kernel, read_json, running_cell

FOLDER = ".tttlab-answers"
# This kernel's own drafts. The folder may be read-only, or another kernel may write to it.
_drafts: dict[Path, Any] = {}


@dataclass
class Answer:
    """What is kept of one exercise. Teachers' scripts read the first six fields."""

    question: str = ""
    first: str = ""
    first_right: bool = False
    last: str = ""
    last_right: bool = False
    solved: list[str] = field(default_factory=list)  # The trees that were traced correctly.
    work: Any = None  # What the widget needs to look as it was left.
    key: str = ""  # Which of its cell's exercises this is.
    origin: str = ""  # A random id, given at the first click.
    changed: float = 0.0

    def line(self) -> str:
        question = shorten(self.question, 60, placeholder="…")
        line = f"Your answer to “{question}”: {self.last or 'none'}"
        if self.first and self.first != self.last:
            line += f" (at first: {self.first})"
        return line


class SavedWork:
    """The work on one exercise, in one cell of one notebook."""

    def __init__(self, question: str, *exercise: object) -> None:
        self.cell = cell = running_cell()
        name = _hash(exercise)
        cell.exercises[name] += 1
        key = f"{name}-{cell.exercises[name]}"
        place = _hash((cell.notebook.name, cell.name, key))
        self.path = (cell.notebook.parent / FOLDER / f"{place}.draft").absolute()
        # Kernels that do not know their notebooks could not tell their files apart.
        self.uses_file = bool(cell.notebook.name) or not kernel()
        self.output_id, self.is_shown = token_hex(8), False

        self.answer = Answer()
        if not cell.was_cleared:
            self._load(name, key)
        self.answer.question, self.answer.key = question, key
        if self.answer.origin or self.path in _drafts or read_json(self.path):
            self._write_draft()  # An older draft must not come back if this cell fails later.
        after_the_cell(self._show)

    def _load(self, exercise: str, key: str) -> None:
        for output in self.cell.outputs:
            answer = _as_answer(output.get("data", {}).get(ANSWER))
            if answer.key == key:
                self.answer = answer
        if draft := _drafts.get(self.path) or read_json(self.path):
            if self.cell.was_interrupted or draft.get("version") == _file_version(self.cell):
                self._take_if_newer(_as_answer(draft))
        elif not self.cell.is_marked:
            self._read_older_formats(exercise)

    def _take_if_newer(self, other: Answer) -> None:
        """A trace that has been checked is never replaced by one that has not."""
        if other.changed > self.answer.changed and (other.first or not self.answer.first):
            self.answer = other

    def _read_older_formats(self, exercise: str) -> None:
        """Format 3 kept a file for each cell. Format 2 kept only the work, for each exercise."""
        older = _as_answer(read_json(self.path.with_suffix(".json")))
        if self.answer.origin in ("", older.origin):
            self._take_if_newer(older)
        if not self.answer.origin:
            with suppress(OSError, ValueError):
                self.answer.work = json.loads(self.path.with_name(f"{exercise}.json").read_bytes())

    def record(self, text: str, is_right: bool, is_final: bool = True) -> None:
        """Notes the answer in words, for the next `save`. The first final one is never replaced."""
        answer = self.answer
        answer.last, answer.last_right = text, is_right
        if is_final and not answer.first:
            answer.first, answer.first_right = text, is_right

    def save(self, work: Any) -> None:
        answer = self.answer
        answer.work, answer.changed = work, time()
        answer.origin = answer.origin or token_hex(8)
        if self.is_shown:
            self._show()
        self._write_draft()

    def _write_draft(self) -> None:
        draft = _drafts[self.path] = asdict(self.answer) | {"version": _file_version(self.cell)}
        if self.uses_file:
            with suppress(OSError):
                self.path.parent.mkdir(exist_ok=True)
                write_whole({self.path: json.dumps(draft).encode()})

    def output(self) -> dict[str, Any]:
        """It has no data until there is an answer, so an untouched lesson runs as it was saved."""
        data = {"text/plain": self.answer.line(), ANSWER: asdict(self.answer)}
        return {
            "output_type": "display_data",
            "data": data if self.answer.origin else {},
            "metadata": {"tttlab": self.output_id},
        }

    def _show(self) -> None:
        _, data, metadata = self.output().values()
        display(data, raw=True, metadata=metadata, display_id=self.output_id, update=self.is_shown)
        self.is_shown = True


def _hash(parts: tuple[object, ...]) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:20]


def _file_version(cell: Cell) -> list[int] | None:
    """It changes whenever the notebook is saved or replaced."""
    if not cell.notebook.is_file():
        return None
    status = cell.notebook.stat()
    return [status.st_mtime_ns, status.st_ctime_ns, status.st_size]


def _as_answer(stored: Any) -> Answer:
    """A field that is missing or damaged is left blank."""
    answer = Answer()
    for name, blank in asdict(answer).items():
        with suppress(KeyError, TypeError):
            if blank is None or isinstance(stored[name], type(blank)):
                setattr(answer, name, stored[name])
    return answer
