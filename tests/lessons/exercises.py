"""Marks answers to the exercises as students meet them: after Run All, and out of order.

The top conftest.py has nbval call `try_answers` in each lesson's own kernel, after its last cell.
"""

import ast
import json
import re
from itertools import pairwise
from pathlib import Path

from IPython import get_ipython
from IPython.utils.capture import capture_output

from .answers import ANSWERS, RIGHT


def exercises_of(lesson):
    """Each exercise's code, and the solution that is printed under it."""
    cells = json.loads(Path(lesson).read_bytes())["cells"]  # nbformat is slow to import.
    for cell, next_cell in pairwise(cells):
        if "exercise" in cell["metadata"].get("tags", ()):
            solution = re.match(
                r"<details>.*?```python\n(.*?)```", "".join(next_cell["source"]), re.S
            )
            yield "".join(cell["source"]), solution[1]


def reply_to(answer, exercise):
    """Runs an answer as a cell, and then the call with which the exercise ends."""
    marking = ast.unparse(ast.parse(exercise).body[-1])
    with capture_output():
        get_ipython().run_cell(answer).raise_error()
    with capture_output() as said:
        report = get_ipython().ev(marking)
    if not hasattr(report, "verdict"):
        return said.stdout
    return f"{RIGHT if report.verdict == 'correct' else ''} {report}"


def code_of(answer, solution):
    if isinstance(answer, str):
        return answer
    old, new = answer
    assert old in solution, old
    return solution.replace(old, new)


def try_answers(lesson):
    exercises = list(zip(exercises_of(lesson), ANSWERS[Path(lesson).name[:2]], strict=True))
    for (exercise, solution), answers in reversed(exercises):
        assert RIGHT not in reply_to(exercise, exercise), exercise
        for answer, words in (answers | {solution: RIGHT}).items():
            code = code_of(answer, solution)
            reply = reply_to(code, exercise)
            assert words in reply and (RIGHT in reply) == (words == RIGHT), (code, reply)
