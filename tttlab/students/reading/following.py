"""Follows a student's search, which may be on a board of its own, or never end."""

from types import CodeType, FrameType
from typing import Any

from ...engine.counting import TooDeepError
from ...engine.views import plain
from ...position import Position
from ...tracing.call_graph import CallGraph, function_in
from ...tracing.tracer import Tracer
from ...tracing.visits import Visit
from ...tracing.walker import Walker
from .answers import USUAL, legal_move
from .own_boards import Fault, OwnBoards
from .roles import Role, role_of

MOST_CALLS_ON_ONE_NODE, MOST_LINES = 200, 2_000_000
SAME_POSITION = (
    "The search went too deep: the function calls itself again and again on the same position. "
    "Call it on the position after the move."
)
ENDLESS = f"The function ran {MOST_LINES:,} lines on one position: look for an endless loop."


class Follower(Tracer):
    def __init__(self, walker: Walker, graph: CallGraph, own_boards: OwnBoards | None) -> None:
        super().__init__(walker, graph)
        self.own_boards = own_boards
        self.lines_run = 0  # Since the search last reached a new node.
        self.move_names: dict[CodeType, list[str]] = {}
        wrapped = {each: function_in(each) for each in graph.caches}
        self.caches = [each for each, f in wrapped.items() if f and f.__code__ in graph.recursive]
        self.hits, self.searched = 0, set[Position]()

    def window_names(self, code: CodeType) -> tuple[str, str] | None:
        names = {role_of(name): name for name in (*code.co_varnames, *code.co_cellvars)}
        has_window = Role.ALPHA in names and Role.BETA in names
        return (names[Role.ALPHA], names[Role.BETA]) if has_window else None

    def node_of(self, frame: FrameType) -> Visit:
        current = self.walker.current
        visit = super().node_of(frame)
        if visit:
            self.own_boards = None
        elif self.own_boards:
            visit = self.own_boards.child_in(frame, current, True)
        visit = visit or current
        if visit.position == current.position:
            visit = self._child_played_by(frame) or visit
        sibling = visit.parent
        if self.searches_running and sibling and sibling.was_entered and sibling.parent is current:
            # As after `board = board.play(move)` in a loop.
            visit.parent, visit.depth, visit.fault = current, sibling.depth, Fault.NOT_TAKEN_BACK
        if not visit.is_open:
            self.lines_run = 0
            self._add_cache_hits(visit)
        elif len(self.calls) > MOST_CALLS_ON_ONE_NODE + 4 * visit.depth:
            raise TooDeepError(SAME_POSITION)
        return visit

    def _child_played_by(self, frame: FrameType) -> Visit | None:
        """As in value(board, move), where it is the call that plays the move."""
        code, current = frame.f_code, self.walker.current
        if code not in self.move_names:
            parameters = code.co_varnames[: code.co_argcount] if code.co_name != "<lambda>" else ()
            self.move_names[code] = [name for name in parameters if role_of(name) is Role.MOVE]
        for name in self.move_names[code]:
            move = legal_move(frame.f_locals[name], plain(current.position), USUAL)
            if move is not None:
                return Visit(current.position.play(move), current, move)
        return None

    def _add_cache_hits(self, called: Visit | None) -> None:
        """On a board of its own, a functools.cache answers with no call that we could see."""
        if not self.caches or not self.own_boards or not self.own_boards.symbols:
            return
        hits, current = sum(each.cache_info().hits for each in self.caches), self.walker.current
        for move in current.position.moves() if hits > self.hits else ():
            child = Visit(current.position.play(move), current, move)
            is_new = move not in current.tried and not (called and called.move == move)
            if hits > self.hits and is_new and child.position in self.searched:
                self.hits, child.counted = self.hits + 1, False
                self.walker.enter(child)
                self.walker.leave()
        self.hits = hits
        self.searched.add(current.position)

    def on_helper(self, frame: FrameType) -> None:
        seen = self.own_boards and self.own_boards.child_in(frame, self.walker.current, False)
        if seen:
            seen.asked = True
            self.walker.look(seen)

    def on_node_done(self, frame: FrameType, visit: Visit) -> None:
        if self.own_boards and visit.moments is not None:
            visit.left_marked = self.own_boards.extra_marks(frame, visit)

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.lines_run += 1
        if self.lines_run > MOST_LINES and event == "line":
            raise TooDeepError(ENDLESS)
        if event == "return" and self.calls[-1][0] is self.walker.current:
            self._add_cache_hits(None)
        return super().on_event(frame, event, arg)
