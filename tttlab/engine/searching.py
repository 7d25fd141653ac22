"""Runs one counted search: picks the function and the view, and reads the answer."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self, cast

from ..algorithms import Choice
from ..board import Board
from ..position import Move, Position
from ..support.checks import sign
from .counting import TOO_DEEP, Counted, OnProgress, Tally, TooDeepError
from .evaluation import checked_for_symmetry, open_lines
from .options import NODE_LIMIT, Options
from .orders import list_moves
from .solver import TIME_LIMIT, Solver
from .views import RankMoves, View, needs_view
from .weighting import without_tie_break

OnVisit = Callable[[int, Move], None]  # Is told each node's depth, and the move that led to it.


@dataclass(frozen=True)
class SearchResult:
    """What a search found, and the work that it took.

    value           what the position is worth to MAX, or what your own function returned
    move            the first best move, or None if there is none or your function gave none
    nodes           how many positions were visited, the root and the leaves included
    leaves          how many of those were finished games, or lay at max_depth
    nodes_by_depth  the nodes at each depth, from the root's 1 downwards
    note            how to read the value, if a higher one is not always better for MAX
    """

    value: float
    move: Move
    nodes: int
    leaves: int
    nodes_by_depth: tuple[int, ...] = field(repr=False)
    note: str = field(default="", repr=False, compare=False)

    def __repr__(self) -> str:
        answer = f"value={self.value!r}, move={self.move!r}"
        note = f", note={self.note!r}" if self.note else ""
        return f"SearchResult({answer}, nodes={self.nodes}, leaves={self.leaves}{note})"


# A search of one position under fixed options, ready to be run again.
Search = Callable[[OnProgress, OnVisit | None], SearchResult]


def count(
    position: Position, options: Options, on_progress: OnProgress, on_visit: OnVisit | None = None
) -> SearchResult:
    tally = Tally(options.limit, on_progress)
    kind = Counted
    if on_visit:
        kind = _reporting(on_visit)
        on_visit(0, None)
    value, move = _run(position, options, tally, kind)
    tally.end_at(options.max_depth)
    return result_of(tally, value, move)


def _run(position: Position, options: Options, tally: Tally, kind: type[Counted]) -> Choice:
    root = kind.root(textbook_view(position, options, tally), tally)
    try:
        return cast(Choice, options.textbook_function()(root))
    except RecursionError:
        raise TooDeepError(TOO_DEEP) from None


def _reporting(on_visit: OnVisit) -> type[Counted]:
    class Reporting(Counted):
        """The textbook functions visit each child as soon as they have played its move."""

        depth = 0

        def play(self, move: Move) -> Self:
            child = super().play(move)
            child.depth = self.depth + 1
            on_visit(child.depth, move)
            return child

    return Reporting


def result_of(tally: Tally, value: float, move: Move) -> SearchResult:
    tally.check_in()
    by_depth = tally.nodes_by_depth()
    return SearchResult(without_tie_break(value), move, sum(by_depth), tally.leaves(), by_depth)


def root_view(position: Position, options: Options, tally: Tally) -> Position:
    """The position for a function with no test of the depth: the game seems to end at max_depth."""
    return textbook_view(position, options, tally, options.max_depth)


def textbook_view(
    position: Position, options: Options, tally: Tally, end_depth: int | None = None
) -> Position:
    """The position as the options show it. If they change nothing, it is not wrapped."""
    if not needs_view(options):
        return position
    rank_moves = None
    if options.order in ("best-first", "worst-first"):
        rank_moves = _move_ranker(position, options, tally)
    if options.symmetry and options.evaluate and options.evaluate is not open_lines:
        options = replace(options, evaluate=checked_for_symmetry(options.evaluate))
    view = View(position, options, rank_moves, end_depth)
    if options.order == "random":
        view.path_hash = f"{options.seed}:".encode()
    return view


def _move_ranker(root: Position, options: Options, tally: Tally) -> RankMoves:
    """Looks up true values for best-first and worst-first. That work has a limit of its own."""
    lookups = Tally(max(options.limit, NODE_LIMIT), lambda _: tally.check_in())
    solver = Solver(root, TIME_LIMIT, lookups.on_progress) if isinstance(root, Board) else None
    exact = replace(options, pruning=True, cache=True, order=None)

    def value_of(position: Any, moves_ahead: int | None) -> float:
        if solver and moves_ahead is None:
            solver.clock.restart()
            score = solver.score(position)
            return score if options.depth_weighting else sign(score)
        value, _ = _run(position, replace(exact, max_depth=moves_ahead), lookups, Counted)
        return value

    @lru_cache(maxsize=10_000)  # A search meets the same position again and again.
    def ranked_moves(position: Position, moves_ahead: int | None) -> list[Move]:
        left = None if moves_ahead is None else moves_ahead - 1
        highest_first = position.maximizing == (options.order == "best-first")
        tracer = sys.gettrace()
        sys.settrace(None)  # Under a recording's tracer, this work would be very slow.
        try:
            return sorted(
                list_moves(position),
                key=lambda move: value_of(position.play(move), left),
                reverse=highest_first,
            )
        finally:
            sys.settrace(tracer)

    return cast(RankMoves, ranked_moves)
