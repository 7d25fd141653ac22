"""The computer player. Each move comes from one search, which can be run again to explain it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from ..board import Board, require_board
from ..engine.counting import OnProgress, ignore_progress
from ..engine.options import Options
from ..engine.searching import count
from ..engine.solver import Solver
from ..engine.views import open_lines
from ..position import IllegalMoveError, SearchTooBigError
from ..support.checks import one_of, plain_seed, sign

if TYPE_CHECKING:
    from ..recording.story import Program

LOOK_AHEAD = {"easy": 1, "medium": 2, "hard": 4, "impossible": None}
TEXTBOOK_MOVES = 9  # With more empty squares than this, Impossible needs the solver.
EVERY_MOVE_SOLVED = 16  # With more than this, it stops at the first move that is best.
PROOF_SECONDS, GUESS_SECONDS = 1.6, 0.5


@dataclass(frozen=True)
class Style:
    level: str = "impossible"
    pruning: bool = True
    depth_weighting: bool = True
    shuffle: bool = True


@dataclass(frozen=True)
class Decision:
    """`nodes` are those of the one search that `options` describe, and that chose the move."""

    board: Board
    options: Options
    move: int
    nodes: int = 0
    seconds: float = 0
    solver_nodes: int = 0
    earlier_nodes: int = 0  # In passes of iterative deepening other than the one that chose.
    unproved: bool = False
    program: Program | None = None  # What ran, if not the textbook function.

    @property
    def unseen_work(self) -> str:
        """What else the time was spent on."""
        parts = [f"{self.solver_nodes:,} positions in the solver"] if self.solver_nodes else []
        parts += [f"{self.earlier_nodes:,} nodes in other passes"] if self.earlier_nodes else []
        return " and ".join(parts)


def _searched(board: Board, options: Options, on_progress: OnProgress) -> tuple[Decision, float]:
    found = count(board, options, on_progress)
    return Decision(board, options, found.move, found.nodes), found.value


def choose_move(board: Board, level: str = "impossible", *, seed: int | None = None) -> int:
    """The computer's move at "easy", "medium", "hard" or "impossible". Ties fall at random.

    >>> choose_move(Board("XX./.O./..."), "medium")
    2
    """
    require_board(board)
    style = Style(one_of("level", level, LOOK_AHEAD))
    return decide(board, style, Random(plain_seed(seed)), ignore_progress).move


def decide(board: Board, style: Style, dice: Random, on_progress: OnProgress) -> Decision:
    if board.is_over:
        raise IllegalMoveError("The game is over, so there is no move to choose.")
    started, moves = monotonic(), board.moves()
    # Picking among "tied" moves after pruning would blunder, since most carry only bounds.
    # Shuffling first and keeping the first best is safe.
    if style.shuffle:
        dice.shuffle(moves)
    options = Options(
        pruning=style.pruning,
        depth_weighting=style.depth_weighting,
        max_depth=LOOK_AHEAD[style.level],
        root_order=tuple(moves) if style.shuffle else None,
    )
    if options.max_depth is not None or board.moves_left <= TEXTBOOK_MOVES:
        decision, _ = _searched(board, options, on_progress)
    else:
        solver = Solver(board, PROOF_SECONDS, on_progress)
        try:
            decision = _prove(board, options, solver, on_progress)
        except SearchTooBigError:
            decision = _deepen(board, options, on_progress)
        decision = replace(decision, solver_nodes=solver.nodes)
        solver.table.clear()
    return replace(decision, seconds=monotonic() - started)


def _prove(board: Board, options: Options, solver: Solver, on_progress: OnProgress) -> Decision:
    best = solver.solve(board)
    after = board.play(best.move)
    scores = {after: best.value * (board.moves_left + 1 - best.plies)}

    def exact_value(position: Board) -> int:
        if position not in scores:  # Kept, so that explaining the move needs no solving.
            scores[position] = solver.score(position)
        score = scores[position]
        return score if options.depth_weighting else sign(score)

    options = replace(options, pruning=False, max_depth=1, evaluate=exact_value, exact_horizon=True)
    # Nothing beats what the solver proved, so with that bound alpha-beta stops on finding it.
    window = (-inf, exact_value(after)) if board.maximizing else (exact_value(after), inf)
    shortcut = replace(options, pruning=True, window=window)
    try:
        options = options if board.moves_left <= EVERY_MOVE_SOLVED else shortcut
        return _searched(board, options, on_progress)[0]
    except SearchTooBigError:  # No time left for the other moves, but this one is proved.
        return _searched(board, replace(shortcut, root_order=(best.move,)), on_progress)[0]


def _deepen(board: Board, options: Options, on_progress: OnProgress) -> Decision:
    """Iterative deepening: look one move further each time, and keep the last full answer."""
    deadline, earlier, unfinished = monotonic() + GUESS_SECONDS, 0, 0

    def until_deadline(nodes: int) -> None:
        nonlocal unfinished
        on_progress(nodes)
        if monotonic() > deadline:
            unfinished = nodes
            raise SearchTooBigError

    options = replace(options, pruning=True, cache=True, order="center-first", evaluate=open_lines)
    options = replace(options, max_depth=2).checked(board)
    decision, value = _searched(board, options, on_progress)
    with suppress(SearchTooBigError):
        for depth in range(3, board.moves_left + 1):
            if abs(value) >= 1:
                break
            deeper, value = _searched(board, replace(options, max_depth=depth), until_deadline)
            earlier, decision = earlier + decision.nodes, deeper
    # Guesses lie strictly between −1 and 1, so anything beyond is a proved result.
    return replace(decision, earlier_nodes=earlier + unfinished, unproved=abs(value) < 1)
