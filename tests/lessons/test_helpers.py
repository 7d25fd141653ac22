"""The helpers that lessons are written with."""

from dataclasses import dataclass

import pytest

from tttlab import Board, search
from tttlab.lesson import feedback


@dataclass(frozen=True)
class Piles:
    piles: tuple[int, ...] = ()

    def moves(self):
        def each(piles: tuple[int, ...]) -> tuple[int, ...]:
            return piles

        return each(self.piles)


def half_done(piles):
    def each(piles: tuple[int, ...]):
        return sum(..., piles[0])

    return each(piles)


@pytest.mark.parametrize(
    ("answer", "is_blank"),
    [(Piles, False), (Piles.moves, False), (half_done, True), ([1, ...], True), ([1, 2], False)],
)
def test_only_a_real_blank_is_one(answer, is_blank, capsys):
    feedback(answer, bool, "Hint.")
    assert capsys.readouterr().out.startswith("Replace each" if is_blank else "✓ Right!")


@pytest.mark.parametrize(
    ("answer", "right", "words"),
    [
        ([4, 4], lambda order: search(Board(), order=order), "names a move twice"),
        (9, Board().play, "9"),
        ([1, 2], lambda pairs: [a + b for a, b in pairs], "in the form that was asked for"),
        (5, sorted, "in the form that was asked for"),
    ],
)
def test_an_answer_that_cannot_be_marked_gets_no_hint_about_a_wrong_one(
    answer, right, words, capsys
):
    feedback(answer, right, "Hint.")
    said = capsys.readouterr().out
    assert words in said and "Hint" not in said
