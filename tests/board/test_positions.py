"""Every function that takes a position reads it by the same rule."""

import networkx as nx
import numpy as np
import pytest

import tttlab
from tttlab import BadBoardError, Board, Tree
from tttlab.notation import read_position

from ..helpers import cases

BOARD, TREE = "XOX/.OO/.X.", [[3, 12], [2, 4]]


def after_setting(widget, trait, source):
    setattr(widget, trait, source)
    return getattr(widget, trait)


READERS = {
    "record": lambda source: tttlab.record(source).graph.nodes[0]["position"],
    "compare": lambda source: tttlab.compare(source).position,
    "step_through": lambda source: tttlab.step_through(source).position,
    "compare_live": lambda source: tttlab.compare_live(source).position,
    "play": lambda source: tttlab.play(source, human="both").board,
    "game.board": lambda source: after_setting(tttlab.play(human="both"), "board", source),
    "stepper.position": lambda source: after_setting(tttlab.step_through([1]), "position", source),
    "live.position": lambda source: after_setting(tttlab.compare_live(BOARD), "position", source),
}


@pytest.mark.parametrize("name", READERS)
def test_each_function_reads_boards_and_trees_and_refuses_what_could_be_either(name):
    read = READERS[name]
    assert read(BOARD) == Board(BOARD)
    assert read(TREE) == Tree(TREE)
    with pytest.raises(BadBoardError, match=r"Board\(...\) or Tree\(...\)"):
        read([[1, -1, 1], [0, -1, -1], [0, 1, 0]])


def test_a_name_that_is_a_mark_makes_a_board():
    assert read_position(["X", 2, 3, 4, 5, 6, 7, 8, 9]) == Board("X../.../...")


def test_search_reads_them_too():
    assert tttlab.search(TREE) == tttlab.search(Tree(TREE))
    assert tttlab.search(BOARD, tttlab.alphabeta) == tttlab.search(Board(BOARD), pruning=True)


@pytest.mark.parametrize("case", cases("boards")["accepted"], ids=lambda case: case["form"])
def test_a_board_with_marks_is_a_board(case):
    if "1 is X" in case["form"]:
        with pytest.raises(BadBoardError, match="could be the squares of a board"):
            read_position(case["source"])
    else:
        assert read_position(case["source"]) == Board(case["source"])


@pytest.mark.parametrize(
    "source",
    [[[1, 2], [3, 4]], [[1, 0], [0, -1]], "max(min(4, 9), 1)", np.array(TREE), {"X": 1, "O": 2}],
    ids=repr,
)
def test_numbers_that_fill_no_board_are_a_tree(source):
    assert read_position(source) == Tree(source)


@pytest.mark.parametrize(
    ("source", "error", "cause"),
    [
        ([[1, 2, 3], [4, 5, 6], [7, 8, 9]], BadBoardError, "could be the squares"),
        ([[1, 1, 0], [0, 0, 0], [0, 0, 0]], BadBoardError, "could be the squares"),
        ([list("XX."), list("..."), list("...")], BadBoardError, "^X has 2 marks"),
        ("XQ./.X./..O", BadBoardError, "^Unknown mark 'Q'"),
        ("[[3, 12], [2, 4]", BadBoardError, "^The tree ends"),
        ([["X", "O", ""], ["X"]], BadBoardError, "As a board: The rows differ"),
        (nx.Graph([("A", 1)]), BadBoardError, "^An undirected graph"),
        (None, TypeError, "not None"),
        (4, TypeError, "int is not a position"),
        (Board, TypeError, "not the class"),
    ],
)
def test_a_refusal_gives_the_cause(source, error, cause):
    with pytest.raises(error, match=cause):
        read_position(source)


@pytest.mark.parametrize("name", ["solve", "move_values", "choose_move", "open_lines"])
def test_a_function_for_boards_reads_numbers_as_a_board(name):
    function = getattr(tttlab, name)
    assert function([[1, 1, 0], [2, 2, 0], [0, 0, 0]]) == function(Board("XX./OO./..."))
    with pytest.raises(TypeError, match="Expected a Board, not a Tree"):
        function(TREE)


@pytest.mark.parametrize("name", ["practice", "uncover"])
def test_a_function_for_trees_reads_numbers_as_a_tree(name):
    function = getattr(tttlab, name)
    assert "<svg" in function([[1, 2, 3], [4, 5, 6], [7, 8, 9]]).html
    with pytest.raises(TypeError, match="Expected a Tree, not a Board"):
        function(BOARD)
