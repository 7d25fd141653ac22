"""The computer player. Each move comes from one search, which can be run again to explain it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from ..board import Board
from ..engine.counting import MAX_DEPTH, OnProgress, ignore_progress
from ..engine.options import Options, can_weight
from ..engine.searching import count
from ..engine.solver import Solver
from ..engine.views import open_lines
from ..notation import read_as
from ..position import IllegalMoveError, Move, Position, SearchTooBigError
from ..support.checks import one_of, plain_seed, sign

if TYPE_CHECKING:
    from ..recording.story import Program

LOOK_AHEAD = {"easy": 1, "medium": 2, "hard": 4, "impossible": None}
TEXTBOOK_MOVES = 9  # With more empty squares than this, Impossible needs the solver.
EVERY_MOVE_SOLVED = 16  # With more than this, it stops at the first move that is best.
PROOF_SECONDS, GUESS_SECONDS = 1.6, 0.5
NO_MOVES = "A position that is not over has no moves. Check is_over against moves()."


@dataclass(frozen=True)
class Style:
    level: str = "impossible"
    pruning: bool = True
    depth_weighting: bool = True
    shuffle: bool = True


@dataclass(frozen=True)
class Decision:
    """`nodes` are those of the one search that `options` describe, and that chose the move."""

    position: Position
    options: Options
    move: Move
    nodes: int = 0
    seconds: float = 0
    solver_nodes: int = 0
    earlier_nodes: int = 0  # In searches other than the one that chose.
    unproved: bool = False
    program: Program | None = None  # What ran, if not the textbook function.

    @property
    def unseen_work(self) -> str:
        """What else the time was spent on."""
        parts = [f"{self.solver_nodes:,} positions in the solver"] if self.solver_nodes else []
        parts += [f"{self.earlier_nodes:,} nodes in other passes"] if self.earlier_nodes else []
        return " and ".join(parts)


class TimeLimit:
    """An `on_progress` that stops any search once its seconds are spent."""

    def __init__(self, seconds: float, on_progress: OnProgress) -> None:
        self.deadline, self.on_progress, self.nodes = monotonic() + seconds, on_progress, 0

    def __call__(self, nodes: int) -> None:
        self.nodes = nodes
        self.on_progress(nodes)
        if monotonic() > self.deadline:
            raise SearchTooBigError


def _searched(
    position: Position, options: Options, on_progress: OnProgress
) -> tuple[Decision, float]:
    found = count(position, options, on_progress)
    if found.move is None:
        raise ValueError(NO_MOVES)
    return Decision(position, options, found.move, found.nodes), found.value


def choose_move(board: Board, level: str = "impossible", *, seed: int | None = None) -> int:
    """The computer's move at "easy", "medium", "hard" or "impossible". Ties fall at random.

    >>> choose_move(Board("XX./.O./..."), "medium")
    2
    """
    board = read_as(Board, board)
    style = Style(one_of("level", level, LOOK_AHEAD))
    return int(decide(board, style, Random(plain_seed(seed)), ignore_progress).move)


def decide(position: Position, style: Style, random: Random, on_progress: OnProgress) -> Decision:
    if position.is_over:
        raise IllegalMoveError("The game is over, so there is no move to choose.")
    started, moves = monotonic(), list(position.moves())
    # Picking among "tied" moves after pruning would blunder, since most carry only bounds.
    # Shuffling first and keeping the first best is safe.
    if style.shuffle:
        random.shuffle(moves)
    options = Options(
        pruning=style.pruning,
        depth_weighting=style.depth_weighting and can_weight(position),
        max_depth=LOOK_AHEAD[style.level],
        root_order=tuple(moves) if style.shuffle else None,
    )
    if options.max_depth is not None:
        decision, _ = _searched(position, options, on_progress)
    elif isinstance(position, Board):
        decision = _best_on_board(position, options, on_progress)
    else:
        decision = _best_in_any_game(position, options, on_progress)
    return replace(decision, seconds=monotonic() - started)


def _best_on_board(board: Board, options: Options, on_progress: OnProgress) -> Decision:
    if board.moves_left <= TEXTBOOK_MOVES:
        return _searched(board, options, on_progress)[0]
    solver = Solver(board, PROOF_SECONDS, on_progress)
    try:
        decision = _prove(board, options, solver, on_progress)
    except SearchTooBigError:
        guessing = replace(options, order="center-first", evaluate=open_lines)
        decision = _deepen(board, guessing, on_progress)
    solver.table.clear()
    return replace(decision, solver_nodes=solver.nodes)


def _best_in_any_game(position: Position, options: Options, on_progress: OnProgress) -> Decision:
    """Searches to the end as asked, or else with pruning and a cache, or else as far as it can."""
    given_up = 0
    for attempt in (options, replace(options, pruning=True, cache=True)):
        in_time = TimeLimit(PROOF_SECONDS / 2, on_progress)
        with suppress(SearchTooBigError):
            return replace(_searched(position, attempt, in_time)[0], earlier_nodes=given_up)
        given_up += in_time.nodes
    decision = _deepen(position, options, on_progress)
    return replace(decision, earlier_nodes=decision.earlier_nodes + given_up)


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


def _deepen(position: Position, options: Options, on_progress: OnProgress) -> Decision:
    """Iterative deepening: look one move further each time, and keep the last full answer."""
    in_time, earlier = TimeLimit(GUESS_SECONDS, on_progress), 0
    options = replace(options, pruning=True, cache=True, max_depth=2).checked(position)
    decision, value = _searched(position, options, on_progress)
    for depth in range(3, getattr(position, "moves_left", MAX_DEPTH) + 1):
        if abs(value) >= 1:
            break
        try:
            deeper, value = _searched(position, replace(options, max_depth=depth), in_time)
        except SearchTooBigError:
            earlier += in_time.nodes
            break
        earlier, decision = earlier + decision.nodes, deeper
    # Guesses lie strictly between −1 and 1, so anything beyond is a proved result.
    return replace(decision, earlier_nodes=earlier, unproved=abs(value) < 1)
