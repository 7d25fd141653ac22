"""One position searched with and without pruning and depth weighting."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any, cast

from ..drawing.canvas import MissingFigure, has_matplotlib
from ..position import Position
from ..support.files import FilePath
from ..support.progress import Progress
from ..support.wording import for_console, number, places_to_tell_apart, plural
from .comparison_csv import write_csv
from .counting import OnProgress
from .options import Options, can_weight, read_options
from .pictures.map_figure import map_drawing
from .pictures.maps import Maps
from .proofs import fewest_nodes
from .rows import Row as Row
from .searching import Search, count

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SWITCHES = ("pruning", "depth_weighting")


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` returns: a table with one of its `rows` for each search.

    fewest  the nodes that alpha-beta visits with a perfect move order, cutting when α ≥ β.
            It is None with cache or symmetry, or if the game is too big.
    """

    rows: list[Row]
    position: Position
    fewest: int | None = None

    def next_row(self, name: str, options: Options, search: Search, on_progress: OnProgress) -> Row:
        """Runs a search, and measures it against the first row."""
        found = search(on_progress, None)
        return Row(
            **vars(found),
            pruning=options.pruning,
            depth_weighting=options.depth_weighting,
            saved=self.saved_by(found.nodes),
            name=name,
            options=options,
            rerun=search,
        )

    def saved_by(self, nodes: int) -> float:
        return 1 - nodes / self.rows[0].nodes if self.rows else 0.0

    def is_same_tree(self, row: Row) -> bool:
        """A kept row with another depth limit cannot be measured against the first row."""
        return row.options.max_depth == self.rows[0].options.max_depth

    def plot(self) -> Figure:
        """Charts of the totals, and of the nodes at each depth.

        >>> compare(Board("X.X/OO./X..")).plot().savefig("counts.png")
        """
        if not has_matplotlib():
            return cast("Figure", MissingFigure())
        from .pictures.charts import comparison_figure  # matplotlib is slow to load.

        return comparison_figure(self.rows)

    def map(self) -> Figure:
        """The whole game tree once for each search, with the parts that it visited filled in.

        >>> compare(Board("X../.O./..X")).map().savefig("map.png")
        """
        with Progress("Mapping", "nodes") as progress:
            return map_drawing(Maps(self.position, self._rows_to_map(), progress.show)).figure()

    def save(self, path: FilePath) -> None:
        """Writes the table, the maps and the race as one web page that needs no Python.

        An existing file is replaced only if tttlab made it and nobody has changed it.

        >>> compare(Board("X../.O./..X")).save("race.html")
        """
        from .pictures.saved_race import save_race  # Jinja is slow to load.

        save_race(path, self.position, self._rows_to_map(), comparison=self)

    def _rows_to_map(self) -> list[Row]:
        """Weighting leaves minimax's map as it is, unless it reorders what goes into a cache."""
        options = self.rows[0].options
        if options.cache and options.order in ("best-first", "worst-first"):
            return self.rows
        return [row for row in self.rows if row.pruning or not row.depth_weighting]

    def to_csv(self, path: FilePath) -> None:
        """Writes the table as a spreadsheet. It replaces only an earlier table that is unchanged.

        >>> compare(Board("X.X/OO./X..")).to_csv("counts.csv")
        """
        write_csv(path, self.position, self.rows)

    def table(self) -> list[list[str]]:
        """The table as it is shown, headings first."""
        places = places_to_tell_apart(row.value for row in self.rows if row.value is not None)
        table = [["Search", "Nodes", "Leaves", "Saved", "Value", "Move"]]
        for row in self.rows:
            value = "-" if row.value is None else number(row.value, places)
            move = "-" if row.move is None else str(row.move)
            saved = _percent(row.saved) if self.is_same_tree(row) else "-"
            name = f"{row.name} ✗" if row.mistake else row.name
            table.append([name, f"{row.nodes:,}", f"{row.leaves:,}", saved, value, move])
        return table

    def notes(self) -> list[str]:
        notes = [f"✗ {row.mistake}" for row in self.rows if row.mistake]
        notes += [f"{row.name}: {row.note}" for row in self.rows if row.note]
        if self.fewest:
            nodes = plural(self.fewest, "node")
            rule = "" if self.rows[0].options.cut_on_tie else " if it cut when α ≥ β"
            notes.append(f"With a perfect move order, alpha-beta would visit {nodes}{rule}.")
        return notes

    def __repr__(self) -> str:
        table = self.table()
        width = max(20, *(len(row[0]) for row in table))
        lines = [name.ljust(width) + "".join(f" {c:>10}" for c in cells) for name, *cells in table]
        return for_console("\n".join(lines + self.notes()))

    def _repr_html_(self) -> str:
        titles, *rows = self.table()
        table = _html_row("th", titles) + "".join(_html_row("td", row) for row in rows)
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes())
        # The font shrinks a little on a phone, so that every column fits.
        return f'<table style="font-size: clamp(11px, 2.8vw, 1em)">{table}</table>{notes}'


def _html_row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _percent(share: float) -> str:
    return f"{min(share, 0.999):.1%}"  # No search saves all of the work, so never round up to that.


def comparison_options(given: dict[str, Any]) -> Options:
    for name in SWITCHES:
        if name in given:
            raise TypeError(
                f"A comparison tries {name} both ways, on and off. Leave that option out."
            )
    if given.get("chance"):
        raise ValueError(
            "A comparison shows what pruning saves, and expectimax cannot be pruned. "
            "Count its nodes with search(position, chance=True)."
        )
    return read_options(given)


def compare_with(position: Position, options: Options, on_progress: OnProgress) -> Comparison:
    comparison = Comparison([], position)
    for name, pruning in (("minimax", False), ("alpha-beta", True)):
        for weighting in (False, True) if can_weight(position) else (False,):
            each = replace(options, pruning=pruning, depth_weighting=weighting)
            title = f"{name}, weighted" if weighting else name
            row = comparison.next_row(title, each, partial(count, position, each), on_progress)
            comparison.rows.append(row)
    value = comparison.rows[0].value
    return replace(comparison, fewest=fewest_nodes(position, value, options, on_progress))
