import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

from tttlab import Board, Tree
from tttlab.board import all_positions

ROOT = Path(__file__).parents[1]
STORED = ROOT / "tests" / "stored" / "v1"
PROGRAMS = ROOT / "tests" / "students" / "programs"
CS50 = (PROGRAMS / "cs50_form.py").read_text()
UNFINISHED = [board for board in all_positions() if not board.is_over]
TEXTBOOK = Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
WIN_IN_ONE = Board("X.X/OO./X..")

nested = st.recursive(
    st.integers(-4, 4), lambda t: st.lists(t, min_size=1, max_size=4), max_leaves=40
)
trees = st.builds(Tree, nested, st.booleans())


def cases(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text("utf-8"))


def unwatched(nodes):
    pass


def sign(value):
    return (value > 0) - (value < 0)


@cache
def weighted(board):
    """The depth-weighted value, worked out with none of the package's searches."""
    if board.is_over:
        return board.score * (1 + board.cells.count("."))
    return (max if board.maximizing else min)(weighted(board.play(m)) for m in board.moves())


def best(board):
    return next(m for m in board.moves() if weighted(board.play(m)) == weighted(board))


def random_board(dice, empty, **size):
    while True:
        board = Board(**size)
        while not board.is_over and board.moves_left > empty:
            board = board.play(dice.choice(board.moves()))
        if not board.is_over:
            return board


def settle(widget):
    """Waits for a widget's background work, and for any that it leads to."""
    widget.wait()
    return widget


def do(widget, action, value=None):
    widget.act(action, value)
    return settle(widget)


def click(widget, *squares):
    for square in squares:
        do(widget, "square", f"{square}@{getattr(widget, 'version', 0)}")


def texts(recording):
    return [step.text for step in recording.steps]


@dataclass(frozen=True)
class Nim:
    stones: int
    maximizing: bool = True

    @property
    def is_over(self):
        return self.stones == 0

    @property
    def score(self):
        return -1 if self.maximizing else 1

    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.stones]

    def play(self, take):
        return type(self)(self.stones - take, not self.maximizing)


@dataclass(frozen=True)
class Endless(Nim):
    def moves(self):
        return [0]
