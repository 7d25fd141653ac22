"""step_through(): a search one step at a time, as a tree, as source and in words."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any

import traitlets

from ..api import prepare
from ..board import Board
from ..engine.counting import OnProgress
from ..engine.options import Options, can_weight, read_options
from ..engine.signatures import shows_options
from ..notation import read_position
from ..page import render
from ..position import Position
from ..recording.nodes import Node
from ..recording.recording import Recording
from ..recording.stepper_page import stepper_context
from ..recording.story import Program
from ..recording.textbook import TEXTBOOK
from ..recording.walkthrough import COUNT_LIMIT, Walkthrough
from ..support.checks import true_or_false, whole_number
from ..support.progress import Progress
from ..support.wording import plural
from ..tree import Tree
from .panel import LOCK, Checked, Panel, Result


@shows_options(limit=COUNT_LIMIT)
def step_through(
    position: Any, algorithm: Any = None, *, hide_leaves: bool = False, **options: Any
) -> "Stepper":
    """Opens a search in the stepper. It takes what `search` takes.

    hide_leaves      keep each leaf of a Tree face down until the search reaches it
    {options}

    The stepper has the traits `position`, `index` (of the step, from 0), `playing`, `pruning`,
    `depth_weighting` and `hide_leaves`, which can be set, observed and linked, and `recording`,
    which can be read.

    >>> stepper = step_through(Tree([[3, 12], [2, 4]]), pruning=True)
    >>> stepper.index = 3
    >>> stepper.recording.steps[stepper.index].text
    "The 3 comes back, MIN's first result here, so B is worth at most 3, and β falls to 3."
    """
    given = read_options({"limit": COUNT_LIMIT} | options)
    position, program, checked = prepare(position, algorithm, given)
    with Progress("Recording", "nodes") as progress:
        walk = Walkthrough.of(program, position, checked, progress.show)
    stepper = Stepper(walk.story.root.position, checked, walk=walk, algorithm=algorithm)
    stepper.hide_leaves = hide_leaves
    return stepper


class Stepper(Panel):
    template, description = "stepper.html", "Stepper: run this cell to step through the search"

    position = Checked(help="Where the search starts. Setting it records a new search.")
    index = Checked(0, help="The step that is shown, from 0.")
    playing = Checked(False, help="Is it stepping by itself?")
    pruning = Checked(False, help="Is it alpha-beta?")
    depth_weighting = Checked(False, help="Is a quicker win worth more?")
    hide_leaves = Checked(False, help="Is a leaf face down until the search reaches it?")
    recording = Result("The search that is shown, as `record` gives it.")

    def __init__(
        self,
        position: Position,
        options: Options,
        title: str = "",
        walk: Walkthrough | None = None,
        algorithm: Any = None,
        program: Program | None = None,
    ) -> None:
        """Without a `walk`, it records the search in the background."""
        self.options, self.title, self.algorithm = options, title, algorithm
        self.program = walk.story.program if walk else program or TEXTBOOK
        self.walk: Walkthrough | None = None
        self.to_open: list[Node] = []
        self.shows_more = False
        self.heard = ""  # The ticket of the latest press, by which the page knows its answer.
        self.edition, self.looks = 0, object()
        super().__init__(
            position=position, pruning=options.pruning, depth_weighting=options.depth_weighting
        )
        with self.changing():
            if walk:
                self._adopt(walk)
            else:
                self._record()

    @traitlets.validate("position")
    def _check_position(self, proposal: Any) -> Any:
        position = proposal.value
        if not self.is_open or position is self.position:
            return position
        if position is None:  # Board(None) is the empty board.
            raise TypeError("position must be a position, not None.")
        if getattr(self.program, "roots", None):  # A board of the function's own kind.
            position, self.program, _ = prepare(position, self.algorithm, self.options)
        else:
            position = read_position(position)
        self.program.checked(position, self.options)
        return position

    @traitlets.validate("pruning", "depth_weighting", "playing")
    def _check_switch(self, proposal: Any) -> bool:
        name, value = proposal.trait.name, true_or_false(proposal.trait.name, proposal.value)
        if self.is_open and name != "playing" and value != getattr(self, name):
            if self.options.exact_horizon or (
                name == "depth_weighting" and not self._heeds_weighting()
            ):
                raise ValueError(f"{name} makes no difference to this search.")
            self.program.checked(self.position, replace(self.options, **{name: value}))  # type: ignore[arg-type]
        return value

    @traitlets.validate("hide_leaves")
    def _check_hiding(self, proposal: Any) -> bool:
        if true_or_false("hide_leaves", proposal.value) and not isinstance(self.position, Tree):
            raise ValueError("hide_leaves needs a Tree: other games show no score ahead of time.")
        return bool(proposal.value)

    @traitlets.validate("index")
    def _check_index(self, proposal: Any) -> int:
        self.wait()
        index, last = whole_number("index", proposal.value, 0), self.walk.last if self.walk else 0
        if index > last:
            raise ValueError(
                f"index runs from 0 to {last} in this search, so it cannot be {index}."
            )
        return index

    @traitlets.observe("position", "pruning", "depth_weighting")
    def _search_changed(self, change: Any) -> None:
        if self.is_open:
            with self.changing():
                self._change(pruning=self.pruning, depth_weighting=self.depth_weighting)

    @traitlets.observe("index", "playing", "hide_leaves")
    def _place_changed(self, change: Any) -> None:
        with self.changing():
            if self.walk:
                self.walk.go_to(self.index)
                self._turn_leaves(self.walk)
                if change.name == "playing" and self.playing and self.index == self.walk.last:
                    self.index = 0

    def _change(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self.title = self.error = ""  # It is no longer the search that the title speaks of.
        self._record()

    def _record(self) -> None:
        program, position, options = self.program, self.position, self.options
        self.playing, self.to_open = False, []
        self._start(lambda on_progress: Walkthrough.of(program, position, options, on_progress))

    def _start(self, work: Callable[[OnProgress], Walkthrough]) -> None:
        self.start("record", work, self._adopt)

    def _adopt(self, walk: Walkthrough) -> None:
        self.walk, self.to_open = walk, []
        self._turn_leaves(walk)
        self.index = walk.index
        self.set_trait("recording", Recording(walk.story))

    def _turn_leaves(self, walk: Walkthrough) -> None:
        walk.hides_leaves = self.hide_leaves and walk.story.words.on_tree

    def _heeds_weighting(self) -> bool:
        """Weighting changes `score`, so it is nothing to a function that never asks for that."""
        if self.options.depth_weighting or self.program.is_textbook:
            return True
        return bool(self.walk and self.walk.story.review.heeds_weighting)

    def context(self) -> dict[str, Any]:
        # A step that was sent ahead holds good until something other than the place changes.
        walk, controls = self.walk, self._controls()
        looks = controls, walk and (walk, walk.hides_leaves, set(walk.opened))
        if looks != self.looks:
            self.edition, self.looks = self.edition + 1, looks
        place = {"playing": self.playing, "heard": self.heard, "edition": self.edition}
        return stepper_context(walk) | controls | place

    def _controls(self) -> dict[str, Any]:
        options, switches = self.options, {}
        is_textbook = self.program.is_textbook and not (options.exact_horizon or options.chance)
        if is_textbook:
            switches["pruning"] = "Pruning"
        if can_weight(self.position) and not options.exact_horizon and self._heeds_weighting():
            switches["depth_weighting"] = "Depth weighting"
        advanced = {"cache": "Cache"} if is_textbook else {}
        if is_textbook and isinstance(self.position, Board):
            advanced["symmetry"] = "Symmetry"
        switches |= {
            n: text for n, text in advanced.items() if self.shows_more or getattr(options, n)
        }
        states = {name: (text, getattr(options, name)) for name, text in switches.items()}
        if isinstance(self.position, Tree):
            states["hide_leaves"] = "Hide leaves", self.hide_leaves
        job = self.jobs.get("record")
        return {
            "title": self.title,
            "switches": states,
            "has_more": bool(advanced.keys() - switches.keys()),
            "error": self.error,
            "busy": f"Recording the search: {plural(job.nodes, 'node')} so far…" if job else "",
            "is_live": True,
            "reveals": self.reveals,
        }

    def act(self, action: str, value: Any = None) -> None:
        if action == "ahead":  # It changes nothing, so nothing is painted.
            self._send_ahead(*value)
        else:
            super().act(action, value)

    def _send_ahead(self, edition: str, indices: list[int]) -> None:
        for index in indices:
            with LOCK:
                if not self.walk or edition != str(self.edition):
                    return
                walk = copy(self.walk)
                walk.go_to(index)
                context = stepper_context(walk) | self._controls()
                html = render(self.template, **context, heard="", edition=edition)
                self.surface.carrier.send({"edition": edition, "index": index, "html": html})

    def do_press(self, press: list[Any]) -> None:
        self.heard, action, value = press
        getattr(self, f"do_{action}")(value)

    def do_go(self, index: Any) -> None:
        if self.walk:
            self.playing, self.index = False, max(0, min(int(index), self.walk.last))

    def do_move(self, where: str) -> None:
        if self.walk:
            self.do_go(self.walk.targets()[where])

    def do_play(self, _: None) -> None:
        self.playing = not self.playing

    def do_tick(self, index: str) -> None:
        # The same widget may be on the page twice, each copy with its own timer.
        if self.walk and self.playing and int(index) == self.index:
            self.index = min(self.index + 1, self.walk.last)
            self.playing = self.index < self.walk.last

    def do_more(self, _: None) -> None:
        self.shows_more = True

    def do_switch(self, name: str) -> None:
        if self.has_trait(name):
            setattr(self, name, not getattr(self, name))
        else:
            self.shows_more = True  # So that it does not vanish under the pointer.
            self._change(**{name: not getattr(self.options, name)})

    def do_fold(self, number: str) -> None:
        walk = self.walk
        if walk is None or ("record" in self.jobs and not self.to_open):
            return  # The tree on the page is about to be replaced by another search's.
        node = walk.node(int(number))
        if node.is_summary:
            nodes = self.to_open = [*self.to_open, node]
            self._start(lambda on_progress: walk.deepened(nodes, on_progress))
        else:
            walk.opened ^= {node.address}
