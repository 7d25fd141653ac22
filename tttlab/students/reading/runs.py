"""One followed run of a student's function, and the answer that it gave."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from ...board import Board
from ...engine.counting import Tally
from ...engine.truth import best_moves, true_value
from ...engine.views import plain
from ...position import Position
from ...support.checks import is_number
from ...tracing.visits import NOTHING, Listener, Visit
from ...tracing.walker import Walker
from .answers import (
    CONVENTIONS,
    NO_VALUE,
    USUAL,
    Answer,
    Format,
    Sample,
    choose_format,
    legal_move,
    parts_of,
    value_share,
)
from .following import Follower
from .own_boards import OwnBoards
from .roles import Role, role_of
from .symbols import GRID
from .ways import Way


class Run:
    """After a crash, it still tells how far the program got."""

    def __init__(self, way: Way, root: Position, tally: Tally, listener: Listener | None) -> None:
        self.way, self.graph = way, way.graph()
        self.root = Visit(root, None, None)
        self.walker = Walker(self.root, tally, listener)
        self.is_three_by_three = isinstance(plain(root), Board) and plain(root).grid is GRID
        own_boards = OwnBoards(way.roots or [plain(root)], self.graph.names)
        self.follower = Follower(
            self.walker, self.graph, own_boards if self.is_three_by_three else None
        )

    def follow(self) -> Answer:
        def call(stand_in: Any) -> Any:
            return self.way.call(self.root.position if self.way.has_own_board else stand_in)

        # A full cache would make a second run count one node, and ours would hold stand-ins.
        self.graph.empty_caches()
        try:
            raw = self.follower.run(call)
        finally:
            self.graph.empty_caches()
        position = plain(self.root.position)
        return self.way.format.read(raw, position) if self.way.format else self._read(raw, position)

    @property
    def uses_own_board(self) -> bool:
        own_boards = self.follower.own_boards
        return bool(own_boards and own_boards.symbols)

    @cached_property
    def inner_format(self) -> Format:
        """That of the answers which the search gives itself."""
        visits = [each for each in self.walker.samples if each.returned is not NOTHING]
        inner = [each for each in visits if each.parent] or visits
        samples = [_sample(visit, visit.returned) for visit in inner]
        format = choose_format(samples, self.uses_own_board)
        return format if format.has_value else Format()

    def _read(self, raw: Any, position: Position) -> Answer:
        """The final answer need not look like those of the inner calls."""
        parts, root = parts_of(raw), self.root
        is_like_the_rest = parts.keys() in [
            parts_of(each.returned).keys() for each in root.tried.values()
        ]
        if parts and is_like_the_rest and parts == parts_of(root.returned):
            return self.inner_format.read(raw, position)
        sample = _sample(root, raw)
        format = choose_format([sample], self.way.has_own_board)
        is_only_a_value = is_number(raw) and legal_move(raw, position, USUAL) is None
        is_clear = position.is_over or (is_only_a_value and value_share(format, [sample]) == 1)
        if self.is_three_by_three and not self.way.roots and not is_clear:
            settled = self.way.sampled()  # As `check` does, so that the two agree.
            if settled.format and (settled.gives_moves or settled.fit > 0.5):
                return settled.format.read(raw, position)
        return self._by_itself(format.read(raw, position), position)

    def _by_itself(self, answer: Answer, position: Position) -> Answer:
        """With one answer to go by, it may be a value or a move, and a move may be several."""
        conventions = list(CONVENTIONS) if self.way.has_own_board else [USUAL]
        readings = [Format(NO_VALUE, each).read(answer.raw, position) for each in conventions]
        as_moves = [each for each in readings if each.move is not None]
        if not as_moves:
            return answer
        if answer.value is not None and self._is_named_a_picker():
            answer = as_moves[0]
        best = best_moves(position) if true_value(position) is not None else []
        could_be_best = answer.move not in best and any(each.move in best for each in as_moves)
        if not could_be_best or (answer.value is not None and answer.raw is self.root.returned):
            return answer
        return replace(answer, move=None, is_unclear=True)

    def _is_named_a_picker(self) -> bool:
        routines = [each for each in self.follower.routines.values() if not each.is_ignored]
        return any(
            each.is_starter and role_of(each.code.co_name) is Role.PICKER for each in routines
        )


def _sample(visit: Visit, raw: Any) -> Sample:
    return Sample(plain(visit.position), raw, [each.returned for each in visit.tried.values()])
