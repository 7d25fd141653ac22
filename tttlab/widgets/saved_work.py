"""Keeps a student's trace or prediction in its cell's output, where a download carries it.

Running a cell wipes its outputs, and the notebook may not have been saved. So each change also
goes to a file beside the notebook.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from textwrap import shorten
from time import time
from typing import Any

from IPython.display import display

from ..support.files import write_whole
from .running_cell import ANSWER, after_the_cell, running_cell

FOLDER = ".tttlab-answers"
_unsaved: dict[Path, Any] = {}  # Where the folder is read-only, the work lasts as the kernel does.


@dataclass
class Answer:
    """What is kept of one exercise. Teachers' scripts read the first five fields."""

    question: str
    first: str = ""
    first_right: bool = False
    last: str = ""
    last_right: bool = False
    work: Any = None  # What the widget needs to look as it was left.
    key: str = ""  # Which of its cell's exercises this is.
    origin: str = ""  # The same in all that grew from one first click.
    changed: float = 0

    def line(self) -> str:
        question = shorten(self.question, 60, placeholder="…")
        line = f"Your answer to “{question}”: {self.last or 'none'}"
        if self.first and self.first != self.last:
            line += f" (at first: {self.first})"
        return line


class SavedWork:
    """The work on one exercise, in one cell of one notebook."""

    def __init__(self, question: str, *exercise: object) -> None:
        cell, name = running_cell(), _name_for(exercise)
        cell.exercises[name] += 1
        self.question, self.key = question, f"{name}-{cell.exercises[name]}"
        place = Path(cell.notebook).name, cell.name, self.key
        self.path = Path(FOLDER, f"{_name_for(place)}.json").absolute()
        self.output_id, self.is_shown = token_hex(8), False

        in_cell = next((each for each in cell.answers if each.get("key") == self.key), None)
        answer = _latest(_as_answer(in_cell), _as_answer(_read(self.path)))
        # Version 2 kept only the work, in a file named after the exercise alone.
        self.answer = answer or Answer(question, work=_read(self.path.with_stem(name)))
        after_the_cell(self._show)

    def load(self) -> Any:
        return self.answer.work

    def save(self, work: Any, text: str, is_right: bool, is_final: bool = True) -> None:
        """`text` is the answer in words. The first that is final is kept for good."""
        answer = self.answer
        answer.work, answer.last, answer.last_right = work, text, is_right
        if is_final and not answer.first:
            answer.first, answer.first_right = text, is_right
        answer.question, answer.key = self.question, self.key
        answer.origin, answer.changed = answer.origin or token_hex(8), time()
        if self.is_shown:
            display(self._data(), **self._options(), update=True)
        try:
            self.path.parent.mkdir(exist_ok=True)
            write_whole({self.path: json.dumps(asdict(answer)).encode()})
            _unsaved.pop(self.path, None)
        except OSError:
            _unsaved[self.path] = asdict(answer)

    @property
    def is_in_the_old_form(self) -> bool:
        return self.answer.work is not None and not self.answer.origin

    def output(self) -> str:
        """As JSON for the page, which writes it if a reload has cut us off from the cell."""
        about = {"tttlab": self.output_id}
        return json.dumps({"output_type": "display_data", "data": self._data(), "metadata": about})

    def _show(self) -> None:
        display(self._data(), **self._options())
        self.is_shown = True

    def _data(self) -> dict[str, Any]:
        """Nothing until there is an answer, so that an untouched lesson runs as it was saved."""
        if not self.answer.origin:
            return {}
        return {"text/plain": self.answer.line(), ANSWER: asdict(self.answer)}

    def _options(self) -> dict[str, Any]:
        return {"raw": True, "display_id": self.output_id, "metadata": {"tttlab": self.output_id}}


def _name_for(parts: tuple[object, ...]) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:20]


def _read(path: Path) -> Any:
    with suppress(OSError, ValueError):
        return _unsaved.get(path) or json.loads(path.read_bytes())
    return None


def _as_answer(stored: Any) -> Answer | None:
    with suppress(TypeError):  # There is none, or it is damaged.
        return Answer(**stored)
    return None


def _latest(in_cell: Answer | None, in_file: Answer | None) -> Answer | None:
    """The file counts only if it carries on from the cell: the notebook may be someone else's."""
    if in_cell and in_file:
        carries_on = in_file.origin == in_cell.origin and in_file.changed > in_cell.changed
        return in_file if carries_on else in_cell
    return in_cell or in_file
