"""Programs that were not written for tttlab, and whose calls had to be found by trial."""

import re
from dataclasses import replace
from typing import Any

from ...board import OTHER_SIDE, Board
from ..running.stubs import StubUse
from .answers import Answer
from .calls import THE_BOARD, Recipe, is_understood
from .fitting import Fitter, Reading
from .formats import CLEAR_FIT, best_scale, gives_moves, scales_for
from .running import Runner
from .subjects import SCALE, Subject, UnsupportedError, Way
from .targets import Target

PICKER_NAME = re.compile(r"best|move|choose|decision", re.IGNORECASE)
MOST_SEARCHES, MOST_PICKERS = 3, 3


def how_to_call(target: Target | None, file: str = "") -> str:
    """The line or two with which a student can call the program for us."""
    name = target.name.replace("your function", "my_function") if target else "minimax"
    others = (
        [each.name for each in target.parameters() if each.default is each.empty] if target else []
    )
    arguments = ", ".join(['list(board.cells.replace(".", " "))', *others[1:]])
    fill = " Put in your own arguments: board.maximizing is True on X's turn." if others[1:] else ""
    start = f"    from {file} import *\n" if file.isidentifier() else ""
    return (
        "Call it yourself, with a Board turned into your kind of board, which is here a flat list. "
        f"Return a value or a move.{fill}\n{start}    check(lambda board: {name}({arguments}))"
    )


class ForeignSubject(Subject):
    def __init__(self, runner: Runner, search: Reading | None, picker: Reading | None) -> None:
        self.runner, self.readings = runner, [each for each in (search, picker) if each]
        self.passed_over: list[BaseException] = []
        main = self._way(search, for_moves=False) if search else None
        if picker is None and search and gives_moves(search.format, search.samples):
            picker = search
        words = (
            f"{_describe(self.readings[0])} on {next(iter(self.readings[0].calls.values())).form}"
        )
        if main:
            words += f"; {SCALE}"
        if picker:
            who = "either side" if len(picker.calls) == 2 else "".join(picker.calls)
            name = "it" if picker is self.readings[0] else _describe(picker)
            words += f"; {name} picks the move for {who}"
        picking = self._way(picker, for_moves=True) if picker else None
        super().__init__(words, main, picking, is_guessed=True)

    def _way(self, reading: Reading, for_moves: bool) -> Way:
        format = reading.format if for_moves else replace(reading.format, convention=None)

        def ask(board: Board) -> Answer:
            return format.read(self.runner.call(reading.calls[board.to_move], board), board)

        values = _values(reading)
        scales = [] if for_moves else [best_scale(values)[0], *scales_for(values)]
        calls = list(reading.calls.values())
        code = [each for call in calls for each in (call.function, *call.target.classes)]
        return Way(
            calls[0].target.name,
            ask,
            code,
            scales,
            for_moves,
            "".join(reading.calls),
            fit=_value_share(reading),
        )

    def doubt(self, error: BaseException | None) -> UnsupportedError | None:
        calls = [call for reading in self.readings for call in reading.calls.values()]
        unknown = [name for reading in self.readings for name in _guesses(reading)]
        reason = ""
        if isinstance(error, NameError | AttributeError) and type(error) is not UnboundLocalError:
            if self.passed_over or any(call.target.owner for call in calls):
                reason = f"It uses something that only its game would have set up ({error})."
        elif error and unknown and not isinstance(error, UnboundLocalError | RecursionError):
            reason = f"It raised {error!r}, but tttlab had to guess its argument {unknown[0]}."
        return UnsupportedError(reason, self.advice) if reason else super().doubt(error)


def _describe(reading: Reading) -> str:
    first, last = (list(reading.calls.values())[at] for at in (0, -1))
    if first.target is last.target:
        return first.describe(last)
    return f"{first.describe(first)} and {last.describe(last)}"


def _guesses(reading: Reading) -> list[str]:
    """Parameters whose names say nothing, and which do not change with the side to move."""
    first, last = (list(reading.calls.values())[at] for at in (0, -1))
    return [
        name
        for name, value in first.arguments.items()
        if not is_understood(name)
        and value is not THE_BOARD
        and not isinstance(value, Recipe)
        and repr(value) == repr(last.arguments.get(name))
    ]


def foreign_subject(
    chosen: list[Target], everything: list[Target], use: StubUse
) -> ForeignSubject | None:
    """Reads the first of the chosen searches that fits, and the function that picks its move."""
    runner = Runner(use)
    usable = [
        target for target in everything if target.leads_to_search and not target.plays_the_game
    ]
    searches = [target for target in chosen if target.is_search and not target.plays_the_game]
    for target in searches[:MOST_SEARCHES]:
        partners = [
            each
            for each in usable
            if each is not target and target.reaches(each) and each.reaches(target)
        ]
        reading = Fitter(runner).read([target])
        if partners and (reading is None or len(reading.calls) < 2):
            reading = Fitter(runner).read([target, *partners]) or reading
        if reading is None:
            continue
        starters = [each for each in usable if not each.is_search and each.reaches(target)]
        picker = _picker(runner, starters, None if reading.is_in_doubt else reading)
        if reading.format.has_value and not reading.is_in_doubt and _has_answers(reading):
            return ForeignSubject(runner, _with_both_sides(reading), picker)
        if (
            picker is None
            and not reading.is_in_doubt
            and gives_moves(reading.format, reading.samples)
        ):
            picker = reading
        if picker:
            return ForeignSubject(runner, None, picker)
    starters = [
        each
        for each in chosen
        if each.leads_to_search and not each.is_search and not each.plays_the_game
    ]
    picker = _picker(runner, starters, None)
    if picker:
        return ForeignSubject(runner, None, picker)
    for target in starters[:MOST_SEARCHES]:  # Such as a minimax whose recursion is nested in it.
        reading = Fitter(runner).read([target])
        if reading and not reading.is_in_doubt and _value_share(reading) >= CLEAR_FIT:
            return ForeignSubject(runner, reading, None)
    return None


def _picker(runner: Runner, starters: list[Target], search: Reading | None) -> Reading | None:
    # One that calls the search itself is likelier than a click handler that calls that one.
    def rank(target: Target) -> tuple[int, bool]:
        return sum(target.reaches(other) for other in starters), not PICKER_NAME.search(target.name)

    like = next(iter(search.calls.values())) if search else None
    for target in sorted(starters, key=rank)[:MOST_PICKERS]:
        reading = Fitter(runner).read([target], like)
        if reading and not reading.is_in_doubt and gives_moves(reading.format, reading.samples):
            return reading
    return None


def _values(reading: Reading) -> dict[Board, float | None]:
    return {board: reading.format.read(raw, board).value for board, raw in reading.samples.items()}


def _value_share(reading: Reading) -> float:
    return best_scale(_values(reading))[1]


def _has_answers(reading: Reading) -> bool:
    """A search that returns nothing may keep its values elsewhere. One that crashes is marked."""
    return reading.crashes or any(value is not None for value in _values(reading).values())


def _with_both_sides(reading: Reading) -> Reading:
    """If a flag names the side, its other value is the other side, whatever that goes on to do."""
    if len(reading.calls) == 2:
        return reading
    ((side, call),) = reading.calls.items()
    flags = [name for name, value in call.arguments.items() if isinstance(value, bool)]
    if len(flags) != 1 or not is_understood(flags[0]):
        return reading
    flipped: dict[str, Any] = call.arguments | {flags[0]: not call.arguments[flags[0]]}
    calls = {side: call, OTHER_SIDE[side]: replace(call, arguments=flipped)}
    return replace(reading, calls={"X": calls["X"], "O": calls["O"]})
