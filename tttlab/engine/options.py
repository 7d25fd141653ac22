"""The options of a search, listed and checked once, and the textbook function that they pick."""

from dataclasses import dataclass, field, fields, replace
from functools import partial
from random import Random
from typing import Any

from .. import algorithms
from ..board import Board
from ..position import Position, require_position
from ..support.checks import require_function, true_or_false, whole_number
from ..tree import Tree
from .orders import ORDERS, checked_order
from .solver import SolvedValues
from .variants import Function, variant

NODE_LIMIT, RECORD_LIMIT = 5_000_000, 25_000  # The most to count, and the most to keep.
TEXTBOOK: dict[tuple[bool, bool], Function] = {  # By (pruning, cache).
    (False, False): algorithms.minimax,
    (True, False): algorithms.alphabeta,
    (False, True): algorithms.cached_minimax,
    (True, True): algorithms.cached_alphabeta,
}


def _option(default: Any, meaning: str) -> Any:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Options:
    """Everything that decides a search, so that running it again visits the same nodes."""

    pruning: bool = _option(False, "use alpha-beta")
    depth_weighting: bool = _option(False, "prefer a quicker win and a slower loss")
    cut_on_tie: bool = _option(True, "cut when α ≥ β; if False, only when α > β")
    order: Any = _option(None, f"moves to try first, a function, or {', '.join(ORDERS)}")
    seed: int | None = _option(None, 'with order="random", the same seed gives the same search')
    max_depth: int | None = _option(None, "look only this many moves ahead")
    evaluate: Function | None = _option(None, "estimates the value at max_depth; default 0")
    cache: bool = _option(False, "remember what is proved about each position")
    symmetry: bool = _option(False, "treat a board and its mirror images as one")
    chance: bool = _option(False, "MIN moves at random, so its nodes are averages: expectimax")
    limit: int = _option(NODE_LIMIT, "stop with an error after this many nodes")

    @property
    def exact_horizon(self) -> bool:
        """Are the values at max_depth proved by the solver, and not estimated?"""
        return isinstance(self.evaluate, SolvedValues)

    def checked(self, position: Position) -> "Options":
        """These options in their standard form, or an error if they do not fit the position."""
        require_position(position)
        for option in fields(self):
            if option.type is bool:
                true_or_false(option.name, getattr(self, option.name))
        whole_number("limit", self.limit, 1)
        if self.max_depth is not None:
            whole_number("max_depth", self.max_depth, 0)
        if self.evaluate is not None:
            require_function("evaluate", self.evaluate)
            if self.max_depth is None:
                raise ValueError("evaluate scores the positions at max_depth: set max_depth too.")
        if self.symmetry and not isinstance(position, Board):
            raise ValueError("symmetry needs a Board: other games have no known mirror images.")
        # A Tree's leaves are scores already, so weighting leaves them alone.
        if self.depth_weighting and not (can_weight(position) or isinstance(position, Tree)):
            raise ValueError(
                "depth_weighting needs to know how early a game ended: give your position "
                "a moves_left property, the most moves that could still be played."
            )
        checked = replace(self, order=checked_order(self.order, position))
        if self.chance:
            _require_fit_for_chance(checked)
        return checked

    def textbook_function(self) -> Function:
        """The function to run, ready to be called with a position alone."""
        function = algorithms.expectimax if self.chance else TEXTBOOK[self.pruning, self.cache]
        has_depth_limit = self.max_depth is not None
        function = variant(function, self.cut_on_tie or not self.pruning, has_depth_limit)
        if has_depth_limit:
            function = partial(function, depth=self.max_depth)
        if self.pruning and isinstance(self.evaluate, SolvedValues):
            function = partial(function, alpha=self.evaluate.alpha, beta=self.evaluate.beta)
        return partial(function, table={}) if self.cache else function


def read_options(given: dict[str, Any]) -> Options:
    """The options from a user's keyword arguments. They are still to be `checked`."""
    known = [option.name for option in fields(Options)]
    for name in given:
        if name not in known:
            raise TypeError(f"There is no option {name!r}. The options are {', '.join(known)}.")
    options = Options(**given)
    if options.seed is None:  # It is picked once, here, so that the search can be run again.
        return replace(options, seed=Random().randrange(10_000))
    if str(options.order).lower() != "random":
        raise ValueError('seed picks a random order of moves: set order="random" too.')
    return replace(options, seed=whole_number("seed", options.seed, 0))


def _require_fit_for_chance(options: Options) -> None:
    if options.pruning:
        raise ValueError(
            "chance=True cannot be pruned: a move that is skipped could be worth anything, "
            "and would change the average."
        )
    if options.symmetry:
        raise ValueError(
            "chance=True cannot use symmetry: leaving out mirror images would change "
            "how likely each of MIN's moves is."
        )
    if options.cache:
        raise ValueError("tttlab has no cached expectimax, so chance=True cannot take cache=True.")
    if options.order in ("best-first", "worst-first"):
        raise ValueError(
            f'order="{options.order}" ranks moves by their value against best play, and saves no '
            "node without pruning. With chance=True, leave it out."
        )


def can_weight(position: Position) -> bool:
    return hasattr(position, "moves_left")
