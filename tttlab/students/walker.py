"""Keeps the path from the root to the current node, and decides what counts as a visit.

A call of the search about a new position is a visit. A function may also inspect a child without
a call, for example by reading its score. That is a visit only if it is how the function gets the
child's value. It is not a visit if the real calls follow, as when the moves are being sorted.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ..engine.counting import Tally
from ..engine.orders import move_key
from ..engine.searching import OnVisit
from ..position import Move, Position
from ..recording.nodes import NO_ANSWER, Node
from ..recording.recorder import Recorder

CHECK_EVERY = 1024  # Moves played, between two tests of the limit.
MOST_KEPT = 300


class Stop(BaseException):
    """Carries an error of ours past the function's `except Exception`."""

    def __init__(self, error: BaseException) -> None:
        self.error = error


class Visit:
    """A position that the function has reached. If it is searched, it gets a node each time."""

    __slots__ = (
        "answer",
        "asked",
        "counted",
        "depth",
        "fault",
        "inspected",
        "is_open",
        "move",
        "node",
        "parent",
        "position",
        "tried",
        "was_entered",
    )
    tried: dict[Hashable, Visit]  # Children that were entered, by their moves.

    def __init__(self, position: Position, parent: Visit | None, move: Move) -> None:
        self.position, self.parent, self.move = position, parent, move
        self.depth: int = parent.depth + 1 if parent else 0
        self.is_open = self.was_entered = False
        self.asked = False  # Has the function asked it for its result?
        self.counted = True  # False for a position that a cache answered without a call.
        self.fault: object = None
        self.answer: Any = NO_ANSWER
        self.inspected: dict[Hashable, Visit] | None = None  # Children that were read with no call.
        self.node: Node | None = None  # While it is open, if the search is being recorded.


class Walker:
    def __init__(
        self, root: Visit, tally: Tally, recorder: Recorder | None, on_visit: OnVisit | None
    ) -> None:
        self.root, self.current, self.tally = root, root, tally
        self.recorder, self.on_visit = recorder, on_visit
        self.looks_ahead = False  # Does the function look at the children before it searches?
        self.used_score = False
        self.uncounted = 0  # Moves played since the last visit.
        self.stopped_by: BaseException | None = None
        self.is_done = False
        self.kept: list[Visit] = []  # The first that were left. They show the form of answers.

    def stop(self, error: BaseException) -> Stop:
        self.stopped_by = self.stopped_by or error
        return Stop(self.stopped_by)

    def count_move(self) -> None:
        """A function that plays moves and visits nothing must still meet the limit."""
        if self.is_done:
            return  # A function's cache may keep a stand-in, and use it later.
        if self.stopped_by:
            raise Stop(self.stopped_by)
        self.uncounted += 1
        if self.uncounted % CHECK_EVERY == 0:
            try:
                self.tally.check_in(self.uncounted)
            except BaseException as error:
                raise self.stop(error) from None

    def look(self, visit: Visit) -> None:
        parent = visit.parent
        if self.is_done or parent is None or visit.was_entered:
            return
        key = move_key(visit.move)
        if parent.was_entered and (key in parent.tried or not parent.is_open):
            return
        if parent.inspected is None:
            parent.inspected = {}
        first = parent.inspected.setdefault(key, visit)
        first.asked = first.asked or visit.asked
        self.look(parent)

    def enter(self, visit: Visit) -> None:
        """Leaves and enters nodes until this one is the current one."""
        parent = visit.parent
        if visit.is_open:
            while self.current is not visit:
                self.leave()
            return
        if parent:
            if parent is not self.current:
                self.enter(parent)
            if parent.inspected:
                self._count_children_without_a_call(parent, visit)
        visit.inspected = None  # Whatever was seen below it so far was only a look ahead.
        self._open(visit)

    def _open(self, visit: Visit) -> None:
        if visit.was_entered:
            visit.answer, visit.counted = NO_ANSWER, True
        visit.is_open = visit.was_entered = True
        visit.tried = {}
        self.current, self.uncounted = visit, 0
        if parent := visit.parent:
            parent.tried[move_key(visit.move)] = visit
        if self.recorder:
            node = visit.node = self.recorder.enter(visit.position, visit.move)
            node.visited, node.fault = visit.counted, visit.fault
        if visit.counted:
            self.tally.add(visit.depth, visit.position.is_over)
            if self.on_visit:
                self.on_visit(visit.depth, None if visit.fault else visit.move)

    def leave(self) -> None:
        visit = self.current
        if visit.inspected:
            self._count_children_without_a_call(visit, None)
        visit.is_open, self.current = False, visit.parent or visit
        if self.recorder:
            self.recorder.leave()
            visit.node = None
        if len(self.kept) < MOST_KEPT:
            self.kept.append(visit)
        elif visit.parent:
            visit.tried.clear()  # This frees the memory of the subtree.

    def leave_all(self, after_error: bool = False) -> None:
        while self.root.is_open:
            if after_error and self.current.node:
                self.current.node.raised = True
            self.leave()

    def _count_children_without_a_call(self, parent: Visit, called: Visit | None) -> None:
        """Counts or drops a node's inspected children, before a call or at the node's end."""
        inspected, parent.inspected = parent.inspected or {}, None
        if called:
            key = move_key(called.move)
            # A function goes back to an earlier child after it has sorted the moves.
            went_back = key in inspected and key != list(inspected)[-1]
            inspected.pop(key, None)
            if went_back:
                self.looks_ahead = True
                return
            if any(child.asked and not child.position.is_over for child in inspected.values()):
                # It asked about an unfinished game, and did not search it.
                self.looks_ahead = True
        for child in inspected.values():
            only_hashed = not child.asked and not child.inspected  # So a cache answered for it.
            if only_hashed or not self.looks_ahead:
                child.counted = not only_hashed
                self._open(child)
                self.leave()
