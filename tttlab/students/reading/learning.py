"""Learns from a program's own calls how each argument and variable follows from the position."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ...board import Board
from ...tracing.call_graph import is_users
from .answers import CONVENTIONS
from .calls import THE_BOARD, Recipe
from .cells import cells_of
from .descents import Sighting
from .forms import Form

Seen = Sequence[tuple[Board, Any]]  # What one argument or variable held at several positions.
NAMINGS = {
    **CONVENTIONS,
    "[row, col]": [list(pair) for pair in CONVENTIONS["(row, col)"]],
    "row": [row for row, _ in CONVENTIONS["(row, col)"]],
    "col": [col for _, col in CONVENTIONS["(row, col)"]],
}


@dataclass
class Lesson:
    """The recipes for each side's turn, and the names for which none was found."""

    recipes: dict[str, dict[Any, Recipe]] = field(default_factory=lambda: {"X": {}, "O": {}})
    unexplained: set[Any] = field(default_factory=set)


def learn(
    sightings: Sequence[Sighting],
    later: Sequence[Sighting],
    held: Callable[[Sighting], dict[Any, Any]],
    form: Form,
    copy: Callable[[Any], Any],
) -> Lesson:
    """`held` picks the arguments or the variables out of a sighting.

    On a first descent the last move looks like a counter, so that takes the `later` ones too.
    """
    lesson = Lesson()
    going = [
        (each.board, held(each)) for each in sightings if each.board and not each.board.is_over
    ]
    for key in dict.fromkeys(key for _, values in going for key in values):
        seen = [(board, values[key]) for board, values in going if key in values]
        moves = [(s.move, held(s)[key]) for s in later if s.move is not None and key in held(s)]
        for_both = (
            None if _is_object(seen[0][1]) else _last_move(moves) or _recipe_for(seen, form, copy)
        )
        for side, recipes in lesson.recipes.items():
            own = [(board, value) for board, value in seen if board.to_move == side]
            recipe = for_both or (own and _recipe_for(own, form, copy))
            if own and not recipe:
                lesson.unexplained.add(key)
                recipe = _copy_of(own[0][1], copy)
            if recipe:
                recipes[key] = recipe
    return lesson


def varies(seen: Sequence[Any]) -> bool:
    """An object does not count, since each of its attributes is a variable of its own."""
    return not _is_object(seen[0]) and len(set(map(repr, seen))) > 1


def _is_object(value: Any) -> bool:
    return is_users(type(value)) and hasattr(value, "__dict__") and not hasattr(value, "_value_")


def _recipe_for(seen: Seen, form: Form, copy: Callable[[Any], Any]) -> Recipe | None:
    def marked(board: Board) -> set[int]:
        return set(range(9)) - set(board.moves())

    if all((c := cells_of(v)) and form.marked(c).keys() == marked(board) for board, v in seen):
        return THE_BOARD
    if not varies([value for _, value in seen]):
        return _copy_of(seen[0][1], copy)
    for recipe in (*_counters(seen), *_square_lists(seen)):
        if all(_is_same(recipe.make(board), value) for board, value in seen):
            return recipe
    return None


def _copy_of(value: Any, copy: Callable[[Any], Any]) -> Recipe:
    if _is_object(value):
        return Recipe(
            f"{type(value).__name__}()", lambda board: copy(value), value=value, is_object=True
        )
    return Recipe(repr(value), lambda board: copy(value))


def _is_same(made: Any, value: Any) -> bool:
    is_collection = isinstance(value, list | tuple | set)
    return sorted(made, key=repr) == sorted(value, key=repr) if is_collection else made == value


def _counters(seen: Seen) -> Iterator[Recipe]:
    """A number that goes up or down by the same amount at each move."""
    (board, value), (other, other_value) = seen[0], seen[-1]
    if (
        type(value) is not int
        or type(other_value) is not int
        or board.moves_left == other.moves_left
    ):
        return
    step = Fraction(other_value - value, board.moves_left - other.moves_left)
    first = value - step * (9 - board.moves_left)
    words = {(0, 1): "marks made", (9, -1): "empty squares"}.get((first, step))  # type: ignore[arg-type]
    code = f"int({first} + {step} * (9 - board.moves_left))"
    yield Recipe(
        code,
        lambda board: int(first + step * (len(board.cells) - board.moves_left)),
        words or f"{first} {'+' if step > 0 else '-'} {abs(step)} for each mark",
        is_counter=True,
    )


def _square_lists(seen: Seen) -> Iterator[Recipe]:
    """The squares that are free, or those that are taken."""
    kind = type(seen[0][1])
    if kind not in (list, tuple, set):
        return
    for words, marks in {"free": ".", "taken": "XO", "X's": "X", "O's": "O"}.items():
        for names in NAMINGS.values():
            if kind is not set or not isinstance(names[0], list):
                yield squares_recipe(words, marks, kind, names)


def squares_recipe(words: str, marks: str, kind: type, names: list[Any]) -> Recipe:
    def make(board: Board) -> Any:
        return kind(names[at] for at, mark in enumerate(board.cells) if mark in marks)

    code = f"{kind.__name__}(n for n, m in zip({names}, board.cells) if m in {marks!r})"
    return Recipe(code, make, f"the {words} squares")


def _last_move(seen: Sequence[tuple[int, Any]]) -> Recipe | None:
    """Any square of the side that has just moved will do, since none of them made a line."""
    moves = [move for move, _ in seen]
    if len(set(moves)) < 3 or moves == sorted(moves):
        return None
    for names in NAMINGS.values():
        if all(repr(value) == repr(names[move]) for move, value in seen):

            def make(board: Board, names: Any = names) -> Any:
                return names[board.cells.rfind("O" if board.maximizing else "X")]

            code = f"{names}[board.cells.rfind('O' if board.maximizing else 'X')]"
            return Recipe(code, make, "the last move")
    return None
