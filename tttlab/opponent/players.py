"""The computer player. Each move comes from one search, which can be run again to explain it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from time import monotonic
from typing import Any

from ..board import Board
from ..engine.counting import MAX_DEPTH, OnProgress, TimeLimit, ignore_progress
from ..engine.evaluation import open_lines
from ..engine.options import Options, can_weight
from ..engine.orders import RootOrder, list_moves
from ..engine.searching import SearchResult, count
from ..engine.solver import SolvedValues, Solver
from ..notation import read_as
from ..position import IllegalMoveError, Move, Position, SearchTooBigError
from ..support.checks import one_of, plain_seed

LOOK_AHEAD = {"easy": 1, "medium": 2, "hard": 4, "impossible": None}
TEXTBOOK_MOVES = 9  # With more empty squares than this, Impossible needs the solver.
EVERY_MOVE_SOLVED = 16  # With more than this, it stops at the first move that is best.
LEVEL_SECONDS = 4.0  # For Easy, Medium and Hard to look as far ahead as they should.
PROOF_SECONDS = 1.6  # For Impossible to find the best move.
DEEPENING_SECONDS = 0.5  # For iterative deepening, when either of those runs out.
TWO_PLY_NODES = 20_000  # Enough to look two moves ahead on any Board.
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
    program: Any = None  # The user's program that ran, if it was not the textbook function.

    @property
    def unseen_work(self) -> str:
        """What else the time was spent on."""
        parts = []
        if self.solver_nodes:
            parts.append(f"{self.solver_nodes:,} positions in the solver")
        if self.earlier_nodes:
            parts.append(f"{self.earlier_nodes:,} nodes in other passes")
        return " and ".join(parts)


def choose_move(board: Board, level: str = "impossible", *, seed: int | None = None) -> int:
    """The computer's move at "easy", "medium", "hard" or "impossible". Ties are broken at random.

    >>> choose_move(Board("XX./.O./..."), "medium")
    2
    """
    board = read_as(Board, board)
    style = Style(one_of("level", level, LOOK_AHEAD))
    return int(decide(board, style, Random(plain_seed(seed)), ignore_progress).move)


def decide(position: Position, style: Style, random: Random, on_progress: OnProgress) -> Decision:
    if position.is_over:
        raise IllegalMoveError("The game is over, so there is no move to choose.")
    started = monotonic()
    moves = list_moves(position).copy()
    if not moves:
        raise ValueError(NO_MOVES)
    # Picking among "tied" moves after pruning would be a mistake, since most have only bounds.
    # Shuffling first and keeping the first best is safe.
    if style.shuffle:
        random.shuffle(moves)
    options = Options(
        pruning=style.pruning,
        depth_weighting=style.depth_weighting and can_weight(position),
        max_depth=LOOK_AHEAD[style.level],
        order=RootOrder(moves) if style.shuffle else None,
    )
    if options.max_depth:
        decision = _first_in_time(position, [options], LEVEL_SECONDS, on_progress)
    elif not isinstance(position, Board):
        attempts = [options, replace(options, pruning=True, cache=True)]
        decision = _first_in_time(position, attempts, PROOF_SECONDS / 2, on_progress)
    elif position.moves_left <= TEXTBOOK_MOVES:
        decision = _decision(position, options, count(position, options, on_progress))
    else:
        decision = _best_on_big_board(position, options, on_progress)
    return replace(decision, seconds=monotonic() - started)


def _decision(position: Position, options: Options, found: SearchResult) -> Decision:
    # A search names no move if every move is worth ∞ to the other side. Then any is a best one.
    move = list_moves(position)[0] if found.move is None else found.move
    return Decision(position, options, move, found.nodes)


def _first_in_time(
    position: Position, attempts: list[Options], seconds: float, on_progress: OnProgress
) -> Decision:
    """The move of the first search that ends in time, or else that of iterative deepening."""
    earlier = 0
    for options in attempts:
        clock = TimeLimit(seconds, on_progress)
        with suppress(SearchTooBigError):
            decision = _decision(position, options, count(position, options, clock))
            return replace(decision, earlier_nodes=earlier)
        earlier += clock.nodes
    return _deepen(position, attempts[0], on_progress, earlier)


def _best_on_big_board(board: Board, options: Options, on_progress: OnProgress) -> Decision:
    solver = Solver(board, PROOF_SECONDS, on_progress)
    try:
        decision = _prove(board, options, solver, on_progress)
    except SearchTooBigError:
        order = replace(options.order, below="center-first") if options.order else "center-first"
        decision = _deepen(board, replace(options, order=order, evaluate=open_lines), on_progress)
    solver.table.clear()
    return replace(decision, solver_nodes=solver.nodes)


def _prove(board: Board, options: Options, solver: Solver, on_progress: OnProgress) -> Decision:
    """Asks the solver, through a search of depth 1 that the stepper can show."""
    best = solver.solve(board)
    after = board.play(best.move)
    solved = SolvedValues(solver, options.depth_weighting)
    solved.scores[after] = best.value * (board.moves_left + 1 - best.plies)
    # No move beats what the solver proved, so with that bound alpha-beta stops on finding it.
    if board.maximizing:
        solved.beta = solved(after)
    else:
        solved.alpha = solved(after)
    is_big = board.moves_left > EVERY_MOVE_SOLVED
    options = replace(options, pruning=is_big, max_depth=1, evaluate=solved)
    try:
        found = count(board, options, on_progress)
    except SearchTooBigError:  # There is no time for the other moves, but this one is proved.
        options = replace(options, pruning=True, order=(best.move,))
        found = count(board, options, on_progress)
    return _decision(board, options, found)


def _deepen(
    position: Position, options: Options, on_progress: OnProgress, earlier: int = 0
) -> Decision:
    """Iterative deepening: look one move further each time, and keep the last full answer."""
    deepest = options.max_depth or MAX_DEPTH
    options = replace(options, pruning=True, cache=True, max_depth=1)
    found = count(position, options, on_progress)
    nodes = earlier + found.nodes
    clock = TimeLimit(DEEPENING_SECONDS, on_progress)
    for depth in range(2, deepest + 1):
        if _is_proved(position, options, found):
            break
        # With the last pass's move first, a slower way to the same win never replaces it.
        order = options.order if isinstance(position, Board) else (found.move,)
        deeper = replace(options, max_depth=depth, order=order)
        try:
            if depth == 2:  # Even a slow device must see a threat, so this pass is not timed.
                result = count(position, replace(deeper, limit=TWO_PLY_NODES), on_progress)
            else:
                result = count(position, deeper, clock)
        except SearchTooBigError:
            nodes += clock.nodes
            break
        nodes += result.nodes
        options, found = deeper, result
    decision = _decision(position, options, found)
    unproved = not _is_proved(position, options, found)
    return replace(decision, earlier_nodes=nodes - found.nodes, unproved=unproved)


def _is_proved(position: Position, options: Options, found: SearchResult) -> bool:
    """Could no deeper search find a better move?"""
    # On a Board nothing beats a win. Another game may pay more beyond the depth limit.
    if isinstance(position, Board) and abs(found.value) >= 1:
        return True
    depth_reached = len(found.nodes_by_depth) - 1
    return depth_reached != options.max_depth
