"""The maps as a race. Each bar comes with its time, so the page can run the race by itself."""

from bisect import bisect
from collections.abc import Iterable

from .maps import KEY, NOTE, Bar, Lane, Maps

LEAST_SECONDS = 3.5  # For the winner, at the usual speed.
SPEEDS = [digit * 10**power for power in range(8) for digit in (1, 2, 5)]  # Nodes a second.
ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


class Race(Maps):
    """What the page needs besides the maps."""

    key, note = KEY, NOTE

    @property
    def slowest(self) -> Lane:
        return max(self.lanes, key=lambda lane: lane.row.nodes)

    @property
    def speed(self) -> int:
        fastest = min(lane.row.nodes for lane in self.lanes) / LEAST_SECONDS
        return max((speed for speed in SPEEDS if speed <= fastest), default=1)

    def remarks(self, lane: Lane) -> list[tuple[int, str]]:
        """What to say about a search, each with the node count from which it holds."""
        nodes, slowest = lane.row.nodes, self.slowest
        finish = "finished"
        if 1 < nodes < slowest.row.nodes:
            finish += f", with {slowest.row.name} {_place(slowest, nodes)}"
        return [(0, ""), *((start, _place(lane, start)) for start in lane.starts), (nodes, finish)]

    @staticmethod
    def path(bars: Iterable[Bar]) -> str:
        """An SVG path, in which each bar ends with z."""
        return "".join(f"M{x} {y}h{width}v{height}h-{width}z" for _, x, y, width, height in bars)


def _place(lane: Lane, nodes: int) -> str:
    nth = bisect(lane.starts, nodes)
    ending = "th" if 10 < nth % 100 < 14 else ORDINAL_ENDINGS.get(nth % 10, "th")
    return f"on its {nth}{ending} move of {len(lane.starts)}"
