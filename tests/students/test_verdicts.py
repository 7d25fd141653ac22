"""Every program in programs/ against its row of expected.csv, and what holds for them all."""

import ast
import builtins
import csv
from pathlib import Path

import pytest

from tttlab import Board, check, compare, record, search
from tttlab.students.reading.roles import CS50_PARTS
from tttlab.students.running.loading import Loader
from tttlab.students.running.silence import muted

from ..helpers import PROGRAMS, ROOT, sign, weighted

AMPLE = 600
MIDGAME = Board("X../.O./..X")
QUICK = (
    "pruning.py",
    "tutorial_no_undo.py",
    "move_counter.py",
    "picker_has_a_typo.py",
    "window.py",
)


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["program"]: row for row in csv.DictReader(file)}


EXPECTED = table(Path(__file__).with_name("expected.csv"))
RELEASED = table(ROOT / "tests" / "stored" / "v2" / "verdicts.csv")
ROWS = [
    pytest.param(row, id=name, marks=() if name in QUICK else pytest.mark.slow)
    for name, row in EXPECTED.items()
]


def test_every_program_has_a_row():
    assert {str(path.relative_to(PROGRAMS)) for path in PROGRAMS.rglob("*.py")} == set(EXPECTED)


def test_what_version_2_marked_rightly_is_marked_so_still():
    for name, row in RELEASED.items():
        if row["verdict"] == EXPECTED[name]["truth"]:
            assert (EXPECTED[name]["verdict"], name) == (row["verdict"], name)
        if row["verdict"] == EXPECTED[name]["truth"] == "correct":
            assert (EXPECTED[name]["nodes"], name) == (row["nodes"], name)


def test_no_expected_verdict_is_false():
    assert all(
        row["verdict"] in (row["truth"], "unsupported", "unfinished") for row in EXPECTED.values()
    )


@pytest.mark.parametrize("row", ROWS)
def test_a_program(row, request, capsys):
    if row["truth"] == "correct":
        request.getfixturevalue("fewer_positions")
    file = PROGRAMS / row["program"]
    report = check(file, time_limit=AMPLE)
    found = report.verdict, report.read_as, str(report.nodes or ""), report.cause
    assert found == (row["verdict"], row["read_as"], row["nodes"], row["cause"])
    assert row["says"] in repr(report) and capsys.readouterr().out == ""
    if report.verdict == "correct":
        assert_all_agree(file, report)
    elif report.board and not report.board.is_over and not report.cause.startswith("fault in"):
        assert report.story.review.first_mistake
        if row["program"] not in NEED_A_HISTORY:
            assert record(report.board, file).first_mistake is not None
    assert check(renamed(file), time_limit=AMPLE).verdict == report.verdict


# On a board alone, with nothing remembered and other dice, these may well answer rightly.
NEED_A_HISTORY = (
    "best_score_never_reset.py",
    "cs50_cached_bounds.py",
    "random_among_tied_bounds.py",
)


def assert_all_agree(file, report):
    board = report.counted_from
    found, recording = search(board, file), record(board, file)
    assert (found.value, found.move, found.nodes) == (recording.value, recording.move, report.nodes)
    assert recording.nodes == report.nodes and recording.first_mistake is None
    assert found.value in (0, None) and sign(weighted(board.play(found.move or 1))) == 0
    late = Board("XOX/.OO/.X." if board.maximizing else "X.X/OO./X..")
    row, found = compare(late, file).rows[-1], search(late, file)
    assert (row.value, row.move, row.nodes, row.mistake) == (
        found.value,
        found.move,
        found.nodes,
        "",
    )


def renamed(file):
    """A copy whose functions, parameters, variables and attributes have meaningless names."""
    files = [file] if file.parent == PROGRAMS else list(file.parent.glob("*.py"))
    trees = {each.name: ast.parse(each.read_text("utf-8")) for each in files}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    own = [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
    own += [node.arg for node in nodes if isinstance(node, ast.arg)]
    own += [
        getattr(n, "id", None) or n.attr
        for n in nodes
        if isinstance(n, ast.Name | ast.Attribute) and isinstance(n.ctx, ast.Store)
    ]
    # CS50 fixes its names, and the others are Python's or a library's too.
    kept = {"self", "__init__", "key", "default", "score", "square", *dir(builtins), *dir(dict)}
    kept |= {"minimax", *CS50_PARTS} if file.name.startswith("cs50") else set()
    names = {name: f"n{at}" for at, name in enumerate(dict.fromkeys(own)) if name not in kept}
    for node in nodes:
        for field in ("name", "arg", "id", "attr"):
            if getattr(node, field, None) in names and not isinstance(node, ast.alias):
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.Global):
            node.names = [names[name] for name in node.names]
    for name, tree in trees.items():
        Path(name).write_text(ast.unparse(tree), "utf-8")
    return Path(file.name)


@pytest.mark.slow
@pytest.mark.usefixtures("fewer_positions")
@pytest.mark.parametrize(
    ("name", "old", "new", "verdict"),
    [
        ("keeps_the_turn.py", "", "", "correct"),
        ("pruning_asks_for_a_score.py", "['DRAW'] = 'O'", "['DRAW'] = 0", "correct"),
        ("pruning_asks_for_a_score.py", "['DRAW'] = 'O'", "['DRAW'] = 1", "wrong"),
        ("moves_played_argument.py", "player='X'", "player=2", "correct"),
    ],
)
def test_the_lines_that_it_suggests_run(name, old, new, verdict, capsys):
    hint = check(PROGRAMS / name, time_limit=AMPLE).hint
    lines = hint.partition("\n")[2]
    assert old in lines
    with muted():
        names = vars(Loader(PROGRAMS / name).load())
    names["__builtins__"] = vars(builtins)
    exec(lines.replace(old, new), names)
    assert capsys.readouterr().out.lower().startswith(verdict)


@pytest.mark.slow
def test_the_commonest_shape_on_every_position_and_in_every_game():
    report = check(PROGRAMS / "pruning.py", time_limit=AMPLE)
    assert (report.verdict, report.checked, report.nodes) == ("correct", 4520, 318)
    assert "own moves never throw a game away" in report.headline
    assert "minimax visits 1,053, and its alpha-beta 318" in repr(report) and report.story
