"""Which function tttlab calls, and what it says when a program does not state one."""

import html
import random
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tttlab import Board, check, compare, play, record, search, step_through
from tttlab.students.classes.batch import check_files
from tttlab.widgets.report import ReportPanel

from ..helpers import PROGRAMS, ROOT, WIN_IN_ONE, best, click, do, settle, weighted
from ..programs import on_boards

pytestmark = pytest.mark.usefixtures("fewer_positions")
RULES = """
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def has_won(cells, mark):
    return any(cells[a] == cells[b] == cells[c] == mark for a, b, c in LINES)

def minimax(cells, mark):
    other = "X" if mark == "O" else "O"
    if has_won(cells, other) or " " not in cells:
        return -has_won(cells, other), None
    best = -2, None
    for square in range(9):
        if cells[square] == " " and best[0] < 1:
            value = -minimax(cells[:square] + [mark] + cells[square + 1 :], other)[0]
            best = max(best, (value, square), key=lambda pair: pair[0])
    return best
"""
FLAT_LIST = f"{RULES}\ndef best_move(board):\n    return minimax(board, 'O')[1]\n"
# The programs that the reference's examples are written for, in the same order.
MATCHING = [
    FLAT_LIST,
    f"""{RULES}
class Game:
    def __init__(self):
        self.grid = [[" "] * 3 for _ in range(3)]
    def best_move(self, mark):
        return divmod(minimax(sum(self.grid, []), mark)[1], 3)
""",
    f"""{RULES}
board = dict.fromkeys(range(1, 10), " ")
def value_for_o(o_moves):
    value = minimax(list(board.values()), "O" if o_moves else "X")[0]
    return value if o_moves else -value
""",
    f"""{RULES}
board = [" "] * 9
def computer_move():
    board[minimax(board, "O")[1]] = "O"
    if has_won(board, "O") or " " not in board:
        exit()
""",
]


def examples():
    text = (ROOT / "docs" / "reference.md").read_text("utf-8")
    section = text.partition("# Adapters")[2].partition("\n#")[0]
    return re.findall(r"```python\n(.*?)```", section, re.DOTALL)


def test_the_references_examples_fit_their_programs(submit):
    for program, example in zip(MATCHING, examples(), strict=True):
        assert check(submit(text=f"{program}\n{example}"), time_limit=600).verdict == "correct"


def test_the_adapter_is_not_blamed_when_a_program_plays_on_a_taken_square(submit):
    program = 'board = []\ndef computer_move():\n    board[8] = "O"\n'
    report = check(submit(text=program + examples()[3]), time_limit=600)
    assert report.verdict == "wrong" and "own lines" not in repr(report)


def test_a_picker_that_gives_up_is_not_told_where_its_score_starts(submit):
    picker = """
def best_move(board):
    best, choice = -1, None
    for square in reversed(range(9)):
        if board[square] == " ":
            value = -minimax(board[:square] + ["O"] + board[square + 1 :], "X")[0]
            if value > best:
                best, choice = value, square
    return choice
"""
    report = check(submit(text=RULES + picker + examples()[0]), time_limit=600)
    assert report.cause == "no move when all lose" and "starts at 0" not in report.hint


@pytest.mark.parametrize("form", ["{}", " {} "])  # A row of the second form has nine characters.
def test_a_search_is_not_counted_from_the_boards_that_only_its_helpers_hold(submit, form):
    program = f"""
X, O, EMPTY = map({form!r}.format, "XO.")

def by_rows(top, middle, bottom, mark):
    cells, other = top + middle + bottom, X if mark == O else O
    if has_won(cells, other) or EMPTY not in cells:
        return -has_won(cells, other), None
    choices = []
    for square in range(9):
        if cells[square] == EMPTY:
            after = cells[:square] + [mark] + cells[square + 1 :]
            choices.append((-by_rows(after[:3], after[3:6], after[6:], other)[0], square))
    return max(choices)

def tttlab_move(position):
    cells = list(map({form!r}.format, position.cells))
    return by_rows(cells[:3], cells[3:6], cells[6:], O)[1]
"""
    report = check(submit(text=RULES + program), plays="O", time_limit=600)
    assert (report.verdict, report.nodes) == ("correct", None)
    assert "could not follow" in report.work
    assert report.recording.steps[-1].text.startswith("Your function chooses square")


def test_an_adapter_may_build_a_window_for_every_position(submit, monkeypatch):
    monkeypatch.setattr("tttlab.students.stubs.MOST_CALLS", 50)
    program = FLAT_LIST.replace("(board):", "(board):\n    tkinter.Tk().title('Game')")
    report = check(submit(text=f"import tkinter\n{program}\n{examples()[0]}"), time_limit=600)
    assert report.verdict == "correct"


def test_a_board_that_is_kept_in_a_window_is_not_marked(submit):
    program = """
import tkinter
buttons = [tkinter.Button() for _ in range(9)]
def tttlab_move(position):
    for button, mark in zip(buttons, position.cells):
        button["text"] = mark
    return [square for square in range(9) if buttons[square]["text"] == "."][0]
tttlab_plays = "O"
"""
    report = check(submit(text=program), time_limit=600)
    assert report.verdict == "unsupported" and "module tkinter" in report.said


def test_a_board_may_be_made_with_an_annotation_under_the_test_for_main(submit):
    program = MATCHING[3].replace("board = [", 'if __name__ == "__main__":\n    board: list = [')
    assert check(submit(text=program + examples()[3]), time_limit=600).verdict == "correct"


@pytest.mark.slow
def test_the_reports_example_can_be_pasted_from_the_page_and_from_the_terminal(submit):
    file = submit(text=f"{FLAT_LIST}\nsum(1 for _ in iter(int, 1))")  # That line is never run.
    report = check(file, time_limit=600)
    assert report.verdict == "unsupported" and "“Adapters”" in report.hint
    page = html.unescape(ReportPanel(report).html)
    example = re.search(r'<pre class="ttt-lines">(.*?)</pre>', page, re.DOTALL)[1]
    assert f"\n{example}" in check_files([file], time_limit=600).rows[0].text()
    assert check(submit(text=f"{FLAT_LIST}\n{example}"), time_limit=600).verdict == "correct"


def test_every_call_that_takes_a_file_asks_for_an_adapter(submit):
    file = submit(text=FLAT_LIST)
    for entry_point in (search, record, compare, step_through):
        with pytest.raises(ValueError, match="def tttlab_move"):
            entry_point(WIN_IN_ONE, file)
    assert "def tttlab_move" in settle(play(WIN_IN_ONE, opponent=file)).error


def test_a_function_is_never_given_a_made_up_argument_or_board():
    names = {}
    exec(FLAT_LIST, names)
    report = check(names["minimax"])
    assert report.verdict == "unsupported"
    assert report.hint.endswith("\nlambda position: minimax(position, mark=...)")
    report = check(names["best_move"])
    assert report.verdict == "unsupported" and "def tttlab_move" in report.hint


def test_a_side_must_be_stated(submit):
    file = PROGRAMS / "root_only_maximises.py"
    report = check(file)
    assert (report.verdict, report.board.to_move) == ("unsupported", "O")
    assert 'plays="X"' in report.hint and 'plays="both"' in report.hint
    assert [check(file, plays=side).verdict for side in ("X", "both")] == ["correct", "wrong"]
    stated = submit(text=f'{file.read_text("utf-8")}\ntttlab_plays = "x"')
    assert [check(stated, plays=side).verdict for side in (None, "O")] == ["correct", "wrong"]
    with pytest.raises(ValueError, match="plays only X"):
        search(WIN_IN_ONE, stated)


def test_with_two_adapters_check_tries_both_and_the_rest_use_the_move():
    program = SimpleNamespace(tttlab_move=best, tttlab_value=weighted)
    report = check(program)
    assert report.verdict == "correct" and "tttlab_value on" in report.read_as
    program.tttlab_value = on_boards.draw_first
    report = check(program)
    assert (report.verdict, report.cause) == ("wrong", "draw tested before win")
    assert "write tttlab_move" not in report.hint
    assert record(WIN_IN_ONE, program).move == 5
    del program.tttlab_move
    assert "write tttlab_move" in check(program).hint


@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        ("def tttlab_move(position):\n    return best_move(cells)", "crashed", "adapter's own lines"),
        ("def tttlab_move(position):\n    return best_move(None)", "crashed", "Crashed on this board"),
        ("def tttlab_move(position):\n    return next(iter([]))", "crashed", "StopIteration\n"),
        ("def tttlab_move(position):\n    return -1", "wrong", "never returns a legal move"),
        ("def tttlab_move(position):\n    return 'a1'", "unsupported", "not a value, a move, or a pair"),
        ("def tttlab_move(p):\n    return p.play(p.moves()[0])", "unsupported", "not a value, a move, or a pair"),
        ("def tttlab_move(): pass", "unsupported", "def tttlab_move(position):"),
        ("def tttlab_move(position, side): pass", "unsupported", "with a position alone"),
        ("def tttlab_move(position): pass\ntttlab_plays = 'XO'", "unsupported", "tttlab_plays must be one of"),
        ("import rules_of_mine\ndef tttlab_move(p): return rules_of_mine.go()", "unsupported", "module rules_of_mine"),
    ],
)  # fmt: skip
def test_a_slip_in_an_adapter(submit, text, verdict, words):
    report = check(submit(text=f"{FLAT_LIST}\n{text}"))
    assert report.verdict == verdict and words in repr(report)


ON_A_BOARD = (PROGRAMS / "index_for_square.py").read_text("utf-8").partition("def best_move")[0]


@pytest.mark.parametrize(
    ("more", "verdict", "words"),
    [
        ("def game(board):\n    minimax(board.play(int(input())))", "correct", "minimax on a Board"),
        ("def show(board):\n    print(board.is_over)", "unsupported", "Each of minimax and show"),
        ("def outer(board):\n    return minimax(board) + board.size", "unsupported", "AttributeError"),
        ("class Mine:\n    def is_over(self): pass", "unsupported", "no adapter"),
    ],
)  # fmt: skip
def test_a_file_for_a_board(submit, more, verdict, words):
    file = submit(text=f"{ON_A_BOARD}\n{more}")
    report = check(file)
    assert report.verdict == verdict and words in repr(report)
    if verdict == "unsupported":
        assert "function=" in report.hint or "no adapter" in words
        assert "Its functions are: minimax" in check(file, function="nothing").said


def test_a_function_can_be_named(submit):
    assert check(PROGRAMS / "index_for_square.py", function="minimax").verdict == "correct"


def test_a_random_picker_fails_in_the_same_way_each_time():
    def unsure(board):
        return best(board) if board.moves_left < 3 else random.choice(board.moves())

    state = random.getstate()
    first, second = check(unsure), check(unsure)
    assert (first.verdict, first.cause, repr(first)) == ("wrong", "", repr(second))
    assert record(first.board, unsure).first_mistake is not None and random.getstate() == state


def test_a_file_cannot_change_the_recursion_limit_or_clear_the_screen(submit):
    limit = sys.getrecursionlimit()
    start = "import os.path, sys, subprocess\nsys.setrecursionlimit(10**6)\n"
    start += "os.system('echo > made')\nsubprocess.run('echo > made', shell=True)\n"
    assert check(submit(text=start + ON_A_BOARD)).verdict == "correct"
    assert sys.getrecursionlimit() == limit and not Path("made").exists()


def test_an_opponent_plays_what_it_returns():
    game = play(opponent=PROGRAMS / "index_for_square.py")
    click(game, 0)
    assert game.board == Board("X../O../...") and "Your program took square 3" in game.html
    game = play("X../.O./...", opponent=lambda board: None)
    click(game, 8)
    assert "returned None, which is not a legal move" in game.error


def test_the_stepper_says_when_tttlab_picked():
    game = settle(play(WIN_IN_ONE, opponent=on_boards.nested))
    assert "tttlab picks square 1" in settle(do(game, "why").below).recording.steps[-1].text
    game = settle(play(WIN_IN_ONE, opponent=lambda board: 5, returns="value", scores_for="O"))
    assert game.board.cells[1] == "O" and "tttlab took" in game.html


def test_the_line_that_returns_a_score_is_not_blamed_for_a_move_left_on_the_board():
    file = PROGRAMS / "plays_on_the_same_board.py"
    for board in ("XOX/.OO/.X.", "X../.O./..X", "XOX/OO./X.."):
        stepper = do(step_through(board, file), "move", "mistake")
        step = stepper.recording.steps[stepper.index]
        assert "board.score" not in step.recording.source[step.line]


def test_unfinished_claims_only_what_was_tried(monkeypatch):
    stalled = []

    def stalls(board):
        while board.moves_left == 6 and board.cells[:2] == "..":
            stalled[:] = [True]
        return weighted(board)

    monkeypatch.setattr("tttlab.students.limits.monotonic", lambda: 10**6 * len(stalled))
    report = check(stalls)
    assert report.verdict == "unfinished" and "Try a time limit of" in report.hint
    assert report.hint.startswith(
        "Its values are right on the boards with up to five empty squares"
    )


def test_a_reading_needs_a_program():
    for entry_point in (search, record, compare, step_through, play):
        with pytest.raises(ValueError, match="describe your own"):
            entry_point(WIN_IN_ONE, returns="move")
