"""The fewest nodes that alpha-beta can visit, with a perfect move order at every node.

That is the smallest part of the game tree that proves the root's value. A search that uses a cache
or symmetry, or that knows the highest possible score, can visit fewer.
"""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from ..position import Position, SearchTooBigError
from .counting import OnProgress, Tally
from .options import Options
from .searching import root_view

MOST_POSITIONS = 200_000


class Sizes(NamedTuple):
    """The fewest nodes that prove each claim about a position. A false claim costs ∞."""

    at_least: float
    at_most: float
    exactly: float


def fewest_nodes(
    root: Position,
    value: float,
    options: Options,
    on_progress: OnProgress,
    leaves_only: bool = False,
) -> int | None:
    """None if there are too many positions to look at, or if the search has a cache or symmetry."""
    if options.cache or options.symmetry:
        return None
    known: dict[Position, Sizes] = {}
    tally = Tally(MOST_POSITIONS, on_progress)

    def sizes(position: Position) -> Sizes:
        if position.is_over:
            score = position.score
            claims = score >= value, score <= value, score == value
            return Sizes(*(1 if is_true else inf for is_true in claims))
        if position not in known:
            tally.add(0, is_leaf=False)
            children = [sizes(position.play(move)) for move in position.moves()]
            known[position] = _backed_up(children, position.maximizing, 0 if leaves_only else 1)
        return known[position]

    view = root_view(root, replace(options, order=None), tally)
    try:
        size = sizes(view).exactly
    except SearchTooBigError:
        return None
    return int(size) if size < inf else None  # ∞ comes from an evaluate that is not repeatable.


def _backed_up(children: list[Sizes], maximizing: bool, own_size: int) -> Sizes:
    """One move shows that the mover can get the value, and all must show that none is better."""
    can_get = [child.at_least if maximizing else child.at_most for child in children]
    no_better = [child.at_most if maximizing else child.at_least for child in children]
    one = own_size + min(can_get, default=inf)
    every = own_size + sum(no_better)
    both = inf
    if every < inf:  # For one child, a proof of its exact value replaces the proof of its bound.
        extras = [child.exactly - size for child, size in zip(children, no_better, strict=True)]
        both = every + min(extras, default=inf)
    return Sizes(one, every, both) if maximizing else Sizes(every, one, both)
