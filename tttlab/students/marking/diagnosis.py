"""Names a cause only if it was seen to happen, or would give every answer that was seen."""

import re
from collections.abc import Callable, Mapping
from math import isinf

from ...board import Board
from ...engine.counting import ignore_progress
from ...engine.options import Options
from ...engine.searching import count
from ...position import IllegalMoveError
from ...recording.story import Story
from ...support.checks import is_number, sign
from ...support.wording import in_words
from ...tracing.call_graph import CallGraph
from ..reading.answers import Answer
from ..reading.own_boards import Fault
from ..reading.scales import SCALES, Scale
from ..reading.subjects import Way
from . import bugs
from .bugs import likely
from .truth import value_of

IN_PLACE = "A Board cannot be changed in place. board.play(move) returns a new one."
ERRORS = {  # By the words in the error.
    "NotImplementedError": "That function is not written yet.",
    "cannot be changed": IN_PLACE,
    "'Board' object does not support item assignment": IN_PLACE,
    "'method' object is not iterable": "A method needs its brackets, as in board.moves().",
    "not supported between instances of 'tuple'": "It compares a pair with a number: unpack it.",
    "and 'tuple'": "It mixes a pair with a number: unpack it, as in value, _ = minimax(child).",
}
FAULTS = {
    Fault.NOT_TAKEN_BACK: (
        "A move is not taken back, so the next one lands on top of it. Undo each move after its "
        "call, or make it on a copy that has a name of its own."
    ),
    Fault.WRONG_SIDE: "One side moves twice in a row. Check the mark, and the turn passed down.",
    Fault.AFTER_THE_END: (
        "It plays on after a win, so its base case misses some finished games. Check that it "
        "tests all eight lines, for both sides, before it tries a move."
    ),
}
REMEMBERS = (
    "It gets this board right when it is asked first, and wrong after other boards, so something "
    "that it remembers is at fault. If it caches alpha-beta's results, mind that after a cut the "
    "score is only a bound."
)
CALLS_ITSELF = (
    "It never stops calling itself. Check the base case, and that each call is on the board after "
    "the move."
)


def seen_fault(story: Story | None) -> str:
    faults = [mistake.fault for mistake in vars(story.review)["mistakes"].values()] if story else []
    return next((hint for fault, hint in FAULTS.items() if fault in faults), "")


def explain_crash(error: BaseException, where: str, story: Story | None) -> str:
    text = f"{type(error).__name__}: {error}"
    if isinstance(error, RecursionError):
        return CALLS_ITSELF
    for words, hint in ERRORS.items():
        if words in text:
            return hint
    for name in ("is_over", "maximizing", "score", "winner", "cells", "to_move", "moves_left"):
        if "object is not callable" in text and f".{name}(" in where:
            return f"A Board's {name} is a value: leave out the ()."
    if isinstance(error, IllegalMoveError) and re.search(r"\b(\w+) = \1\.play\(", where):
        return FAULTS[Fault.NOT_TAKEN_BACK]
    if hint := seen_fault(story):
        return hint
    step = story.steps[-1] if story and story.review.error else None
    if step and step.at.position.is_over and ("empty" in text or "is over" in text):
        return "It looks for a move in a game that is over, so its base case misses this board."
    if step and "NoneType" in text and any(c.visit.returned is None for c in step.at.searched):
        return "A call returned None where a number is needed. Does every path end in a return?"
    return ""


def explain(
    way: Way,
    answers: Mapping[Board, Answer],
    order: bugs.Order,
    story: Story | None,
    depth: int | None,
) -> str:
    """`answers` has the failures first. `depth` is how far it was seen to look ahead, if it was."""
    if not CallGraph(*way.code).recursive:  # The classic bugs are those of a search.
        return _kind_of_answer(way, answers) or _short_sight(way, answers, [2, 1])
    return (
        _kind_of_answer(way, answers)
        or _short_sight(way, answers, [depth] if depth in (1, 2, 3, 4) else [])
        or _modelled_bug(way, answers, order, story)
        or seen_fault(story)
    )


def _kind_of_answer(way: Way, answers: Mapping[Board, Answer]) -> str:
    def always(test: Callable[[Board, Answer], bool]) -> bool:
        return all(test(board, answer) for board, answer in answers.items())

    if always(lambda _, answer: answer.raw is None):
        return (
            "It returns nothing but None. Is it written yet, and does every path end in a return?"
        )
    if way.scales and always(lambda _, answer: answer.named is None):
        return (
            "The move that it returns is always None. If it passes on a child's (value, move), "
            "that is the leaf's move: pair the value with the move that this call tried."
        )
    if not way.scales and always(
        lambda board, answer: (
            is_number(answer.raw) and abs(sign(answer.raw)) == abs(value_of(board))
        )
    ):
        return "It returns a score where a move is needed."
    if not way.scales and always(lambda _, answer: answer.move is None):
        return "It never returns a legal move. Return the move alone, counting from 0."
    return ""


def _modelled_bug(
    way: Way, answers: Mapping[Board, Answer], order: bugs.Order, story: Story | None
) -> str:
    faults = (
        {mistake.fault for mistake in vars(story.review)["mistakes"].values()} if story else set()
    )
    if faults & {Fault.NOT_TAKEN_BACK, Fault.WRONG_SIDE}:
        return ""  # What was seen to happen outranks a model that happens to fit.
    has_moves = any(answer.gives_move for answer in answers.values())

    def gives(cause: str, model: bugs.Model, scale: Scale, board: Board, answer: Answer) -> bool:
        value, move = model(board.cells)
        if way.scales:
            if answer.value is None or sign(scale.for_max(answer.value, board)) != sign(value):
                return False
            if isinf(value) and not isinf(answer.value):
                return False
            if isinf(answer.value) and not isinf(value):
                return False
        # When no move beats the starting score, max() still picks one, where a loop does not.
        if move is None and (
            cause == bugs.STARTS_AT_ZERO or (way.scales and cause != bugs.INFINITE_WINS)
        ):
            return answer.move in (None, order(board.cells)[0], board.moves()[0])
        return not answer.gives_move or answer.move == move

    for cause, model in bugs.models(order, has_moves):
        for scale in [way.scales[0], *SCALES[:3]] if way.scales else SCALES[:1]:
            fits = all(
                gives(cause, model, scale, board, answer) for board, answer in answers.items()
            )
            if fits and _agrees_with_the_rest(cause, answers, story):
                return likely(bugs.CUTS_AT_ONCE if _breaks_early(cause, story) else cause)
    return ""


def _breaks_early(cause: str, story: Story | None) -> bool:
    if cause != bugs.EARLY_RETURN or story is None:
        return False
    lines = [
        story.source.get(step.line) for step in story.steps if step.kind == "cut" and step.line
    ]
    return any(line and line.strip().startswith("break") for line in lines)


def _agrees_with_the_rest(cause: str, answers: Mapping[Board, Answer], story: Story | None) -> bool:
    """Two bugs can give answers of the same sign. Their size, or the search, tells them apart."""
    if cause == bugs.EARLY_RETURN and story and story.nodes > 1:
        return any(node.untried for node in story.root.walk())
    draws = {answer.value for board, answer in answers.items() if value_of(board) == 0}
    wins = {answer.value for board, answer in answers.items() if value_of(board) != 0}
    if cause == bugs.DRAW_IS_NOT_ZERO:
        return bool(draws & wins)
    return cause != bugs.DRAW_HAS_DEPTH or (len(draws) > 1 and not draws & wins)


def _short_sight(way: Way, answers: Mapping[Board, Answer], depths: list[int]) -> str:
    """Does it answer exactly as a search would that stops a few moves ahead?"""

    def fits(ahead: int, board: Board, answer: Answer) -> bool:
        def seen(position: Board, moves: int) -> int:
            return sign(
                count(position, Options(pruning=True, max_depth=moves), ignore_progress).value
            )

        value = seen(board, ahead)
        if answer.gives_move and (
            answer.move is None or seen(board.play(answer.move), ahead - 1) != value
        ):
            return False
        return not way.scales or sign(way.scales[0].for_max(answer.value or 0, board)) == value

    for ahead in depths:
        if all(fits(ahead, board, answer) for board, answer in answers.items()):
            moves = in_words(ahead, "move")
            return likely(
                f"it does not look far enough. It answers as a search {moves} deep would."
            )
    return ""
