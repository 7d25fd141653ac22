"""The two charts of a comparison: total nodes, and nodes at each depth."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter

from ...drawing.figures import Picture
from ...drawing.palette import LIGHT
from ..rows import Row


def _colour(row: Row) -> str:
    if row.pruning is None:
        return LIGHT["best"]
    return LIGHT["min" if row.options.pruning else "max"]


def totals_chart(axes: Axes, rows: Sequence[Row]) -> None:
    for row in rows:
        fill = LIGHT["paper"] if row.options.depth_weighting else _colour(row)
        name, hatch = row.name.replace(", ", ",\n"), "////" if row.options.depth_weighting else ""
        bar = axes.barh(name, row.nodes, 0.62, color=fill, edgecolor=_colour(row), hatch=hatch)
        axes.bar_label(bar, [f"{row.nodes:,}"], padding=4, size=11, color=LIGHT["ink"])
    axes.invert_yaxis()
    axes.set(xticks=[], xlim=(0, 1.35 * max(row.nodes for row in rows)))
    axes.spines["bottom"].set_visible(False)
    _finish(axes, "Nodes visited")


def depth_chart(axes: Axes, rows: Sequence[Row]) -> None:
    for row in rows:
        # Weighted lines often lie exactly on plain ones, so their markers are big and hollow.
        look = (
            {"linestyle": "--", "markersize": 9, "fillstyle": "none"}
            if row.options.depth_weighting
            else {}
        )
        marker = "s" if row.options.pruning else "o"
        line = {"color": _colour(row), "marker": marker, "markersize": 4, **look}
        axes.plot(row.nodes_by_depth, label=row.name, **line)  # type: ignore[arg-type]
    most = max(max(row.nodes_by_depth) for row in rows)
    if most > 100:
        axes.set_yscale("log")
    else:
        axes.set_ylim(0, 1.1 * most + 1)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_xlabel("depth (moves ahead)", size=11, color=LIGHT["ink"])
    below: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.42, -0.24)}
    axes.legend(ncols=2, frameon=False, fontsize=10, labelcolor=LIGHT["ink"], **below)
    _finish(axes, "Nodes at each depth (log scale)" if most > 100 else "Nodes at each depth")


def _finish(axes: Axes, title: str) -> None:
    axes.set_title(title, size=12, weight="bold", color=LIGHT["ink"])
    axes.set_facecolor(LIGHT["paper"])
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(LIGHT["muted"])
    axes.tick_params(which="both", labelsize=11, color=LIGHT["muted"], labelcolor=LIGHT["ink"])


def comparison_figure(rows: Sequence[Row]) -> Picture:
    figure = Picture(900, 350, layout="constrained")
    halves = figure.add_gridspec(1, 2)
    totals_chart(figure.add_subfigure(halves[0]).add_subplot(), rows)
    depth_chart(figure.add_subfigure(halves[1]).add_subplot(), rows)
    return figure
