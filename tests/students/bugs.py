"""The classic bugs, each as a change to programs/tutorial.py, with the cause that is named."""

from ..helpers import PROGRAMS

TUTORIAL = (PROGRAMS / "tutorial.py").read_text("utf-8")
UNDO = '                board[r][c] = " "\n'
BUGS = {
    "both_maximise": ("else min(best", "else max(best", ""),
    "both_wins_alike": ("return depth - 10", "return 10 - depth", "win has the wrong sign"),
    "divides_by_zero": ("return 0", "return 1 / 0", "ZeroDivisionError"),
    "eight_squares": ('== " ":\n', '== " " and (r, c) != (2, 2):\n', ""),
    "marks_swapped": ('"O" if is_max else "X"', '"X" if is_max else "O"', "one side moves twice"),
    "missing_diagonal": (", (2, 4, 6)]", "]", "missing line"),
    "no_draw_case": ("    if not blanks(board):\n        return 0\n", "", "no base case for a draw"),
    "no_return": ("    return best\n", "", "returns nothing"),
    "no_undo": (UNDO, "", "move not taken back"),
    "short_sighted": ("    best = -inf", "    if depth > 1:\n        return 0\n    best = -inf", "does not look far enough"),
    "starts_at_zero": ("best = -inf if is_max else inf", "best = 0", "best starts at 0"),
    "turn_not_passed": ("not is_max)", "is_max)", "one side moves twice"),
    "win_scores_zero": ("return depth - 10", "return 0", "win scored as a draw"),
    "picker_reversed": ("worth = minimax", "worth = -minimax", "max and min swapped"),
    "picker_no_return": ("    return choice\n", "", "returns nothing"),
}  # fmt: skip


def with_bug(name):
    old, new, _ = BUGS[name]
    assert TUTORIAL.count(old) == 1
    return TUTORIAL.replace(old, new)
