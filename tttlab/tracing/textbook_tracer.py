"""Follows a textbook function. It reports the same visits as a Tracer would, and sooner.

Nothing has to be guessed here: each call is about `position`, and its caller has the `move`.
"""

import sys
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

from ..engine.counting import Tally
from ..position import Position
from .line_logs import LineLog, Lines
from .visits import Listener, Visit


class TextbookTracer:
    def __init__(self, function: Callable[[Any], Any], tally: Tally, listener: Listener) -> None:
        self.function, self.tally, self.listener = function, tally, listener
        self.code = partial(function).func.__code__  # The function may be a partial itself.
        self.lines = Lines(
            self.code, ("alpha", "beta") if "beta" in self.code.co_varnames else None
        )
        self.calls: list[tuple[FrameType, Visit]] = []

    def run(self, position: Position) -> Any:
        previous = sys.gettrace()  # A debugger's, or coverage's.
        sys.settrace(self._on_call)
        try:
            return self.function(position)
        finally:
            sys.settrace(previous)

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if frame.f_code is not self.code:
            return None
        if self.calls and frame.f_back is not self.calls[-1][0]:
            return None  # This is another search, such as one that `evaluate` runs.
        variables = frame.f_locals
        visit = self._visit_to(variables["position"])
        self.listener.enter(visit)
        variables["position"] = visit.position  # The listener may have put a leaf in its place.
        self.tally.add(visit.depth, visit.position.is_over)
        self.calls.append((frame, visit))
        if visit.moments is None:
            frame.f_trace_lines = False
            return self._on_event
        return LineLog(self.lines, visit.moments, variables, self._on_event).on_event

    def _visit_to(self, position: Position) -> Visit:
        if self.calls:
            caller, parent = self.calls[-1]
            visit = Visit(position, parent, caller.f_locals["move"])
            if parent.moments:
                visit.called_from = parent.moments[-1].line
                visit.moments_before = len(parent.moments)
        else:
            visit = Visit(position, None, None)
        visit.was_entered = True
        return visit

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        # A call that returns None has an error on its way up, and then nothing will be kept.
        if event == "return" and arg is not None:
            _, visit = self.calls.pop()
            visit.returned = arg
            self.listener.leave(visit)
        return frame.f_trace
