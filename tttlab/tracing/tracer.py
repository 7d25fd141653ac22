"""Follows a function's calls, lines and returns with sys.settrace, and changes none of its code."""

import dis
import inspect
import sys
from collections.abc import Callable, Iterable
from copy import copy
from itertools import chain
from types import CodeType, FrameType
from typing import Any

from ..engine.counting import Counted, TooDeepError
from ..engine.views import View
from .call_graph import CallGraph, is_library
from .line_logs import LineLog, Lines
from .stand_in import StandIn
from .visits import Line, Visit
from .walker import Stop, Walker

CALLS_TO_CHECK = 50
UNCHANGING = (tuple, int, float)


class Routine:
    """What is known about one piece of code."""

    def __init__(
        self, code: CodeType, graph: CallGraph, window_names: tuple[str, str] | None
    ) -> None:
        self.code, self.lines = code, Lines(code, window_names)
        # What a comprehension or a generator does is seen from the function around it.
        is_inline = code.co_flags & inspect.CO_GENERATOR or code.co_name.endswith("comp>")
        self.is_ignored = bool(is_inline) or is_library(code.co_filename)
        self.is_search = code in graph.recursive
        # A starter sets the search going, as best_move(board) does. The rest are helpers.
        reaches_search = graph.reaches(code) & graph.recursive and code.co_name != "<lambda>"
        self.is_starter = not self.is_search and bool(reaches_search or not graph.recursive)
        self.calls_checked = 0


class Tracer:
    """Tells a walker which node each call is about. A subclass may override the public methods."""

    def __init__(self, walker: Walker, graph: CallGraph) -> None:
        self.walker, self.graph = walker, graph
        self.routines: dict[int, Routine] = {}  # By id: hashing code is slow.
        self.shown: dict[CodeType, None] = {}  # The code worth listing, in the order it was met.
        # For each traced call: its node, whether it opened that node, its code and its lines.
        self.calls: list[tuple[Visit, bool, Routine, LineLog | None]] = []
        self.searches_running = 0

    def run(self, function: Callable[[Any], Any]) -> Any:
        """Calls the function on the root, and returns what it returns."""
        walker = self.walker
        walker.enter(walker.root)
        previous = sys.gettrace()  # A debugger's, or coverage's.
        sys.settrace(self._on_call)
        try:
            answer = function(StandIn(walker.root, walker))
        except Stop:
            answer = None
        except BaseException:
            walker.root.raised = True
            if not walker.stopped_by:
                raise
        finally:
            sys.settrace(previous)
            walker.is_done = True
        if walker.stopped_by:  # Even if a bare `except` swallowed it.
            raise walker.stopped_by
        walker.finish()
        return answer

    def window_names(self, code: CodeType) -> tuple[str, str] | None:
        """The variables that hold α and β."""
        return ("alpha", "beta") if {"alpha", "beta"} <= set(code.co_varnames) else None

    def node_of(self, frame: FrameType) -> Visit | None:
        """The node that a call of the search is about, if its arguments tell."""
        variables = frame.f_locals.values()
        visit = _deepest_stand_in(variables)
        if visit is None and frame.f_code.co_flags & inspect.CO_VARARGS:  # As in a decorator.
            tuples = (value for value in variables if type(value) is tuple)
            visit = _deepest_stand_in(chain.from_iterable(tuples))
        return visit

    def on_helper(self, frame: FrameType) -> None:
        """A function other than the search is being called."""

    def on_node_done(self, frame: FrameType, visit: Visit) -> None:
        """The call that a node stands for is ending."""

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        """A traced call runs a line, raises or returns."""
        visit, opened, routine, log = self.calls[-1]
        if log and event != "exception":
            log.on_event(frame, event, arg)
        if event == "return":
            self.calls.pop()
            try:
                self._end(frame, visit, opened, routine, arg)
            except RecursionError:
                raise
            except BaseException as error:
                raise self.walker.stop(error) from None
        return self.on_event

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        routine = self.routines.get(id(code))
        if routine is None:
            routine = self.routines[id(code)] = Routine(code, self.graph, self.window_names(code))
        if routine.is_ignored:
            return None
        try:
            return self._begin(frame, routine)
        except (TooDeepError, RecursionError):
            raise  # As an error in the function's own line, which is where to look.
        except BaseException as error:
            raise self.walker.stop(error) from None

    def _begin(self, frame: FrameType, routine: Routine) -> Any:
        walker = self.walker
        if not routine.is_search and routine.calls_checked < CALLS_TO_CHECK:
            routine.calls_checked += 1
            if _is_running_already(frame, routine):  # By a way that the call graph did not see.
                routine.is_search, routine.is_starter = True, False
        if routine.is_search:
            visit = self.node_of(frame) or walker.current
            opens = not visit.is_open
            is_watched = opens and walker.current.moments is not None
            walker.enter(visit)
            if is_watched:
                visit.called_from = _caller_of(frame)
            self.searches_running += 1
        else:
            self.on_helper(frame)
            if not routine.is_starter or self.searches_running:
                return None
            visit, opens = walker.root, False
        if visit.moments is None:
            frame.f_trace_lines, log = False, None
        else:
            log = LineLog(routine.lines, visit.moments, frame.f_locals)
            self.shown[routine.code] = None
        self.calls.append((visit, opens, routine, log))
        return self.on_event

    def _end(
        self, frame: FrameType, visit: Visit, opened: bool, routine: Routine, arg: Any
    ) -> None:
        if not routine.is_search:
            return
        self.searches_running -= 1
        ends_the_search = visit is self.walker.root and not self.searches_running
        if opened or ends_the_search:
            if not visit.is_open:
                visit.release_keeper()
            visit.raised = arg is None and not _is_returning(frame)
            if not visit.raised:  # A copy, since callers often write into the answer that they get.
                visit.returned = arg if isinstance(arg, UNCHANGING) else _copied(arg)
            self.on_node_done(frame, visit)
        if opened:
            while visit.is_open:
                self.walker.leave()


def _deepest_stand_in(variables: Iterable[Any]) -> Visit | None:
    deepest = None
    for value in variables:
        while type(value) is Counted or type(value) is View:  # It has called tttlab's `search`.
            value = value.position
        if type(value) is not StandIn:
            continue
        if deepest is None or value.tttlab_visit.depth > deepest.depth:
            deepest = value.tttlab_visit
    return deepest


def _caller_of(frame: FrameType) -> Line | None:
    caller = frame.f_back
    while caller and is_library(caller.f_code.co_filename):
        caller = caller.f_back
    return (caller.f_code.co_filename, caller.f_lineno) if caller else None


def _is_running_already(frame: FrameType, routine: Routine) -> bool:
    caller = frame.f_back
    for _ in range(3):  # A comprehension or a wrapper may stand between the two calls.
        if caller is None or caller.f_code is routine.code:
            return caller is not None
        caller = caller.f_back
    return False


def _is_returning(frame: FrameType) -> bool:
    """Python reports a call that ends in an exception as one that returns None."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")


def _copied(answer: Any) -> Any:
    try:
        return copy(answer)
    except Exception:
        return answer
