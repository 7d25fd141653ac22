"""What a generated program really does, found by calling it as its own game would."""

from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from typing import Any

from .solver import START, children, to_move, unfinished, value
from .styles import Style
from .writing import write

RIGHT, WRONG, CRASHES = "right", "wrong", "crashes"


class Truth:
    """Each trial gives RIGHT, WRONG or CRASHES. It runs when first asked, up to its first fault."""

    def __init__(self, style: Style, bug: str) -> None:
        self.style, self.bug = style, bug
        self.sides = {"either": "XO"}.get(style.side, style.side)

    @cached_property
    def values(self) -> str:
        """Has the search's value the right sign on every unfinished position?"""
        # Asked from the end, a cache fills with exact values, which would hide a stored bound.
        orders = [unfinished()[::-1], *([unfinished()] if self.style.cache and self.bug else [])]
        for positions in orders:
            found = self._trial(lambda run, all_of=positions: all(map(run.values_rightly, all_of)))
            if found != RIGHT:
                return found
        return RIGHT

    @cached_property
    def games(self) -> str:
        """Does it keep the best result in every game, with its state carried from move to move?"""
        return self._trial(lambda run: all(run.plays_rightly(side) for side in self.sides))

    @cached_property
    def moves(self) -> str:
        """Is its move right on every position of its side, even one that its games never reach?"""
        sides = self.sides or ("" if self.style.answer == "value" else "XO")
        positions = [cells for cells in reversed(unfinished()) if to_move(cells) in sides]
        return self._trial(lambda run: all(map(run.picks_rightly, positions)))

    @cached_property
    def label(self) -> str:
        """The first fault found, or else "right", or "harmless bug" if one was planted."""
        for trial in ("values", "games", "moves") if self.bug else ("values", "games"):
            if getattr(self, trial) != RIGHT:
                return getattr(self, trial)
        return "harmless bug" if self.bug else RIGHT

    @property
    def is_correct(self) -> bool:
        return self.label not in (WRONG, CRASHES)

    def _trial(self, passes: Callable[["Run"], bool]) -> str:
        run = Run(self.style, self.bug)
        try:
            return RIGHT if passes(run) else WRONG
        except Exception:
            return CRASHES


class Run:
    """The program, freshly loaded, with the functions of driver.jinja in place of its game loop."""

    def __init__(self, style: Style, bug: str) -> None:
        self.style = style
        self.globals: dict[str, Any] = {}
        exec(write(style, bug, "driver"), self.globals)
        self.marks = dict(zip("XO.", style.symbols, strict=True))

    def values_rightly(self, cells: str) -> bool:
        self._set_up(cells)
        found = self.globals["ask_value"](self.marks[to_move(cells)])
        if not isinstance(found, int | float):
            return False
        if self.style.form != "negamax" and to_move(cells) != self.style.high:
            found = -found
        return (found > 0) - (found < 0) == value(cells)

    def picks_rightly(self, cells: str) -> bool:
        self._set_up(cells)
        return self._good_move(cells) is not None

    def plays_rightly(self, side: str) -> bool:
        self._set_up(START)
        return self._plays_on(START, side)

    def _plays_on(self, cells: str, side: str) -> bool:
        if children(cells) and to_move(cells) == side:
            after = self._good_move(cells)
            return after is not None and self._plays_on(after, side)
        saved = self._copied(self.globals)
        for square, child in children(cells).items():
            self.globals.update(self._copied(saved))
            self._put(square, to_move(cells))
            if not self._plays_on(child, side):
                return False
        return True

    def _copied(self, variables: dict[str, Any]) -> dict[str, Any]:
        """All that a program can change as it plays."""
        names = [self.style.names.get(n, n) for n in ("board", "filled", "free", "game", "record")]
        state = {name: deepcopy(variables[name]) for name in names if name in variables}
        cache = self.style.names["cache"]
        return state | ({cache: dict(variables[cache])} if cache in variables else {})

    def _good_move(self, cells: str) -> str | None:
        """The position after the computer's turn, if it made one move and gave nothing away."""
        self.globals["computer_plays"](self.marks[to_move(cells)])
        letters = {symbol: letter for letter, symbol in self.marks.items()}
        after = "".join(letters[symbol] for symbol in self.globals["read_cells"]())
        is_good = after in children(cells).values() and -value(after) == value(cells)
        return after if is_good else None

    def _set_up(self, cells: str) -> None:
        self.globals["start_game"]()
        for square, letter in enumerate(cells):
            if letter != ".":
                self._put(square, letter)

    def _put(self, square: int, letter: str) -> None:
        self.globals["human_plays"](self.style.squares[square], self.marks[letter])
