"""The options of a live comparison, as its menus offer them and its kept rows are named."""

import re
from dataclasses import replace
from typing import Any

from ..board import Board
from ..position import Position
from .evaluation import open_lines
from .options import Options, read_options
from .orders import ORDERS, checked_order

BIG_BOARD_DEPTH = 4  # Without a horizon, plain minimax would pass the node limit.


class Settings:
    """`orders` and `guesses` hold what can be chosen for this position, by name."""

    def __init__(self, position: Position, options: Options) -> None:
        self.position, self.options = position, replace(options, order=options.order or None)
        self._list_choices()

    def _list_choices(self) -> None:
        self.orders: dict[str, Any] = {"": None} | {order: order for order in ORDERS}
        self.guesses: dict[str, Any] = {"zero": None, "open lines": open_lines}
        if not isinstance(self.position, Board):
            del self.orders["center-first"], self.guesses["open lines"]
        self.orders[self.order] = self.options.order
        self.guesses[self.guess] = self.options.evaluate

    @property
    def order(self) -> str:
        order = self.options.order
        if isinstance(order, tuple):
            return " ".join(map(str, order))
        return "your function" if callable(order) else order or ""

    @property
    def guess(self) -> str:
        evaluate = self.options.evaluate
        return "zero" if evaluate is None else "open lines" if evaluate is open_lines else "yours"

    def order_menu(self) -> dict[str, str]:
        return {name: name.capitalize() or "Usual" for name in self.orders}

    def guess_menu(self) -> dict[str, str]:
        return {name: name.capitalize() for name in self.guesses}

    def change(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)

    def choose_order(self, text: str) -> None:
        """Takes an order's name, or the squares to try first."""
        if text in self.orders:
            self.change(order=self.orders[text])
        elif re.fullmatch(r"[\s,\[\]]*\d[\d\s,\[\]]*", text):
            squares = [int(square) for square in re.findall(r"\d+", text)]
            self.change(order=checked_order(squares, self.position))
            self.orders[self.order] = self.options.order
        else:
            raise ValueError(f"Write the order as squares, such as 4 0 2, not {text!r}.")

    def shuffle(self) -> None:
        self.change(seed=read_options({}).seed)

    def move_to(self, position: Position) -> None:
        """Drops whatever does not carry over to another size of board, or to another game."""
        old, self.position = self.position, position
        if type(old) is not type(position):
            order = self.order if self.order in set(ORDERS) - {"center-first"} else None
            self.change(order=order, max_depth=None, evaluate=None, symmetry=False)
        elif _size(old) == _size(position):
            return
        elif isinstance(self.options.order, tuple):
            self.change(order=None)
        if isinstance(position, Board):
            depth = self.options.max_depth or BIG_BOARD_DEPTH
            self.change(max_depth=depth if position.moves_left > 9 else None)
        self._list_choices()

    def to_search_with(self) -> Options:
        """The guess is remembered while there is no depth limit, but a search must not get it."""
        has_horizon = self.options.max_depth is not None
        options = self.options if has_horizon else replace(self.options, evaluate=None)
        return options.checked(self.position)

    def name(self) -> str:
        """Such as "center-first, α > β"."""
        options, order = self.options, self.order
        if order == "random":
            order = f"random {options.seed}"
        elif isinstance(options.order, tuple):
            order = f"{order} first"
        has_horizon = options.max_depth is not None
        parts = {
            order or "usual order": True,
            "α > β": not options.cut_on_tie,
            f"depth {options.max_depth}": has_horizon,
            f"guess: {self.guess}": has_horizon and options.evaluate,
            "cache": options.cache,
            "symmetry": options.symmetry,
        }
        return ", ".join(part for part, applies in parts.items() if applies)


def _size(position: Position) -> tuple[int, int] | None:
    return (position.rows, position.cols) if isinstance(position, Board) else None
