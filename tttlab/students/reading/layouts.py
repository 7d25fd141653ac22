"""How a program keeps a position, as its first descent shows, and the calls that follow from it."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ...board import OTHER_SIDE, Board
from ...support.wording import listed
from .calls import THE_BOARD, Call, Recipe, Variable, constant, places_for
from .cells import cells_of
from .descents import Descent, Sighting
from .forms import OUR_BOARD, Form, container_of, likely_pairs
from .guesses import FREE_SQUARES
from .learning import learn, varies
from .roles import Role
from .symbols import swapped
from .targets import Target
from .trials import Trials

# A picker's calls on boards of different ages show which arguments count the marks.
AGES = {
    "X": [Board("X../.O./..."), Board("XO./.X./..O"), Board("XOX/.O./OX.")],
    "O": [Board("X../.../..."), Board("X../.O./..X"), Board("XOX/.O./.X.")],
}
COUNTERS = (Role.COUNTS_UP, Role.COUNTS_DOWN, Role.DEPTH)
SAFE_ROLES = (Role.ALPHA, Role.BETA, Role.MEMO, Role.COUNTS_MARKS)


@dataclass(frozen=True)
class Layout:
    """For each side's turn: the form of the board, and the variables that go with it."""

    forms: dict[str, Form]
    state: dict[str, dict[Variable, Recipe]] = field(default_factory=lambda: {"X": {}, "O": {}})
    path: Sequence[Sighting] = ()
    later: Sequence[Sighting] = ()
    doubt: str = ""


@dataclass(frozen=True)
class Calls:
    """The call for each side that a function plays."""

    by_side: dict[str, Call]
    doubt: str = ""
    fewest_marks: int = 0

    def __call__(self, board: Board) -> Any:
        return self.by_side[board.to_move](board)

    def written(self) -> str:
        first, last = (list(self.by_side.values())[at] for at in (0, -1))
        if first.target is last.target:
            return first.written(last)
        return f"{first.written()} and {last.written()}"


def layout_of(seed: Descent, trials: Trials, swaps_sides: bool) -> Layout:
    """With `swaps_sides`, the side that moved first in the seed is taken to be O."""
    kept = trials.run(seed.call, seed.start, keeps=True)
    path, later = kept.path or seed.path, kept.sightings
    if swaps_sides:
        path = [_with_sides_swapped(each) for each in path]
    forms = {side: _form_at(side, path, seed, trials) for side in "XO"}
    changing = _changing(path)
    lesson = learn(path, later, partial(_variables, changing), forms["X"], trials.copy)
    counters = [v.name for v in changing if lesson.recipes["X"].get(v) is not THE_BOARD]
    doubt = unexplained([each.name for each in lesson.unexplained])
    if counters and not _began_afresh(seed, trials):
        doubt = f"It keeps {listed(counters)} beside its board, and tttlab never saw a game begin."
    return Layout(
        forms, lesson.recipes, path, later, doubt or _doubt_about(seed, forms["X"], trials)
    )


def _variables(wanted: Container[Variable], sighting: Sighting) -> dict[Variable, Any]:
    return {variable: held for variable, held in sighting.variables.items() if variable in wanted}


def _with_sides_swapped(sighting: Sighting) -> Sighting:
    assert sighting.board
    symbols = {OTHER_SIDE[mark]: symbol for mark, symbol in sighting.symbols.items()}
    return sighting._replace(board=swapped(sighting.board), symbols=symbols)


def _form_at(side: str, path: Sequence[Sighting], seed: Descent, trials: Trials) -> Form:
    """Some negamax programs swap the marks at each level, so each turn has its own form."""
    own = [each for each in path if each.board and each.board.to_move == side]
    symbols = max((each.symbols for each in [*own, *path]), key=len)
    if len(symbols) == 1:  # A bug kept the other side from moving.
        ((mark, symbol),) = symbols.items()
        pairs = likely_pairs(trials.guesser.symbols(seed.call.target))
        others = [pair[pair[0] == symbol] for pair in pairs if symbol in pair]
        symbols = {mark: symbol, OTHER_SIDE[mark]: others[0] if others else "?"}
    return replace(seed.call.form, x=symbols["X"], o=symbols["O"])


def _changing(path: Sequence[Sighting]) -> list[Variable]:
    """What changes on the way down is part of the position. A player's own fields are not."""
    going = [each for each in path if each.board and not each.board.is_over]
    changing = []
    for variable in going[0].variables if going else ():
        if all(variable in each.variables for each in going):
            fields = [held for v, held in going[0].variables.items() if v.kind == variable.kind]
            has_one_owner = len({each.owners[variable] for each in going}) == 1
            is_the_games = has_one_owner or any(map(cells_of, fields))
            if is_the_games and varies([each.variables[variable] for each in going]):
                changing.append(variable)
    return changing


def _began_afresh(seed: Descent, trials: Trials) -> bool:
    """Was its own board empty, so that what it keeps beside the board was that of a new game?"""
    call = seed.call
    homes = [
        cells_of(place.get()) for v, place in call.places() if call.variables.get(v) is THE_BOARD
    ]
    return seed.start == Board() and not any(call.form.marked(cells) for cells in homes if cells)


def unexplained(names: Sequence[str]) -> str:
    if not names:
        return ""
    return f"Its search changes {listed(sorted(names))} in a way that tttlab could not follow."


def _doubt_about(seed: Descent, form: Form, trials: Trials) -> str:
    """A trial that went wrong may show a bug, or only that the board is not of this kind."""
    if seed.error and _depends_on_our_window(seed, trials):
        return f"tttlab had to guess α and β in {seed.call.written()}."
    if seed.quality.is_perfect or THE_BOARD in seed.call.variables.values():
        return ""
    is_its_blank = repr(form.blank) in map(repr, trials.guesser.symbols(seed.call.target))
    if isinstance(seed.error, LookupError) or not (is_its_blank or seed.quality.reaches_the_end):
        return f"tttlab had to guess that its board is {form}."
    return ""


def _depends_on_our_window(seed: Descent, trials: Trials) -> bool:
    """Its own α and β may be pairs or objects. Then whole numbers give another error, or none."""
    call, wide = seed.call, {Role.ALPHA: constant(-(10**9)), Role.BETA: constant(10**9)}
    arguments = {
        name: wide.get(call.target.role(name), recipe) for name, recipe in call.arguments.items()
    }
    if arguments == call.arguments:
        return False
    error = trials.run(replace(call, arguments=arguments), seed.start).error
    return repr(error) != repr(seed.error)


def guessed_in(call: Call, proved: Sequence[str], trials: Trials) -> str:
    """Names an argument that we made up. The marks, and the `proved` ones, are its own."""
    marks = repr(call.form.x), repr(call.form.o)
    for name, recipe in call.arguments.items():
        invented = trials.guesser.invented_for(recipe.value, call.target)
        is_safe = (
            call.target.role(name) in SAFE_ROLES or recipe.code in marks or recipe in FREE_SQUARES
        )
        if invented or not (recipe is THE_BOARD or recipe.is_object or is_safe or name in proved):
            return f"tttlab had to guess {invented or name} in {call.written()}."
    return ""


def calls_seen_from(picker: Calls, layout: Layout, trials: Trials) -> Calls | None:
    """The search, called as the picker and its own recursion call it."""
    side, call = list(picker.by_side.items())[-1]
    sightings = []
    for board in AGES[side]:
        below = [each for each in trials.run(call, board, keeps=True).path if each.board != board]
        sightings += below[:2]
    calls = _learned(sightings, layout, trials)
    if calls is None:
        return None
    by_side = dict(calls.by_side)
    if len(by_side) == 2:  # The picker's own side gets the depth that the picker starts from.
        first, second = by_side[OTHER_SIDE[side]], by_side[side]
        depths = [n for n in second.arguments if second.target.role(n) in COUNTERS]
        if all(name in first.arguments for name in depths):
            by_side[side] = replace(
                second, arguments=second.arguments | {n: first.arguments[n] for n in depths}
            )
    return Calls(by_side, picker.doubt or calls.doubt, fewest_marks=3 if side == "O" else 2)


def calls_seen_in(seed: Descent, layout: Layout, trials: Trials) -> list[Calls]:
    """The search, called as it calls itself. A counter may start afresh, or count the marks."""
    root, *below = layout.path
    own_sides = {each.board.to_move for each in below if each.board and not each.board.is_over}
    calls = _learned(below if len(own_sides) == 2 else layout.path, layout, trials)
    if calls is None:
        return []
    changing = [n for n in root.arguments if varies([s.arguments.get(n) for s in layout.path])]
    roles = {name: seed.call.target.role(name) for name in seed.call.arguments}
    if not seed.quality.alternates:  # Then a flag that stays as it is may be the bug.
        changing += [n for n, role in roles.items() if role is Role.FLAG or role in COUNTERS]
    call = replace(seed.call, form=layout.forms["X"])
    doubt = calls.doubt or guessed_in(call, changing, trials)
    free = [name for name, role in roles.items() if role not in (*SAFE_ROLES, *COUNTERS, Role.FLAG)]
    free = [
        n for n in free if not call.arguments[n].is_object and call.arguments[n] is not THE_BOARD
    ]
    if len(free) > 1 and (seed.error or not seed.quality.alternates):  # We cannot try them all.
        doubt = doubt or f"tttlab had to guess {listed(free)} in {call.written()}."
    counting = replace(calls, doubt=doubt, fewest_marks=1)
    restarted = {side: _restarted(each, seed.call) for side, each in calls.by_side.items()}
    if all(restarted[side].arguments == each.arguments for side, each in calls.by_side.items()):
        return [counting]
    return [replace(counting, by_side=restarted), counting]


def _restarted(call: Call, seed: Call) -> Call:
    """The call with each counter at its first value."""
    arguments = {name: recipe for name, recipe in call.arguments.items() if not recipe.is_counter}
    for name, recipe in call.arguments.items():
        default = next(each.default for each in call.target.parameters if each.name == name)
        if recipe.is_counter and recipe.make(Board()) != default:
            arguments[name] = seed.arguments.get(name, recipe)
    order = [each.name for each in call.target.parameters]
    return replace(call, arguments={name: arguments[name] for name in order if name in arguments})


def _learned(sightings: Sequence[Sighting], layout: Layout, trials: Trials) -> Calls | None:
    by_side, unknown = {}, set[str]()
    for side in "XO":
        own = [s for s in sightings if s.board and s.board.to_move == side and not s.board.is_over]
        target = next((t for t in trials.contents.targets if own and t.code is own[0].code), None)
        if target is None:
            continue
        later = [each for each in layout.later if each.code is target.code]
        alike = [each for each in sightings if each.code is target.code]
        arguments = learn(
            alike, later, lambda each: each.arguments, layout.forms[side], trials.copy
        )
        variables = learn(
            alike,
            later,
            partial(_variables, _set_by_the_program(target, alike)),
            layout.forms[side],
            trials.copy,
        )
        unknown |= arguments.unexplained | {each.name for each in variables.unexplained}
        needed = _without_defaults(target, arguments.recipes[side])
        form = _with_container_of(own[0], needed, layout.forms[side])
        by_side[side] = Call(target, form, needed, layout.state[side] | variables.recipes[side])
    return Calls(by_side, layout.doubt or unexplained([*unknown])) if by_side else None


def _set_by_the_program(target: Target, sightings: Sequence[Sighting]) -> set[Variable]:
    """The search's variables that were not as they are when the program has just been loaded."""
    as_loaded = {v: p.get() for v, p in places_for(target, sightings[0].arguments.values())}
    return {
        variable
        for each in sightings
        for variable, held in each.variables.items()
        if variable.name in target.names and varies([held, as_loaded.get(variable, ...)])
    }


def _without_defaults(target: Target, recipes: dict[str, Recipe]) -> dict[str, Recipe]:
    return {
        each.name: recipes[each.name]
        for each in target.parameters
        if each.name in recipes and recipes[each.name].code != repr(each.default)
    }


def _with_container_of(sighting: Sighting, arguments: dict[str, Recipe], form: Form) -> Form:
    """A picker may hand its search the board in another container."""
    boards = [sighting.arguments[name] for name, recipe in arguments.items() if recipe is THE_BOARD]
    if not boards or form.container is OUR_BOARD:
        return form
    return replace(form, container=container_of(boards[0]))
