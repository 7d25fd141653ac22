"""Writes the front page: a game, a stepper and a race that need no Python, and the lessons."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import nbformat
from jinja2 import Environment, StrictUndefined

from tttlab import Board, Tree, compare, play, record
from tttlab.cli.launch import lessons
from tttlab.drawing.palette import DARK, LIGHT

TEMPLATE = Path(__file__).parents[1] / "lite" / "index.html"
TEXTBOOK_TREE = Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


class Lesson(NamedTuple):
    file: str
    name: str
    question: str


def describe(notebook: Path) -> Lesson:
    """From its heading, such as "# 04 Alpha-beta: must a search look at every move?"."""
    heading = nbformat.read(notebook, 4).cells[0].source.partition("\n")[0]
    name, _, question = heading.lstrip("# ").partition(": ")
    return Lesson(notebook.name, name, question[:1].upper() + question[1:])


def css_variables(colours: dict[str, str]) -> str:
    return " ".join(f"--{role}: {colour};" for role, colour in colours.items())


def write_front_page(site: Path) -> None:
    play().save(site / "game.html")
    record(TEXTBOOK_TREE, pruning=True).save(site / "stepper.html", code=False)
    comparison = compare(Board())
    unweighted = [row for row in comparison.rows if not row.depth_weighting]
    replace(comparison, rows=unweighted).save(site / "race.html")
    templates = Environment(autoescape=True, undefined=StrictUndefined)
    page = templates.from_string(TEMPLATE.read_text("utf-8")).render(
        light=css_variables(LIGHT), dark=css_variables(DARK), lessons=map(describe, lessons())
    )
    (site / "index.html").write_text(page, "utf-8")
