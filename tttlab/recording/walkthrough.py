"""A reader's place in a recorded search, and how to record a search that is too big to keep."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf

from ..engine.counting import OnProgress, TooDeepError
from ..engine.options import RECORD_LIMIT, Options
from ..position import Position, SearchTooBigError
from ..support.wording import plural
from .nodes import Address, Node, Step
from .recorder import depth_to_keep
from .scenes import EVERY_LEVEL, Tableau, down_to, fits_whole, folded
from .story import Depths, Program, Story

COUNT_LIMIT = 1_000_000  # Following more nodes than this takes too long for a class.


class Walkthrough:
    def __init__(self, story: Story, notice: str = "") -> None:
        self.story, self.notice, self.is_whole = story, notice, fits_whole(story)
        self.index, self.last = 0, len(story.steps) - 1
        self.opened: set[Address] = set()
        self.hides_leaves = False
        if story.depths:
            self.notice = (
                f"This search has {story.nodes:,} nodes, which is too many to keep. Only its top "
                "levels are drawn, but every node is counted. Click a finished node to open it."
            )

    @classmethod
    def of(
        cls, program: Program, position: Position, options: Options, on_progress: OnProgress
    ) -> Walkthrough:
        try:
            depths: dict[Address, float] = {}
            if program.is_textbook:  # Counting is so quick that it pays to know the size first.
                found = program.count(position, options, on_progress)
                if found.nodes > RECORD_LIMIT:
                    depths = {(): depth_to_keep(found.nodes_by_depth)}
            return cls(program.record(position, options, on_progress, depths))
        except SearchTooBigError as error:
            if isinstance(error, TooDeepError):
                raise
            fitting = _to_a_horizon(program, position, options, on_progress)
            if fitting is None:
                raise
        notice = (
            f"The whole search has more than {options.limit:,} nodes, which is too many to follow. "
            f"This is the same search, looking {plural(fitting.max_depth or 1, 'move')} ahead."
        )
        return cls(program.record(position, fitting, on_progress), notice)

    @property
    def step(self) -> Step:
        return self.story.steps[self.index]

    @property
    def sentence(self) -> str:
        """The step's own, unless it may speak of a leaf that lies face down."""
        story, step = self.story, self.step
        if self.hides_leaves and story.is_mistake(step):
            return "Your function goes wrong here. The reason is not shown while leaves are hidden."
        tried = [child.move for child in story.root.searched]
        if self.hides_leaves and self.index == self.last and story.move not in (None, *tried):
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
        steps, index, node = self.story.steps, self.index, self.step.at
        if node.last_step <= index and node.parent:
            node = node.parent
        mistake = self.story.review.first_mistake
        return {
            "start": 0,
            "back": max(0, index - 1),
            "forward": min(self.last, index + 1),
            "skip": self.last if node.visit.raised else node.last_step,
            "cut": steps.cut_after(index) or index,
            "mistake": mistake.index if mistake else index,
            "end": self.last,
        }

    def tableau(self) -> Tableau:
        if self.is_whole:
            tableau = down_to(self.story, EVERY_LEVEL, self.index)
        else:
            tableau = folded(self.story, self.index, self.opened)
        for spot in tableau.root.walk():
            spot.face_down = self.hides_leaves and spot.state != "seen"
        return tableau

    def node(self, number: int) -> Node:
        return next(node for node in self.story.root.walk() if node.id == number)

    def deepened(self, nodes: list[Node], on_progress: OnProgress) -> Walkthrough:
        """The same search at the same step, recorded again with more kept below some nodes."""
        story, depths = self.story, depths_to_unfold(self.story, nodes)
        deeper = Walkthrough(
            story.program.record(story.root.position, story.options, on_progress, depths)
        )
        deeper.opened = self.opened | {node.address for node in nodes}
        here = _place(self.step)
        deeper.index = next((step.index for step in deeper.story.steps if _place(step) == here), 0)
        return deeper


def depths_to_unfold(story: Story, nodes: list[Node]) -> Depths:
    """What to keep next time: all that is below these nodes, or two levels if that is too much."""
    depths = dict(story.depths)
    for node in nodes:
        depths[node.address] = inf if node.size <= RECORD_LIMIT else node.depth + 2
    return depths


def _to_a_horizon(
    program: Program, position: Position, options: Options, on_progress: OnProgress
) -> Options | None:
    """The deepest search that can be kept whole, if the function heeds a depth limit at all."""
    fitting, limit = None, min(options.limit, RECORD_LIMIT)
    with suppress(SearchTooBigError):
        for depth in range(1, options.max_depth or 100):
            deeper = replace(options, limit=limit, max_depth=depth)
            program.count(position, deeper, on_progress)
            fitting = deeper
    return fitting


def _place(step: Step) -> tuple[str, Address]:
    return step.kind, (step.child or step.at).address
