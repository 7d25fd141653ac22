"""What `record` returns, and what a search must offer to be recorded."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from types import CodeType
from typing import TYPE_CHECKING, Protocol

from ..drawing.layout import place_tidily
from ..engine.counting import OnProgress
from ..engine.options import Options
from ..engine.searching import OnVisit, SearchResult
from ..position import Move, Position
from ..support.checks import true_or_false, whole_number
from ..support.files import FilePath
from ..support.wording import plural
from .bodies import position_text
from .line_log import Line
from .narration import Narrator
from .nodes import Node
from .recorder import Depths, Recorder
from .scenes import every_spot
from .source import listing
from .steps import list_steps
from .stills import still_of
from .wording import Words

if TYPE_CHECKING:
    import networkx
    from matplotlib.figure import Figure


class Program(Protocol):
    """A search that can be run: the textbook's, or a user's own."""

    @property
    def name(self) -> str: ...

    @property
    def is_textbook(self) -> bool: ...

    def checked(self, position: Position, options: Options) -> Options:
        """The options in their standard form, or an error if this program cannot use them."""

    def count(
        self,
        position: Position,
        options: Options,
        on_progress: OnProgress,
        on_visit: OnVisit | None = None,
    ) -> SearchResult:
        """Runs it, and keeps only the counts."""

    def record(
        self, position: Position, options: Options, on_progress: OnProgress, depths: Depths = None
    ) -> Recording:
        """Runs it, and keeps the tree."""


class Recording:
    """A search kept whole. `value`, `move`, `nodes` and `leaves` are as `search` gives them.

    steps          what happened, in order: each has a `node` of the graph, and a `text`
    graph          the tree, for networkx
    first_mistake  the node where your function first goes wrong, or None
    """

    # The program that made the recording sets these.
    value: float | None = None
    move: Move = None
    narrator: Narrator
    crash_line: Line | None = None

    def __init__(
        self,
        program: Program,
        recorder: Recorder,
        codes: Iterable[CodeType],
        crashed_in: Node | None = None,
    ) -> None:
        self.program, self.options = program, recorder.options
        self.root, self.depths = recorder.root, recorder.depths
        self.nodes, self.leaves = self.root.size, self.root.leaves
        self.unfinished = crashed_in.lineage() if crashed_in else []
        self.steps = list_steps(self)
        self.source = listing(codes)

    @cached_property
    def words(self) -> Words:
        numbers = {end for node in self.root.walk() for end in (node.returned or 0, *node.proved)}
        return Words(self.root.position, numbers)

    @property
    def first_mistake(self) -> int | None:
        """The node of `graph` where your function first goes wrong, or None if it never does.

        >>> def greedy(tree):
        ...     return max([greedy(tree.play(m)) for m in tree.moves()], default=tree.score)
        >>> recording = record(Tree([[3, 12], [2, 4]]), greedy)
        >>> recording.graph.nodes[recording.first_mistake]["name"]
        'B'
        """
        step = self.narrator.first_mistake
        return step.node if step else None

    @cached_property
    def graph(self) -> networkx.DiGraph[int]:
        """The tree as a networkx DiGraph, with root 0. Each edge has its `move`, and each node:

        position, depth
        name       its letter in a Tree, or else the position as text
        label      text to draw
        kind       "inner", "leaf", "skipped", "cached", "guess" at max_depth, or "stopped"
        visited    False for a skipped move, and for one that a cache answered without a call
        returned   the value that came back, or None if none did
        low, high  the range that the leaves prove

        >>> graph = record(Tree([[3, 12], [2, 4]]), pruning=True).graph
        >>> [node["label"] for node in graph.nodes.values() if not node["visited"]]
        ['4']
        """
        import networkx  # It is slow to load.

        graph: networkx.DiGraph[int] = networkx.DiGraph()
        for node in self.root.walk():
            facts = {"position": node.position, "depth": node.depth, "kind": node.kind}
            facts |= {"name": self._name(node), "label": self._label(node)}
            facts |= {"visited": node.visited, "returned": node.returned}
            graph.add_node(node.id, **facts, low=node.proved.low, high=node.proved.high)
            if node.parent:
                graph.add_edge(node.parent.id, node.id, move=node.move)
        return graph

    def _name(self, node: Node) -> str:
        words = self.words
        return words.given_name(node) if words.on_tree else position_text(node.position)

    def _label(self, node: Node) -> str:
        name = self._name(node)
        value = "" if node.kind == "skipped" else self.narrator.label(node, len(self.steps) - 1)
        if self.words.on_tree and node.position.is_over:
            value = value or self.words.number(node.position.score)
        lines = name.split("/") if self.words.on_board else [name]
        return "\n".join(line for line in (*lines, value) if line)

    def layout(self) -> dict[int, tuple[float, float]]:
        """A tidy place for each node of `graph`, with the root on top, for `networkx.draw`.

        >>> record(Tree([3, 12])).layout()
        {0: (0.5, 0), 1: (0.0, -1), 2: (1.0, -1)}
        """
        root, nodes = every_spot(self)
        place_tidily(root)
        return {node.id: (float(spot.column), -node.depth) for spot, node in nodes.items()}

    def draw(
        self, depth: int | None = None, *, step: int | None = None, bounds: bool = False
    ) -> Figure:
        """The search as a matplotlib figure.

        depth   how many levels to draw, by default as many as fit a slide
        step    show the search part-way, at steps[step], with that step's sentence
        bounds  write α and β under each node

        >>> recording = record(Tree([[3, 12], [2, 4]]), pruning=True)
        >>> recording.draw(step=5, bounds=True).savefig("halfway.png")
        """
        if depth is not None:
            whole_number("depth", depth, 0)
        if step is not None:
            count = len(self.steps)
            if whole_number("step", step, -count) >= count:
                raise ValueError(
                    f"The steps run from 0 to {count - 1}, so there is no step {step}."
                )
            step = int(step) % count
        return still_of(self, depth, step, true_or_false("bounds", bounds)).figure()

    def save(
        self,
        path: FilePath,
        *,
        title: str | None = None,
        code: bool = True,
        hide_leaves: bool = False,
    ) -> None:
        """Writes the stepper to a file that needs no Python. The name's ending picks the kind.

        .html  the stepper itself, for a course page
        .pdf   a page for each step
        .gif   an animation

        `title` is written at the top. With `code=False` the source is not in the file at all.
        With `hide_leaves=True` each leaf of a Tree is face down until the search reaches it.

        >>> record(Tree([[3, 12], [2, 4]]), pruning=True).save("pruning.html")
        """
        from .saving import save_recording  # The templates are slow to load.

        if not isinstance(title, str | None):
            raise TypeError(f"title must be text, not {title!r:.40}.")
        if true_or_false("hide_leaves", hide_leaves) and not self.words.on_tree:
            raise ValueError("hide_leaves needs a Tree: other games show no score ahead of time.")
        title = " ".join((title or "").split())
        save_recording(self, path, title, true_or_false("code", code), hide_leaves)

    def __repr__(self) -> str:
        counts = f"{plural(self.nodes, 'node')}, {plural(len(self.steps), 'step')}"
        summary = f"<Recording: value {self.value}, move {self.move}, {counts}>"
        return f"{summary} {self.narrator.note}".strip()
