"""The arguments worth trying in a call, the likeliest first."""

import heapq
import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import inf
from typing import Any

from ...support.checks import signature_of
from ..running.guard import STUDENTS_ERRORS
from ..running.snapshots import attributes_of
from ..running.stubs import Stub, StubUse
from .calls import THE_BOARD, Recipe, Variable, constant, places_for
from .cells import cells_of, holders_in
from .forms import distinct, likely_pairs, symbols_in
from .learning import NAMINGS, squares_recipe
from .roles import Role, role_of
from .targets import Contents, Target

LEFT_ALONE = Recipe("left alone", lambda board: None)  # For a default, or a variable as it is.
NEW_DICT = Recipe("{}", lambda board: {})
MARKS_MADE = Recipe("9 - board.moves_left", lambda board: 9 - board.moves_left, "marks made")
FREE_SQUARES = [squares_recipe("free", ".", list, names) for names in list(NAMINGS.values())[:3]]
BY_ROLE: dict[Role, list[Any]] = {
    Role.LIMIT: [9, 10],
    Role.DEPTH: [0, 9, 1, 10],
    Role.COUNTS_UP: [0, 1],
    Role.COUNTS_DOWN: [9, 10],
    Role.FLAG: [True, False],
    Role.MOVE: [None, 0],
}
EMPTY = ("None", "''", "[]")
MOST_OBJECTS = 6  # Of one class.

Guess = dict[Any, Recipe]  # By a parameter's name, or by a Variable.


def combinations(options: Mapping[Any, Sequence[Any]]) -> Iterator[dict[Any, Any]]:
    """Every way to choose from the options, those that go least far down the lists first."""
    start = (0,) * len(options)
    pending, seen = [(0, start)] if all(options.values()) else [], {start}
    while pending:
        cost, places = heapq.heappop(pending)
        yield {key: options[key][at] for key, at in zip(options, places, strict=True)}
        for number, key in enumerate(options):
            further = (*places[:number], places[number] + 1, *places[number + 1 :])
            if further not in seen and further[number] < len(options[key]):
                seen.add(further)
                heapq.heappush(pending, (cost + 1, further))


class Guesser:
    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.made_up: dict[int, list[Any]] = {}  # By an object's id: what we had to invent for it.

    def symbols(self, target: Target | None = None) -> list[Any]:
        """Those on its own boards, then in its variables and its code."""
        graph = self.contents.graph
        values = [*graph.values]
        if target:
            objects = [recipe.value for recipe in self.objects]
            values = [place.get() for _, place in places_for(target, objects)] + values
        boards = [cells_of(holder) or () for value in values for _, holder in holders_in(value)]
        codes = [*(target.codes if target else ()), *graph.codes]
        return symbols_in(codes, [*(cell for cells in boards for cell in cells), *values])

    def marks(self, target: Target | None = None) -> list[Any]:
        return distinct(mark for pair in likely_pairs(self.symbols(target))[:3] for mark in pair)

    @cached_property
    def objects(self) -> list[Recipe]:
        """New objects of each of its classes, and then those that it has made itself."""
        made: list[Recipe] = []
        for kind in sorted(self.contents.classes, key=lambda kind: len(_needed_by(kind))):
            games = [each for each in made if any(holders_in(each.value))]
            options = {name: self._for_constructor(name, games) for name in _needed_by(kind)}
            made += [self._make(kind, each) for each in islice(combinations(options), MOST_OBJECTS)]
        for namespace in self.contents.namespaces:
            own = [
                (n, each) for n, each in namespace.items() if type(each) in self.contents.classes
            ]
            made += [_object(name, each) for name, each in own]
        return made

    def _for_constructor(self, name: str, games: list[Recipe]) -> list[Recipe]:
        marks, numbers = [*map(constant, self.marks()[:2])], [constant(3), constant(9)]
        window = Stub("tkinter", StubUse())
        first = {
            Role.BOARD: [*games, constant(None)],
            Role.DEPTH: numbers[1:],
            Role.LIMIT: numbers[1:],
        }
        others = [*marks, *games, Recipe("None", lambda board: window, value=window), *numbers]
        return first.get(role_of(name), others)

    def _make(self, kind: type, arguments: dict[str, Recipe]) -> Recipe:
        """Even a constructor that fails halfway, as on input(), has often made the board."""
        values = {name: recipe.value for name, recipe in arguments.items()}
        made: Any = None
        with suppress(*STUDENTS_ERRORS):
            made = kind.__new__(kind)  # type: ignore[call-overload]
            made.__init__(**values)
        for method in self.contents.targets:
            if isinstance(made, method.owner or ()) and self._only_sets_up(method, made):
                with suppress(*STUDENTS_ERRORS):
                    method.function(made)
        self.made_up[id(made)] = [
            v for v in values.values() if isinstance(v, Stub) or repr(v) in ("3", "9")
        ]
        return _object(f"{kind.__name__}({', '.join(r.code for r in arguments.values())})", made)

    def _only_sets_up(self, method: Target, thing: Any) -> bool:
        """Does a method such as new_game() make something that the object still lacks?"""
        fills_a_gap = any(repr(getattr(thing, name, None)) in EMPTY for name in method.changes)
        searches = any(map(method.reaches, self.contents.graph.recursive))
        return (
            len(method.parameters) == 1
            and fills_a_gap
            and not searches
            and not any(holders_in(thing))
        )

    def invented_for(self, thing: Any, target: Target) -> str:
        """An attribute that a function uses, and that holds what we made up for a constructor."""
        made_up, fields = self.made_up.get(id(thing), []), attributes_of(thing)
        used = [name for name in fields if name in target.names]
        return next((name for name in used if any(fields[name] is each for each in made_up)), "")

    def guesses(self, target: Target, marks: list[Any]) -> Iterator[Guess]:
        options: dict[Any, list[Recipe]] = {}
        for number, parameter in enumerate(target.parameters):
            if number == 0 and target.bound_to is not None:
                options[parameter.name] = [_object("self", target.bound_to)]
            elif number == 0 and target.owner:
                is_its = [isinstance(each.value, target.owner) for each in self.objects]
                options[parameter.name] = [
                    o for o, i in zip(self.objects, is_its, strict=True) if i
                ]
            else:
                options[parameter.name] = self._options(parameter, target, marks, options)
        for variable, is_missing in self._open_variables(target, options, marks):
            settings = [THE_BOARD, *map(constant, marks)]
            options[variable] = settings if is_missing else [LEFT_ALONE, *settings]
        for guess in combinations(options):
            if list(guess.values()).count(THE_BOARD) <= 1:
                yield {key: recipe for key, recipe in guess.items() if recipe is not LEFT_ALONE}

    def _options(
        self,
        parameter: inspect.Parameter,
        target: Target,
        marks: list[Any],
        earlier: dict[Any, list[Recipe]],
    ) -> list[Recipe]:
        role, default = target.role(parameter.name), parameter.default
        if default is not parameter.empty:
            sides = [True, False] if isinstance(default, bool) else marks
            is_side = repr(default) in map(repr, sides) and role not in BY_ROLE.keys() - {Role.FLAG}
            others = [each for each in sides if type(each) is type(default) and each != default]
            return [LEFT_ALONE, *map(constant, others if is_side else ())]
        if role in (Role.ALPHA, Role.BETA):  # Any other window could hide a wrong cutoff test.
            return [constant(-inf if role is Role.ALPHA else inf)]
        games = sorted(self.objects, key=lambda each: not any(holders_in(each.value)))
        boards = [THE_BOARD, *games]
        words = [s for s in self.symbols() if isinstance(s, str) and s.isalpha()][:6]
        plain = [*BY_ROLE.get(role, []), *marks, True, False, 1, -1, 2, 0, 9, 3, *words, None]
        values = [*map(constant, distinct(plain))]
        if role is Role.MEMO:
            return [NEW_DICT, *boards, *FREE_SQUARES]
        if role is Role.COUNTS_MARKS:
            return [MARKS_MADE]
        if role in (Role.COUNTS_UP, Role.COUNTS_DOWN):  # An odd start could hide a bug.
            is_kept_by_its_game = role is Role.COUNTS_UP and not target.is_search
            return [*([MARKS_MADE] if is_kept_by_its_game else []), *map(constant, BY_ROLE[role])]
        is_first_board = not any(THE_BOARD in each[:1] for each in earlier.values())
        if role is Role.BOARD and is_first_board:
            return [*boards, *values, NEW_DICT]
        later = [target.role(each.name) for each in target.parameters if each.name not in earlier]
        objects = [each[0].value for each in earlier.values() if each]
        has_one = any(cells_of(place.get()) for _, place in places_for(target, objects))
        may_be_the_board = is_first_board and Role.BOARD not in later and not has_one
        if role in (Role.ITERATED, Role.UNKNOWN) and may_be_the_board:
            return [*boards, *FREE_SQUARES, *values, NEW_DICT]
        if role in (Role.ITERATED, Role.BOARD):
            return [*FREE_SQUARES, *games, NEW_DICT, THE_BOARD]
        return [*values[:2], THE_BOARD, *values[2:], *games, *FREE_SQUARES, NEW_DICT]

    def _open_variables(
        self, target: Target, options: dict[Any, list[Recipe]], marks: list[Any]
    ) -> Iterator[tuple[Variable, bool]]:
        """The variables that its game fills in, such as the board or whose turn it is."""
        objects = [each[0].value for each in options.values() if each and each[0].is_object]
        for variable, place in places_for(target, objects):
            value = place.get()
            is_mark = repr(value) in map(repr, marks) and variable.name in target.set_elsewhere
            is_empty = repr(value) in EMPTY
            if is_mark or (is_empty and variable.name not in target.changes):
                yield variable, False
        for name in sorted(target.missing_globals):
            yield Variable(target.module_name, name), True


def _object(code: str, thing: Any) -> Recipe:
    return Recipe(code, lambda board: thing, value=thing, is_object=True)


def _needed_by(kind: type) -> list[str]:
    """The parameters that a class cannot be made without."""
    with suppress(ValueError, TypeError):
        parameters = signature_of(kind).parameters.values()
        return [
            p.name for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD
        ]
    return []
