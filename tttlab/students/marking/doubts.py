"""The reasons for which a failure may be tttlab's, and not the student's."""

import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from ... import algorithms
from ...board import Board
from ...engine import searching, solver
from ...engine.truth import result_of
from ...support.wording import listed
from ..reading.answers import values_in
from ..reading.scales import ranks_right
from ..reading.targets import Contents
from ..reading.trials import PROBES
from ..reading.ways import Reading, UnsupportedError, Way
from ..running.guard import STUDENTS_ERRORS
from ..running.snapshots import left_as_found
from .questions import COUNTED_FROM, Failure, Questions

OUR_SEARCHES = {module.__file__ for module in (algorithms, searching, solver)}


def doubt_about(failure: Failure, reading: Reading, contents: Contents) -> str:
    """Nothing, if the call that failed is one that its own game would make."""
    way, error = failure.way, failure.error
    if error and contents.is_unavoidable(error):
        return ""
    if contents.stub_use.missing:
        return (
            f"It needs the module {listed(sorted(contents.stub_use.missing))}, which was not found."
        )
    is_unset = isinstance(error, NameError) and not isinstance(error, UnboundLocalError)
    if is_unset or (isinstance(error, AttributeError) and contents.sets_attribute(error.name)):
        return "It uses something that only its game would have set up."
    unset = way.set_elsewhere | (
        way.reset_elsewhere if failure.memory or failure.random_state else set()
    )
    if unset:
        return f"It uses {listed(sorted(unset))}, which only its game would have set up."
    if failure.good_games:
        start, side = failure.good_games[0]
        when = "" if len(way.sides) == 2 else f" when {start.to_move} begins"
        other = "the other side" if len(way.sides) == 2 else "otherwise"
        return (
            f"{way.name} plays {side} perfectly{when}, but not {other}, "
            "which its game may never ask for."
        )
    return way.doubt


def values_may_serve(failure: Failure, questions: Questions) -> bool:
    """Could a perfect player have these values? They may rank right, or stop at a depth limit."""
    way, board = failure.way, failure.board
    if failure.error:
        return True
    story = questions.story(way, board, may_guess=True)
    if story and story.review.audit.has_horizon and not story.review.first_mistake:
        return True
    assert way.format
    values = values_in(way.format, way.samples) | {b: a.value for b, a in failure.answers.items()}
    return all(
        _rank_right({b: v for b, v in values.items() if b.to_move == side}) for side in way.sides
    )


def _rank_right(values: dict[Board, Any]) -> bool:
    if None in values.values():
        return False
    pairs = [(result_of(board), value) for board, value in values.items()]
    return ranks_right(pairs) or ranks_right((-result, value) for result, value in pairs)


def require_its_own_search(way: Way) -> None:
    """A file that asks tttlab for its answers has nothing of its own to mark."""
    borrowed: list[str] = []

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        if event == "call" and frame.f_code.co_filename in OUR_SEARCHES:
            borrowed.append(frame.f_code.co_name)

    for board in [b for b in (*PROBES.values(), COUNTED_FROM["O"]) if b.to_move in way.sides]:
        previous = sys.getprofile()
        with suppress(*STUDENTS_ERRORS), left_as_found(way.graph().things):
            way.graph().empty_caches()
            sys.setprofile(watch)
            try:
                way.call(board)
            finally:
                sys.setprofile(previous)
        if borrowed:
            raise UnsupportedError(
                f"{way.name} gets its answers from tttlab's own search or solver.",
                "Only a search of its own can be marked.",
            )
