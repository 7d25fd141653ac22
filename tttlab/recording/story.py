"""A search kept whole: the program that ran, its tree and steps, and what is said about them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import CodeType
from typing import Protocol

from ..engine.counting import OnProgress
from ..engine.options import Options
from ..engine.searching import OnVisit, SearchResult
from ..position import Move, Position
from ..support.wording import sentence
from ..tracing.visits import Line
from .nodes import Address, Node, Step
from .recorder import Recorder
from .source import listing
from .steps import Steps
from .wording import Words

Depths = Mapping[Address, float] | None  # How much of the tree to keep: see Recorder.


class Program(Protocol):
    """A search that can be run: the textbook's, or somebody's own."""

    @property
    def name(self) -> str: ...

    @property
    def is_textbook(self) -> bool: ...

    def checked(self, position: Position, options: Options) -> Options:
        """The options in their standard form, or an error if this program cannot heed them."""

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
    ) -> Story:
        """Runs it, and keeps the tree."""


class Review:
    """What is said about a story. The defaults are those of a search in which nothing is amiss."""

    line: list[Node]  # The line of play that the search expects, from the root.
    line_is_best_play = False
    note = ""  # How to read its values.
    error: BaseException | None = None  # What it raised. The story then leads up to that.
    crash_text = ""
    heeds_weighting = True
    first_mistake: Step | None = None

    def tell(self, step: Step) -> str:
        """A step's sentence, without its capital and full stop."""
        raise NotImplementedError

    def label(self, node: Node, step: int) -> str:
        """What a node's badge says at a step."""
        raise NotImplementedError

    def remark(self, node: Node) -> str:
        """A word to write under a node that has no search below it."""
        return "eval" if node.kind == "guess" else node.kind

    def wants_more(self, node: Node) -> bool:
        """Does the side to move there take the highest value?"""
        return node.view.maximizing

    def mistake_step(self, node: Node) -> int | None:
        """The step at which a node goes wrong."""
        return None


class Story:
    """Its program fills in the `value` and the `move` that came back, and the `review`."""

    value: float | None = None
    move: Move = None
    review: Review
    source: dict[Line, str]
    unfinished: list[Node]

    def __init__(
        self,
        program: Program,
        options: Options,
        recorder: Recorder,
        codes: Iterable[CodeType],
        crashed_in: Node | None = None,
    ) -> None:
        self.program, self.options = program, options
        self.root, self.depths = recorder.root, recorder.depths
        self.nodes, self.leaves = self.root.size, self.root.leaves
        self.unfinished = crashed_in.lineage() if crashed_in else []
        self.steps = Steps(self.root, self)
        self.words = Words(self.root.position, _numbers_in(self.root))
        self.source = listing(codes)

    def tell(self, step: Step) -> str:
        return sentence(self.review.tell(step))

    def is_mistake(self, step: Step) -> bool:
        return step.kind == "crash" or self.review.mistake_step(step.at) == step.index


def _numbers_in(root: Node) -> set[float]:
    nodes = list(root.walk())
    numbers = {node.returned for node in nodes if node.returned is not None}
    return numbers.union(*{node.proved for node in nodes})
