"""Writes tic-tac-toe programs as students do, each with and without one bug.

Nothing here imports tttlab, so its truth can be held against tttlab's verdicts.
"""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from random import Random

from .styles import Style, random_style
from .truth import Truth
from .writing import write

BUGS = {  # By where they lie. The templates plant them.
    "win test": ["missing row", "missing column", "missing diagonal", "empty line counts"],
    "leaves": [
        *("draw first", "no draw case", "draw is a win", "draw has depth"),
        *("wrong sign", "scores swapped", "one side never wins"),
    ],
    "loop": [
        *("starts at zero", "starts unbeatable", "early return", "keeps last", "same aim"),
        *("turn not passed", "last square skipped"),
    ],
    "pruning": ["cut reversed", "window swapped", "wrong bound", "root ties"],
    "cache": ["cached bounds", "key forgets squares"],
    "undo": ["no undo", "cut before undo", "shallow copy", "no copy", "tally not restored"],
    "picker": [
        *("picker reversed", "picker wrong turn", "picker keeps last", "picker early return"),
        *("picker starts at zero", "picker never resets", "picker no undo", "picker no return"),
    ],
    "crash": [
        "typo",
        "picker typo",
        "missing import",
        "no return",
        "not unpacked",
        "off the board",
    ],
}


@dataclass(frozen=True)
class Program:
    """`lines` are those that the bug changed, from 1. For a line left out, it is the one above."""

    seed: int
    style: Style
    source: str
    bug: str = ""
    lines: tuple[int, ...] = ()

    @property
    def line(self) -> int | None:
        return self.lines[0] if self.lines else None

    @cached_property
    def truth(self) -> Truth:
        return Truth(self.style, self.bug)


def generate(seed: int, *, with_bug: bool = False) -> Program:
    """The same seed gives the same program, but for the bug."""
    random = Random(seed)
    style = random_style(random)
    right = write(style)
    if not with_bug:
        return Program(seed, style, right)
    sources = {bug: write(style, bug) for bugs in BUGS.values() for bug in bugs}
    bug = random.choice([bug for bug, source in sources.items() if source != right])
    return Program(seed, style, sources[bug], bug, _changed_lines(right, sources[bug]))


def _changed_lines(before: str, after: str) -> tuple[int, ...]:
    matcher = SequenceMatcher(None, before.splitlines(), after.splitlines(), autojunk=False)
    lines = []
    for change, _, _, start, end in matcher.get_opcodes():
        if change != "equal":
            lines += range(start + 1, end + 1) or [max(start, 1)]
    return tuple(lines)
