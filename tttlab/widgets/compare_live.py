"""compare_live(): set up a position by clicking, and watch the counts and the map follow."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import traitlets
from markupsafe import Markup

from ..board import Board
from ..engine.comparison import SWITCHES, Comparison, compare_with, comparison_options
from ..engine.counting import OnProgress
from ..engine.options import Options
from ..engine.orders import ORDERS
from ..engine.pictures.maps import map_drawing
from ..engine.signatures import shows_options
from ..engine.views import open_lines
from ..position import BadBoardError, SearchTooBigError
from .board_view import board_context, empty_board
from .panel import Checked, Panel, Result

BIG_BOARD_DEPTH = 4  # Without a horizon, plain minimax would pass the node limit.
MAP = "A map of the whole game tree for each search, with the visited parts filled in"


@shows_options(without=(*SWITCHES, "chance"))
def compare_live(position: Any = None, **options: Any) -> "LiveComparison":
    """Opens `compare` and its map, on a board that you can edit.

    {options}

    It has the trait `position`, which can be set, observed and linked, and `comparison`, which
    can be read.

    >>> live = compare_live("X../.O./..X")
    >>> live.position = "X.X/OO./X.."
    >>> live.comparison.rows[0].nodes
    34
    """
    board = Board(position)
    return LiveComparison(board, comparison_options(options).checked(board), options.get("order"))


class LiveComparison(Panel):
    template, description = "live.html", "Live comparison: run this cell to set up a position"

    position = Checked(help="The board that is searched.")
    comparison = Result("What `compare` gives for it, or None if it cannot be counted.")

    def __init__(self, board: Board, options: Options, order: Any) -> None:
        self.options, self.board = options, board
        self.order = order if isinstance(order, str) else " ".join(map(str, options.order or ()))
        self.evaluations: dict[str, Any] = {"zero": None, "open lines": open_lines}
        if options.evaluate not in self.evaluations.values():
            self.evaluations["yours"] = options.evaluate
        self.guess = next(name for name, f in self.evaluations.items() if f is options.evaluate)
        self.shown: Comparison | None = None
        self.map, self.map_note, self.shows_more = Markup(), "", False
        super().__init__()
        with self.changing():
            self._set_up(board)

    @traitlets.validate("position")
    def _check_position(self, proposal: Any) -> Board:
        if proposal.value is None:
            raise TypeError("position must be a board, not None. The empty one is Board().")
        return Board(proposal.value)

    @traitlets.observe("position")
    def _position_set(self, change: Any) -> None:
        with self.changing(showing_errors=True):
            if self.position != self.board or self.to_move is None:
                self.error = ""
                self._set_up(self.position)

    def context(self) -> dict[str, Any]:
        orders = {"": "0, 1, 2…"} | {order: order.capitalize() for order in ORDERS}
        depths = {str(d): str(d) for d in (*range(1, 9), self.options.max_depth) if d is not None}
        return board_context(self.board) | {
            "orders": orders if self.order in orders else orders | {self.order: "As typed"},
            "typed": "" if self.order in orders else self.order,
            "depths": {"": "None", **depths},
            "guesses": {name: name.capitalize() for name in self.evaluations},
        }

    def _set_up(self, board: Board) -> None:
        if (board.rows, board.cols) != (self.board.rows, self.board.cols):
            depth = None if board.moves_left <= 9 else self.options.max_depth or BIG_BOARD_DEPTH
            self.options = replace(self.options, max_depth=depth)
            self.order = self.order if self.order in ORDERS else ""
        self.board, self.cells = board, list(board.cells)
        lead = self.cells.count("X") - self.cells.count("O")
        self.first = {0: board.to_move, 1: "X", -1: "O"}[lead]
        self._compare()

    def _compare(self, k: int | None = None) -> None:
        self.jobs.clear()
        self.is_stale = self.map_is_stale = True
        self.to_move: str | None = None
        self.set_trait("comparison", None)
        size: Any = {"rows": self.board.rows, "cols": self.board.cols, "k": k or self.board.k}
        self.board = Board(**size)  # So that the menus are right even if the marks are not.
        xs, os = self.cells.count("X"), self.cells.count("O")
        if (xs - os if self.first == "X" else os - xs) not in (0, 1):
            raise BadBoardError(
                f"X has {xs} marks and O has {os}, which cannot be if {self.first} began. "
                "Add or remove a mark."
            )
        board = self.board = Board(self.cells, **size, to_move=self.first if xs == os else None)
        self.to_move = board.to_move
        try:
            evaluate = None if self.options.max_depth is None else self.evaluations[self.guess]
            options = replace(self.options, order=self._read_order(), evaluate=evaluate)
            self.start("compare", partial(_count, board, options.checked(board)), self._show_counts)
        finally:
            self.position = board

    def _show_counts(self, comparison: Comparison) -> None:
        self.shown, self.is_stale = comparison, False
        self.start("map", partial(_draw_map, comparison), self._show_map)
        self.set_trait("comparison", comparison)

    def _show_map(self, result: tuple[Markup, str]) -> None:
        (self.map, self.map_note), self.map_is_stale = result, False

    def _read_order(self) -> str | list[int] | None:
        if not self.order or (self.order[0].isalpha() and "-" in self.order):
            return self.order or None
        if not re.fullmatch(r"[\d\s,\[\]]+", self.order):
            raise ValueError(f"Write the order as squares, such as 4 0 2, not {self.order!r}.")
        return [int(square) for square in re.findall(r"\d+", self.order)]

    def _change(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self._compare()

    def do_square(self, value: str) -> None:
        """An empty square takes the mark whose turn it is, and a marked one is cleared."""
        square, xs, os = int(value.split("@")[0]), self.cells.count("X"), self.cells.count("O")
        turn = self.first if xs == os else "X" if xs < os else "O"
        self.cells[square] = turn if self.cells[square] == "." else "."
        self._compare()

    def do_clear(self, _: None) -> None:
        self.cells = ["."] * len(self.cells)
        self._compare()

    def do_size(self, size: str) -> None:
        self._set_up(Board(empty_board(size), to_move=self.first))

    def do_k(self, k: str) -> None:
        self._compare(int(k))

    def do_first(self, side: str) -> None:
        self.first = side
        self._compare()

    def do_order(self, order: str) -> None:
        self.order = order.strip()
        self._compare()

    def do_guess(self, guess: str) -> None:
        self.guess = guess
        self._compare()

    def do_tie(self, rule: str) -> None:
        self._change(cut_on_tie=rule == "cut")

    def do_depth(self, depth: str) -> None:
        self._change(max_depth=int(depth) if depth else None)

    def do_more(self, _: None) -> None:
        self.shows_more = True

    def do_switch(self, name: str) -> None:
        self.shows_more = True
        self._change(**{name: not getattr(self.options, name)})


def _count(board: Board, options: Options, on_progress: OnProgress) -> Comparison:
    try:
        return compare_with(board, options, on_progress)
    except SearchTooBigError:
        advice = "Set a depth limit, or add some marks."
        raise ValueError(f"That passes {options.limit:,} nodes. {advice}") from None


def _draw_map(comparison: Comparison, on_progress: OnProgress) -> tuple[Markup, str]:
    try:
        return Markup(map_drawing(comparison.position, comparison.rows, on_progress).svg(MAP)), ""
    except SearchTooBigError:
        return Markup(), "The whole tree is too big to map. Set a depth limit, or add some marks."
