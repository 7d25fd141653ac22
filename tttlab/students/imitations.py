"""The classic bugs. Each is a small change to the rules of minimax, so it can be imitated."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from math import inf
from typing import NamedTuple

from ..algorithms import Choice
from ..board import Board, all_positions

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]
LINES = ROWS + COLUMNS + DIAGONALS

Lines = list[tuple[int, int, int]]
Order = Callable[[str], list[int]]  # The empty squares, in the order in which they are tried.
# A value for X, a move if any beats the starting value, and the first move that is tried.
Prediction = tuple[float, int | None, int]


@dataclass(frozen=True)
class Rules:
    """The defaults are the right ones. In each pair, the first is for X and the second for O."""

    wins: tuple[float, float] = (1, -1)
    draw: float = 0
    aims: tuple[int, int] = (1, -1)  # 1 takes the highest value, and -1 the lowest.
    aims_if_o_starts: tuple[int, int] | None = None
    starts: tuple[float, float] = (-inf, -inf)  # The first "best", times the aim.
    tries: tuple[int, int] = (9, 9)
    depth: int = 9
    draw_first: bool = False
    keeps_last: bool = False
    zero_is_false: bool = False
    returns_move: bool = False
    misses: Lines | None = None
    missed_win: str = "goes on"  # Or it "scores 0", or "counts unless full".
    pruning_bug: str = ""
    # These are not bugs, but they decide which of the best moves is taken.
    is_weighted: bool = False
    takes_last_tie: bool = False
    fails_hard: bool = False

    def score(self, cells: str) -> float | None:
        """None if the game goes on."""
        is_full, made = "." not in cells, _lines_made(cells)
        if not made:
            return self.draw if is_full else None
        misses = None if self.missed_win == "counts unless full" and not is_full else self.misses
        seen = [line for line in made if line not in (misses or ())]
        if seen and not (is_full and self.draw_first):
            win = self.wins[cells[seen[0][0]] == "O"]
            return win * (1 + cells.count(".")) if self.is_weighted else win
        return self.draw if is_full or self.missed_win == "scores 0" else None


@cache
def _lines_made(cells: str, marks: str = "XO") -> Lines:
    return [(a, b, c) for a, b, c in LINES if cells[a] == cells[b] == cells[c] in marks]


def imitate(board: Board, at_root: Rules, below: Rules, order: Order) -> Prediction:
    """The function that picks the move may have a loop of its own, and so rules of its own."""
    table: dict[str, Choice] = {}

    def search(cells: str, rules: Rules, window: list[float], depth: int) -> Choice:
        score = below.score(cells) if depth else None
        if score is not None or depth == rules.depth:
            return score or 0, None
        if rules.pruning_bug == "caches" and cells in table:
            return table[cells]
        if rules.pruning_bug != "shares":
            window = window.copy()
        side = 0 if cells.count(".") % 2 else 1
        aim = ((not board.maximizing and rules.aims_if_o_starts) or rules.aims)[side]
        best, choice = window[side] if rules.fails_hard else rules.starts[side], None
        for move in order(cells)[: rules.tries[side]]:
            child = cells[:move] + "XO"[side] + cells[move + 1 :]
            value = aim * search(child, below, window, depth + 1)[0]
            is_forgotten = rules.keeps_last or (rules.zero_is_false and best == 0)
            takes_tie = value == best and (rules.takes_last_tie or rules.pruning_bug == "ties")
            if value > best or is_forgotten or takes_tie:
                best, choice = value, move
            window[side] = max(window[side], best)
            if rules.pruning_bug and window[0] >= -window[1]:
                break
        table[cells] = (choice or 0) if rules.returns_move else aim * best, choice
        return table[cells]

    value, move = search(board.cells, at_root, [-inf, -inf], 0)  # The window holds α and −β.
    return value, move, order(board.cells)[0]


class Bug(NamedTuple):
    label: str  # For the tally of a class.
    text: str
    forms: list[Rules]
    is_at_leaves: bool = False  # Does it give some finished game the wrong score?


def _missing(lines: Lines) -> Bug:
    names = " and ".join("-".join(map(str, line)) for line in lines)
    effects = ("goes on", "scores 0", "counts unless full")
    text = f"the test for a win does not look at the squares {names}."
    return Bug("missing line", text, [Rules(misses=lines, missed_win=e) for e in effects], True)


def _pruning(bug: str) -> list[Rules]:
    return [Rules(pruning_bug=bug), Rules(pruning_bug=bug, fails_hard=True)]


def _for_either_side(field: str, wrong: float, right: float) -> list[Rules]:
    pairs = ((wrong, wrong), (wrong, right), (right, wrong))
    return [Rules(**{field: pair}) for pair in pairs]  # type: ignore[arg-type]


def depth_limit(depth: int) -> Bug:
    text = f"it does not look far enough. It answers as a search to depth {depth} would."
    return Bug("does not look far enough", text, [Rules(depth=depth)])


START = "Start at -inf when maximising, and at inf when minimising."
BOTH_WINS = "One side's wins must score above a draw, and the other side's below it."
DRAW_FIRST = Bug(
    "draw tested before win",
    "it tests for a draw before a win, so a win on the last square scores as a draw. "
    "Test for a win first, and then test for a full board.",
    [Rules(draw_first=True)],
    is_at_leaves=True,
)
MISSING_LINES = [_missing(lines) for lines in (*([n] for n in LINES), ROWS, COLUMNS, DIAGONALS)]
BUGS = [  # The likeliest come first.
    DRAW_FIRST,
    Bug(
        "max and min swapped",
        "max and min are swapped, or the scores have the wrong sign. The side whose wins score "
        "above 0 must take the highest value, and the other side the lowest.",
        [Rules(aims=(-1, 1))],
    ),
    Bug(
        "both sides want the same",
        "both players want the same thing. One must take the highest value and the other the "
        "lowest. If you use one max for both on purpose, negate each child's value.",
        [Rules(aims=(1, 1)), Rules(aims=(-1, -1))],
    ),
    Bug(
        "win has the wrong sign",
        f"one side's wins have the wrong sign. {BOTH_WINS}",
        [Rules(wins=(1, 1)), Rules(wins=(-1, -1))],
        is_at_leaves=True,
    ),
    Bug(
        "win scored as a draw",
        f"one side's wins score the same as a draw. {BOTH_WINS}",
        [Rules(wins=(1, 0)), Rules(wins=(0, -1))],
        is_at_leaves=True,
    ),
    Bug(
        "no base case for a draw",
        "the base case misses a full board. Before trying any move, return 0 if no square is "
        "empty.",
        [Rules(draw=inf)],
        is_at_leaves=True,
    ),
    Bug(
        "draw scored as a win",
        "a draw is scored as a win for one side. A draw should score 0.",
        [Rules(draw=1), Rules(draw=-1)],
        is_at_leaves=True,
    ),
    Bug(
        "no base case",
        "it has no base case, or one that misses some finished games. Before trying any move, "
        "return the score if somebody has won or the board is full.",
        [Rules(wins=(inf, -inf), draw=inf)],
        is_at_leaves=True,
    ),
    Bug(
        "best starts at 0",
        f"the best score starts at 0, so a move that is worth less is never taken. {START}",
        _for_either_side("starts", 0, -inf),
    ),
    Bug(
        "best starts at the wrong infinity",
        "it returns an infinity in place of its best score, as it would if that score started at "
        f"the wrong infinity. {START} Return the best score after the loop.",
        _for_either_side("starts", inf, -inf),
    ),
    Bug(
        "tries only one move",
        "it tries only one move. It must loop over them all, and return after the loop. If it "
        "prunes, check the cutoff test, and that alpha and beta are not shared between the calls.",
        _for_either_side("tries", 1, 9),
    ),
    Bug(
        "keeps the last value",
        "it keeps the last move's value. Compare each value with the best so far.",
        [Rules(keeps_last=True)],
    ),
    Bug(
        "0 taken for no value",
        "`if not best` takes a draw's 0 for no value yet. Test `best is None` instead.",
        [Rules(zero_is_false=True)],
    ),
    Bug(
        "move returned for a score",
        "it returns a move where a score is needed. The recursion compares values: return the "
        "value, or (value, move), and unpack it.",
        [Rules(returns_move=True)],
    ),
    *MISSING_LINES,
    Bug(
        "flag not flipped",
        "both players want the same thing, because the flag that says who maximises is passed "
        "down unchanged. Flip it at each call.",
        [Rules(aims=(1, 1), aims_if_o_starts=(-1, -1))],
    ),
    Bug(
        "turn assumed",
        "it assumes whose turn it is. If a flag says who maximises, start it from the board, and "
        "not from a fixed default.",
        [Rules(aims_if_o_starts=(-1, 1)), Rules(aims=(-1, 1), aims_if_o_starts=(1, -1))],
    ),
    Bug(
        "tie with a bound",
        "it picks among tied moves at the root after pruning. A pruned move's score is only a "
        "bound, so the tie may be false: replace the best move only when a score is strictly "
        "better.",
        _pruning("ties"),
    ),
    Bug(
        "bounds cached as values",
        "it caches bounds as if they were values. After a cutoff, alpha-beta's score is only a "
        "bound: store which kind it is, or cache exact scores only.",
        _pruning("caches"),
    ),
    Bug(
        "alpha and beta shared",
        "alpha and beta are shared between all the calls. Each call needs its own copies, which "
        "it passes down and never back up.",
        _pruning("shares"),
    ),
]


def imitations(bugs: list[Bug], has_moves: bool) -> Iterator[tuple[Bug, Rules, Rules]]:
    """Each form of each bug, as the rules at the root and the rules below it."""
    choices = (False, True) if has_moves else (False,)
    for takes_last_tie, is_weighted, bug in product(choices, choices, bugs):
        right = Rules(is_weighted=is_weighted, takes_last_tie=takes_last_tie)
        for form in bug.forms:
            wrong = replace(form, is_weighted=is_weighted, takes_last_tie=takes_last_tie)
            yield bug, wrong, wrong
            if has_moves and not form.pruning_bug:
                yield bug, right, wrong
                yield bug, wrong, right


def why_wins_are_missed(is_missed: Callable[[Board], bool]) -> str:
    """The bug that would miss exactly the won boards that a function misses, if there is one."""
    won = [board for board in all_positions() if board.winner]
    missed = set(filter(is_missed, won))
    for bug in (DRAW_FIRST, *MISSING_LINES):
        unseen = {board for board in won if not bug.forms[0].score(board.cells)}
        if missed and missed in (unseen, {board for board in unseen if board.moves_left}):
            return f"Likely cause: {bug.text}"
    if missed and all(_lines_made(board.cells, ".") for board in missed):
        return (
            "It misses a win only when another line is empty. Check that three empty squares "
            "do not count as three in a row."
        )
    return ""
