"""Follows a student's search, which may be on a board of its own, or never end."""

from types import CodeType, FrameType
from typing import Any

from ...engine.counting import TooDeepError
from ...tracing.call_graph import CallGraph
from ...tracing.tracer import Tracer
from ...tracing.visits import Visit
from ...tracing.walker import Walker
from .own_boards import Fault, OwnBoards

WINDOW_NAMES = (("alpha", "beta"), ("α", "β"), ("alfa", "beta"), ("Alpha", "Beta"))
MOVE_NAMES = ("move", "action", "square", "cell")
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
        self.best_move_names: list[Any] = []

    def window_names(self, code: CodeType) -> tuple[str, str] | None:
        variables = {*code.co_varnames, *code.co_cellvars}
        return next((pair for pair in WINDOW_NAMES if set(pair) <= variables), None)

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
        elif len(self.calls) > MOST_CALLS_ON_ONE_NODE + 4 * visit.depth:
            raise TooDeepError(SAME_POSITION)
        return visit

    def _child_played_by(self, frame: FrameType) -> Visit | None:
        """As in value(board, move), where it is the call that plays the move."""
        code, current = frame.f_code, self.walker.current
        for name in code.co_varnames[: code.co_argcount]:
            if name in MOVE_NAMES:
                move = frame.f_locals[name]
                move = self.own_boards.square_named(move) if self.own_boards else move
                if move is not None and move in list(current.position.moves()):
                    return Visit(current.position.play(move), current, move)
        return None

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
        if event == "return" and self.calls[-1][0] is self.walker.root:
            variables = frame.f_locals.items()
            self.best_move_names += [value for name, value in variables if "best_move" in name]
        return super().on_event(frame, event, arg)
