"""The exercises, marked as students meet them: after Run All, out of order, and answered wrongly.

The top conftest.py has nbval call `try_answers` in each lesson's own kernel, after its last cell.
"""

import ast
import re
from pathlib import Path

import nbformat
from IPython import get_ipython
from IPython.utils.capture import capture_output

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
    "00": [],
    "01": [
        {"def winning_moves(board): return board.moves()": "but the wins are"},
        {"fork = 7": "two lines", "fork = 0": "taken", "fork = [3, 6]": "one square"},
    ],
    "02": [
        {"value = 12": "Start at the bottom", "value = 5": "Start at the bottom"},
        {("not maximizing", "maximizing"): "but should be", ("min(", "max("): "but should be"},
        {"numbers = [6, 7, 8, 9]": "in terms of x", "numbers = 5": "in the form"},
    ],
    "03": [
        {"def weighted_score(board): return board.score * board.moves_left": "weighted score is"},
        {"answer = (-11, 5)": "Which number", "answer = (1, -13)": "Which number"},
    ],
    "04": [
        {"skipped = [1, 4]": "When can a MIN node stop", "skipped = [7, 1]": "When can"},
        {"possible = [4]": "Could it lower it", "possible = [9, 7, 1]": "Could it lower it"},
        {"numbers = [0, 1, 2, 3, 4]": "A tie cuts too", "numbers = [0, 1, 2, 3]": "With which α"},
    ],
    "05": [
        {
            "order = 'best-first'": "Give a list",
            "order = [8, 7]": "Your order takes",
            "order = [4, 4]": "a move twice",
        },
        {
            "reordered = [[1, 6, 9], [4, 7, 8], [2, 3, 5]]": "It can be fewer",
            "reordered = [[9, 8, 7], [1, 6, 4], [2, 3, 5]]": "the same three groups",
        },
    ],
    "06": [
        {"leaves = 4": "That is the count for α ≥ β", "leaves = 7": "Write down α and β"},
        {
            "pairs = [[6, 5], [4, 3], [2, 1]]": "has a cut",
            "pairs = [[1, 2], [3, 4], [5, 5]]": "1 to 6 once",
            "pairs = [1, 2, 3, 4, 5, 6]": "three pairs",
        },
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
        {
            ('squares[square] = " "', "pass"): "not taken back",
            ("-inf if is_o else inf", "0"): "Wrong.",
        },
        {"answer = ('B', 0)": "At each MIN node", "answer = ('D', 3)": "At each MIN node"},
    ],
    "08": [
        {
            ("depth - 1", "depth"): "but should give",
            ("depth == 0", "depth == 1"): "with depth 0",
            ("if board.is_over", "if board.is_over and depth"): "XXX/OO./... with depth 0",
        },
        {
            "def my_guess(board): return board.cells.count('X')": "between −1 and 1",
            "my_guess = open_lines": "on the most lines",
            ("total / 50", "-total / 50"): "Your guess wins 1 of 20",
        },
        {
            ("-1 if self.maximizing else 1", "1 if self.maximizing else -1"): "has lost",
            ("not self.maximizing", "self.maximizing"): "the turn must pass",
            (" if take <= self.stones", ""): "but yours are [1, 2, 3]",
            ("take <= self.stones", "take < self.stones"): "but yours are []",
        },
        {"values = [3, 2, 4]": "O replies so as"},
    ],
    "09": [
        {("care * min", "care * max"): "but should give"},
        {"numbers = [2, 3]": "For each method", "numbers = [1, 2, 3, 4]": "For each method"},
    ],
    "10": [
        {
            ("if board not in table", "if True"): "that was in the table",
            ("board.play(move), table", "board.play(move), {}"): "passed down",
        },
        {"ways = 24 * 6": "A game stops at a win", "ways = 1": "Count the orders"},
    ],
}


def cells_of(lesson):
    return nbformat.read(lesson, 4).cells


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", ())


def reply_to(answer, exercise):
    """Runs an answer as a cell, and then the call with which the exercise ends."""
    marking = ast.unparse(ast.parse(exercise.source).body[-1])
    with capture_output():
        get_ipython().run_cell(answer).raise_error()
    with capture_output() as said:
        report = get_ipython().ev(marking)
    return said.stdout + (str(report) if hasattr(report, "verdict") else "")


def is_praise(reply):
    return "✓ Right!" in reply or (reply.startswith("Correct") and "✗" not in reply)


def try_answers(lesson):
    cells = cells_of(lesson)
    places = [number for number, cell in enumerate(cells) if is_exercise(cell)]
    for place, wrong_answers in reversed([*zip(places, WRONG[Path(lesson).name[:2]], strict=True)]):
        exercise, folded = cells[place], cells[place + 1].source
        solution = re.match(r"<details>.*?```python\n(.*?)```", folded, re.S)[1]
        assert not is_praise(reply_to(exercise.source, exercise)), exercise.source
        for answer, words in wrong_answers.items():
            code = answer if isinstance(answer, str) else solution.replace(*answer)
            reply = reply_to(code, exercise)
            assert words in reply and not is_praise(reply), (code, reply)
        reply = reply_to(solution, exercise)
        assert is_praise(reply), (solution, reply)
