"""The exercises, marked as students meet them: after Run All, out of order, and answered wrongly."""

import ast
import re
import symtable
from collections import defaultdict

import matplotlib
import pytest

from tttlab.cli import launch

from ..helpers import cells_of, is_exercise

each_lesson = pytest.mark.parametrize("path", launch.lessons()[1:], ids=lambda path: path.stem)

CACHE_ONLY = """
table = {}
def my_alphabeta(board):
    if board.is_over:
        return board.score
    if board not in table:
        values = [my_alphabeta(board.play(move)) for move in board.moves()]
        table[board] = max(values) if board.maximizing else min(values)
    return table[board]
"""
LIBRARY_CACHE_ONLY = """
from functools import cache
@cache
def my_alphabeta(board):
    values = [my_alphabeta(board.play(move)) for move in board.moves()] or [board.score]
    return max(values) if board.maximizing else min(values)
"""

# For each lesson and exercise: wrong answers, and words that the reply must have.
# An answer is code, or a pair (old, new) that spoils the printed solution.
WRONG = {
    "01": [
        {"fork = 7": "two lines", "fork = 0": "taken", "fork = [3, 6]": "one square"},
        {"def winning_moves(board): return board.moves()": "but the wins are"},
        {"ways = 24 * 6": "A game stops at a win", "ways = 1": "Count the orders"},
    ],
    "02": [
        {"value = 12": "Start at the bottom", "value = 5": "Start at the bottom"},
        {("not maximizing", "maximizing"): "but should be", ("min(", "max("): "but should be"},
        {"numbers = [6, 7, 8, 9]": "in terms of x", "numbers = 5": "in the form"},
    ],
    "03": [
        {"order = [8, 7, 1, 5]": "tried first", "order = 'best-first'": "Give a list"},
        {"def weighted_score(board): return board.score * board.moves_left": "weighted score is"},
        {"answer = (-11, 5)": "Which number", "answer = (1, -13)": "Which number"},
    ],
    "04": [
        {"skipped = [1, 4]": "When can a MIN node stop", "skipped = [7, 1]": "When can"},
        {"possible = [4]": "Could it lower it", "possible = [9, 7, 1]": "Could it lower it"},
        {"numbers = [0, 1, 2, 3, 4]": "A tie cuts too", "numbers = [0, 1, 2, 3]": "With which α"},
    ],
    "05": [
        {"order = 'best-first'": "Give a list", "order = [8, 7]": "Your order takes"},
        {
            "reordered = [[1, 6, 9], [4, 7, 8], [2, 3, 5]]": "It can be fewer",
            "reordered = [[9, 8, 7], [1, 6, 4], [2, 3, 5]]": "the same three groups",
        },
    ],
    "06": [
        {"leaves = 4": "That is the count for α ≥ β", "leaves = 7": "Write down α and β"},
        {"pairs = [[6, 5], [4, 3], [2, 1]]": "has a cut", "pairs = [[1, 2]]": "1 to 6 once"},
        {
            "evaluated = [9, 3, 2, 4, 1, 8]": "Begin at the 6",
            "evaluated = [2, 4, 5, 6, 8]": "Begin",
        },
    ],
    "07": [
        {("min(", "max("): "Wrong."},
        {
            CACHE_ONLY: "Leave the cache out",
            LIBRARY_CACHE_ONLY: "Leave the cache out",
            ("alpha >= beta", "False"): "never skips a move",
            ("alpha >= beta", "alpha > beta"): "could skip more",
        },
        {("not is_o", "is_o"): "twice in a row", ("-inf if is_o else inf", "0"): "Wrong."},
        {"answer = ('B', 0)": "At each MIN node", "answer = ('D', 3)": "At each MIN node"},
    ],
    "08": [
        {
            "def my_guess(board): return board.cells.count('X')": "between −1 and 1",
            "def my_guess(board): return 0.5 if board.cells[4] == 'X' else 0.1": "below 0",
        },
        {
            ("-1 if self.maximizing else 1", "1 if self.maximizing else -1"): "has lost",
            ("not self.maximizing", "self.maximizing"): "the turn must pass",
            (" if take <= self.stones", ""): "more stones than there are",
        },
        {"values = [3, 2, 4]": "O replies so as"},
    ],
    "09": [
        {("care * min", "care * max"): "but should give"},
        {"numbers = [2, 3]": "For each method", "numbers = [1, 2, 3, 4]": "For each method"},
    ],
}


@pytest.mark.slow
@each_lesson
def test_exercises_are_marked_rightly_after_run_all_and_in_any_order(path, capsys):
    matplotlib.use("agg")
    cells, names = cells_of(path), {"__name__": "__main__"}
    for cell in cells:
        if cell.cell_type == "code":
            exec(cell.source, names)

    def reply_to(answer, exercise):
        exec(answer, names)
        capsys.readouterr()
        report = eval(ast.unparse(ast.parse(exercise.source).body[-1]), names)
        return capsys.readouterr().out + (str(report) if hasattr(report, "verdict") else "")

    def is_praise(reply):
        return "✓ Right!" in reply or (reply.startswith("Correct") and "✗" not in reply)

    places = [number for number, cell in enumerate(cells) if is_exercise(cell)]
    for place, wrong_answers in reversed([*zip(places, WRONG[path.name[:2]], strict=True)]):
        exercise, folded = cells[place], cells[place + 1].source
        solution = re.match(r"<details>.*?```python\n(.*?)```", folded, re.S)[1]
        assert not is_praise(reply_to(exercise.source, exercise))
        for answer, words in wrong_answers.items():
            code = answer if isinstance(answer, str) else solution.replace(*answer)
            reply = reply_to(code, exercise)
            assert words in reply and not is_praise(reply), code
        assert is_praise(reply_to(solution, exercise)), solution


@each_lesson
def test_a_name_that_another_cell_uses_is_set_in_one_cell_only(path):
    """Otherwise a cell's result would depend on which cells were run before it."""
    setters, users = defaultdict(set), defaultdict(set)
    for number, cell in enumerate(cells_of(path)):
        if cell.cell_type != "code":
            continue
        scopes = [top := symtable.symtable(cell.source, "cell", "exec")]
        for symbol in top.get_symbols():
            if symbol.is_local():
                setters[symbol.get_name()].add(number)
        for scope in scopes:
            scopes.extend(scope.get_children())
            for symbol in scope.get_symbols():
                if symbol.is_global() and symbol.is_referenced():
                    users[symbol.get_name()].add(number)
    shared = [name for name in setters if users[name] - setters[name]]
    assert shared and [name for name in shared if len(setters[name]) > 1] == []
