"""Counting and stepping through a program on its own kind of board."""

import copy
import runpy
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from tttlab import Board, SearchTooBigError, compare, record, search, step_through
from tttlab.students.imitations import LINES
from tttlab.students.loading import Loader
from tttlab.students.silence import muted

from ..helpers import PROGRAMS, do, texts
from .bugs import with_bug

MIDGAME = Board("X../.O./..X")


def load(name):
    name, _, bug = name.partition(": ")
    file = Path(f"{name}.py")
    file.write_text(with_bug(bug) if bug else (PROGRAMS / file).read_text("utf-8"), "utf-8")
    return SimpleNamespace(**runpy.run_path(str(file)))


def grid(cells="X   O   X"):
    return [list(cells[at : at + 3]) for at in (0, 3, 6)]


def copying(read, put):
    """Plain minimax with O to move, on any board that can be read as nine of X, O and anything."""

    def minimax(board, mark="O"):
        cells = read(board)
        position = Board("".join(cell if cell in ("X", "O") else "." for cell in cells))
        if position.is_over:
            return position.score
        other = "X" if mark == "O" else "O"
        values = [minimax(put(board, square, mark), other) for square in position.moves()]
        return max(values) if mark == "X" else min(values)

    return minimax


def with_item(board, key, mark):
    board = copy.deepcopy(board)
    board[key] = mark
    return board


@dataclass(frozen=True)
class State:
    rows: tuple


CODES = {"X": 3, "O": 5}
KINDS = {
    "string": ("X---O---X", list, lambda b, s, m: b[:s] + m + b[s + 1 :]),
    "tuple": (tuple("X...O...X"), list, lambda b, s, m: (*b[:s], m, *b[s + 1 :])),
    "own numbers": (["X", 2, 3, 4, "O", 6, 7, 8, "X"], list, with_item),
    "from index 1": (list(" X   O   X"), lambda b: b[1:], lambda b, s, m: with_item(b, s + 1, m)),
    "dict": (dict(enumerate("X   O   X", 1)), dict.values, lambda b, s, m: with_item(b, s + 1, m)),
    "sparse dict": (
        {(1, 1): "X", (2, 2): "O", (3, 3): "X"},
        lambda b: [b.get((r, c)) for r in (1, 2, 3) for c in (1, 2, 3)],
        lambda b, s, m: with_item(b, (s // 3 + 1, s % 3 + 1), m),
    ),
    "H and B": (
        list("H   B   H"),
        lambda b: [{"H": "X", "B": "O"}.get(cell) for cell in b],
        lambda b, s, m: with_item(b, s, {"X": "H", "O": "B"}[m]),
    ),
    "2, 3 and 5": (
        [3, 2, 2, 2, 5, 2, 2, 2, 3],
        lambda b: [{3: "X", 5: "O"}.get(cell) for cell in b],
        lambda b, s, m: with_item(b, s, CODES[m]),
    ),
    "array": (
        np.array([[1.0, 0, 0], [0, -1, 0], [0, 0, 1]]),
        lambda b: [".XO"[int(cell)] for cell in b.flat],
        lambda b, s, m: with_item(b, divmod(s, 3), 1 if m == "X" else -1),
    ),
    "attribute": (
        State(("X..", ".O.", "..X")),
        lambda b: "".join(b.rows),
        lambda b, s, m: State(tuple(map("".join, grid(with_item(list("".join(b.rows)), s, m))))),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_plain_minimax_gives_our_count_on_any_board(kind):
    board, read, put = KINDS[kind]
    found = search(board, copying(read, put))
    assert (found.value, found.nodes_by_depth) == (0, search(MIDGAME).nodes_by_depth)


def test_make_and_undo_with_a_move_picker():
    program, board = load("tutorial"), grid()
    recording = record(board, lambda b: program.minimax(b, 0, True))
    assert (recording.nodes, recording.first_mistake, board) == (1053, None, grid())
    assert "O tries square 1. Now X has five moves and wants the lowest value." in texts(recording)
    assert "def minimax(board, depth, is_max):" in recording.source.values()

    picked = record(board, program.best_move)
    assert (picked.nodes, picked.move, picked.first_mistake) == (1053, (0, 1), None)
    assert texts(picked)[-1].endswith("your function chooses square 1.")
    assert compare(board, program.best_move).rows[-1].nodes == 1053


def shape(recording):
    graph = recording.graph
    return [(node["position"], node["visited"]) for node in graph.nodes.values()]


@pytest.mark.slow
def test_alpha_beta_gives_our_cuts():
    ours = shape(record(MIDGAME, pruning=True))
    pruning, array = load("pruning"), load("array_negamax")
    numbers = np.array([[1, 0, 0], [0, -1, 0], [0, 0, 1]])
    for recording in (
        record(grid(), lambda b: pruning.minimax(b, 0, True)),
        record(numbers, lambda b: array.negamax(b, -1, -2, 2)),
        record(MIDGAME, PROGRAMS / "window.py"),
        record(MIDGAME, PROGRAMS / "string_pair.py"),
    ):
        assert shape(recording) == ours and recording.first_mistake is None
        assert all("cannot matter" in step.text for step in recording.steps if step.kind == "cut")


def test_a_global_board_and_a_move_made_in_place():
    with muted():
        program = Loader(PROGRAMS / "global_dict.py").load()
    program.squares.update(enumerate("xo-ox----", 1))
    program.squares[7] = "x"
    before = dict(program.squares)
    recording = record(program.squares, lambda _: program.computer_move())
    assert "chooses square 2" in texts(recording)[-1] and program.squares == before


def test_either_side_may_have_begun():
    program = load("tutorial")
    for is_max, side in ((True, "O"), (False, "X")):
        recording = record(grid("XO  X  O "), lambda b, m=is_max: program.minimax(b, 0, m))
        assert recording.graph.nodes[0]["position"].to_move == side
        assert recording.first_mistake is None


def test_negamax_that_swaps_the_marks():
    def negamax(cells):
        if has_line(cells, -1):
            return -1
        children = [[-c for c in with_item(cells, s, 1)] for s in range(9) if not cells[s]]
        return max((-negamax(child) for child in children), default=0)

    def has_line(cells, mark):
        return any(all(cells[s] == mark for s in line) for line in LINES)

    recording = record([-1, 0, 0, 0, 1, 0, 0, 0, -1], negamax)
    assert (recording.nodes, recording.first_mistake) == (1053, None)


@pytest.mark.parametrize(
    ("bug", "words"),
    [
        ("no_undo", "is still marked: that move was not taken back"),
        ("turn_not_passed", "it is X's turn, and the mark is an O"),
        ("missing_diagonal", "the game was already over"),
        ("both_maximise", "but X can get"),
    ],
)
def test_first_mistakes(bug, words):
    program, board = load(f"tutorial: {bug}"), grid()
    stepper = do(step_through(board, lambda b: program.minimax(b, 0, True)), "move", "mistake")
    assert words in stepper.walk.step.text and board == grid()
    assert all(texts(stepper.recording))


def test_the_board_is_left_as_it_was_after_a_crash_or_a_limit():
    crashing, board = load("tutorial: divides_by_zero"), grid()
    stepper = do(step_through(board, crashing.best_move), "move", "end")
    assert stepper.walk.recording.source[stepper.walk.step.line].strip() == "return 1 / 0"
    with pytest.raises(ZeroDivisionError):
        search(board, crashing.best_move)
    with pytest.raises(SearchTooBigError, match="200 nodes"):
        step_through(board, load("tutorial").best_move, limit=200)
    assert board == grid()


def test_cancelling():
    program, board = load("tutorial"), grid("XOX OO X ")
    stepper = step_through(board, lambda b: program.minimax(b, 0, False))
    empty = grid(" " * 9)
    stepper.position = empty
    job = stepper.jobs["record"]
    stepper.position = board
    job.finished.wait()
    assert stepper.recording.nodes == 14 and empty == grid(" " * 9)


def test_no_board_is_never_one_node():
    program = load("bitboards")
    with pytest.raises(TypeError, match="No 3×3 board was found in this tuple"):
        search((16, 257), lambda masks: program.minimax(*masks))
    for function in (search, record, step_through):
        with pytest.raises(ValueError, match="could not follow a search"):
            function(grid(), lambda board: program.minimax(16, 257))
    with pytest.raises(ValueError, match="every option but limit"):
        search(grid(), len, depth_weighting=True)


def test_a_file_is_called_as_check_would_call_it():
    cs50 = PROGRAMS / "cs50_form.py"
    recording = step_through(MIDGAME, str(cs50)).recording
    assert recording.move in (1, 3, 5, 7) and recording.first_mistake is None
    assert "def search(board, alpha, beta):" in recording.source.values()
    assert search(MIDGAME, PROGRAMS / "tutorial.py").nodes == 1053
    with pytest.raises(ValueError, match="3×3"):
        search(Board(rows=4, cols=4), cs50)
    with pytest.warns(UserWarning, match="could not follow a search"):
        assert search(MIDGAME, PROGRAMS / "bitboards.py").value == 0


def test_a_program_that_never_passes_the_turn_is_blamed_for_that():
    program = load("tutorial: turn_not_passed")
    recording = record(grid("XOX OO X "), lambda b: program.minimax(b, 0, False))
    assert "it is O's turn, and the mark is an X" in recording.narrator.first_mistake.text
