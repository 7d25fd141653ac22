"""Whose side a program's values are counted from."""

from typing import NamedTuple

from ...position import Position


class Scale(NamedTuple):
    """A value times its sign is the value for MAX. `draw` is what a draw scores."""

    on_max_turn: int
    on_min_turn: int
    draw: float = 0

    def sign_at(self, position: Position) -> int:
        return self.on_max_turn if position.maximizing else self.on_min_turn

    def for_max(self, value: float, position: Position) -> float:
        return self.sign_at(position) * (value - self.draw)

    @property
    def alternates(self) -> bool:
        return self.on_max_turn != self.on_min_turn


FOR_MAX, FOR_MIN, FOR_MOVER, FOR_LAST_MOVER = Scale(1, 1), Scale(-1, -1), Scale(1, -1), Scale(-1, 1)
SCALES = (FOR_MAX, FOR_MOVER, FOR_MIN, FOR_LAST_MOVER)  # The likeliest first.
