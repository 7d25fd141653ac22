"""compare_live(): change a position, and watch the counts and the maps follow."""

from functools import partial
from random import Random
from typing import Any

import traitlets

from ..board import Board
from ..board.editing import BoardEditor
from ..engine.comparison import SWITCHES, Comparison, compare_with, comparison_options
from ..engine.contest import Contest
from ..engine.counting import MAX_DEPTH, OnProgress, TooDeepError
from ..engine.options import Options
from ..engine.pictures.race import Race
from ..engine.rows import Row
from ..engine.settings import Settings
from ..engine.signatures import shows_options
from ..notation import read_position
from ..position import Position, SearchTooBigError
from ..recording.as_typed import AsTyped
from ..recording.bodies import body_of
from ..recording.scenes import is_small_tree
from ..tree import WHOLE_LEAVES, Tree
from ..tree.editing import swapped, with_leaf
from .board_view import board_context, empty_board
from .panel import Checked, Panel, Result


@shows_options(without=(*SWITCHES, "chance"))
def compare_live(position: Any = None, **options: Any) -> "LiveComparison":
    """Opens the table and the maps of `compare`. You can keep rows, and race the searches.

    A board or a Tree can be edited in its picture.

    {options}

    The trait `position` can be set, observed and linked. The trait `comparison` can only be read.

    >>> live = compare_live("X../.O./..X")
    >>> live.position = "X.X/OO./X.."
    >>> live.comparison.rows[0].nodes
    34
    """
    position = Board() if position is None else read_position(position)
    return LiveComparison(position, comparison_options(options).checked(position))


class LiveComparison(Panel):
    """Each change starts the job "compare", and the end of that job starts the job "map".

    Until they end, the page goes on showing the old table and maps, which are marked as stale.
    """

    template, description = "live.html", "Live comparison: run this cell to set up a position"

    position = Checked(help="The position that is searched.")
    comparison = Result("What `compare` gives for it, or None if it cannot be counted.")

    def __init__(self, position: Position, options: Options) -> None:
        self.settings, self.contest = Settings(position, options), Contest(position)
        self.editor = BoardEditor(Board())
        self.shown: Any = None  # The position on the page, or None if the marks are impossible.
        self.picture: AsTyped | None = None
        self.race: Race | None = None
        self.refusals = 0
        self.shows_more = options.cache or options.symmetry
        super().__init__()
        with self.changing():
            self._set_up(position)

    def check_position(self, source: Any) -> Position:
        position = read_position(source)
        if self.shown is None and position == self.position:
            self._position_set()  # Observers are not called, but a half-edited board must go back.
        return position

    @traitlets.observe("position")
    def _position_set(self, change: Any = None) -> None:
        with self.changing(showing_errors=True):
            if self.position != self.shown:
                self.error = ""
                self._set_up(self.position)

    def context(self) -> dict[str, Any]:
        position, depth = self.settings.position, self.settings.options.max_depth
        depths = {str(d): str(d) for d in (*range(1, 9), depth) if d is not None}
        context: dict[str, Any] = {"depths": {"": "None", **depths}}
        if isinstance(position, Board):
            return context | board_context(self.shown or self.editor.empty) | {"kind": "board"}
        if isinstance(position, Tree):
            return context | {"kind": "tree", "most_leaves": WHOLE_LEAVES}
        return context | {"kind": "other", "body": body_of(position, None, "")}

    def _set_up(self, position: Position) -> None:
        if isinstance(position, Board):
            self.editor = BoardEditor(position)
        self._show(position)

    def _board_edited(self) -> None:
        self._forget_counts()
        self.shown = None
        self._show(self.editor.board())

    def _show(self, position: Position) -> None:
        self.settings.move_to(position)
        self.shown = position
        try:
            self._compare()
        finally:
            self.position = position

    def _forget_counts(self) -> None:
        self.jobs.clear()
        self.is_stale = self.map_is_stale = True
        self.set_trait("comparison", None)

    def _compare(self) -> None:
        self._forget_counts()
        self.picture = None
        position = self.editor.board() if self.shown is None else self.shown
        options = self.settings.to_search_with()
        if isinstance(position, Tree) and is_small_tree(position):
            self.picture = AsTyped(position, options)
        self.start("compare", partial(_count, position, options), self._show_counts)

    def _show_counts(self, comparison: Comparison) -> None:
        self.contest.latest, self.is_stale = comparison, False
        self._update()
        self.set_trait("comparison", comparison)

    def _update(self) -> None:
        """Draws the maps. If the last count failed, it counts again, so that its error stays."""
        if not self.is_stale:
            rows = self.contest.rows_to_map()
            self.start("map", partial(_race, self.shown, rows), self._show_map)
        elif "compare" not in self.jobs:
            self._compare()

    def _show_map(self, race: Race | None) -> None:
        self.race, self.map_is_stale = race, False

    def _change(self, **changes: Any) -> None:
        self.settings.change(**changes)
        self._compare()

    def act(self, action: str, value: Any = None) -> None:
        """A leaf's box has the path to the leaf in its action, as in "leaf 0 2"."""
        name, *path = action.split()
        super().act(name, (tuple(map(int, path)), value) if name == "leaf" else value)

    def do_leaf(self, typed: tuple[tuple[int, ...], str]) -> None:
        try:
            tree = with_leaf(self.shown, *typed)
        except ValueError:
            self.refusals += 1  # This changes the boxes, so that the page puts their numbers back.
            raise
        self.position = tree

    def do_swap(self, path: str) -> None:
        self.position = swapped(self.shown, tuple(map(int, path.split())))

    def do_begins(self, side: str) -> None:
        self.position = Tree(self.shown, maximizing=side == "MAX")

    def do_square(self, value: str) -> None:
        self.editor.toggle(int(value.split("@")[0]))
        self._board_edited()

    def do_clear(self, _: None) -> None:
        self.editor.clear()
        self._board_edited()

    def do_size(self, size: str) -> None:
        self._set_up(Board(empty_board(size), to_move=self.editor.first))

    def do_k(self, k: str) -> None:
        self.editor.empty = Board(self.editor.empty, k=int(k))
        self._board_edited()

    def do_first(self, side: str) -> None:
        self.editor.first = side
        self._board_edited()

    def do_order(self, text: str) -> None:
        # After Enter, the box sends its text again when it loses the focus.
        if text.strip() != self.settings.order or self.is_stale:
            self.settings.order = text.strip()
            self._compare()

    def do_shuffle(self, _: None) -> None:
        self._change(seed=Random().randrange(10_000))

    def do_evaluation(self, name: str) -> None:
        self.settings.evaluation = name
        self._compare()

    def do_tie(self, rule: str) -> None:
        self._change(cut_on_tie=rule == "cut")

    def do_depth(self, depth: str) -> None:
        self._change(max_depth=int(depth) if depth else None)

    def do_more(self, _: None) -> None:
        self.shows_more = True
        self._update()

    def do_switch(self, name: str) -> None:
        self._change(**{name: not getattr(self.settings.options, name)})

    def must_wait(self, action: str) -> bool:
        return action == "keep" and "compare" in self.jobs

    def do_keep(self, _: None) -> None:
        if not self.is_stale:
            self.contest.keep()
        self._update()

    def do_drop(self, name: str) -> None:
        self.contest.kept_here().pop(name, None)
        self._update()

    def do_map(self, name: str) -> None:
        self.contest.mapped ^= {name}
        self._update()


def _count(position: Position, options: Options, on_progress: OnProgress) -> Comparison:
    try:
        return compare_with(position, options, on_progress)
    except TooDeepError:
        raise ValueError(f"Some games last over {MAX_DEPTH} moves. Set a depth limit.") from None
    except SearchTooBigError:
        raise ValueError(
            f"This search needs too much time, or more than {options.limit:,} nodes. "
            "Set a depth limit, or start later in the game."
        ) from None


def _race(position: Position, rows: list[Row], on_progress: OnProgress) -> Race | None:
    try:
        return Race(position, rows, on_progress) if rows else None
    except SearchTooBigError:
        return None
