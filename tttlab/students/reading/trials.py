"""Finds by trial a call in which a function plays legal moves."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import islice, product
from typing import Any

from ...board import OTHER_SIDE, Board
from ...tracing.call_graph import CallGraph
from ..running.snapshots import Snapshot
from .calls import THE_BOARD, Call, Recipe, Variable, places_for
from .descents import Descent, Stuck, descend
from .forms import CONTAINERS, OUR_FORM, Container, Form, container_of, likely_blanks, likely_pairs
from .guesses import Guess, Guesser
from .targets import Contents, Target

# Nobody can win at once here, so a program with shortcuts for that must still search.
PROBES = {"X": Board("XOX/.O./OX."), "O": Board("XOX/.O./.X.")}
MOST_TRIALS, MOST_GUESSES, MOST_TIES = 4_000, 60, 6  # For one function.


class Trials:
    """Each call is made as if the program had only just been loaded."""

    def __init__(self, contents: Contents) -> None:
        self.contents, self.guesser = contents, Guesser(contents)
        self.code = [*contents.roots, *(each.value for each in self.guesser.objects)]
        for memo in contents.memos():  # With the answers at hand, it would make no move.
            memo.clear()
        self.graph = CallGraph(*self.code)
        self.as_loaded = Snapshot(self.graph.things)
        self.search = contents.graph.recursive  # The code of the search that is being read.
        self.failures: list[Descent] = []  # Those in which no move was seen.

    def run(self, call: Call, start: Board, keeps: bool = False) -> Descent:
        self.graph.empty_caches()
        try:
            return descend(call, start, self.search, self.copy if keeps else None)
        finally:
            self.as_loaded.restore()

    def copy(self, value: Any) -> Any:
        """A deep copy, in which the program's lasting objects stay themselves."""
        return deepcopy(value, {key: thing for key, (thing, _) in self.as_loaded.objects.items()})

    def seeds(self, targets: Sequence[Target]) -> Iterator[Descent]:
        """The calls that go best on the program's own empty board, or else near the end."""
        for starts in ([Board()], list(PROBES.values())):
            flawed: list[Descent] = []
            for target in targets:
                is_found = False
                for descent in self._moving(target, starts):
                    if descent.quality.is_perfect:
                        is_found = True
                        yield descent
                    else:
                        flawed.append(descent)
                if is_found:
                    return
            if flawed:
                best = max(each.quality for each in flawed)
                yield from [each for each in flawed if each.quality == best][:MOST_TIES]
                return

    def _moving(self, target: Target, starts: list[Board]) -> Iterator[Descent]:
        """Once some forms have made it move, only those are tried with further arguments."""
        forms, moving = self._forms(target, starts[0] != Board()), list[Form]()
        trials = guesses_since = 0
        for guess in self.guesser.guesses(target, self.guesser.marks(target)):
            guesses_since += bool(moving)
            trials += 1
            lacks_a_module = moving and self.contents.stub_use.missing  # No other guess can help.
            if trials > MOST_TRIALS or lacks_a_module or guesses_since > MOST_GUESSES:
                return
            for form, start in product([*(moving or forms)], starts):
                if call := self.call(target, guess, form, {}):
                    trials += 1
                    descent = self.run(call, start)
                    if descent.quality.moves and descent.recurses:
                        moving += [] if form in moving else [form]
                        yield descent
                    elif not moving:
                        self.failures.append(descent)
                        if isinstance(descent.error, Stuck):
                            return

    def _forms(self, target: Target, has_marks: bool) -> list[Form]:
        symbols = self.guesser.symbols(target)
        pairs = likely_pairs(symbols)[:3] if has_marks else [("X", "O")]
        forms = [
            Form(container, blank, x, o)
            for (x, o), blank in product(pairs, likely_blanks(symbols))
            for container in self.containers()
            if container.can_hold(blank, x) and (not has_marks or blank not in (x, o))
        ]
        return [*forms, OUR_FORM]

    def containers(self) -> list[Container]:
        things = (thing for space in self.contents.namespaces for thing in space.values())
        uses_numpy = any(getattr(thing, "__name__", "") == "numpy" for thing in things)
        return [each for each in CONTAINERS if uses_numpy or not each.needs_numpy]

    def call(
        self, target: Target, guess: Guess, form: Form, state: dict[Variable, Recipe]
    ) -> Call | None:
        """None if that leaves the program no board, or one in another container than its own."""
        arguments = {key: recipe for key, recipe in guess.items() if isinstance(key, str)}
        variables = {key: recipe for key, recipe in guess.items() if not isinstance(key, str)}
        homes = {}
        for variable, place in places_for(target, [each.value for each in arguments.values()]):
            is_fixed = isinstance(place.get(), str | tuple) and variable.name not in (
                target.changes | target.set_elsewhere
            )
            if not is_fixed and form.could_hold(place.get()):
                homes[variable] = container_of(place.get())
        if THE_BOARD not in guess.values():
            own = next(iter(homes.values()), None)
            stands_for_it = form.container is CONTAINERS[0] and own not in CONTAINERS
            if own is None or not (form.container.name == own.name or stands_for_it):
                return None
            form = replace(form, container=own)
        return Call(target, form, arguments, state | dict.fromkeys(homes, THE_BOARD) | variables)

    def best_on_probe(
        self, target: Target, form: Form, side: str, state: dict[Variable, Recipe]
    ) -> Descent | None:
        """The best call for one side's turn, once the symbols are known."""
        tried: list[Descent] = []
        marks = [form.symbol(side), form.symbol(OTHER_SIDE[side])]
        for container in [form.container, *self.containers()]:
            for guess in islice(self.guesser.guesses(target, marks), MOST_GUESSES):
                if call := self.call(target, guess, replace(form, container=container), state):
                    tried.append(self.run(call, PROBES[side]))
                    if tried[-1].quality.is_perfect or isinstance(tried[-1].error, Stuck):
                        return max(tried, key=_merit)
            if any(each.sightings for each in tried):
                break
        return max(tried, key=_merit, default=None)


def _merit(descent: Descent) -> tuple[Any, ...]:
    return descent.quality, not descent.error, 0 if descent.quality.moves else descent.lines
