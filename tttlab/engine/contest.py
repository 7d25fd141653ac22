"""A live comparison's rows: those of the present settings, and those that were kept."""

from collections import defaultdict
from dataclasses import replace

from ..position import Position
from .comparison import Comparison
from .rows import Row
from .settings import describe


class Contest:
    """Each position has its own `kept` rows, by name. `mapped` names the rows in the race."""

    def __init__(self, position: Position) -> None:
        self.latest = Comparison([], position)
        self.kept: dict[Position, dict[str, Row]] = defaultdict(dict)
        self.mapped = {"minimax", "alpha-beta"}

    def kept_here(self) -> dict[str, Row]:
        return self.kept[self.latest.position]

    def has_hidden_rows(self) -> bool:
        return not self.kept_here() and any(self.kept.values())

    def keep(self) -> None:
        """Keeps plain alpha-beta's row, under a name for its settings."""
        row = next(row for row in self.latest.rows if row.pruning)
        name = f"Kept: {describe(row.options)}"
        self.kept_here()[name] = replace(row, name=name)

    def standings(self) -> Comparison:
        """The kept rows come last, with the fewest nodes first. All share one base for `saved`."""
        kept = sorted(self.kept_here().values(), key=lambda row: row.nodes)
        kept = [replace(row, saved=self.latest.saved_by(row.nodes)) for row in kept]
        return replace(self.latest, rows=self.latest.rows + kept)

    def rows_to_map(self) -> list[Row]:
        table = self.standings()
        return [row for row in table.rows if row.name in self.mapped and table.is_same_tree(row)]
