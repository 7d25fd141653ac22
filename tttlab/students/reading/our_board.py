"""Tells whether a function is written for tttlab's own Board, or in the form of CS50."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...board import Board
from ...support.checks import is_pair, takes_one_argument
from ...tracing.call_graph import names_in
from ..running.guard import STUDENTS_ERRORS
from ..running.snapshots import left_as_found
from .answers import NO_VALUE, Format, legal_share
from .calls import places_for
from .cells import cells_of
from .forms import CS50_FORM
from .roles import CS50_PARTS
from .targets import Contents, Target
from .trials import PROBES
from .ways import Reading, Way


class _Spy:
    """A Board that notes which of its members are asked for."""

    def __init__(self, asked: set[str]) -> None:
        self.tttlab_asked = asked

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return Board

    def __getattr__(self, name: str) -> Any:
        self.tttlab_asked.add(name)
        return getattr(PROBES["X"], name)

    def __str__(self) -> str:
        return str(PROBES["X"])


def _spy_on(target: Target) -> tuple[set[str], BaseException | None]:
    """The members that a function asks a Board for, and what it raises."""
    asked, graph = set[str](), target.contents.graph
    function = target.contents.module if target.contents.is_function else target.function
    try:
        with left_as_found(graph.things):
            function(_Spy(asked))
    except STUDENTS_ERRORS as error:
        return asked, error
    finally:
        graph.empty_caches()
    return asked, None


def takes_one(target: Target) -> bool:
    contents = target.contents
    return not target.owner and takes_one_argument(
        contents.module if contents.is_function else target.function
    )


def asks_as_of_a_board(target: Target) -> bool:
    """Does it ask its argument for what a Board has, and the program's own classes do not?"""
    if not takes_one(target):
        return False
    asked, error = _spy_on(target)
    contents = target.contents
    own = {name for kind in contents.classes for name in _members_of(kind)}
    ours = {name for name in asked if hasattr(Board, name)}
    if contents.is_function and ours and error is None:
        return True
    # A file may be written for a class of its course's, which has members that ours lacks.
    return bool(ours - own) and (ours == asked or not contents.is_file or contents.imports_us)


def _members_of(kind: type) -> set[str]:
    methods = [each for each in vars(kind).values() if hasattr(each, "__code__")]
    stored = {
        name for each in methods if each.__name__ == "__init__" for name in names_in(each.__code__)
    }
    return {*dir(kind), *vars(kind).get("__dataclass_fields__", ()), *stored}


def copes_with_a_board(target: Target) -> bool:
    """It must not choke on one, or keep a board of its own and ignore ours."""
    if not takes_one(target):
        return False
    asked, error = _spy_on(target)
    if error and any(word in str(error) for word in ("Board", "_Spy")):
        return False
    return bool(asked) or not any(cells_of(place.get()) for _, place in places_for(target, []))


def board_reading(name: str, function: Callable[[Any], Any], returns: str) -> Reading:
    way = Way(name, function, [function], name).sampled(
        Format(NO_VALUE) if returns == "move" else None
    )
    assert way.format
    if way.format.has_value and way.format.slot != 0 and not way.gives_moves:
        way = way.for_values()
    return Reading(f"{name} on a Board; {'{scale}' if way.scales else 'it returns a move'}", way)


def cs50_reading(contents: Contents, needs_parts: bool) -> Reading | None:
    module = contents.module
    minimax = getattr(module, "minimax", None)
    marks = [
        getattr(module, name, usual) for name, usual in (("X", "X"), ("O", "O"), ("EMPTY", None))
    ]
    if contents.is_function or not callable(minimax) or marks != ["X", "O", None]:
        return None
    has_parts = all(callable(getattr(module, name, None)) for name in CS50_PARTS)
    if not takes_one_argument(minimax) or (needs_parts and not has_parts):
        return None
    way = Way(
        "minimax", lambda board: minimax(CS50_FORM.build(board)), [minimax], has_own_board=True
    ).sampled(Format(NO_VALUE))
    plays = (
        all(is_pair(each.raw) for each in way.samples)
        and legal_share(Format(NO_VALUE), way.samples) == 1
    )
    if needs_parts and not plays and not _starts_as_in_cs50(module):
        return None
    if not has_parts and not plays:
        return None
    return Reading(
        f"minimax(board) on {CS50_FORM}, as in CS50; it returns a move", way, cs50=module
    )


def _starts_as_in_cs50(module: Any) -> bool:
    with suppress(*STUDENTS_ERRORS):
        return bool(module.initial_state() == CS50_FORM.build(Board()))
    return False
