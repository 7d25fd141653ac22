"""Makes a call of a student's function, each time as if the program had only just been loaded."""

import traceback
from typing import Any

from ...board import Board
from ..running.guard import AskedForInput
from ..running.snapshots import Snapshot
from ..running.stubs import GameLoop, StubUse
from .calls import Call
from .cells import Cells, cells_of
from .formats import Played

STUDENTS_ERRORS = (Exception, SystemExit, AskedForInput, GameLoop)


class Runner:
    def __init__(self, stub_use: StubUse) -> None:
        self.stub_use = stub_use
        self.snapshots: dict[Call, Snapshot] = {}
        self.changed: list[int] = []  # The squares that the last call left different.
        self.holder: Any = None  # The board that the last call was given.

    def call(self, call: Call, board: Board) -> Any:
        if call not in self.snapshots:
            objects = [getattr(call.function, "__self__", None), *call.arguments.values()]
            self.snapshots[call] = Snapshot([*call.target.graph.values, *objects])
        self.stub_use.calls, self.changed = 0, []
        variables = dict(call.target.namespace)
        try:
            for memo in call.target.memos:  # With the answers at hand, it would make no move.
                memo.clear()
            arguments, holders = call.set_up(board)
            self.holder = holders[0]
            return self._answer(call, arguments, call.form.symbol(board.to_move))
        finally:
            self.snapshots[call].restore()
            for name in call.target.names & call.target.namespace.keys():
                if name in variables:
                    call.target.namespace[name] = variables[name]
                elif any(home.name == name for home in call.homes):
                    del call.target.namespace[name]

    def _answer(self, call: Call, arguments: dict[str, Any], mark: Any) -> Any:
        before, answer, failure = self._cells(), None, None
        try:
            answer = call.function(**arguments)
        except STUDENTS_ERRORS as error:
            failure = error
        after = self._cells() or before
        self.changed = [square for square, cell in enumerate(before) if cell != after[square]]
        has_moved = len(self.changed) == 1 and after[self.changed[0]] == mark
        # After its move, it may go on to announce the winner, or to exit.
        if (
            has_moved
            and not call.target.is_search
            and not (failure and _is_in_search(failure, call))
        ):
            return Played(self.changed[0])
        if failure:
            raise failure
        return answer

    def _cells(self) -> Cells:
        return cells_of(self.holder) or ()


def _is_in_search(error: BaseException, call: Call) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_code in call.target.graph.recursive for frame, _ in frames)
