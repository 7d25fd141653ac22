"""The table behind the saved game, and the file that holds it."""

from functools import cache

import pytest

from tttlab import Board, Tree, move_values, play, search
from tttlab.board import all_positions
from tttlab.opponent.table import game_table

from ..helpers import UNFINISHED, WIN_IN_ONE, sign, weighted


@cache
def rated(board, depth):
    return search(board, pruning=True, depth_weighting=True, max_depth=depth).value


@pytest.mark.slow
def test_the_table_agrees_with_search_on_every_position():
    table = game_table(True, True)
    assert set(table) == {board.cells for board in all_positions()}
    assert table["X........"][3:] == [59_705, 2_338]
    for board in UNFINISHED:
        value, _, choices, *counts = table[board.cells]
        plain, pruned = search(board), search(board, pruning=True)
        assert (value, counts) == (plain.value, [plain.nodes, pruned.nodes])
        for look_ahead, moves in zip((1, 2, 4, 9), choices, strict=True):
            best = rated(board, look_ahead)
            assert moves == [
                m for m in board.moves() if rated(board.play(m), look_ahead - 1) == best
            ]
        for move, solution in move_values(board).items():
            child = board.play(move)
            assert table[child.cells][:2] == [sign(weighted(child)), str(solution)]
    assert table["XXXXOOXOO"][2:] == [(0, 1, 2, 3, 6), [(0, 2), (0, 6)]]


@pytest.mark.slow
def test_the_table_keeps_the_games_switches():
    assert game_table(True, True)[WIN_IN_ONE.cells][2][-1] == [5]
    assert game_table(False, False)[WIN_IN_ONE.cells][2][-1] == [1]


@pytest.mark.parametrize(
    ("start", "options", "cause"),
    [
        (Board(rows=4, cols=4), {}, "empty 3×3 board"),
        (Board(k=2), {}, "three in a row"),
        (Board(to_move="O"), {}, "X to move"),
        (WIN_IN_ONE, {}, "empty 3×3 board"),
        (Tree([1, 2]), {}, "3×3 board"),
        (None, {"opponent": lambda board: board.moves()[0]}, "your own program"),
    ],
)
def test_what_cannot_be_saved_is_refused(start, options, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        play(start, **options).save("game.html")
    assert not (tmp_path / "game.html").exists()


def test_somebodys_file_is_not_replaced(tmp_path):
    (tmp_path / "game.html").write_bytes(b"mine")
    with pytest.raises(ValueError, match="choose another name"):
        play().save("game.html")
    with pytest.raises(ValueError, match=r"must end in \.html"):
        play().save("game.pdf")
    assert (tmp_path / "game.html").read_bytes() == b"mine"
