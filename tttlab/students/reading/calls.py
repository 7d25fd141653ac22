"""One call of a program's function: its arguments, and the variables to set before it."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple

from ...board import Board
from ...tracing.call_graph import is_users
from ..running.guard import STUDENTS_ERRORS
from ..running.snapshots import attributes_of
from .answers import Played
from .cells import cells_of
from .forms import Form, container_of, refill
from .targets import Target


@dataclass(frozen=True)
class Recipe:
    """How to make an argument or a variable for a position. `code` says it in Python."""

    code: str
    make: Callable[[Board], Any] = field(compare=False)
    words: str = ""  # For a report, where the code would say too little.
    value: Any = field(default=None, compare=False)  # If it is the same for every position.
    is_object: bool = False
    is_counter: bool = False


THE_BOARD = Recipe("the board", lambda board: None)  # The call builds it, in its own form.


def constant(value: Any) -> Recipe:
    return Recipe(repr(value), lambda board: value, value=value)


class Variable(NamedTuple):
    """A global of a module, or an attribute of the objects of a class."""

    kind: str | type
    name: str


class Place(NamedTuple):
    """Where a variable is kept just now: in a module's dict, or in an object."""

    owner: Any
    name: str

    def get(self) -> Any:
        owner = self.owner
        return owner.get(self.name) if type(owner) is dict else getattr(owner, self.name, None)

    def set(self, value: Any) -> None:
        if type(self.owner) is dict:
            self.owner[self.name] = value
        else:
            object.__setattr__(self.owner, self.name, value)


def owners_for(target: Target, arguments: Iterable[Any]) -> dict[str | type, Any]:
    """The modules, and the first object of each class that the arguments or globals lead to."""
    owners: dict[str | type, Any] = {
        ns.get("__name__", ""): ns for ns in target.contents.namespaces
    }
    pending = [
        *arguments,
        *(ns[n] for ns in owners.values() for n in sorted(target.globals_used & ns.keys())),
    ]
    for thing in pending:
        kind = type(thing)
        if kind not in owners and kind.__module__ != "builtins" and is_users(kind):
            owners[kind] = thing
            pending += attributes_of(thing).values()
    return owners


def places_for(target: Target, arguments: Iterable[Any]) -> Iterator[tuple[Variable, Place]]:
    """The variables that a function names. Those of its arguments come first."""
    for kind, owner in sorted(
        owners_for(target, arguments).items(), key=lambda o: type(o[0]) is str
    ):
        members = owner if isinstance(kind, str) else {**vars(kind), **attributes_of(owner)}
        names = target.globals_used if isinstance(kind, str) else target.names
        for name in sorted(names & members.keys()):
            value = members[name]
            if not hasattr(value, "__get__") and not isinstance(value, type | ModuleType):
                yield Variable(kind, name), Place(owner, name)


@dataclass(frozen=True, eq=False)
class Call:
    target: Target
    form: Form
    arguments: dict[str, Recipe]
    variables: dict[Variable, Recipe]

    def __call__(self, board: Board) -> Any:
        arguments, holders = self.set_up(board)
        if self.target.is_search:
            return self.target.function(**arguments)
        before = [cells_of(holder()) for holder in holders]
        try:
            answer = self.target.function(**arguments)
        except STUDENTS_ERRORS as error:
            # After its move, it may go on to announce the winner, to exit, or to ask for ours.
            played = self._played(board, before, holders)
            is_its_own = self._is_in_search(error) or self.target.contents.is_unavoidable(error)
            if played is None or is_its_own:
                raise
            return Played(played.square, error)
        return self._played(board, before, holders) or answer

    def set_up(self, board: Board) -> tuple[dict[str, Any], list[Callable[[], Any]]]:
        """Puts a position wherever the program keeps one. Gives the arguments and the boards."""
        self.target.contents.stub_use.calls = 0
        arguments = {name: recipe.make(board) for name, recipe in self.arguments.items()}
        owners = owners_for(self.target, arguments.values()) if self.variables else {}
        holders: list[Callable[[], Any]] = []
        for (kind, name), recipe in self.variables.items():
            if kind in owners:
                place = Place(owners[kind], name)
                if recipe is THE_BOARD:
                    self._put_board(place, board)
                    holders.append(place.get)
                else:
                    place.set(recipe.make(board))
        for name in (name for name, recipe in self.arguments.items() if recipe is THE_BOARD):
            # The code may know one board both as its argument and as a global.
            same = [each() for each in holders if container_of(each())[0] == self.form.container[0]]
            arguments[name] = same[0] if same else self.form.build(board)
            holders.append(lambda name=name: arguments[name])  # type: ignore[misc]
        return arguments, holders

    def places(self) -> Iterator[tuple[Variable, Place]]:
        return places_for(self.target, [each.value for each in self.arguments.values()])

    def _put_board(self, place: Place, board: Board) -> None:
        holder, cells = place.get(), self.form.cells(board)
        if cells_of(holder) is None or isinstance(holder, Board):
            place.set(self.form.build(board))
        elif not refill(holder, cells):
            place.set(container_of(holder).build(cells))

    def _played(self, board: Board, before: list[Any], holders: list[Any]) -> Played | None:
        for old, holder in zip(before, holders, strict=True):
            new = cells_of(holder())
            changed = [square for square in range(9) if old and new and old[square] != new[square]]
            if new and len(changed) == 1 and new[changed[0]] == self.form.symbol(board.to_move):
                return Played(changed[0])
        return None

    def _is_in_search(self, error: BaseException) -> bool:
        frames = traceback.walk_tb(error.__traceback__)
        return any(frame.f_code in self.target.contents.graph.recursive for frame, _ in frames)

    def written(self, other: Call | None = None) -> str:
        """An argument that is different in the other side's call goes by its name."""
        texts = []
        is_method = self.target.owner or self.target.bound_to
        for name, recipe in list(self.arguments.items())[1 if is_method else 0 :]:
            differs = other is not None and other.arguments.get(name) != recipe
            if recipe is THE_BOARD or recipe.is_object or differs:
                texts.append(name)
            else:
                texts.append(recipe.words or recipe.code)
        return f"{self.target.name}({', '.join(texts)})"
