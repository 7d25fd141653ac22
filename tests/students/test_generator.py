"""The generator is the yardstick for check, so it is tested without it."""

from itertools import cycle

import pytest

from .generator import BUGS, generate
from .generator.judging import CAUSES, complaint
from .generator.solver import START, unfinished, value
from .generator.truth import Truth

ALL_BUGS = {bug for bugs in BUGS.values() for bug in bugs}


def test_the_solver_has_the_known_figures():
    assert len(unfinished()) == 4520
    assert (value(START), value("XX.OO...."), value("XX.X.O.O.")) == (0, 1, -1)


def test_a_seed_gives_one_program_and_its_bug_changes_only_the_lines_named():
    right, broken = generate(3), generate(3, with_bug=True)
    assert right == generate(3) != generate(4)
    assert broken.bug == "missing column"
    lines = right.source.splitlines()
    del lines[broken.line]
    assert broken.source.splitlines() == lines


def test_the_table_of_causes_names_only_real_bugs():
    assert set().union(*CAUSES.values()) <= ALL_BUGS


@pytest.mark.slow
def test_a_program_with_no_bug_plays_its_own_game_and_does_not_lose(capsys):
    programs = [p for p in map(generate, range(40)) if p.style.game_loop and p.style.prunes]
    for program in programs:
        keys = cycle("123456789")
        exec(program.source, {"__name__": "__main__", "input": lambda _, keys=keys: next(keys)})
        assert capsys.readouterr().out.splitlines()[-1] in ("I win!", "A draw.")
    assert len(programs) > 10


@pytest.mark.slow
def test_the_truth_tells_the_search_from_the_picker_and_a_bug_from_a_harmless_one():
    style = generate(2).style
    never_resets = Truth(style, "picker never resets")
    assert never_resets.values == never_resets.moves == "right"
    assert never_resets.games == "crashes"  # Its second move is None.
    assert Truth(style, "typo").label == "crashes"
    assert Truth(style, "cached bounds").label == "harmless bug"


def test_false_verdicts_and_false_causes_are_told_from_true_ones():
    program = generate(3, with_bug=True)
    missing = "a line is missing from the win test, which overlooks the squares"
    assert complaint(program, "wrong", f"{missing} 2-5-8.") == ""
    assert complaint(program, "unsupported", "") == ""
    assert complaint(program, "wrong", f"{missing} 2-4-6.").startswith("false cause")
    assert complaint(program, "wrong", "Something new.").startswith("unlisted cause")
    assert complaint(program, "correct", "").startswith("false verdict")
