"""The ways in which a program can be understood, the likeliest first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from types import CodeType

from ...board import OTHER_SIDE, Board
from ...support.wording import listed
from ..running.guard import STUDENTS_ERRORS, in_words, line_of
from ..running.silence import AskedForInput
from ..running.snapshots import left_as_found
from .advice import GENERAL, how_to_call
from .answers import CLEAR_FIT, parts_of
from .calls import THE_BOARD, Call, constant
from .descents import Descent, Quality, Stuck
from .forms import CS50_FORM, OUR_FORM
from .layouts import Calls, Layout, calls_seen_from, calls_seen_in, layout_of
from .our_board import asks_as_of_a_board, board_reading, copes_with_a_board, cs50_reading
from .pickers import Starters, innermost_first, read_starters, way_of
from .roles import CS50_PARTS, Role, role_of
from .symbols import usual_mark
from .targets import Contents, Target
from .trials import PROBES, Trials
from .ways import Reading, UnavoidableError, UnsupportedError, Way

MOST_SEARCHES, MOST_STARTERS, MOST_SEEDS = 4, 3, 12


def readings(
    contents: Contents, function: str | None = None, returns: str = "value"
) -> Iterator[Reading]:
    """Raises if there is none. It tries the student's code, so call it under `guarded`."""
    targets = _named(contents, function) if function else contents.targets
    if contents.is_function and asks_as_of_a_board(targets[0]):
        yield board_reading(targets[0].name, contents.module, returns)
        return
    may_be_cs50 = function in (None, "minimax")
    if may_be_cs50 and (reading := cs50_reading(contents, needs_parts=True)):
        yield reading
        return
    trials = Trials(contents)
    searches = [code for code in contents.searches() if any(t.reaches(code) for t in targets)]
    for code in searches[:MOST_SEARCHES]:
        is_found = False
        for reading in _of_search(code, targets, trials, returns):
            is_found = True
            yield _as_cs50_if_it_is(reading, contents) if may_be_cs50 else reading
        if is_found:
            return
    yield _last_resort(targets, trials, returns, is_named=bool(function) or contents.is_function)


def _named(contents: Contents, function: str) -> list[Target]:
    named = [t for t in contents.targets if function in (t.name, t.short_name)]
    if not named:
        raise _nothing_to_ask(f"It has no function {function}.", contents)
    return named


def _as_cs50_if_it_is(reading: Reading, contents: Contents) -> Reading:
    has_parts = all(hasattr(contents.module, name) for name in CS50_PARTS)
    is_its_form = reading.form == CS50_FORM
    return (has_parts and is_its_form and cs50_reading(contents, needs_parts=False)) or reading


def _of_search(
    code: CodeType, targets: Sequence[Target], trials: Trials, returns: str
) -> Iterator[Reading]:
    contents = trials.contents
    trials.search = {
        each for each in contents.graph.reaches(code) if code in contents.graph.reaches(each)
    }
    reaching = [each for each in targets if each.reaches(code)]
    cycle = [each for each in reaching if each.code in trials.search]
    starters = innermost_first([each for each in reaching if each not in cycle])
    others = [t.name for t in targets if t.is_search and t not in reaching and _may_search(t, code)]
    is_alone = len(trials.search) == 1
    if cycle and is_alone and len(cycle[0].parameters) == 1 and asks_as_of_a_board(cycle[0]):
        found = read_starters(starters, Layout(dict.fromkeys("XO", OUR_FORM)), trials)
        reading = board_reading(cycle[0].name, cycle[0].function, returns)
        yield _with_starters(reading, found, others)
        return
    for seed in islice(trials.seeds([*starters[:MOST_STARTERS], *cycle]), MOST_SEEDS):
        layout, found, mains = _best_labelling(seed, starters, trials)
        searches: Sequence[Calls | None] = mains or [None]  # A picker may be all there is.
        guesses = [_reading(main, found, trials) for main in searches]
        for guessed in guesses:
            if guessed:
                yield _with_starters(guessed, found, others)
        if _has_a_switch(seed, layout):
            return


def _may_search(target: Target, code: CodeType) -> bool:
    """A prompt that asks again is recursive too, and so may be a helper of the search."""
    return "input" not in target.names and target.code not in target.contents.graph.reaches(code)


def _has_a_switch(seed: Descent, layout: Layout) -> bool:
    """An argument such as prune=True. Trying its other value could hide a bug."""
    flags = [n for n, recipe in seed.call.arguments.items() if type(recipe.value) is bool]
    return any(len({repr(each.arguments.get(name)) for each in layout.path}) == 1 for name in flags)


def _best_labelling(
    seed: Descent, starters: Sequence[Target], trials: Trials
) -> tuple[Layout, Starters, list[Calls]]:
    """The side that moved first is X, unless it writes an O and plays as well when X begins."""
    first = next(each.symbols["X"] for each in seed.path if each.symbols)
    labellings = [True, False] if seed.start == Board() and usual_mark(first) == "O" else [False]
    tried = []
    for swaps_sides in labellings:
        layout = layout_of(seed, trials, swaps_sides)
        found = read_starters(starters, layout, trials)
        mains, quality = _calls_of_the_search(seed, layout, found, trials)
        tried.append((max(quality, found.quality), layout, found, mains))
        if tried[-1][0].alternates:
            break
    return max(tried, key=lambda each: each[0][:2])[1:]


def _calls_of_the_search(
    seed: Descent, layout: Layout, found: Starters, trials: Trials
) -> tuple[list[Calls], Quality]:
    """As a picker calls it, if that goes as well as any call, or else as it calls itself."""
    starters = [calls for _, calls in found.pickers] + found.playing
    seen = [calls_seen_from(calls, layout, trials) for calls in starters[:1]]
    rivals = [[each] for each in seen if each]
    if seed.call.target.is_search:
        rivals.append(calls_seen_in(seed, layout, trials))
    best: tuple[list[Calls], list[Quality]] = [], [Quality()]
    for group in filter(None, rivals):
        qualities = {
            s: trials.run(call, PROBES[s]).quality for s, call in group[-1].by_side.items()
        }
        sides = [side for side, quality in qualities.items() if quality.moves]
        if len(sides) > sum(each.moves for each in best[1]):
            legal = [replace(c, by_side={s: c.by_side[s] for s in sides}) for c in group]
            best = legal, [qualities[side] for side in sides]
    return [_with_both_sides(each, layout, trials) for each in best[0]], min(best[1])


def _with_both_sides(calls: Calls, layout: Layout, trials: Trials) -> Calls:
    """A search that never passes the turn does not show how to call it for the other side."""
    (side, call), *others = calls.by_side.items()
    other = OTHER_SIDE[side]
    found = (
        None if others else trials.best_on_probe(call.target, call.form, other, layout.state[other])
    )
    if not found or not found.quality.moves:
        return calls
    return replace(
        calls, by_side=dict(sorted({side: call, other: found.call}.items(), reverse=True))
    )


def _reading(calls: Calls | None, found: Starters, trials: Trials) -> Reading | None:
    search = way_of(calls, trials) if calls else None
    if search is None or not _has_values(search):
        search, calls = next((e for e in found.valuers if e[0].fit >= CLEAR_FIT), (search, calls))
    main = search.for_values() if search and _has_values(search) else None
    pickers = [way.for_moves() for way, _ in found.pickers]
    if search and not pickers and (search.gives_moves or _has_a_place_for_a_move(search)):
        pickers = [search.for_moves()]
    if not main and not pickers:
        return None
    calls = calls if calls and (main or not found.pickers) else found.pickers[0][1]
    first = main or pickers[0]
    form = next(iter(calls.by_side.values())).form
    words = [f"{first.written} on {form}"]
    words += ["{scale}"] if main else []
    for picker in pickers:
        name = "it" if picker.call is first.call else picker.written
        side = "either side" if len(picker.sides) == 2 else picker.sides
        words.append(f"{name} picks the move for {side}{picker.counting()}")
    advice = how_to_call(calls.by_side) if main or len(calls.by_side) == 2 else GENERAL
    return Reading("; ".join(words), main, pickers, is_guessed=True, advice=advice, form=form)


def _has_values(search: Way) -> bool:
    """A search that returns nothing may keep its values elsewhere. One that crashes is marked."""
    assert search.format
    crashes = any(isinstance(each.raw, BaseException) for each in search.samples)
    values = [search.format.read(each.raw, each.position).value for each in search.samples]
    return search.format.has_value and (crashes or any(value is not None for value in values))


def _has_a_place_for_a_move(search: Way) -> bool:
    """Beside its value, a count of nodes is there even for a finished game, and a move is not."""
    assert search.format
    finished = Board("XXX/OO./..." if "O" in search.sides else "XX./OOO/X..")
    try:
        with left_as_found(search.graph().things):
            parts = parts_of(search.call(finished))
    except STUDENTS_ERRORS:
        return False
    others = [part for slot, part in parts.items() if slot != search.format.slot]
    return search.format.has_value and any(part is None for part in others)


def _with_starters(reading: Reading, found: Starters, other_searches: list[str]) -> Reading:
    if not reading.is_guessed and found.pickers:
        pickers = [way.for_moves() for way, _ in found.pickers]
        words = [f"{each.written} picks the move" for each in pickers]
        reading = replace(reading, wording="; ".join([reading.wording, *words]), pickers=pickers)
    asked = [way.name for way in reading.ways]
    unchecked = [name for name in (*found.left_out, *other_searches) if name not in asked]
    has_objection = (
        found.objections
        and not found.pickers
        and not set(asked) & {w.name for w, _ in found.valuers}
    )
    return replace(
        reading,
        unchecked=unchecked,
        objection=found.objections[0] if has_objection else found.mismatch,
    )


def _last_resort(
    targets: Sequence[Target], trials: Trials, returns: str, is_named: bool
) -> Reading:
    """For a program that was never seen to search."""
    contents = trials.contents
    likely = [t for t in targets if is_named or role_of(t.name) is Role.SEARCH]
    likely += [t for t in targets if t not in likely and any(map(t.reaches, contents.searches()))]
    for target in likely:
        is_free = contents.is_function or contents.imports_us
        if asks_as_of_a_board(target) or (is_free and copes_with_a_board(target)):
            function = contents.module if contents.is_function else target.function
            return board_reading(target.name, function, returns)
    if reading := cs50_reading(contents, needs_parts=False):
        return reading
    if not likely:
        raise _nothing_to_ask("No minimax was found in it.", contents)
    if not trials.failures:
        list(islice(trials.seeds(likely[:1]), 1))
    raise _why_no_call(likely[0], trials)


def _why_no_call(target: Target, trials: Trials) -> BaseException:
    contents = trials.contents
    errors = [each.error for each in trials.failures if each.error]
    for each in (*errors, *contents.errors):
        if contents.is_unavoidable(each) or isinstance(each, Stuck):
            return UnavoidableError(each)
    reason = f"No way to call {target.name} was found in which it plays legal moves on a 3×3 board."
    own = [each for each in trials.failures if each.call.target is target] or trials.failures
    if not own:
        return UnsupportedError(reason, GENERAL)
    furthest = max(own, key=lambda each: (bool(each.error), each.lines))
    call, error = furthest.call, furthest.error
    if error and _fails_whatever_it_is_given(call, error, trials):
        return UnavoidableError(error)
    outcome = f"gave {in_words(error).rstrip('.')}. {line_of(error)}" if error else "made no move."
    reason += f" The nearest, {call.written()} on {call.form}, {outcome}"
    is_its_form = len(furthest.sightings) > 1 or THE_BOARD in call.variables.values()
    advice = how_to_call({furthest.start.to_move: call}) if is_its_form else GENERAL
    return UnsupportedError(reason.strip(), advice)


def _fails_whatever_it_is_given(call: Call, error: BaseException, trials: Trials) -> bool:
    """Does it raise this before it has so much as looked at an argument?"""
    target = call.target
    if call.variables or target.owner or target.set_elsewhere or trials.contents.stub_use.missing:
        return False
    nothing = dict.fromkeys(call.arguments, constant(object()))
    others = [each.error for each in trials.failures if each.call.target is target]
    others.append(trials.run(replace(call, arguments=nothing), Board()).error)
    is_ours = isinstance(error, NameError | AskedForInput) or not line_of(error)
    return not is_ours and all(repr(each) == repr(error) for each in others)


def _nothing_to_ask(reason: str, contents: Contents) -> BaseException:
    for error in contents.errors:  # The search may be in what Python could not read or define.
        if isinstance(error, SyntaxError) or contents.is_unavoidable(error):
            return UnavoidableError(error)
    names = [target.name for target in contents.targets]
    has = f"It defines {listed(names[:12])}." if names else "It defines no function of its own."
    folded = " Cells that are folded away are passed over." if contents.has_folded_code else ""
    return UnsupportedError(f"{reason} {has}{folded}", f"Name one with function=. {GENERAL}")
