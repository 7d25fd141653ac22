import copy
import pickle
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tttlab
from tttlab import BadBoardError, Board, IllegalMoveError, Tree
from tttlab.board import all_positions

from ..helpers import cases

USUAL = "XO./.X./..O"


@pytest.mark.parametrize("case", cases("boards")["accepted"], ids=lambda case: case["form"])
def test_reads_the_common_forms(case):
    board = Board(case["source"])
    assert (str(board), board.to_move) == (case["board"], case["to_move"])


@pytest.mark.parametrize(
    "source",
    [
        "XO. .X. ..O",
        "XO.,.X.,..O",
        "XO.|.X.|..O",
        "XO.;.X.;..O",
        "XO  X   O",
        "XO \n X \n  O",
        "XO\n X\n  O",
        "X\tO\t\n\tX\t\n\t\tO",
        "X,O,\n,X,\n,,O",
        "x,o,b,b,x,b,b,b,o\n",
        "ＸＯ．/．Ｘ．/．．Ｏ",
        "X\u00a0O\u00a0.\n.\u00a0X\u00a0.\n.\u00a0.\u00a0O",
        "✖️⭕⬜/⬜✖️⬜/⬜⬜⭕",
        "XO–/–X–/––O",
        "[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]",
        "['X', 'O', ' ']\n[' ', 'X', ' ']\n[' ', ' ', 'O']",
        "[[X, O, EMPTY],\n [EMPTY, X, EMPTY],\n [EMPTY, EMPTY, O],\n]",
        '[["X", "O", null], [null, "X", null], [null, null, "O"]]',
        "[‘X’, ‘O’, ‘’, ‘’, ‘X’, ‘’, ‘’, ‘’, ‘O’]",
        "['XO.', '.X.', '..O']",
        "[[ 1. -1.  0.]\n [ 0.  1.  0.]\n [ 0.  0. -1.]]",
        "array([[1, 2, 0],\n [0, 1, 0],\n [0, 0, 2]], dtype=int8)",
        "1 -1 0 0 1 0 0 0 -1",
        "120/010/002",
        "X | O | 3\n---------\n4 | X | 6\n---------\n7 | 8 | O",
        "X|O| \n-+-+-\n |X| \n-+-+-\n | |O",
        "X|O| \n-|-|-\n |X| \n-|-|-\n | |O",
        "_X_|_O_|___\n___|_X_|___\n   |   | O",
        "| X | O |   |\n|---|---|---|\n|   | X |   |\n|   |   | O |",
        "+---+---+---+\n| X | O |   |\n| . | X | . |\n|   |   | O |\n+---+---+---+",
        '"XO./.X./..O"',
        "```text\nXO.\n.X.\n..O\n```\n",
        "X;O;\r\n;X;\r\n;;O\r\n",
        "XO.;\n.X.;\n..O",
        "X,O,.,\n.,X,.,\n.,.,O,\n",
        ["XO.", ".X.", "..O"],
        ("X", "O", 0, 0, "X", 0, 0, 0, "O"),
        np.array([[1.0, -1, 0], [0, 1, 0], [0, 0, -1]]),
        [np.array([1, 2, 0]), np.array([0, 1, 0]), np.array([0, 0, 2])],
        dict(enumerate("XO  X   O", 1)),
        {str(9 - at): mark for at, mark in enumerate("O   X  OX")},
        {divmod(at, 3): mark for at, mark in enumerate("XO..X...O")},
        "{1: 'X', 2: 'O', 3: ' ', 4: ' ', 5: 'X', 6: ' ', 7: ' ', 8: ' ', 9: 'O'}",
        ["XO ", " X ", "  O"],
        "  0 1 2\n0 X O .\n1 . X .\n2 . . O",
        "    A   B   C\n1   X | O |  \n   ---+---+---\n2     | X |  \n   ---+---+---\n3     |   | O",
        "     |     |\n  X  |  O  |\n-----------\n     |     |\n     |  X  |\n-----------\n |  | \n | | O",
        ",,,\nX,O,.,\n.,X,.,\n.,.,O,\n,,,",
        "|   |   |   |\n|---|---|---|\n| X | O |   |\n|   | X |   |\n|   |   | O |",
        "| | | |\n|:-:|:-:|:-:|\n|X|O|-|\n|-|X|-|\n|-|-|O|",
        "  |   |\n--|---|--\nX | O | .\n. | X | .\n. | . | O",
        "| 1 | 2 | 3 |\n|---|---|---|\n| X | O |   |\n|   | X |   |\n|   |   | O |",
        "a b c\nX O .\n. X .\n. . O",
        "0,1,2\nX,O,\n,X,\n,,O",
        Board(USUAL),
    ],
    ids=repr,
)
def test_reads_others_of_their_kind(source):
    assert str(Board(source)) == USUAL


@pytest.mark.parametrize(
    ("source", "board"),
    [
        ("   | X |\n---+---+---\n   | O |\n---+---+---\n   |   |", ".X./.O./..."),
        (" |X|\n |O|\n | |", ".X./.O./..."),
        ("X|O|-\n-|-|-\n-|-|-", "XO./.../..."),
        ("| | | |\n|---|---|---|\n| |X| |\n| | |O|", ".../.X./..O"),
        ("| | | |\n|---|---|---|\n| | | |\n| |X| |\n| | | |", ".../.X./..."),
        ("1 2 3\n4 X 6\n7 8 9\n10 11 O", ".../.X./.../..O"),
        ("X--\n---\n---", "X../.../..."),
        ("X  \n   \n   ", "X../.../..."),
        ("X O X\nX O O\nO X X", "XOX/XOO/OXX"),
        ("\t\t\n\tX\t\n\t\t", ".../.X./..."),
        ("0 1 2\n3 X 5\n6 7 8", ".../.X./..."),
        ("123456789", ".../.../..."),
        (" |X|O| \n |O|X| \n | | | ", ".XO./.OX./...."),
        ("|X|O| | |\n| |X| | |\n| | |O| |", "XO../.X../..O."),
        ("0XO/OXX/XOO", ".XO/OXX/XOO"),
        ([0] * 9, ".../.../..."),
        ([1, 0, None] + [None] * 6, "XO./.../..."),
        ("X" + "." * 15, "X.../..../..../...."),
    ],
    ids=repr,
)
def test_reads_sparse_and_full_boards(source, board):
    assert str(Board(source)) == board


CAUSES = [
    "8 squares",
    "differ in length",
    "'Q'",
    "2 marks",
    "Both",
    "after X had won",
    "0 is a",
    "nothing",
]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        *zip([case["source"] for case in cases("boards")["refused"]], CAUSES, strict=True),
        ("XO0/.../...", "ambiguous"),
        ("X  O X\nO X", "unclear"),
        ("X,O,,\n,X,,\n,,O,", "size is not clear.*rows= and cols="),
        (",,\nX,O,\n,X,\n,,O\n,,", "size is not clear"),
        ("X\tO\t\t\n\tX\t\t\n\t\tO\t\n\t\t\t", "size is not clear"),
        ("X|O| \n | | \n |X| \n | | \n | |O", "size is not clear"),
        ("| | | |\n|---|---|---|" + "\n|X|O| |" + "\n| | | |" * 3, "size is not clear"),
        ("1 2 3\nX O X\nO X O\nO X O", "size is not clear"),
        ("0X2/30X/678", "ambiguous"),
        ({1: "X", 5: "O"}, "a key for every square"),
        ([[1, -1, 2], [0, 0, 0], [0, 0, 0]], "Unknown mark"),
        ([True] + [False] * 8, "Unknown mark"),
        ("[[X, O", "brackets"),
        ("__import__('os').system('x')", "outside the rows"),
        ("[" * 5000 + "]" * 5000, "brackets"),
        ([[["X"]]], "nested"),
        ("." * 10**6, "too big"),
        ([None] * 121, "too big"),
        ([], "nothing"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refuses_with_the_cause(source, cause):
    with pytest.raises(BadBoardError, match=cause):
        Board(source)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"rows": 11, "cols": 10}, BadBoardError, "100 squares"),
        ({"rows": 0}, BadBoardError, "at least 1"),
        ({"k": 4}, BadBoardError, "does not fit"),
        ({"rows": 2.5}, TypeError, "whole number"),
        ({"source": 4}, TypeError, "rows=4"),
        ({"source": USUAL, "rows": 4}, BadBoardError, "contradicts"),
        ({"source": "X../.../...", "to_move": "X"}, BadBoardError, "X's turn"),
        ({"source": "XXX/OO./O..", "to_move": "X"}, BadBoardError, "O moved after X had won"),
        ({"source": "OOO/XX./X..", "to_move": "O"}, BadBoardError, "X moved after O had won"),
        ({"to_move": "Z"}, ValueError, "to_move"),
        ({"source": "XXX./OO.O/XXX./OO..", "k": 3}, BadBoardError, "went on after a win"),
    ],
)
def test_refuses_bad_options(options, error, cause):
    with pytest.raises(error, match=cause):
        Board(**options)


@given(st.text("XO.0 1|-+,/[]()\n\t'_", max_size=40))
def test_any_text_is_read_or_refused(text):
    try:
        board = Board(text)
    except BadBoardError as error:
        assert str(error).endswith(".")
    else:
        assert board.cells.count("X") >= text.count("X")


@pytest.mark.slow
@given(st.integers(1, 6), st.integers(1, 6), st.sampled_from("XO"), st.data())
def test_any_game_prints_and_reads_back(rows, cols, first, data):
    k = data.draw(st.integers(1, max(rows, cols)))
    board = Board(rows=rows, cols=cols, k=k, to_move=first)
    while True:
        twins = [eval(repr(board)), pickle.loads(pickle.dumps(board)), copy.deepcopy(board)]
        assert {board, Board(board), *twins} == {board}
        assert twins[0].winner == board.winner
        if board.is_over:
            return
        board = board.play(data.draw(st.sampled_from(board.moves())))


@pytest.mark.parametrize(
    ("move", "cause"),
    [(0, "taken by X"), (-1, "off the board"), (9, "off the board"), ((0, 3), "off the board"),
     ((-1, 0), "at least 0"), ((1, 1, 1), "row, col")],
)  # fmt: skip
def test_illegal_moves(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Board(USUAL).play(move)


def test_moves_and_immutability():
    board = Board()
    assert board.play((1, 2)) == board.play([1, 2]) == board.play(np.int64(5)) == board.play(5)
    board.play(1)
    for move in (True, 1.0, "1", None):
        with pytest.raises(TypeError):
            board.play(move)
    with pytest.raises(IllegalMoveError, match="X has won"):
        Board("XXX/OO./...").play(8)
    with pytest.raises(AttributeError, match="cannot be changed"):
        board.winner = "X"
    board.moves().clear()
    assert len(board.moves()) == 9
    assert board != Board(to_move="O")
    assert Board("XXX/OO./O..").to_move == "O"
    assert Board("XXX/XOO/XOO").winning_squares == (0, 1, 2, 3, 6)


def test_the_figures_of_the_game():
    @cache
    def games(board):
        if board.is_over:
            return Counter([board.winner])
        return sum((games(board.play(move)) for move in board.moves()), Counter())

    boards = all_positions()
    assert len(boards) == 5478
    assert Counter(b.winner for b in boards if b.is_over) == {"X": 626, "O": 316, None: 16}
    assert games(Board()) == {"X": 131_184, "O": 77_904, None: 46_080}
    distinct = Counter(
        ply for ply, _ in {(9 - b.moves_left, b.grid.canonical(b.x_mask, b.o_mask)) for b in boards}
    )
    assert [distinct[ply] for ply in range(10)] == [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]


def test_the_size_can_be_given_where_it_is_not_clear():
    assert str(Board("X,O,,\n,X,,\n,,O,", rows=3, cols=3)) == USUAL
    assert str(Board("X,O,,\n,X,,\n,,O,", rows=3, cols=4)) == "XO../.X../..O."
    assert str(Board(",,\nX,O,\n,X,\n,,O\n,,", rows=3)) == USUAL
    with pytest.raises(BadBoardError, match="which of the empty cells"):
        Board(",,\n,,\n,X,\n,,\n,,", rows=3)


def test_a_subclass_is_refused_with_the_way_to_do_it():
    class Misere(Board):
        pass

    with pytest.raises(TypeError, match="Misere a frozen dataclass that holds a Board"):
        Misere()


def test_numpy_integers_are_whole_numbers():
    one, two = np.int64(1), np.int8(2)
    assert Tree.random(two, two, seed=one) == Tree.random(2, 2, seed=1)
    assert tttlab.choose_move(Board(), seed=one) == tttlab.choose_move(Board(), seed=1)
    assert tttlab.search(Board(USUAL), order=np.array([6, 3])).move == 6
    assert tttlab.play(seed=one).board == Board()
    with pytest.raises(ValueError, match="32 leaves"):
        tttlab.practice(branching=np.int8(4), depth=np.int8(4))


def test_every_export_is_there():
    assert all(callable(getattr(tttlab, name)) for name in dir(tttlab))
    assert not hasattr(tttlab, "nothing")
