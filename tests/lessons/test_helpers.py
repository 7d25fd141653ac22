"""The helpers that lessons are written with."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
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


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        (0.1 + 0.2, 0.3),
        (0.1 + 0.2 - 0.3, 0),
        (Fraction(1, 3), 1 / 3),
        (np.int64(6), 6),
        ([0.1 + 0.2, 1], (0.3, 1)),
        (np.array([1, 2]), [1, 2]),
        ([["B", 3.0]], [("B", 3)]),
        (range(3), {2, 1, 0}),
        ({1, "a"}, {"a", 1}),
        ("B", "B"),
    ],
)
def test_a_right_answer_is_accepted_in_any_usual_form(answer, right, capsys):
    feedback(answer, right, "Hint.")
    assert capsys.readouterr().out == "✓ Right!\n"


@pytest.mark.parametrize(
    ("answer", "right", "words"),
    [
        (0.333, 1 / 3, "Hint."),
        (0, 1e-9, "Hint."),
        (10**15 + 1, 10**15, "Hint."),
        ([2, 1], [1, 2], "Hint."),
        ([1], [1, 2], "Hint."),
        ([1, 2, 3], {1, 2}, "Hint."),
        ("C", "B", "Hint."),
        ("6", 6, "no quotation marks"),
        (["1", "2"], {1, 2}, "no quotation marks"),
        ((1, 0), 1000, "or commas"),
        ([6], 6, "[6] is not a number"),
        ("12", [1, 2], "Give a list"),
        ({1, 2}, [1, 2], "The order matters"),
    ],
)
def test_the_hint_is_for_a_wrong_answer_of_the_right_form(answer, right, words, capsys):
    feedback(answer, right, "Hint.")
    said = capsys.readouterr().out
    assert said.startswith("✗") and words in said and ("Hint." in said) == (words == "Hint.")
