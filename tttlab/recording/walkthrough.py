"""The step that a stepper is showing, and how to record a search that is too big to keep."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf

from ..engine.counting import OnProgress, TooDeepError
from ..engine.options import RECORD_LIMIT, Options
from ..position import Position, SearchTooBigError
from ..support.wording import plural
from .nodes import Address, Node
from .recorder import Depths, depth_to_keep
from .recording import Program, Recording
from .scenes import EVERY_LEVEL, TreePicture, down_to, fits_whole, folded
from .steps import Step

COUNT_LIMIT = 1_000_000  # Following more nodes than this takes too long for a class.


class Walkthrough:
    def __init__(self, recording: Recording, notice: str = "") -> None:
        self.recording, self.notice, self.is_whole = recording, notice, fits_whole(recording)
        self.index, self.last = 0, len(recording.steps) - 1
        self.cuts = [step.index for step in recording.steps if step.kind == "cut"]
        self.opened: set[Address] = set()
        self.hides_leaves = False
        if recording.depths:
            self.notice = (
                f"This search has {recording.nodes:,} nodes, which is too many to keep. Only its "
                "top levels are drawn, but every node is counted. Click a finished node to open it."
            )

    @classmethod
    def of(
        cls, program: Program, position: Position, options: Options, on_progress: OnProgress
    ) -> Walkthrough:
        try:
            depths: dict[Address, float] = {}
            if program.is_textbook:  # Counting is quick, so the size is found first.
                found = program.count(position, options, on_progress)
                if found.nodes > RECORD_LIMIT:
                    depths = {(): depth_to_keep(found.nodes_by_depth)}
            return cls(program.record(position, options, on_progress, depths))
        except SearchTooBigError as error:
            if isinstance(error, TooDeepError):
                raise
            fitting = _deepest_that_fits(program, position, options, on_progress)
            if fitting is None:
                raise
        notice = (
            f"The whole search has more than {options.limit:,} nodes, which is too many to follow. "
            f"This is the same search, looking {plural(fitting.max_depth or 1, 'move')} ahead."
        )
        return cls(program.record(position, fitting, on_progress), notice)

    @property
    def step(self) -> Step:
        return self.recording.steps[self.index]

    @property
    def sentence(self) -> str:
        """The step's own, unless it may speak of a leaf that lies face down."""
        recording, step = self.recording, self.step
        if self.hides_leaves and step.is_mistake:
            return "Your function goes wrong here. The reason is not shown while leaves are hidden."
        tried = [child.move for child in recording.root.searched]
        if self.hides_leaves and self.index == self.last and recording.move not in (None, *tried):
            return "The search is over, and your function chooses a move that it never tried."
        return step.text

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, self.last))

    def each_step(self) -> Iterator[int]:
        """Goes to each step in turn, and gives its index."""
        for index in range(self.last + 1):
            self.go_to(index)
            yield index

    def targets(self) -> dict[str, int]:
        """The step that each button leads to. It is this one if there is nowhere to go."""
        index, node = self.index, self.step.at
        if node.last_step <= index and node.parent:
            node = node.parent
        mistake = self.recording.narrator.first_mistake
        return {
            "start": 0,
            "back": max(0, index - 1),
            "forward": min(self.last, index + 1),
            "skip": self.last if node.raised else node.last_step,
            "cut": next((cut for cut in self.cuts if cut > index), index),
            "mistake": mistake.index if mistake else index,
            "end": self.last,
        }

    def picture(self) -> TreePicture:
        if self.is_whole:
            picture = down_to(self.recording, EVERY_LEVEL, self.index)
        else:
            picture = folded(self.recording, self.index, self.opened)
        for spot in picture.root.walk():
            spot.face_down = self.hides_leaves and spot.state != "seen"
        return picture

    def node(self, number: int) -> Node:
        return next(node for node in self.recording.root.walk() if node.id == number)

    def deepened(self, nodes: list[Node], on_progress: OnProgress) -> Walkthrough:
        """The same search at the same step, recorded again with more kept below some nodes."""
        old, here = self.recording, _place(self.step)
        depths = depths_to_unfold(old, nodes)
        new = old.program.record(old.root.position, old.options, on_progress, depths)
        deeper = Walkthrough(new)
        deeper.opened = self.opened | {node.address for node in nodes}
        deeper.index = next((step.index for step in new.steps if _place(step) == here), 0)
        return deeper


def depths_to_unfold(recording: Recording, nodes: list[Node]) -> Depths:
    """What to keep next time: all that is below these nodes, or two levels if that is too much."""
    depths = dict(recording.depths)
    for node in nodes:
        depths[node.address] = inf if node.size <= RECORD_LIMIT else node.depth + 2
    return depths


def _deepest_that_fits(
    program: Program, position: Position, options: Options, on_progress: OnProgress
) -> Options | None:
    """The deepest search that can be kept whole, if the function obeys a depth limit at all."""
    fitting, limit = None, min(options.limit, RECORD_LIMIT)
    with suppress(SearchTooBigError):
        for depth in range(1, options.max_depth or 100):
            deeper = replace(options, limit=limit, max_depth=depth)
            program.count(position, deeper, on_progress)
            fitting = deeper
    return fitting


def _place(step: Step) -> tuple[str, Address]:
    return step.kind, (step.child or step.at).address
