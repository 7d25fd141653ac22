"""The options of a live comparison, as its menus offer them and its kept rows are named."""

import re
from dataclasses import replace
from math import prod
from typing import Any

from ..board import Board
from ..position import Position
from .evaluation import open_lines
from .options import Options
from .orders import ORDERS

BIG_BOARD_DEPTH = 4  # Without a depth limit, plain minimax would pass the node limit.


class Settings:
    """`order` and `evaluation` are what the page shows for the move order and for `evaluate`.

    In `options`, those two stay as the user passed them, so that the menus can go back to them.
    """

    def __init__(self, position: Position, options: Options) -> None:
        self.position, self.options = position, options
        self.order, self.evaluation = order_name(options), evaluation_name(options)

    def orders(self) -> dict[str, Any]:
        orders: dict[str, Any] = {"": None} | {order: order for order in ORDERS}
        if not isinstance(self.position, Board):
            del orders["center-first"]
        return orders | {order_name(self.options): self.options.order}

    def evaluations(self) -> dict[str, Any]:
        evaluations: dict[str, Any] = {"zero": None}
        if isinstance(self.position, Board):
            evaluations["open lines"] = open_lines
        return evaluations | {evaluation_name(self.options): self.options.evaluate}

    def order_menu(self) -> dict[str, str]:
        return {name: name.capitalize() or "Usual" for name in (*self.orders(), self.order)}

    def evaluation_menu(self) -> dict[str, str]:
        return {name: name.capitalize() for name in self.evaluations()}

    def typed_order(self) -> str:
        return "" if self.order in (*ORDERS, "your function") else self.order

    def change(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)

    def move_to(self, position: Position) -> None:
        """Drops whatever does not carry over to another size of board, or to another game."""
        old, self.position = self.position, position
        if type(old) is not type(position):
            self.change(order=None, max_depth=None, evaluate=None, symmetry=False)
            self.evaluation = "zero"
        elif _size(old) == _size(position):
            return
        elif isinstance(self.options.order, tuple):
            self.change(order=None)
        if self.order not in self.orders():
            self.order = ""
        if isinstance(position, Board):
            depth = self.options.max_depth or BIG_BOARD_DEPTH
            self.change(max_depth=depth if position.moves_left > 9 else None)

    def to_search_with(self) -> Options:
        """The options that the page shows. It raises an error for as long as a typo is there."""
        orders = self.orders()
        order = orders[self.order] if self.order in orders else self._typed_squares()
        evaluate = None if self.options.max_depth is None else self.evaluations()[self.evaluation]
        return replace(self.options, order=order, evaluate=evaluate).checked(self.position)

    def _typed_squares(self) -> list[int]:
        squares = prod(_size(self.position))
        words = re.findall(r"[^\s,]+", self.order.removeprefix("[").removesuffix("]"))
        # If each square has one digit, 486 can only be 4 8 6.
        if len(words) == 1 and squares <= 10:
            words = list(words[0])
        if not words or not set(words) <= set(map(str, range(squares))):
            raise ValueError(
                f"Type squares from 0 to {squares - 1} with spaces between them, such as 4 0 2, "
                f"not “{self.order}”."
            )
        return list(map(int, words))


def order_name(options: Options) -> str:
    order = options.order
    if isinstance(order, tuple):
        return " ".join(map(str, order))
    return "your function" if callable(order) else order or ""


def evaluation_name(options: Options) -> str:
    if options.evaluate is None:
        return "zero"
    return "open lines" if options.evaluate is open_lines else "yours"


def describe(options: Options) -> str:
    """Such as "center-first, α > β"."""
    order = order_name(options)
    if order == "random":
        order += f" {options.seed}"
    elif order and isinstance(options.order, tuple):
        order += " first"
    parts = {
        order or "usual order": True,
        "α > β": not options.cut_on_tie,
        f"depth {options.max_depth}": options.max_depth is not None,
        f"evaluation: {evaluation_name(options)}": options.evaluate,
        "cache": options.cache,
        "symmetry": options.symmetry,
    }
    return ", ".join(part for part, applies in parts.items() if applies)


def _size(position: Position) -> tuple[int, ...]:
    return (position.rows, position.cols) if isinstance(position, Board) else ()
