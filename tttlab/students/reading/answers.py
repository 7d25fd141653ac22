"""Reads a value and a move out of whatever a student's function returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...engine.views import plain
from ...position import Move, Position
from ...support.checks import is_number, is_pair
from ...tracing.visits import NOTHING, Visit, move_key
from .cells import attributes_of

VALUE_NAMES = ("score", "value", "val", "eval", "utility")
MOVE_WORDS = ("move", "choose", "choice", "decision", "action")

# Gives the legal move that something names at a position, or None.
MoveReader = Callable[[Any, Position], Move]


@dataclass(frozen=True)
class Answer:
    """`value` and `move` are None if they are missing or make no sense.

    `named` is the part of `raw` that stands for a move, or NOTHING if no part should.
    """

    raw: Any
    value: float | None
    move: Move = None
    named: Any = NOTHING
    or_move: Move = None  # The move that the whole answer may be meant as instead.

    @property
    def gives_move(self) -> bool:
        return self.named is not NOTHING


def parts_of(raw: Any) -> dict[Any, Any]:
    """The parts of a tuple, a list, a dict or an object, by their index or name."""
    if isinstance(raw, tuple | list):
        return dict(enumerate(raw)) if len(raw) <= 4 else {}
    return dict(raw) if isinstance(raw, Mapping) else attributes_of(raw)


def value_in(raw: Any, slot: Any) -> float | None:
    value = raw if is_number(raw) or raw is NOTHING else parts_of(raw).get(slot)
    if not is_number(value):
        return None
    return value.item() if hasattr(value, "item") else value  # type: ignore[union-attr]


def move_part(raw: Any, slot: Any) -> Any:
    """What is left of an answer without its value: a move, or a row and a column."""
    rest = [part for key, part in parts_of(raw).items() if key != slot]
    if not rest:
        return NOTHING
    is_coordinate = [part is None or part in (-1, 0, 1, 2, 3) for part in rest if _is_plain(part)]
    return tuple(rest) if len(rest) == 2 and is_coordinate == [True, True] else rest[0]


def _is_plain(part: Any) -> bool:
    return part is None or is_number(part)


def value_slot(samples: Sequence[Visit], read_move: MoveReader) -> Any:
    """Which part of the answers is the value: the one that is passed up from the leaves."""

    def fit(slot: Any) -> int:
        points = 2 if str(slot).lower() in VALUE_NAMES else 0
        for visit in samples:
            value = value_in(visit.returned, slot)
            if value is None:
                continue
            below = [value_in(child.returned, slot) for child in visit.tried.values()]
            position = plain(visit.position)
            if position.is_over:
                points += 1 + ((value == 0) == (position.score == 0))
            else:
                points += value in below or -value in below
                points += read_move(move_part(visit.returned, slot), position) is not None
        return points

    answers = [visit.returned for visit in samples if visit.returned is not NOTHING]
    slots = dict.fromkeys(slot for raw in answers for slot in parts_of(raw))
    return max(slots, key=fit, default=0)


def read_answer(
    raw: Any, root: Visit, slot: Any, read_move: MoveReader, is_move: bool, is_named_move: bool
) -> Answer:
    """The function's final answer, which need not look like those of its inner calls.

    `is_move` says that the function's name promises a move, and `is_named_move` that a variable
    such as best_move held this answer.
    """
    position = plain(root.position)
    inner = value_in(root.returned, slot)
    values = [value_in(child.returned, slot) for child in root.tried.values()]
    passed_up = {abs(value) for value in values if value is not None}

    def with_move(value: float | None, named: Any) -> Answer:
        return Answer(raw, value, read_move(named, position), named)

    as_move = read_move(raw, position)
    if is_number(raw):
        could_be_value = abs(raw) in passed_up or not passed_up
        from_a_starter = inner != raw
        may_be_move = from_a_starter or is_named_move
        if as_move is not None and (is_move or (may_be_move and not could_be_value)):
            return with_move(inner if from_a_starter else None, raw)
        return Answer(raw, value_in(raw, None), or_move=as_move if may_be_move else None)
    parts, is_move = parts_of(raw), is_move or is_named_move
    if parts and parts == parts_of(root.returned) and (as_move is None or not is_move):
        return with_move(inner, move_part(raw, slot))
    for key in [slot, *parts] if not (is_move and as_move is not None) else []:
        value, named = value_in(raw, key), move_part(raw, key)
        child = root.tried.get(move_key(read_move(named, position)))
        if child and value is not None and value_in(child.returned, slot) in (value, -value):
            return replace(with_move(value, named), or_move=as_move)
    if as_move is not None and (is_move or (passed_up and move_key(as_move) in root.tried)):
        return with_move(inner, raw)
    return with_move(value_in(raw, 0), raw[1]) if is_pair(raw) else Answer(raw, None)
