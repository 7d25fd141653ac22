"""The two charts of a comparison: total nodes, and nodes at each depth."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullFormatter

from ...drawing.figures import Picture
from ...drawing.palette import LIGHT
from ..rows import Row

INK, PAPER, MUTED = LIGHT["ink"], LIGHT["paper"], LIGHT["muted"]
COLOURS = {False: LIGHT["max"], True: LIGHT["min"], None: LIGHT["best"]}  # By a row's `pruning`.


def comparison_figure(rows: Sequence[Row]) -> Picture:
    figure = Picture(900, 350, layout="constrained")
    halves = figure.add_gridspec(1, 2)
    _totals_chart(figure.add_subfigure(halves[0]).add_subplot(), rows)
    _depth_chart(figure.add_subfigure(halves[1]).add_subplot(), rows)
    return figure


def _totals_chart(axes: Axes, rows: Sequence[Row]) -> None:
    for index, row in enumerate(rows):  # By number, since a user's function may share a name.
        colour = COLOURS[row.pruning]
        bars = axes.barh(index, row.nodes, 0.62, color=colour, edgecolor=colour)
        if row.depth_weighting:
            bars[0].set(facecolor=PAPER, hatch="////")
        axes.bar_label(bars, fmt="{:,.0f}", padding=4, size=11, color=INK)
    axes.set_yticks(range(len(rows)), [row.name.replace(", ", ",\n") for row in rows])
    axes.invert_yaxis()
    axes.set_xticks([])
    axes.margins(x=0.35)
    axes.spines["bottom"].set_visible(False)
    _style(axes, "Nodes visited")


def _depth_chart(axes: Axes, rows: Sequence[Row]) -> None:
    for row in rows:
        [line] = axes.plot(row.nodes_by_depth, label=row.name, color=COLOURS[row.pruning])
        line.set(marker="s" if row.pruning else "o", markersize=4)
        if row.depth_weighting:  # These often lie exactly on the plain lines.
            line.set(linestyle="--", markersize=9, fillstyle="none")
    title = "Nodes at each depth"
    if max(rows[0].nodes_by_depth) > 100:
        axes.set_yscale("log")
        title += " (log scale)"
    else:
        axes.set_ylim(bottom=0)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_xlabel("depth (moves ahead)", size=11, color=INK)
    axes.legend(
        loc="upper center", bbox_to_anchor=(0.42, -0.24), ncols=2, frameon=False, labelcolor=INK
    )
    _style(axes, title)


def _style(axes: Axes, title: str) -> None:
    axes.set_title(title, size=12, weight="bold", color=INK)
    axes.set_facecolor(PAPER)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(MUTED)
    axes.tick_params(which="both", labelsize=11, color=MUTED, labelcolor=INK)
