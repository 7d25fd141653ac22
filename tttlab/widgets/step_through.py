"""step_through(): a search one step at a time, as a tree, as source and in words."""

from copy import copy
from dataclasses import replace
from functools import partial, partialmethod
from typing import Any

import traitlets

from ..api import prepare
from ..board import Board
from ..engine.options import Options, can_weight, read_options
from ..engine.signatures import shows_options
from ..notation import read_position
from ..page import render
from ..position import Position
from ..recording.nodes import Address
from ..recording.recording import Program
from ..recording.stepper_page import stepper_context
from ..recording.textbook import TEXTBOOK
from ..recording.walkthrough import COUNT_LIMIT, Walkthrough
from ..support.checks import true_or_false, whole_number
from ..support.progress import Progress
from ..support.wording import plural
from ..tree import Tree
from .panel import LOCK, Checked, Panel, Result


@shows_options(limit=COUNT_LIMIT)
def step_through(
    position: Any,
    algorithm: Any = None,
    *,
    returns: str | None = None,
    scores_for: str | None = None,
    hide_leaves: bool = False,
    **options: Any,
) -> "Stepper":
    """Opens a search in the stepper. It takes what `search` takes.

    hide_leaves      keep each leaf of a Tree face down until the search reaches it
    {options}

    The stepper has the traits `position`, `index` (of the step, from 0), `playing`, `pruning`,
    `depth_weighting` and `hide_leaves`, which can be set, observed and linked, and `recording`,
    which can be read.

    >>> stepper = step_through(Tree([[3, 12], [2, 4]]), pruning=True)
    >>> stepper.index = 3
    >>> stepper.recording.steps[stepper.index].kind
    'back'
    """
    given = read_options({"limit": COUNT_LIMIT} | options)
    prepare_for = partial(prepare, algorithm=algorithm, returns=returns, scores_for=scores_for)
    position, program, checked = prepare_for(position, options=given)
    with Progress("Recording", "nodes") as progress:
        walk = Walkthrough.of(program, position, checked, progress.show)
    stepper = Stepper(walk.recording.root.position, checked, walk=walk, prepare_for=prepare_for)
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

    walk: Walkthrough | None = None  # None until the first search is recorded.
    shows_more = False
    last_press_id = ""  # From this, the page knows which of its presses have been answered.
    # The page keeps the steps that were sent ahead until the version changes.
    cache_version = 0
    cached_state: Any = None

    def __init__(
        self,
        position: Position,
        options: Options,
        title: str = "",
        walk: Walkthrough | None = None,
        prepare_for: Any = None,
        program: Program | None = None,
    ) -> None:
        """Without a `walk`, it records the search in the background."""
        self.options, self.title, self.prepare_for = options, title, prepare_for
        self.program = walk.recording.program if walk else program or TEXTBOOK
        super().__init__(
            position=position, pruning=options.pruning, depth_weighting=options.depth_weighting
        )
        with self.changing():
            if walk:
                self._show(walk)
            else:
                self._record()

    def check_position(self, position: Any) -> Any:
        if position is self.position:
            return position
        if getattr(self.program, "roots", None):  # A board of the function's own kind.
            position, self.program, _ = self.prepare_for(position, options=self.options)
        else:
            position = read_position(position)
        self.program.checked(position, self.options)
        return position

    def check_index(self, value: Any) -> int:
        self.wait()
        index = whole_number("index", value, 0)
        last = self.walk.last if self.walk else 0
        if index > last:
            raise ValueError(
                f"index runs from 0 to {last} in this search, so it cannot be {index}."
            )
        return index

    def check_playing(self, value: Any) -> bool:
        return true_or_false("playing", value)

    def _check_option(self, name: str, value: Any) -> bool:
        if true_or_false(name, value) != getattr(self, name):
            self.program.checked(self.position, replace(self.options, **{name: value}))
            if name not in self._switches():
                raise ValueError(f"{name} makes no difference to this search.")
        return bool(value)

    check_pruning = partialmethod(_check_option, "pruning")
    check_depth_weighting = partialmethod(_check_option, "depth_weighting")

    def check_hide_leaves(self, value: Any) -> bool:
        if true_or_false("hide_leaves", value) and not isinstance(self.position, Tree):
            raise ValueError(
                "hide_leaves needs a Tree. In other games, a leaf's score is never shown before "
                "the search reaches it."
            )
        return bool(value)

    @traitlets.observe("position", "pruning", "depth_weighting")
    def _search_changed(self, change: Any) -> None:
        if self.is_open:
            with self.changing():
                self._change_options(pruning=self.pruning, depth_weighting=self.depth_weighting)

    @traitlets.observe("index", "playing", "hide_leaves")
    def _view_changed(self, change: Any) -> None:
        with self.changing():
            if self.walk:
                self.walk.go_to(self.index)
                if change.name == "playing" and self.playing and self.index == self.walk.last:
                    self.index = 0

    def _change_options(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self.title = self.error = ""  # They were about the previous search.
        self._record()

    def _record(self) -> None:
        self.playing = False
        work = partial(Walkthrough.of, self.program, self.position, self.options)
        self.start("record", work, self._show)

    def _show(self, walk: Walkthrough) -> None:
        self.walk = walk
        self.index = walk.index
        self.set_trait("recording", walk.recording)

    def context(self) -> dict[str, Any]:
        walk, controls = self.walk, self._controls()
        if walk:
            walk.hides_leaves = self.hide_leaves and walk.recording.words.on_tree
            state = controls, walk, set(walk.opened)  # All that the page shows, but for the step.
            if state != self.cached_state:
                self.cached_state = state
                self.cache_version += 1
        return stepper_context(walk) | controls | {"playing": self.playing}

    def _switches(self) -> dict[str, bool]:
        """The state of each switch that applies to this search."""
        options, position, switches = self.options, self.position, {}
        if not options.exact_horizon:
            can_prune = self.program.is_textbook and not options.chance
            if can_prune:
                switches["pruning"] = options.pruning
            if can_weight(position) and self._reads_scores():
                switches["depth_weighting"] = options.depth_weighting
            if can_prune:
                switches["cache"] = options.cache
            if can_prune and isinstance(position, Board):
                switches["symmetry"] = options.symmetry
        if isinstance(position, Tree):
            switches["hide_leaves"] = self.hide_leaves
        return switches

    def _reads_scores(self) -> bool:
        """Weighting changes `score`, so it cannot affect a function that never reads that."""
        if self.options.depth_weighting or self.program.is_textbook:
            return True
        return bool(self.walk and self.walk.recording.narrator.uses_weighting)

    def _controls(self) -> dict[str, Any]:
        switches = self._switches()
        shown = {
            name: is_on
            for name, is_on in switches.items()
            if is_on or self.shows_more or name not in ("cache", "symmetry")
        }
        job = self.jobs.get("record")
        return {
            "title": self.title,
            "switches": shown,
            "has_more": shown != switches,
            "error": self.error,
            "busy": f"Recording the search: {plural(job.nodes, 'node')} so far…" if job else "",
            "is_live": True,
        }

    def act(self, action: str, value: Any = None, press_id: str = "") -> None:
        if action == "ahead":  # It changes nothing, so nothing is painted.
            return self._send_ahead(*value)
        with LOCK:
            self.last_press_id = press_id
            if action == "fold" and self.walk:  # Nodes get new numbers in each recording.
                value = self.walk.node(int(value)).address
            super().act(action, value)

    def must_wait(self, action: str) -> bool:
        return bool(self.jobs) and action not in ("switch", "more")

    def _send_ahead(self, version: str, indices: list[int]) -> None:
        """Sends the HTML of other steps, so that the page can show them without waiting."""
        for index in indices:
            with LOCK:
                if not self.walk or self.jobs or version != str(self.cache_version):
                    return
                walk = copy(self.walk)
                walk.go_to(index)
                html = render(self.template, w=self, **stepper_context(walk) | self._controls())
                self.surface.carrier.send({"version": version, "index": index, "html": html})

    def do_go(self, index: Any) -> None:
        if self.walk:
            self.playing = False
            self.index = max(0, min(int(index), self.walk.last))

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
            self.shows_more = True  # So that the switch does not vanish under the pointer.
            self._change_options(**{name: not getattr(self.options, name)})

    def do_fold(self, address: Address) -> None:
        if walk := self.walk:
            nodes = walk.recording.root.walk()
            summaries = [node for node in nodes if node.address == address and node.is_summary]
            if summaries:  # The nodes below were not kept, so the search is recorded again.
                self.start("record", partial(walk.deepened, summaries), self._show)
            else:
                walk.opened ^= {address}
