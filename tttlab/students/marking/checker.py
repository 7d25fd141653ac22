"""check(): tries a student's minimax on every position, those nearest the end first."""

from typing import Any

from ...engine.truth import weighted_value
from ...support.checks import one_of, seconds
from ...support.progress import Progress
from ..reading.ways import positions
from ..running.guard import LimitError, guarded
from ..understanding import checked_source
from .exam import Exam
from .report import POSITIONS, Report


def check(
    subject: Any, *, function: str | None = None, returns: str = "value", time_limit: float = 60
) -> Report:
    """Marks a minimax on every 3×3 position. This runs the code, and is no sandbox.

    subject     a function, a module, or the path of a .py file or a notebook. It may be written
                for a Board, in the form of CS50, or for a board of its own.
    function    which function to mark, if there are several
    returns     "move" to insist that a function on a Board returns only a move
    time_limit  seconds, after which the verdict is "unfinished"

    >>> report = check(lambda board: board.moves()[0])
    >>> report.verdict, report.board
    ('wrong', Board('..O/OXX/XXO'))
    """
    returns = one_of("returns", returns, ("value", "move"))
    time_limit = seconds("time_limit", time_limit)
    if function is not None and not isinstance(function, str):
        raise TypeError(f"function is a name, such as 'minimax', not {function!r:.40}.")
    exam = Exam(checked_source(subject), function, returns)
    for board in positions():  # Worked out before the student's time starts.
        weighted_value(board)
    with Progress("Checking", "positions", POSITIONS) as progress:
        try:
            guarded(exam.run, time_limit, lambda: progress.show(exam.checked))
        except LimitError as error:
            exam.stop(error, time_limit)
        finally:
            exam.tidy_up()
    return exam.final_report()
