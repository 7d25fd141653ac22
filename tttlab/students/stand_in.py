"""The position that a followed function is given. It acts as the real one, and reports its use."""

from collections.abc import Iterable
from typing import Any, Self

from ..board import Board
from ..engine.views import plain
from ..position import Move
from .walker import Visit, Walker

# Asking for anything else, such as the winner or the cells, is a look at the position.
SHOW_NO_RESULT = ("to_move", "rows", "cols", "k", "grid")


class StandIn:
    """Its own fields have long names, so that they hide none of the game's."""

    __slots__ = ("maximizing", "tttlab_visit", "tttlab_walker")

    def __init__(self, visit: Visit, walker: Walker) -> None:
        self.tttlab_visit, self.tttlab_walker = visit, walker
        self.maximizing = visit.position.maximizing

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """So that it passes an isinstance test for a Board."""
        return type(plain(self.tttlab_visit.position))

    def _asked(self) -> Any:
        visit = self.tttlab_visit
        if not visit.is_open:
            visit.asked = True
            self.tttlab_walker.look(visit)
        return visit.position

    @property
    def is_over(self) -> Any:
        visit = self.tttlab_visit
        return visit.position.is_over if visit.is_open else self._asked().is_over

    @property
    def score(self) -> Any:
        self.tttlab_walker.used_score = True
        visit = self.tttlab_visit
        return visit.position.score if visit.is_open else self._asked().score

    def moves(self) -> Iterable[Move]:
        position = self.tttlab_visit.position
        if position.is_over:  # Having no moves shows that the game is over.
            self._asked()
        return position.moves()

    def play(self, move: Move) -> "StandIn":
        parent = self.tttlab_visit
        position = parent.position.play(move)
        if type(move) is not int and isinstance(board := plain(position), Board):
            move = board.grid.square_of(move)
        self.tttlab_walker.count_move()
        return StandIn(Visit(position, parent, move), self.tttlab_walker)

    def __getattr__(self, name: str) -> Any:
        position = self.tttlab_visit.position if name in SHOW_NO_RESULT else self._asked()
        return getattr(plain(position), name)

    # A NamedTuple position may be unpacked.
    def __iter__(self) -> Any:
        return iter(plain(self._asked()))

    def __getitem__(self, key: Any) -> Any:
        return plain(self._asked())[key]

    def __hash__(self) -> int:
        if not self.tttlab_visit.is_open:
            self.tttlab_walker.look(self.tttlab_visit)  # A cache may be about to answer for it.
        return hash(self.tttlab_visit.position)

    def __eq__(self, other: Any) -> bool:
        if type(other) is StandIn:
            return self.tttlab_visit.position == other.tttlab_visit.position
        return bool(plain(self.tttlab_visit.position) == other)

    def __str__(self) -> str:
        return str(plain(self.tttlab_visit.position))

    def __repr__(self) -> str:
        return repr(plain(self.tttlab_visit.position))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
