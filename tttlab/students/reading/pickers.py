"""Finds the functions that call the search to pick a move."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...board import OTHER_SIDE
from ...support.checks import is_number, is_pair
from ..running.guard import in_words, line_of
from ..running.silence import AskedForInput
from .answers import CLEAR_FIT, NO_VALUE, Format, Played
from .calls import THE_BOARD, Call
from .descents import Descent, Quality
from .forms import OUR_BOARD
from .layouts import Calls, Layout, guessed_in
from .roles import Role, role_of
from .symbols import swapped
from .targets import Target
from .trials import PROBES, Trials
from .ways import Way

MOST_TRIED, MOST_PICKERS = 8, 2
O_BEGAN = swapped(PROBES["O"])


@dataclass
class Starters:
    """What became of the functions that start a search."""

    pickers: list[tuple[Way, Calls]] = field(default_factory=list)
    valuers: list[tuple[Way, Calls]] = field(default_factory=list)  # They give a value.
    playing: list[Calls] = field(default_factory=list)  # Whatever they give.
    left_out: list[str] = field(default_factory=list)
    objections: list[str] = field(default_factory=list)
    mismatch: str = ""  # An objection to a picker that works.
    quality: Quality = field(default_factory=Quality)


def innermost_first(starters: Sequence[Target]) -> list[Target]:
    """One that calls the search itself is likelier than a click handler that calls that one."""

    def rank(target: Target) -> tuple[int, bool]:
        inside = sum(target.reaches(other.code) for other in starters if other is not target)
        return inside, role_of(target.short_name) is not Role.PICKER

    return sorted(starters, key=rank)


def way_of(calls: Calls, trials: Trials, format: Format | None = None) -> Way:
    first = next(iter(calls.by_side.values()))
    set_by_its_game = frozenset(_set_elsewhere(first))
    way = Way(
        first.target.name,
        calls,
        trials.code,
        calls.written(),
        sides="".join(calls.by_side),
        has_own_board=first.form.container is not OUR_BOARD,
        search=frozenset(trials.search),
        doubt=calls.doubt,
        fewest_marks=calls.fewest_marks,
        may_move_second=len(calls.by_side) == 1 and trials.run(first, O_BEGAN).quality.alternates,
        set_elsewhere=set_by_its_game - first.target.changes,
        reset_elsewhere=set_by_its_game & first.target.changes,
    )
    return way.sampled(format)


def _set_elsewhere(call: Call) -> set[str]:
    """What its game may set, less what follows from the position and what holds a mark."""
    target, marks = call.target, (repr(call.form.x), repr(call.form.o))
    held = {v.name: place.get() for v, place in call.places()}
    names = target.missing_globals | {
        name for name, value in held.items() if repr(value) not in marks
    }
    known = {v.name for v, recipe in call.variables.items() if recipe is THE_BOARD or recipe.words}
    return target.set_elsewhere & names - known


def read_starters(starters: Sequence[Target], layout: Layout, trials: Trials) -> Starters:
    found, picking = Starters(), list[Target]()
    for number, target in enumerate(starters):
        is_outer = any(target.reaches(each.code) for each in picking)
        if is_outer or number >= MOST_TRIED or len(picking) == MOST_PICKERS:
            found.left_out.append(target.name)
        elif _read_starter(target, layout, trials, found):
            picking.append(target)
        else:
            found.left_out.append(target.name)
    return found


def _read_starter(target: Target, layout: Layout, trials: Trials, found: Starters) -> bool:
    """Notes what a function is, and says whether it is a picker."""
    tried = {s: trials.best_on_probe(target, layout.forms[s], s, layout.state[s]) for s in "XO"}
    descents = {side: each for side, each in tried.items() if each}
    playing = _sides_played(descents)
    if not playing:
        return bool(descents) and _read_failure(descents, layout, trials, found)
    calls = _calls_of(playing, layout, trials)
    found.quality = max(found.quality, *(each.quality for each in playing.values()))
    found.playing.append(calls)
    way = way_of(calls, trials)
    if way.gives_moves or _fails_to_give_moves(way, next(iter(calls.by_side.values()))):
        way = way if way.gives_moves else way_of(calls, trials, Format(NO_VALUE))
        found.pickers.append((way, calls))
        found.mismatch = found.mismatch or _mismatch(calls)
        return True
    if any(is_number(each.raw) for each in way.samples) or way.fit >= CLEAR_FIT:
        found.valuers.append((way, calls))
        sightings = [each for descent in playing.values() for each in descent.sightings]
        tries_each_move = sum(each.level == 1 for each in sightings) > len(playing)
        if tries_each_move or role_of(target.short_name) is Role.PICKER:
            found.objections.append(
                f"{way.written} seems meant to pick a move, and what it returns looks like a score."
            )
    return False


def _mismatch(calls: Calls) -> str:
    """Does its game seem to play one side's best move with the other side's mark?"""
    (side, call), *others = calls.by_side.items()
    own, other = (repr(call.form.symbol(each)) for each in (side, OTHER_SIDE[side]))
    written = call.target.contents.written_with_result_of(call.target)
    if others or own in written or other not in written or not isinstance(call.form.x, str):
        return ""
    return f"{call.target.name} picks a move for {own}, but its game seems to play it as {other}."


def _sides_played(descents: dict[str, Descent]) -> dict[str, Descent]:
    playing = {side: each for side, each in descents.items() if each.quality.moves}
    perfect = {side: each for side, each in playing.items() if each.quality.is_perfect}
    if len(playing) < 2 or not perfect:
        return playing
    # We may have made it play the other side by setting a variable, as its game never would.
    x, o = playing["X"].call, playing["O"].call
    is_by_variable = any(
        x.variables.get(v) != o.variables.get(v) for v in x.variables | o.variables
    )
    return perfect if is_by_variable else playing


def _calls_of(playing: dict[str, Descent], layout: Layout, trials: Trials) -> Calls:
    by_side = {side: each.call for side, each in playing.items()}
    first, last = (list(by_side.values())[at] for at in (0, -1))
    flags = [name for name, recipe in first.arguments.items() if recipe != last.arguments.get(name)]
    return Calls(by_side, layout.doubt or guessed_in(first, flags, trials))


def _read_failure(
    descents: dict[str, Descent], layout: Layout, trials: Trials, found: Starters
) -> bool:
    """For a function that never got as far as a move."""
    side, descent = list(descents.items())[-1]
    calls, error = _calls_of({side: descent}, layout, trials), descent.error
    if error is None or isinstance(error, AskedForInput):
        return False
    way = way_of(calls, trials, Format(NO_VALUE)) if isinstance(error, Exception) else None
    if way and trials.contents.is_unavoidable(error) and not found.pickers:
        found.pickers.append((way, calls))
        return True
    takes_board = THE_BOARD in descent.call.arguments.values()
    needs_nothing = all(each.is_object for each in descent.call.arguments.values())
    is_a_board = takes_board and any(
        descent.call.target.role(name) is Role.BOARD for name in descent.call.arguments
    )
    if (is_a_board or needs_nothing) and not (way and (way.doubt or way.set_elsewhere)):
        failure = in_words(error) if way else "no answer"
        found.objections.append(f"{calls.written()} gave {failure.rstrip('.')}. {line_of(error)}")
    return False


def _fails_to_give_moves(way: Way, call: Call) -> bool:
    """Is it a picker with a bug, and not a function that is meant for something else?"""
    target = call.target
    answers = [each.raw for each in way.samples if not isinstance(each.raw, BaseException)]
    if len(answers) < len(way.samples) / 2:
        errors = [each.raw for each in way.samples]
        return not any(isinstance(error, AskedForInput | SystemExit) for error in errors)
    if all(raw is None for raw in answers):
        searches = [each for each in target.contents.targets if each.is_search]
        own_changes = target.changes.difference(*(each.changes for each in searches))
        keeps = [v for v, _ in call.places() if v.name in own_changes and v not in call.variables]
        has_effect = "print" in target.names or target.contents.stub_use.calls or keeps
        return target.contents.uses_result_of(target) or not has_effect
    return way.fit < CLEAR_FIT and all(map(_looks_like_a_move, answers))


def _looks_like_a_move(raw: object) -> bool:
    if is_pair(raw):
        return all(part is None or (is_number(part) and part in range(-1, 4)) for part in raw)  # type: ignore[attr-defined]
    return raw is None or isinstance(raw, Played) or (is_number(raw) and raw in range(-1, 10))
