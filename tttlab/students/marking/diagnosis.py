"""Names a cause only if it was seen to happen, or would give every answer that was seen."""

import linecache
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import isinf

from ...board import Board
from ...engine.counting import ignore_progress
from ...engine.options import Options
from ...engine.searching import count
from ...engine.truth import result_of
from ...position import IllegalMoveError
from ...recording.nodes import Node
from ...support.checks import is_number, sign
from ...support.wording import in_words
from ..reading.answers import Answer
from ..reading.own_boards import Fault
from ..reading.scales import Scale
from ..reading.ways import Way, positions
from ..review.habits import Habits
from ..review.stories import StudentStory
from ..running.guard import STUDENTS_ERRORS
from ..running.silence import AskedForInput
from . import bugs, causes, verdicts
from .best_play import move_is_right
from .causes import NO_CAUSE, Cause
from .questions import Failure, Questions
from .report import Report

EVIDENCE_SQUARES = 4  # A cause must explain the answers on every board with this many empty.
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
    Fault.NOT_TAKEN_BACK: causes.NOT_TAKEN_BACK,
    Fault.WRONG_SIDE: causes.MOVES_TWICE,
    Fault.AFTER_THE_END: causes.PLAYS_ON,
}


def diagnosed(questions: Questions, failure: Failure) -> Iterator[Report]:
    """The report, fuller each time: the verdict stands even if the program then hangs."""
    way, reading = failure.way, questions.reading
    scale = way.scales[0] if way.scales else None
    if failure.error:
        yield (report := verdicts.crashed(failure.board, failure.error))
        story = questions.story_of(failure)
        cause = (
            causes.REMEMBERS if failure.memory else _of_crash(failure.error, report.where, story)
        )
        yield replace(report, story=story, hint=cause.text, cause=cause.label or report.cause)
        return
    yield verdicts.wrong(failure, scale, reading)
    with questions.remembering(None):
        habits = questions.program(way).habits
    if scale and habits and way.fit < 1:  # A bug can garble the answers that the scale came from.
        scale = habits.scale
    if way is reading.main and not failure.memory:
        failing = [
            board for board, answer in failure.answers.items() if _fails(board, answer, scale)
        ]
        failure = replace(
            failure, board=min(failing, key=lambda b: b.moves_left, default=failure.board)
        )
    story = questions.story_of(failure)
    yield (report := replace(verdicts.wrong(failure, scale, reading), story=story))
    cause = causes.REMEMBERS
    if not failure.memory:
        questions.count_nodes(way)
        answers = _answers_on_small_boards(questions, failure, scale)
        cause = Evidence(way, scale, answers, story, habits, questions).cause()
    yield replace(report, hint=cause.text, cause=cause.label)


def _fails(board: Board, answer: Answer, scale: Scale | None) -> bool:
    value_is_wrong = scale is not None and not scale.is_right(answer.value, board)
    return value_is_wrong or not move_is_right(board, answer)


def _answers_on_small_boards(
    questions: Questions, failure: Failure, scale: Scale | None
) -> dict[Board, Answer]:
    """The failures come first, since they rule out a cause soonest."""
    way = failure.way
    answers = {b: a for b, a in failure.answers.items() if b.moves_left % 2 == b.maximizing}
    for board in positions():
        is_small = not board.is_over and board.moves_left <= EVIDENCE_SQUARES
        if is_small and board.to_move in way.sides and board not in answers:
            with suppress(*STUDENTS_ERRORS):
                answers[board] = questions.ask_afresh(way, board)
    return dict(sorted(answers.items(), key=lambda each: not _fails(each[0], each[1], scale)))


def _faults_in(story: StudentStory | None) -> set[object]:
    return {each.fault for each in story.review.mistakes.values()} if story else set()


def _seen_fault(story: StudentStory | None) -> Cause:
    return next((cause for fault, cause in FAULTS.items() if fault in _faults_in(story)), NO_CAUSE)


def _of_crash(error: BaseException, where: str, story: StudentStory | None) -> Cause:
    if isinstance(error, RecursionError):
        return causes.CALLS_ITSELF
    if isinstance(error, IllegalMoveError) and re.search(r"\b(\w+) = \1\.play\(", where):
        return causes.NOT_TAKEN_BACK
    if hint := _from_the_message(error, where):
        return Cause("", hint)
    if _seen_fault(story).text or story is None or story.crash is None:
        return _seen_fault(story)
    node, text = story.steps[-1].at, str(error)
    if node.position.is_over and ("empty" in text or "is over" in text):
        hint = "It looks for a move in a game that is over, so its base case misses this board."
        return Cause(causes.NO_BASE_CASE.label, hint)
    if "NoneType" in text and any(child.visit.returned is None for child in node.searched):
        hint = "A call returned None where a number is needed. Does every path end in a return?"
        return Cause(causes.ONLY_NONE.label, hint)
    return NO_CAUSE


def _from_the_message(error: BaseException, where: str) -> str:
    text = f"{type(error).__name__}: {error}"
    if isinstance(error, AskedForInput | SystemExit):
        return "It should return its answer, without input() or exit()."
    for name in ("is_over", "maximizing", "score", "winner", "cells", "to_move", "moves_left"):
        if "object is not callable" in text and f".{name}(" in where:
            return f"A Board's {name} is a value: leave out the ()."
    return next((hint for words, hint in ERRORS.items() if words in text), "")


def _falls_through(leaf: Node) -> bool:
    """Does a finished game return from the same line as a node above it, past any base case?"""
    *above, own = [
        node.visit.moments[-1].line if node.visit.moments else None for node in leaf.lineage()
    ]
    return own is not None and own in above


@dataclass
class Evidence:
    """All that is known of a wrong program."""

    way: Way
    scale: Scale | None
    answers: Mapping[Board, Answer]
    story: StudentStory | None  # Of the board on which it fails.
    habits: Habits | None
    questions: Questions

    def cause(self) -> Cause:
        counted = self.questions.counted
        has_horizon = counted is not None and counted.review.audit.has_horizon
        depths = (
            [max(node.depth for node in counted.root.walk())] if counted and has_horizon else []
        )
        if not self.way.graph().recursive:  # The classic bugs are those of a search.
            return self._kind_of_answer() or self._short_sight([2, 1]) or NO_CAUSE
        return (
            self._kind_of_answer()
            or self._short_sight([*depths, *(depth - 1 for depth in depths if depth > 1)])
            or self._modelled_bug()
            or _seen_fault(self.story)
        )

    def _always(self, test: Callable[[Board, Answer], bool]) -> bool:
        return all(test(board, answer) for board, answer in self.answers.items())

    def _kind_of_answer(self) -> Cause | None:
        def is_a_score(board: Board, answer: Answer) -> bool:
            return is_number(answer.raw) and abs(sign(answer.raw)) == abs(result_of(board))

        if self._always(lambda _, answer: answer.raw is None):
            return causes.ONLY_NONE
        if self.scale:
            return causes.LEAFS_MOVE if self._always(lambda _, a: a.named is None) else None
        if self._always(is_a_score):
            return causes.SCORE_FOR_MOVE
        return causes.NEVER_LEGAL if self._always(lambda _, a: a.move is None) else None

    def _short_sight(self, depths: list[int]) -> Cause | None:
        """Does it answer exactly as a search would that stops a few moves ahead?"""

        def seen(board: Board, ahead: int) -> int:
            return sign(count(board, Options(pruning=True, max_depth=ahead), ignore_progress).value)

        def fits(ahead: int, board: Board, answer: Answer) -> bool:
            value, move = seen(board, ahead), answer.move
            if answer.gives_move and (move is None or seen(board.play(move), ahead - 1) != value):
                return False
            return not self.scale or sign(self.scale.for_max(answer.value or 0, board)) == value

        for ahead in (depth for depth in depths if depth <= EVIDENCE_SQUARES):
            if self._always(partial(fits, ahead)):
                return causes.short_sighted(in_words(ahead, "move")).likely
        return None

    def _modelled_bug(self) -> Cause | None:
        if _faults_in(self.story) & {Fault.NOT_TAKEN_BACK, Fault.WRONG_SIDE}:
            return None  # What was seen to happen outranks a model that happens to fit.
        has_moves = any(answer.gives_move for answer in self.answers.values())
        for cause, model in bugs.models(self._order, has_moves):
            if self._was_seen(cause) and self._always(partial(self._is_as_modelled, cause, model)):
                is_a_cut = cause is causes.EARLY_RETURN and self._leaves_after_a_test()
                return (causes.CUTS_AT_ONCE if is_a_cut else cause).likely
        return None

    def _order(self, cells: str) -> list[int]:
        """The order in which it probably tries the moves."""
        usual = [square for square, mark in enumerate(cells) if mark == "."]
        rows = [[None if mark == "." else mark for mark in cells[at : at + 3]] for at in (0, 3, 6)]
        with suppress(Exception):
            order = [3 * row + col for row, col in self.questions.reading.cs50.actions(rows)]
            return order if sorted(order) == usual else usual
        return usual

    def _is_as_modelled(
        self, cause: Cause, model: bugs.Model, board: Board, answer: Answer
    ) -> bool:
        value, move = model(board.cells)
        if self.scale:
            if answer.value is None or isinf(value) != isinf(answer.value):
                return False
            if sign(self.scale.for_max(answer.value, board)) != sign(value):
                return False
        # When no move beats the starting score, max() still picks one, where a loop does not.
        may_pick = cause is causes.STARTS_AT_ZERO or (
            self.scale and cause is not causes.INFINITE_WINS
        )
        if move is None and may_pick:
            return answer.move in (None, self._order(board.cells)[0], board.moves()[0])
        return not answer.gives_move or answer.move == move

    def _was_seen(self, cause: Cause) -> bool:
        """Two bugs can give the same answers. The search itself tells them apart."""
        story, answers = self.story, self.answers
        if story and self.habits:
            odd_leaves = [*self.habits.odd_leaves, *story.review.audit.odd_leaves()]
            if cause.is_at_leaves != (bool(odd_leaves) or Fault.AFTER_THE_END in _faults_in(story)):
                return False
            if cause in (causes.DRAW_IS_NOT_ZERO, causes.DRAW_HAS_DEPTH):
                drawn = [leaf for leaf in odd_leaves if not leaf.position.winner]
                is_unmet = cause is causes.DRAW_IS_NOT_ZERO and any(map(_falls_through, drawn))
                if not drawn or drawn != odd_leaves or is_unmet:
                    return False
        if cause is causes.EARLY_RETURN and story and story.nodes > 1:
            return any(node.untried for node in story.root.walk())
        draws = {answer.value for board, answer in answers.items() if result_of(board) == 0}
        wins = {answer.value for board, answer in answers.items() if result_of(board) != 0}
        if cause is causes.DRAW_IS_NOT_ZERO:
            return bool(draws & wins)
        return cause is not causes.DRAW_HAS_DEPTH or (len(draws) > 1 and not draws & wins)

    def _leaves_after_a_test(self) -> bool:
        """Is the line that ends its loop a `break`, or the first line under an `if`?"""
        steps = self.story.steps if self.story else []
        for name, number in (step.line for step in steps if step.kind == "cut" and step.line):
            above, line = (linecache.getline(name, at).strip() for at in (number - 1, number))
            if line.startswith(("break", "if ")) or above.startswith("if "):
                return True
        return False
