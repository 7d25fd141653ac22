"""Every program in programs/ against its row of expected.csv, and what holds for them all."""

import csv
from pathlib import Path

import pytest

from tttlab import check, compare, record, search

from ..helpers import PROGRAMS, ROOT, sign, weighted
from .bugs import BUGS, with_bug

AMPLE = 600
QUICK = ("pruning.py", "picker_has_a_typo.py", "window.py", "cs50_wrong_sign.py")
# On a board alone, with nothing remembered, these answer correctly.
NEED_A_HISTORY = ("best_score_never_reset.py", "cs50_cached_bounds.py")


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["program"]: row for row in csv.DictReader(file)}


EXPECTED = table(Path(__file__).with_name("expected.csv"))
ROWS = [
    pytest.param(row, id=name, marks=() if name in QUICK else pytest.mark.slow)
    for name, row in EXPECTED.items()
]


def test_every_program_has_a_row():
    assert {each.relative_to(PROGRAMS).as_posix() for each in PROGRAMS.rglob("*.py")} == {*EXPECTED}


def test_programs_in_the_cs50_form_keep_the_verdicts_of_version_2():
    released = table(ROOT / "tests" / "stored" / "v2" / "verdicts.csv")
    names = [name for name in released if name.startswith("cs50")]
    assert len(names) == 20
    assert [EXPECTED[name]["verdict"] for name in names] == [released[n]["verdict"] for n in names]


@pytest.mark.parametrize("row", ROWS)
def test_a_program(row, request, capsys):
    if row["verdict"] in ("correct", "unsupported"):
        request.getfixturevalue("fewer_positions")
    file = PROGRAMS / row["program"]
    report = check(file, time_limit=AMPLE)
    found = report.verdict, str(report.nodes or ""), report.cause
    assert found == (row["verdict"], row["nodes"], row["cause"])
    assert row["says"] in repr(report) and capsys.readouterr().out == ""
    if report.verdict == "correct" and report.nodes:
        assert_all_agree(file, report)
    elif report.verdict in ("wrong", "crashed") and not report.cause.startswith("fault in"):
        if not report.board.is_over:
            assert report.recording.narrator.first_mistake
        if row["program"] not in NEED_A_HISTORY and not report.board.is_over:
            assert record(report.board, file).first_mistake is not None


def assert_all_agree(file, report):
    board = report.counted_from
    found, recording = search(board, file), record(board, file)
    assert (found.value, found.move, found.nodes) == (recording.value, recording.move, report.nodes)
    assert recording.nodes == report.nodes and recording.first_mistake is None
    assert found.value in (0, None) and sign(weighted(board.play(found.move or 1))) == 0
    late = "X.X/OO./X.."
    row, found = compare(late, file).rows[-1], search(late, file)
    assert (row.value, row.move, row.nodes) == (found.value, found.move, found.nodes)
    assert row.mistake == ""


@pytest.mark.slow
@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_behind_an_adapter(bug, submit):
    report = check(submit(text=with_bug(bug)), time_limit=AMPLE)
    assert report.verdict in ("wrong", "crashed") and report.cause == BUGS[bug][2]
    assert report.recording.narrator.first_mistake and "may be in the adapter" in report.hint


@pytest.mark.slow
def test_the_commonest_form_on_every_position():
    report = check(PROGRAMS / "pruning.py", time_limit=AMPLE)
    assert report.headline == "Correct on all 2,097 positions with O to move."
    assert (
        "minimax visits 1,053 nodes, and its alpha-beta visits 318" in repr(report)
        and report.recording
    )
