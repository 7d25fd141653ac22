"""The classic bugs, each as a small change to the search, so that we can predict its answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from math import inf

from ...board import Board
from ...board.grid import squares_in
from ..reading.ways import positions
from . import causes
from .causes import Cause

LINES = [squares_in(line) for line in Board().grid.lines]


def why_wins_are_missed(is_missed: Callable[[Board], bool]) -> str:
    """A cause that would miss exactly the won boards that a function misses, if there is one."""
    won = [board for board in positions() if board.winner]
    missed = set(filter(is_missed, won))
    if missed == {board for board in won if not board.moves_left}:
        return causes.DRAW_FIRST.likely.text
    for lines in _sets_of_lines():
        blind = Rules(blind_to=tuple(lines))
        unseen = {board for board in won if not blind.score(board.cells)}
        if missed in (unseen, {board for board in unseen if board.moves_left}):
            return causes.missing_lines(lines).likely.text
    if 0 < len(missed) < len(won) and all("..." in _lines_of(board.cells) for board in missed):
        return (
            "It misses a win only when another line is empty. Check that three empty squares "
            "do not count as three of a kind."
        )
    return ""


def _lines_of(cells: str) -> list[str]:
    return [cells[a] + cells[b] + cells[c] for a, b, c in LINES]


@cache
def _lines_made(cells: str) -> dict[tuple[int, ...], str]:
    lines = zip(LINES, _lines_of(cells), strict=True)
    return {line: marks for line, marks in lines if marks in ("XXX", "OOO")}


def _sets_of_lines() -> list[list[tuple[int, ...]]]:
    """Each line alone, and then all the rows, all the columns and both diagonals."""
    gaps = ([1], [3], [2, 4])
    families = [[line for line in LINES if line[1] - line[0] in gap] for gap in gaps]
    return [[line] for line in LINES] + families


@dataclass(frozen=True)
class Rules:
    """Minimax's rules. The defaults are the right ones. Pairs are for X, then O."""

    wins: tuple[float, float] = (1, -1)
    draw: float = 0
    aims: tuple[int, int] = (1, -1)
    starts: tuple[float, float] = (-inf, -inf)  # The first "best", in the direction of the aim.
    tries: tuple[int, int] = (9, 9)
    draw_first: bool = False
    keeps_last: bool = False
    zero_is_false: bool = False
    returns_move: bool = False
    blind_to: tuple[tuple[int, ...], ...] = ()
    unseen_win: str = "goes on"  # Or it "scores 0", or "counts unless full".
    is_weighted: bool = False
    takes_last_tie: bool = False

    def score(self, cells: str) -> float | None:
        """None if the game goes on."""
        is_full = "." not in cells
        made = _lines_made(cells)
        if not made:
            return self.draw if is_full else None
        sees_all = self.unseen_win == "counts unless full" and not is_full
        seen = [marks for line, marks in made.items() if line not in self.blind_to or sees_all]
        if seen and not (is_full and self.draw_first):
            win = self.wins[0] if seen[0] == "XXX" else self.wins[1]
            return win * (1 + cells.count(".")) if self.is_weighted else win
        return self.draw if is_full or self.unseen_win == "scores 0" else None


Prediction = tuple[float, int | None]  # A value for X, and a move if any beats the start.
Model = Callable[[str], Prediction]
Order = Callable[[str], list[int]]


def _side(cells: str) -> int:
    """0 on X's turn and 1 on O's, as the pairs in Rules are ordered."""
    return 0 if cells.count(".") % 2 else 1


def _after(cells: str, move: int) -> str:
    return cells[:move] + "XO"[_side(cells)] + cells[move + 1 :]


def _minimax_bugs() -> Iterator[tuple[Cause, Rules]]:
    yield causes.DRAW_FIRST, Rules(draw_first=True)
    yield causes.SWAPPED, Rules(aims=(-1, 1))
    yield from ((causes.SAME_AIM, Rules(aims=aims)) for aims in ((1, 1), (-1, -1)))
    yield from ((causes.WRONG_SIGN, Rules(wins=wins)) for wins in ((1, 1), (-1, -1)))
    yield from ((causes.WIN_IS_A_DRAW, Rules(wins=wins)) for wins in ((1, 0), (0, -1)))
    yield from ((causes.DRAW_IS_NOT_ZERO, Rules(draw=draw)) for draw in (1, -1))
    yield from ((causes.DRAW_HAS_DEPTH, Rules(draw=draw)) for draw in (0.5, -0.5))
    yield causes.NO_DRAW_CASE, Rules(draw=inf)
    yield causes.NO_BASE_CASE, Rules(wins=(inf, -inf), draw=inf)
    yield causes.INFINITE_WINS, Rules(wins=(inf, -inf))
    yield causes.INFINITE_WINS, Rules(starts=(-1, -1))
    for wrong, cause in ((0, causes.STARTS_AT_ZERO), (inf, causes.STARTS_UNBEATABLE)):
        for starts in ((wrong, wrong), (wrong, -inf), (-inf, wrong)):
            yield cause, Rules(starts=starts)
    yield from ((causes.EARLY_RETURN, Rules(tries=tries)) for tries in ((1, 1), (1, 9), (9, 1)))
    yield causes.KEEPS_LAST, Rules(keeps_last=True)
    yield causes.ZERO_IS_FALSE, Rules(zero_is_false=True)
    yield causes.MOVE_FOR_SCORE, Rules(returns_move=True)
    for lines in _sets_of_lines():
        for unseen_win in ("goes on", "scores 0", "counts unless full"):
            yield causes.missing_lines(lines), Rules(blind_to=tuple(lines), unseen_win=unseen_win)


def models(order: Order, for_moves: bool) -> Iterator[tuple[Cause, Model]]:
    """Each cause, with what a program that has it would answer. The likeliest come first."""

    @cache
    def search(cells: str, here: Rules, below: Rules) -> Prediction:
        side = _side(cells)
        aim, best, choice = here.aims[side], here.starts[side], None
        for move in order(cells)[: here.tries[side]]:
            child = _after(cells, move)
            score = below.score(child)
            value = aim * (search(child, below, below)[0] if score is None else score)
            is_forgotten = here.keeps_last or (here.zero_is_false and best == 0)
            if value > best or is_forgotten or (here.takes_last_tie and value == best):
                best, choice = value, move
        return (choice or 0 if here.returns_move else aim * best), choice

    def model(here: Rules, below: Rules) -> Model:
        return lambda cells: search(cells, here, below)

    def by_turn(for_x: Rules, for_o: Rules) -> Model:
        return lambda cells: search(cells, *[(for_x, for_o)[_side(cells)]] * 2)

    # Which of several equal moves it takes is no bug, but a model must get that right too.
    habits = [(False, False), (True, False), (False, True), (True, True)]
    for is_weighted, takes_last_tie in habits if for_moves else habits[:1]:
        right = Rules(is_weighted=is_weighted, takes_last_tie=takes_last_tie)
        for cause, rules in _minimax_bugs():
            bug = replace(rules, is_weighted=is_weighted, takes_last_tie=takes_last_tie)
            yield cause, model(bug, bug)
            if for_moves:  # The function that picks the move may have a loop of its own.
                yield from ((cause, model(*pair)) for pair in ((right, bug), (bug, right)))
        yield (
            causes.NOT_FLIPPED,
            by_turn(replace(right, aims=(1, 1)), replace(right, aims=(-1, -1))),
        )
        swapped = replace(right, aims=(-1, 1))
        yield from (
            (causes.FIXED_FLAG, by_turn(*pair)) for pair in ((right, swapped), (swapped, right))
        )
        for cause in (causes.ROOT_TIES, causes.CACHED_BOUNDS, causes.SHARED_BOUNDS):
            for fails_hard in (False, True):
                yield cause, _pruning_model(cause, order, right, fails_hard)


def _pruning_model(bug: Cause, order: Order, rules: Rules, fails_hard: bool) -> Model:
    def search(cells: str, window: list[float], table: dict[str, Prediction]) -> Prediction:
        score = rules.score(cells)
        if score is not None:
            return score, None
        if bug == causes.CACHED_BOUNDS and cells in table:
            return table[cells]
        window = window if bug == causes.SHARED_BOUNDS else window.copy()
        side = _side(cells)
        aim, better = rules.aims[side], max if side == 0 else min
        best, choice = window[side] if fails_hard else -aim * inf, None
        for move in order(cells):
            value, _ = search(_after(cells, move), window, table)
            if aim * value > aim * best or (bug == causes.ROOT_TIES and value == best):
                best, choice = value, move
            window[side] = better(window[side], best)
            if window[0] >= window[1]:
                break
        table[cells] = best, choice
        return best, choice

    return lambda cells: search(cells, [-inf, inf], {})
