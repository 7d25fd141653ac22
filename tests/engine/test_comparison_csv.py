"""`to_csv` replaces its own table, and nothing that a person has added to."""

from pathlib import Path

import pytest

from tttlab import Board, Tree, compare

from ..helpers import TEXTBOOK, WIN_IN_ONE, Nim


def mine(board):
    values = [mine(board.play(move)) for move in board.moves()]
    return (max if board.maximizing else min)(values, default=board.score)


class Worded(Nim):
    def moves(self):
        return ["=take one"]

    def play(self, move):
        return super().play(1)


@pytest.mark.parametrize(
    "arguments",
    [
        (WIN_IN_ONE,),
        (WIN_IN_ONE, mine),
        (Board("XXX/OO./..."),),
        (Tree([-1e-9, -2.5]),),
        (Worded(2),),
    ],
)
def test_its_own_table_is_replaced(arguments):
    compare(*arguments).to_csv("counts.csv")
    compare(Worded(6)).to_csv("counts.csv")
    assert Path("counts.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "False,False,7,1,0.0,-1,'=take one",
        "True,False,7,1,0.0,-1,'=take one",
    ]


@pytest.mark.parametrize("algorithm", [None, mine])
@pytest.mark.parametrize(
    "edit",
    [
        lambda lines: [*lines, "Ask the class why."],
        lambda lines: [*lines, "True,False,12,6,0.6,-1,1"],
        lambda lines: [*lines, lines[-1]],
        lambda lines: [lines[0], ",,,,,,see page 3", *lines[1:]],
        lambda lines: [*lines[:-1], lines[-1] + ",mine"],
        lambda lines: [*lines[:-1], lines[-1] + " (the best)"],
        lambda lines: [line.replace(",17,", ",17?,") for line in lines],
        lambda lines: [line + ",note" for line in lines],
        lambda lines: ["Week 3", *lines],
    ],
)
def test_what_a_person_added_is_never_erased(algorithm, edit):
    file = Path("counts.csv")
    compare(WIN_IN_ONE, algorithm).to_csv(file)
    edited = "\n".join(edit(file.read_text("utf-8-sig").splitlines()))
    file.write_text(edited, "utf-8")
    with pytest.raises(ValueError, match="not ours: choose another name"):
        compare(TEXTBOOK).to_csv(file)
    assert file.read_text("utf-8") == edited
