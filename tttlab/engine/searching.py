"""Runs one counted search: picks the function and the view, and reads the answer."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self, cast

from ..board import Board
from ..position import Move, Position
from ..support.checks import sign
from .counting import TOO_DEEP, Counted, OnProgress, Tally, TooDeepError
from .options import NODE_LIMIT, Options
from .solver import TIME_LIMIT, Solver
from .views import Oracle, View, needs_view

OnVisit = Callable[[int, Move], None]  # Is told each node's depth, and the move that led to it.


@dataclass(frozen=True)
class SearchResult:
    """What a search found, and the work that it took.

    value           what the position is worth to MAX, or what your own function returned
    move            the first best move, or None if there is none or your function gave none
    nodes           how many positions were visited, the root and the leaves included
    leaves          how many of those were finished games, or lay at max_depth
    nodes_by_depth  the nodes at each depth, from the root's 1 downwards
    """

    value: float
    move: Move
    nodes: int
    leaves: int
    nodes_by_depth: tuple[int, ...] = field(repr=False)


# A search of one position under fixed options, ready to be run again.
Search = Callable[[OnProgress, OnVisit | None], SearchResult]


def count(
    position: Position, options: Options, on_progress: OnProgress, on_visit: OnVisit | None = None
) -> SearchResult:
    tally = Tally(options.limit, on_progress)
    kind = _reporting(on_visit) if on_visit else Counted
    root = kind.root(textbook_view(position, options, tally), tally)
    if on_visit:
        on_visit(0, None)
    try:
        value, move = options.textbook_function()(root)
    except RecursionError:
        raise TooDeepError(TOO_DEEP) from None
    tally.end_at(options.max_depth)
    return result_of(tally, value, move)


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
    return SearchResult(value, move, sum(by_depth), tally.leaves(), by_depth)


def root_view(position: Position, options: Options, tally: Tally) -> Position:
    """The position as the options show it. If none touches it, it is quicker to search bare."""
    if not needs_view(options):
        return position
    is_ranked = options.order in ("best-first", "worst-first")
    return View(position, options, _oracle(position, options, tally) if is_ranked else None)


def textbook_view(position: Position, options: Options, tally: Tally) -> Position:
    """The position for a textbook function, which has its own test of the depth."""
    if options.max_depth is not None:
        options = replace(options, tests_depth=True)
    return root_view(position, options, tally)


@contextmanager
def _untraced() -> Iterator[None]:
    """For work that is no part of a search. Under a recording's tracer it would crawl."""
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(tracer)


def _oracle(root: Position, options: Options, tally: Tally) -> Oracle:
    """Looks up true values for best-first and worst-first. Its work is not counted."""

    def on_progress(nodes: int) -> None:
        tally.check_in()

    exact = replace(options, pruning=True, cache=True, order=None, root_order=None)
    exact = replace(exact, limit=max(options.limit, NODE_LIMIT))
    solver = Solver(root, TIME_LIMIT, on_progress) if isinstance(root, Board) else None

    def value_of(position: Position, moves_ahead: int | None) -> float:
        if solver and isinstance(position, Board) and moves_ahead is None:
            solver.restart_clock()
            score = solver.score(position)
            return score if options.depth_weighting else sign(score)
        return count(position, replace(exact, max_depth=moves_ahead), on_progress).value

    @lru_cache(maxsize=10_000)  # A search meets the same position again and again.
    def ranked_moves(position: Position, moves_ahead: int | None) -> list[Move]:
        left = None if moves_ahead is None else moves_ahead - 1
        moves = list(position.moves())
        highest_first = position.maximizing == (options.order == "best-first")
        with _untraced():
            return sorted(
                moves, key=lambda move: value_of(position.play(move), left), reverse=highest_first
            )

    return cast(Oracle, ranked_moves)
