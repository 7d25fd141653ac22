"""One search of a comparison."""

from dataclasses import dataclass, field

from .options import Options
from .searching import Search, SearchResult


@dataclass(frozen=True, kw_only=True)
class Row(SearchResult):
    """One search of a comparison. `nodes`, `leaves`, `value` and `move` are as `search` has them.

    name             such as "alpha-beta, weighted", or your function's
    pruning          whether it was alpha-beta, or None for your function
    depth_weighting  whether wins were weighted, or None for your function
    saved            the share of the first row's nodes that it avoids, up to 1
    mistake          where your function goes wrong, if its answer is not the true one
    """

    pruning: bool | None
    depth_weighting: bool | None
    saved: float
    name: str = field(repr=False)
    options: Options = field(repr=False, compare=False)
    rerun: Search = field(repr=False, compare=False)
    mistake: str = field(default="", repr=False)
