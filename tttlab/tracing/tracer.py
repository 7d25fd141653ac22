"""Follows a function's calls, lines and returns with sys.settrace, and changes none of its code."""

import dis
import inspect
import re
import sys
from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache
from itertools import chain
from types import CodeType, FrameType
from typing import Any

from ..engine.counting import Counted, TooDeepError
from ..engine.views import View
from ..students.reading.own_boards import OwnBoards
from ..support.checks import is_number
from .call_graph import CallGraph, is_library
from .stand_in import StandIn
from .visits import Fault, Line, Moment, Visit, Window
from .walker import Stop, Walker

WINDOW_NAMES = (("alpha", "beta"), ("α", "β"), ("alfa", "beta"), ("Alpha", "Beta"))
MOVE_NAMES = ("move", "action", "square", "cell")
MOST_CALLS_ON_ONE_NODE, CALLS_TO_CHECK = 200, 50
MOST_MOMENTS, MOST_LINES = 50_000, 2_000_000  # At one node: to keep, and to wait for.
SAME_POSITION = (
    "The search went too deep: the function calls itself again and again on the same position. "
    "Call it on the position after the move."
)
ENDLESS = f"The function ran {MOST_LINES:,} lines on one position: look for an endless loop."


class Routine:
    """What is known about one piece of code."""

    def __init__(self, code: CodeType, graph: CallGraph) -> None:
        self.code = code
        # What a comprehension or a generator does is seen from the function around it.
        is_inline = code.co_flags & inspect.CO_GENERATOR or code.co_name.endswith("comp>")
        self.is_ignored = bool(is_inline) or is_library(code.co_filename)
        self.is_search = code in graph.recursive
        # A starter sets the search going, as best_move(board) does. The rest are helpers.
        reaches_search = graph.reaches(code) & graph.recursive and code.co_name != "<lambda>"
        self.is_starter = not self.is_search and bool(reaches_search or not graph.recursive)
        self.calls_checked = 0
        variables = {*code.co_varnames, *code.co_cellvars}
        self.window_names = next((pair for pair in WINDOW_NAMES if set(pair) <= variables), None)
        parameters = code.co_varnames[: code.co_argcount]
        self.move_name = next((name for name in parameters if name in MOVE_NAMES), None)

    def window(self, frame: FrameType) -> Window | None:
        if self.window_names is None:
            return None
        variables = frame.f_locals
        alpha, beta = variables.get(self.window_names[0]), variables.get(self.window_names[1])
        return (alpha, beta) if is_number(alpha) and is_number(beta) else None  # type: ignore[return-value]


class Follower:
    def __init__(self, walker: Walker, graph: CallGraph, own_boards: OwnBoards | None) -> None:
        self.walker, self.graph, self.own_boards = walker, graph, own_boards
        self.routines: dict[int, Routine] = {}  # By id: hashing code is slow.
        self.shown: dict[CodeType, None] = {}  # The code worth listing, in the order it was met.
        # For each traced call: its node, whether it opened that node, and its code.
        self.calls: list[tuple[Visit, bool, Routine]] = []
        self.searches_running = self.lines_run = 0
        self.best_move_names: list[Any] = []  # What the root's variables such as best_move held.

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

    def starters(self) -> list[Routine]:
        return [
            routine
            for routine in self.routines.values()
            if routine.is_starter and not routine.is_ignored
        ]

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        routine = self.routines.get(id(frame.f_code))
        if routine is None:
            routine = self.routines[id(frame.f_code)] = Routine(frame.f_code, self.graph)
        if routine.is_ignored:
            return None
        try:
            return self._begin(frame, routine)
        except (TooDeepError, RecursionError):
            raise  # As an error in the student's own line, which is where to look.
        except BaseException as error:
            raise self.walker.stop(error) from None

    def _begin(self, frame: FrameType, routine: Routine) -> Any:
        walker = self.walker
        if not routine.is_search and routine.calls_checked < CALLS_TO_CHECK:
            routine.calls_checked += 1
            if _is_running_already(frame, routine):  # By a way that the call graph did not see.
                routine.is_search, routine.is_starter = True, False
        if routine.is_search:
            visit = self._subject_of(frame, routine)
            opens = not visit.is_open
            if opens:
                self.lines_run = 0
                if walker.current.moments is not None:
                    visit.called_from = _caller_of(frame)
            elif len(self.calls) > MOST_CALLS_ON_ONE_NODE + 4 * visit.depth:
                raise TooDeepError(SAME_POSITION)
            walker.enter(visit)
            self.searches_running += 1
        else:
            if self.own_boards and (seen := self.own_boards.child_in(frame, walker.current, False)):
                seen.asked = True
                walker.look(seen)
            if not routine.is_starter or self.searches_running:
                return None
            visit, opens = walker.root, False
        self.calls.append((visit, opens, routine))
        if visit.moments is None:
            frame.f_trace_lines = False
        else:
            self.shown[routine.code] = None
        return self._on_event

    def _subject_of(self, frame: FrameType, routine: Routine) -> Visit:
        """The node that a call of the search is about."""
        current, variables = self.walker.current, frame.f_locals
        visit = _deepest_stand_in(variables.values())
        if visit is None and routine.code.co_flags & inspect.CO_VARARGS:  # As in a decorator.
            tuples = (value for value in variables.values() if type(value) is tuple)
            visit = _deepest_stand_in(chain.from_iterable(tuples))
        if visit:
            self.own_boards = None
        elif self.own_boards:
            visit = self.own_boards.child_in(frame, current, True)
        visit = visit or current
        if routine.move_name and visit.position == current.position:
            # As in value(board, move), where it is the call that plays the move.
            move = variables[routine.move_name]
            move = self.own_boards.square_named(move) if self.own_boards else move
            if move is not None and move in list(current.position.moves()):
                return Visit(current.position.play(move), current, move)
        sibling = visit.parent
        if self.searches_running and sibling and sibling.was_entered and sibling.parent is current:
            # As after `board = board.play(move)` in a loop.
            visit.parent, visit.depth, visit.fault = current, sibling.depth, Fault.NOT_TAKEN_BACK
        return visit

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        visit, opened, routine = self.calls[-1]
        if event == "exception":
            return self._on_event
        if visit.moments is not None:
            del visit.moments[MOST_MOMENTS:]
            window = routine.window(frame)
            visit.moments.append(_moment(frame.f_code.co_filename, frame.f_lineno, window))
        try:
            if event == "return":
                self.calls.pop()
                self._end(frame, visit, opened, routine, arg)
            else:
                self.lines_run += 1
                if self.lines_run % MOST_MOMENTS == 0:
                    self.walker.tally.check_in()
        except RecursionError:
            raise
        except BaseException as error:
            raise self.walker.stop(error) from None
        if self.lines_run > MOST_LINES:
            raise TooDeepError(ENDLESS)
        return self._on_event

    def _end(
        self, frame: FrameType, visit: Visit, opened: bool, routine: Routine, arg: Any
    ) -> None:
        walker = self.walker
        raised = arg is None and not _is_returning(frame)
        if visit is walker.root and not raised:
            variables = frame.f_locals.items()
            self.best_move_names += [value for name, value in variables if _is_best_move(name)]
        if not routine.is_search:
            return
        self.searches_running -= 1
        if opened or (visit is walker.root and not self.searches_running):
            visit.raised = raised
            if self.own_boards and visit.moments is not None:
                visit.left_marked = self.own_boards.extra_marks(frame, visit)
            if not raised:  # A copy, since callers often write into the answer that they get.
                visit.returned = arg if isinstance(arg, int | float | tuple) else _copied(arg)
        if opened:
            while visit.is_open:
                walker.leave()


@lru_cache(maxsize=10_000)  # The same few come up at every node, so they are shared.
def _moment(filename: str, line: int, window: Window | None) -> Moment:
    return Moment((filename, line), window)


def _deepest_stand_in(variables: Iterable[Any]) -> Visit | None:
    deepest = None
    for value in variables:
        while type(value) is Counted or type(value) is View:  # It has called tttlab's `search`.
            value = value.position
        if type(value) is StandIn and (not deepest or value.tttlab_visit.depth > deepest.depth):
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


def _is_best_move(name: str) -> bool:
    return bool(
        re.search(r"(best|chosen).*(move|pos|ind|idx|square|cell|action)|choice", name.lower())
    )


def _copied(answer: Any) -> Any:
    try:
        return copy(answer)
    except Exception:
        return answer
