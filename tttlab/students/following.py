"""Follows a function's calls, lines and returns with sys.settrace, and changes none of its code."""

import dis
import inspect
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from ..engine.counting import Counted, TooDeepError
from ..engine.views import View, plain
from ..position import Position
from ..recording.line_log import FunctionLines, LineLog
from .call_graph import CallGraph, is_library
from .own_board import Fault, OwnBoards
from .readings import legal_move
from .stand_in import StandIn
from .walker import Stop, Visit, Walker

CALLS_TO_CHECK, MOST_CALLS_ON_ONE_NODE = 50, 200
WINDOW_NAMES = [("alpha", "beta"), ("alfa", "beta"), ("α", "β")]
MOVE_NAMES = {"move", "action", "square"}
SAME_POSITION = (
    "The search went too deep: the function calls itself again and again on the same position. "
    "Call it on the position after the move."
)


class Routine:
    """What is known about one function."""

    def __init__(self, code: CodeType, graph: CallGraph) -> None:
        variables = {*code.co_varnames, *code.co_cellvars}
        window = next((names for names in WINDOW_NAMES if variables.issuperset(names)), None)
        self.code, self.lines = code, FunctionLines(code, window)
        is_lambda = code.co_name == "<lambda>"
        parameters = () if is_lambda else code.co_varnames[: code.co_argcount]
        self.move_names = MOVE_NAMES.intersection(parameters)
        # What a comprehension or a generator does is seen from the function around it.
        is_inline = code.co_flags & inspect.CO_GENERATOR or code.co_name.endswith("comp>")
        self.is_ignored = bool(is_inline) or is_library(code.co_filename)
        self.is_search = code in graph.recursive
        # A starter sets the search going, as best_move(board) does. The rest are helpers.
        reaches_search = graph.reaches(code) & graph.recursive and not is_lambda
        self.is_starter = bool(reaches_search or not graph.recursive)
        self.calls_checked = 0


class Tracer:
    """Tells a walker which node each call of the search is about."""

    def __init__(self, walker: Walker, graph: CallGraph, own_boards: OwnBoards | None) -> None:
        self.walker, self.graph, self.own_boards = walker, graph, own_boards
        self.routines: dict[int, Routine] = {}  # By id, as hashing code is slow.
        self.shown: dict[CodeType, None] = {}  # The code to list, in the order in which it ran.
        # For each traced call: its node, whether it opened that node, its function and its lines.
        self.calls: list[tuple[Visit, bool, Routine, LineLog | None]] = []
        self.searches_running = 0
        self.caches = [each for each in graph.caches if _code_of(each) in graph.recursive]
        self.cache_hits, self.searched = 0, set[Position]()

    def run(self, function: Callable[[Any], Any]) -> Any:
        """Calls the function on the root, and returns what it returns."""
        walker = self.walker
        walker.enter(walker.root)
        previous = sys.gettrace()  # A debugger's, or coverage's.
        sys.settrace(self._on_call)
        try:
            answer = function(StandIn(walker.root, walker))
        except Stop as stop:
            raise stop.error.with_traceback(stop.__traceback__) from None
        finally:
            sys.settrace(previous)
            walker.is_done = True
            if self.own_boards and self.own_boards.search_has_board is False:
                walker.root.inspected = None  # The boards that helpers got are not its nodes.
        if walker.stopped_by:  # A bare `except` has caught the Stop.
            raise walker.stopped_by
        walker.leave_all()
        return answer

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        routine = self.routines.get(id(code))
        if routine is None:
            routine = self.routines[id(code)] = Routine(code, self.graph)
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
            # It may call itself in a way that the call graph did not see.
            routine.calls_checked += 1
            routine.is_search = _is_running_already(frame)
        if routine.is_search:
            visit = self._node_of(frame, routine)
            opens = not visit.is_open
            walker.enter(visit)
            self.searches_running += 1
        else:
            if self.own_boards and (
                child := self.own_boards.child_in(frame, walker.current, False)
            ):
                child.asked = True
                walker.look(child)
            if not routine.is_starter or self.searches_running:
                return None
            visit, opens = walker.root, False
        if visit.node is None or visit.node.lines is None:
            frame.f_trace_lines, log = False, None
        else:
            log = LineLog(routine.lines, visit.node.lines, frame.f_locals)
            self.shown[routine.code] = None
        self.calls.append((visit, opens, routine, log))
        return self._on_event

    def _node_of(self, frame: FrameType, routine: Routine) -> Visit:
        """The node that a call of the search is about."""
        current, variables = self.walker.current, frame.f_locals
        visit = _deepest_stand_in(variables.values())
        if visit and visit.parent:
            self.own_boards = None  # It searches tttlab's positions.
        elif self.own_boards:
            visit = self.own_boards.child_in(frame, current, True)
        visit = visit or current
        for name in routine.move_names if visit.position == current.position else ():
            # As in value(board, move), where it is the call that plays the move.
            if (move := legal_move(variables[name], plain(current.position))) is not None:
                visit = Visit(current.position.play(move), current, move)
        sibling = visit.parent
        if self.searches_running and sibling and sibling.was_entered and sibling.parent is current:
            # As after `board = board.play(move)` in a loop.
            visit.parent, visit.depth, visit.fault = current, sibling.depth, Fault.NOT_TAKEN_BACK
        if not visit.is_open:
            self._add_cache_hits(visit.move)
        elif len(self.calls) > MOST_CALLS_ON_ONE_NODE + 4 * visit.depth:
            raise TooDeepError(SAME_POSITION)
        return visit

    def _add_cache_hits(self, next_move: int | None) -> None:
        """On a board of its own, a functools.cache answers with no call that could be seen."""
        if not self.caches or not self.own_boards or not self.own_boards.symbols:
            return
        hits, current = sum(each.cache_info().hits for each in self.caches), self.walker.current
        for move in current.position.moves():
            child = Visit(current.position.play(move), current, move)
            is_new = move not in current.tried and move != next_move
            if hits > self.cache_hits and is_new and child.position in self.searched:
                self.cache_hits += 1
                child.counted = False
                self.walker.enter(child)
                self.walker.leave()
        self.cache_hits = hits
        self.searched.add(current.position)

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        """A traced call runs a line, raises or returns."""
        visit, opened, routine, log = self.calls[-1]
        if log and event != "exception":
            log.on_event(frame, event, arg)
        if event == "return":
            self.calls.pop()
            try:
                if visit is self.walker.current:
                    self._add_cache_hits(None)
                if routine.is_search:
                    self._end(frame, visit, opened, arg)
            except RecursionError:
                raise
            except BaseException as error:
                raise self.walker.stop(error) from None
        return self._on_event

    def _end(self, frame: FrameType, visit: Visit, opened: bool, answer: Any) -> None:
        self.searches_running = max(0, self.searches_running - 1)
        if opened or (visit is self.walker.root and not self.searches_running):
            # Python reports a call that ends in an exception as one that returns None.
            raised = answer is None and not _is_returning(frame)
            if not raised:
                visit.answer = answer
                if not isinstance(answer, tuple | int | float):
                    with suppress(Exception):  # Callers often write into the answer that they get.
                        visit.answer = copy(answer)
            if node := visit.node:
                node.raised, node.answer = raised, visit.answer
                if self.own_boards and node.lines is not None:
                    node.left_marked = self.own_boards.extra_marks(frame, visit)
        while opened and visit.is_open:
            self.walker.leave()


def _code_of(cached: Any) -> CodeType | None:
    return getattr(inspect.unwrap(cached), "__code__", None)


def _deepest_stand_in(variables: Iterable[Any]) -> Visit | None:
    deepest = None
    for value in variables:
        if type(value) is tuple and value:  # As in a decorator's *arguments.
            value = value[0]
        while type(value) is Counted or type(value) is View:  # It has called tttlab's `search`.
            value = value.position
        if type(value) is StandIn and (not deepest or value.tttlab_visit.depth > deepest.depth):
            deepest = value.tttlab_visit
    return deepest


def _is_running_already(frame: FrameType) -> bool:
    """A comprehension or a decorator may stand between two calls of one function."""
    callers = islice(traceback.walk_stack(frame), 1, 4)
    return any(caller.f_code is frame.f_code for caller, _ in callers)


def _is_returning(frame: FrameType) -> bool:
    return dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")
