import pytest

from tttlab.students import trial
from tttlab.students.samples import positions

SHARE = {3: 7, 4: 7, 5: 19, 6: 43, 7: 61}  # One in this many, by the number of empty squares.


@pytest.fixture
def fewer_positions(monkeypatch):
    """For a test of how a program is read, which does not need every position."""

    def some_positions(sides):
        return [
            board
            for number, board in enumerate(positions(sides))
            if board.moves_left <= 2 or number % SHARE.get(board.moves_left, 10**6) == 0
        ]

    monkeypatch.setattr(trial, "positions", some_positions)
