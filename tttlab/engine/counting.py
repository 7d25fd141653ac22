"""Counts a search from outside: the textbook function is given a wrapper of the position."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import monotonic
from typing import Self

from ..position import Move, Position, SearchTooBigError

# Is told the count so far, now and then. It may raise to stop the search.
OnProgress = Callable[[int], None]

MAX_DEPTH = 150  # Well short of Python's recursion limit, even at several calls a move.
CHECK_EVERY = 256  # The limit is tested after this many inner nodes, or leaves, at one depth.
TOO_DEEP = (
    "The search went too deep. Check that the function stops at a finished game and that "
    "every game ends, or set max_depth=."
)


class TooDeepError(SearchTooBigError):
    """A search that would never end, so that no smaller version of it is worth trying."""


def ignore_progress(nodes: int) -> None:
    """For a search that nobody is waiting on."""


class TimeLimit:
    """An `on_progress` that stops a search with this message once its seconds are spent."""

    def __init__(self, seconds: float, on_progress: OnProgress, message: str = "") -> None:
        self.seconds, self.on_progress, self.message = seconds, on_progress, message
        self.nodes = 0
        self.restart()

    def restart(self) -> None:
        self.deadline = monotonic() + self.seconds

    def __call__(self, nodes: int) -> None:
        self.nodes = nodes
        now = monotonic()
        if now >= self.deadline:
            raise SearchTooBigError(self.message)
        self.on_progress(nodes)
        self.deadline += monotonic() - now  # Showing the progress is not the search's time.


@dataclass(slots=True)
class Level:
    """The counts at one depth."""

    tally: Tally
    inner: int = 0
    leaves: int = 0
    below: Level | None = None


class Tally:
    """The counts of one search, and the place where it can be stopped."""

    def __init__(self, limit: int, on_progress: OnProgress) -> None:
        self.limit, self.on_progress = limit, on_progress
        self.levels = [Level(self)]

    def deepen(self) -> Level:
        if len(self.levels) > MAX_DEPTH:
            raise TooDeepError(TOO_DEEP)
        level = Level(self)
        self.levels[-1].below = level
        self.levels.append(level)
        return level

    def add(self, depth: int, is_leaf: bool) -> None:
        level = self.levels[depth] if depth < len(self.levels) else self.deepen()
        if is_leaf:
            level.leaves += 1
        else:
            level.inner += 1
        if (level.inner + level.leaves) % CHECK_EVERY == 0:
            self.check_in()

    def end_at(self, max_depth: int | None) -> None:
        """Counts every node at the depth limit as a leaf, though its game may not be over."""
        if max_depth == len(self.levels) - 1:
            last = self.levels[-1]
            last.inner, last.leaves = 0, last.inner + last.leaves

    def nodes_by_depth(self) -> tuple[int, ...]:
        return tuple(level.inner + level.leaves for level in self.levels)

    def leaves(self) -> int:
        return sum(level.leaves for level in self.levels)

    def check_in(self, uncounted: int = 0) -> None:
        """`uncounted` is work that has not shown up as nodes, and must still meet the limit."""
        nodes = sum(self.nodes_by_depth())
        if max(nodes, uncounted) > self.limit:
            raise SearchTooBigError(
                f"The search passed its limit of {self.limit:,} nodes. Start from a later "
                "position, try pruning=True, cache=True or max_depth=, or raise limit=."
            )
        self.on_progress(nodes)


class Counted:
    """A position that counts itself when asked `is_over`, as each textbook call does once."""

    __slots__ = ("level", "maximizing", "position")
    level: Level
    maximizing: bool
    position: Position

    @classmethod
    def root(cls, position: Position, tally: Tally) -> Self:
        root = cls()
        root.position, root.maximizing, root.level = position, position.maximizing, tally.levels[0]
        return root

    @property
    def is_over(self) -> bool:
        # This does the job of Tally.add, without the cost of a call at every node.
        level = self.level
        if self.position.is_over:
            level.leaves += 1
            if not level.leaves % CHECK_EVERY:
                level.tally.check_in()
            return True
        level.inner += 1
        if not level.inner % CHECK_EVERY:
            level.tally.check_in()
        return False

    @property
    def score(self) -> float:
        return self.position.score

    def moves(self) -> Iterable[Move]:
        return self.position.moves()

    def play(self, move: Move) -> Self:
        child = type(self)()  # An __init__ would cost one more call a node.
        child.position = self.position.play(move)
        child.maximizing = child.position.maximizing
        child.level = self.level.below or self.level.tally.deepen()
        return child

    def __hash__(self) -> int:
        return hash(self.position)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counted) and self.position == other.position
