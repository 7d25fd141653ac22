import pytest

from tttlab import Board
from tttlab.students.marking import exam, questions
from tttlab.students.reading.ways import positions

SOME_POSITIONS = [
    board
    for number, board in enumerate(positions())
    if board.moves_left <= 2
    or number % {3: 7, 4: 7, 5: 19, 6: 43, 7: 61}.get(board.moves_left, 10**6) == 0
]


@pytest.fixture
def fewer_positions(monkeypatch):
    """For a test of how a program is read, which needs neither every position nor every game."""
    starts_for = exam._starts_for

    def later_starts(way):
        return [
            (
                Board("X../.O./..." if start.maximizing else "O../.X./...", to_move=start.to_move),
                side,
            )
            for start, side in starts_for(way)
        ]

    monkeypatch.setattr(questions, "positions", lambda: SOME_POSITIONS)
    monkeypatch.setattr(exam, "_starts_for", later_starts)
