"""Says whether a verdict and its hint are true of a generated program."""

from . import BUGS, Program
from .truth import RIGHT

NOT_TAKEN_BACK = {"no undo", "cut before undo", "shallow copy", "no copy", "picker no undo"}
MISSED_WINS = {*BUGS["win test"], "one side never wins"}
TURNS = {"turn not passed", "picker wrong turn"}

CAUSES = {  # Words of a hint, and the planted bugs of which they are true.
    "overlooks the squares 6-7-8.": {"missing row"},
    "overlooks the squares 2-5-8.": {"missing column"},
    "overlooks the squares 2-4-6.": {"missing diagonal"},
    "a line is missing": set(),
    "three empty squares": {"empty line counts"},
    "plays on after a win": MISSED_WINS,
    "tests for a draw before a win": {"draw first"},
    "base case misses a full board": {"no draw case"},
    "it has no base case": {"no draw case", *MISSED_WINS},
    "base case misses this board": {"no draw case", *MISSED_WINS},
    "a draw is scored as a win": {"draw is a win"},
    "taken off a draw's score": {"draw has depth"},
    "one side's wins have the wrong sign": {"wrong sign"},
    "wins score the same as a draw": {"one side never wins", "draw is a win"},
    "max and min are swapped": {"scores swapped", "picker reversed"},
    "is passed down unchanged": {"turn not passed"},
    "both players want the same thing": {"same aim"},
    "assumes whose turn it is": {"picker wrong turn"},
    "moves twice in a row": TURNS,
    "best score starts at 0": {"starts at zero", "picker starts at zero"},
    "starts at the wrong infinity": {"starts unbeatable"},
    "tries only one move": {"early return", "picker early return"},
    "breaks out of the loop after one move": {"cut reversed", "window swapped", "wrong bound"},
    "keeps the last move's value": {"keeps last", "picker keeps last"},
    "picks among tied moves": {"root ties"},
    "caches bounds": {"cached bounds"},
    "something that it remembers": {*BUGS["cache"], "picker never resets", "tally not restored"},
    "is not taken back": {*NOT_TAKEN_BACK, "tally not restored"},
    "end in a return": {
        "no return",
        "picker no return",
        "early return",
    },  # It can leave a path bare.
    "unpack it, as in": {"not unpacked"},
    "a pair with a number": {"not unpacked"},
}


def complaint(program: Program, verdict: str, hint: str) -> str:
    """What is false in them, or "". A hint that CAUSES lacks is reported too, to be read."""
    convicts = verdict in ("wrong", "crashed")
    # A perfect player may be called correct, with a plain word about its values.
    if verdict == "correct" and "values were not checked" in hint and program.truth.games == RIGHT:
        return ""
    if convicts if program.truth.is_correct else verdict == "correct":
        return f"false verdict: {verdict}, though the truth is {program.truth.label}. {hint}"
    if not convicts or not hint:
        return ""
    bugs = next((bugs for words, bugs in CAUSES.items() if words in hint), None)
    if bugs is None:
        return f"unlisted cause: {hint}"
    return "" if program.bug in bugs else f"false cause: {hint}"
