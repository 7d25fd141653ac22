"""One followed run of a student's function, and the answer that it gave."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..engine.counting import Tally, TooDeepError
from ..engine.searching import OnVisit
from ..engine.views import plain
from ..position import Position, SearchTooBigError
from ..recording.recorder import Recorder
from ..support.checks import is_number
from .call_graph import CallGraph
from .cells import cells_of, holders_in
from .contract import Call, Stated, call_of
from .following import Tracer
from .limits import STUDENTS_ERRORS
from .own_board import OwnBoards
from .readings import Reading, Values, as_value, is_best, legal_move, parts_of
from .samples import is_three_by_three
from .symbols import boards_meant
from .walker import Visit, Walker


class Run:
    """Making it runs the function. After a crash, it still tells how far the function got."""

    def __init__(
        self,
        call: Call,
        reading: Reading | None,
        root: Position,
        tally: Tally,
        recorder: Recorder | None = None,
        on_visit: OnVisit | None = None,
    ) -> None:
        self.call, self.root = call, Visit(root, None, None)
        self.walker = Walker(self.root, tally, recorder, on_visit)
        own_boards = OwnBoards(call.roots or [plain(root)], call.graph.names)
        is_watched = is_three_by_three(plain(root))
        self.tracer = Tracer(self.walker, call.graph, own_boards if is_watched else None)
        raw, self.crash = None, None
        # A full cache would make a second run count one node, and afterwards it holds stand-ins.
        call.graph.empty_caches()
        try:
            raw = self.tracer.run(call.ask)
        except STUDENTS_ERRORS as error:
            if isinstance(error, SearchTooBigError) and not isinstance(error, TooDeepError):
                raise
            self.crash = error
            self.walker.leave_all(after_error=True)
        finally:
            call.graph.empty_caches()
        tally.check_in()
        self.uses_own_board = own_boards.symbols is not None
        self.leaves = [
            each for each in self.walker.kept if each.position.is_over and not each.fault
        ]
        self.value_part = self._value_part()
        self.reading = reading or self._reading_of(raw)
        self.answer = self.reading.read(raw, plain(self.root.position))

    def value_in(self, returned: Any) -> float | None:
        """The value in an answer that the search gives to itself, which may have any form."""
        return as_value(parts_of(returned).get(self.value_part, returned))

    def leaf_values(self) -> Values:
        values = [(leaf.position, self.value_in(leaf.answer)) for leaf in self.leaves]
        return [(position, value) for position, value in values if value is not None]

    def _value_part(self) -> Any:
        """The index or key under which finished games get different numbers, and draws get 0.

        If those do not tell, it is the one whose numbers are passed up from child to parent.
        """
        leaves, visits = self.leaves, self.walker.kept

        def merit(part: Any) -> tuple[int, ...]:
            values: dict[Any, Any] = {
                visit: as_value(parts_of(visit.answer).get(part)) for visit in visits
            }
            zero_at_draws = sum(
                (values[leaf] == 0) == (leaf.position.score == 0) for leaf in leaves
            )
            different = {values[leaf] for leaf in leaves} - {None}
            pairs = [(values[visit], values.get(visit.parent)) for visit in visits]
            negated = sum(value is not None and -value == above for value, above in pairs)
            unchanged = sum(value == above for value, above in pairs)
            return len(different), zero_at_draws, unchanged + negated, unchanged

        parts = dict.fromkeys(part for leaf in leaves for part in parts_of(leaf.answer))
        return max(parts, key=merit, default=0)

    def _reading_of(self, raw: Any) -> Reading:
        """For a call on the student's own board, which cannot be asked about any other."""
        if self.call.stated.returns:
            return Reading(self.call.stated.returns)
        position = self.root.position
        at_root, parts = self.value_in(self.root.answer), list(parts_of(raw))
        if at_root is None or self.value_in(raw) != at_root:  # A function around the search.
            if not is_number(raw) or is_best(legal_move(raw, position), position):
                return Reading("move")
            below = [self.value_in(child.answer) for child in self.root.tried.values()]
            return Reading(
                "value" if raw in below or -raw in below or raw not in range(9) else "move"
            )
        if not parts:
            return Reading("value")
        return Reading("value, move" if parts[0] == self.value_part else "move, value")


def call_on_own_board(board: Any, function: Callable[[Any], Any], stated: Stated) -> Call:
    """A call that ignores tttlab's position, and is made on one board of the student's kind."""
    for _, holder in holders_in(board):
        before = cells_of(holder) or ()
        if roots := boards_meant(before):
            break
    else:
        raise TypeError(
            f"No 3×3 board was found in this {type(board).__name__}. Pass nine cells of at most "
            "three kinds, in lists, a string, a dict, an array or an attribute. For another game, "
            "give its positions is_over, score, maximizing, moves() and play()."
        )

    def call(position: Position) -> Any:
        answer = function(board)  # The board itself, since the code may know it as a global too.
        after = cells_of(holder) or before
        played = [square for square in range(9) if after[square] != before[square]]
        return played[0] if answer is None and len(played) == 1 else answer

    graph = CallGraph(function, board)
    return replace(call_of(function, stated), function=call, graph=graph, roots=roots)
