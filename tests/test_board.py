import copy
import pickle
import subprocess
import sys
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tttlab
from tttlab import BadBoardError, Board, IllegalMoveError, Tree
from tttlab.board import all_positions

from .helpers import TEXTBOOK, cases, trees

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
        ("X--\n---\n---", "X../.../..."),
        ("X  \n   \n   ", "X../.../..."),
        ("X O X\nX O O\nO X X", "XOX/XOO/OXX"),
        ("\t\t\n\tX\t\n\t\t", ".../.X./..."),
        ("0 1 2\n3 X 5\n6 7 8", ".../.X./..."),
        ("123456789", ".../.../..."),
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
        ply for ply, _ in {(9 - b.moves_left, b._grid.canonical(b._x, b._o)) for b in boards}
    )
    assert [distinct[ply] for ply in range(10)] == [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]


@given(trees)
def test_trees_print_and_read_back(tree):
    assert {tree, eval(repr(tree)), Tree(str(tree), tree.maximizing)} == {tree}


def test_tree_forms():
    assert Tree("((3, +12, 8,), [2, 4, 6], [14, 5, 2],)") == Tree(TEXTBOOK) == TEXTBOOK
    assert Tree("[−1, 2.5]") == Tree(np.array([-1, 2.5])) != "[-1, 2.5]"
    assert Tree.random(3, 3, seed=1) == Tree.random(3, 3, seed=1) != Tree.random(3, 3, seed=2)
    for tree, move in ((TEXTBOOK, 3), (TEXTBOOK, -1), (Tree(1), 0)):
        with pytest.raises(IllegalMoveError):
            tree.play(move)
    with pytest.raises(TypeError):
        Tree({1: 2})


def test_bad_trees():
    loop, wide = [], [1]
    loop.append(loop)
    for _ in range(40):
        wide = [wide, wide]
    for source in (loop, wide, "[" * 10**5, "1," * 10**7, [0] * 101):
        with pytest.raises(BadBoardError, match="too big"):
            Tree(source)
    for source in ([[], 1], [1, "2"], [True], [float("nan")], "[1, Infinity]", "[1, 2", "exit()"):
        with pytest.raises(BadBoardError, match="Write it like"):
            Tree(source)
    with pytest.raises(BadBoardError, match="too big"):
        Tree.random(10, 10**9)


def test_a_search_loads_no_heavy_library():
    heavy = {"matplotlib", "networkx", "ipywidgets", "anywidget", "IPython"}
    code = f"import sys, tttlab as t; t.search(t.Board()); print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_export_is_there():
    assert all(callable(getattr(tttlab, name)) for name in dir(tttlab))
    assert not hasattr(tttlab, "nothing")
