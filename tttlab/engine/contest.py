"""A live comparison's rows: those of the present settings, and those that were kept."""

from dataclasses import replace

from .comparison import Comparison, Row


class Contest:
    """`mapped` names the rows that have a map, and so run in the race."""

    def __init__(self) -> None:
        self.latest: Comparison | None = None
        self.kept: dict[str, Row] = {}
        self.mapped = {"minimax", "alpha-beta"}

    def keep(self, settings: str) -> None:
        """Keeps plain alpha-beta's row, under a name for its settings."""
        if self.latest:
            row = next(row for row in self.latest.rows if row.pruning)
            name = f"Kept: {settings}"
            self.kept[name] = replace(row, name=name)

    def drop(self, *names: str) -> None:
        for name in names:
            self.kept.pop(name, None)
            self.mapped.discard(name)

    def standings(self) -> Comparison | None:
        """The kept rows come last, those with the fewest nodes first."""
        if self.latest is None:
            return None
        kept = sorted(self.kept.values(), key=lambda row: row.nodes)
        return replace(self.latest, rows=self.latest.rows + kept)

    def mappable(self) -> dict[str, Row]:
        """A row with another depth limit searched another tree, so it cannot share the map."""
        standings = self.standings()
        rows = standings.rows if standings else []
        return {r.name: r for r in rows if r.options.max_depth == rows[0].options.max_depth}
