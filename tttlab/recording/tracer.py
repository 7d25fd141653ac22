"""Watches a textbook function run, with sys.settrace, and tells a recorder of each call.

Every call is about its argument `position`, and its caller has the `move` that led there.
"""

import sys
from functools import partial
from types import FrameType, SimpleNamespace
from typing import Any, cast

from ..engine.counting import Counted, Tally
from ..position import Position
from .line_log import FunctionLines, LineLog
from .nodes import Node
from .recorder import Recorder


class TextbookTracer:
    def __init__(self, recorder: Recorder, tally: Tally) -> None:
        options = recorder.options
        self.recorder, self.tally = recorder, tally
        self.function = options.textbook_function()
        self.code = partial(self.function).func.__code__  # The function may be a partial itself.
        self.lines = FunctionLines(self.code, ("alpha", "beta") if options.pruning else None)
        self.frames: list[FrameType] = []  # The calls that are running.
        self.is_plain_minimax = not (options.pruning or options.cache or options.max_depth)
        self.counted_apart = 0  # Nodes that were counted without being traced.

    def run(self, position: Position) -> Any:
        previous = sys.gettrace()  # A debugger's, or coverage's.
        sys.settrace(self._on_call)
        try:
            return self.function(position)
        finally:
            sys.settrace(previous)

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        """Python calls this for every call. It returns the function that traces that call."""
        if frame.f_code is not self.code:
            return None
        caller = self.frames[-1] if self.frames else None
        if caller and frame.f_back is not caller:
            return None  # This is another search, such as one that `evaluate` runs.
        self.frames.append(frame)
        variables = frame.f_locals
        node = self.recorder.enter(variables["position"], caller and caller.f_locals["move"])
        self.tally.add(node.depth, node.view.is_over)
        if node.lines is None:
            frame.f_trace_lines = False
            if self.is_plain_minimax and not node.view.is_over:
                # Tracing makes a search several times slower, and this subtree is not kept. So
                # it is counted without tracing, and the call that is starting gets a finished
                # game of the same value in place of its argument, and returns at once.
                node.view = variables["position"] = self._as_finished_game(node)
            return self._on_event
        return LineLog(self.lines, node.lines, variables, self._on_event).on_event

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        # A call that returns None has an error on its way up, and then nothing will be kept.
        if event == "return" and arg is not None:
            self.frames.pop()
            node = self.recorder.path[-1]
            node.answer, node.returned = arg, arg[0]
            self.recorder.leave()
        return frame.f_trace

    def _as_finished_game(self, node: Node) -> Position:
        """This needs plain minimax, where earlier nodes do not affect a subtree's search."""
        show = self.tally.on_progress
        tally = Tally(self.tally.limit, lambda nodes: show(self.counted_apart + nodes))
        value, _ = self.function(Counted.root(node.view, tally))
        # The recorder adds one node and one leaf, for the finished game.
        node.size, node.leaves = sum(tally.nodes_by_depth()) - 1, tally.leaves() - 1
        self.counted_apart += node.size
        return cast(Position, SimpleNamespace(is_over=True, score=value))
