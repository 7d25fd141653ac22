"""A student's program, as something that can be counted and recorded within limits."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from threading import current_thread, main_thread
from typing import Any, TypeVar

from ..board import Board
from ..engine.counting import TOO_DEEP, OnProgress, Tally, TooDeepError, ignore_progress
from ..engine.options import RECORD_LIMIT, Options
from ..engine.searching import OnVisit, SearchResult, result_of, root_view
from ..engine.views import needs_view
from ..position import Move, Position, SearchTooBigError
from ..recording.story import Depths
from ..recording.walkthrough import depths_to_unfold
from ..support.wording import brief
from ..tracing.visits import Visit
from .reading.answers import Answer, Played
from .reading.runs import Run
from .reading.scales import Favours
from .reading.ways import Way, settled_boards
from .review.habits import Habits, habits_in
from .review.stories import StudentReview, StudentStory, follow
from .running.guard import guarded
from .running.silence import muted
from .running.snapshots import left_as_found

T = TypeVar("T")
NewTally = Callable[[], Tally]

STALLED_SECONDS = 30  # The longest that it may run without reaching a new node.
MOST_UNFOLDINGS = 4
# Each has wins for both sides, draws, and a choice for each side to make.
TELLING_BOARDS = (Board("X../.O./O.X"), Board("XOX/.O./.X."))
ONLY_THE_ROOT = (
    "Only the root was counted: the function never called itself on a position one move on. "
    "If it remembers answers from an earlier run, empty its cache."
)
NO_SEARCH = (
    "No search was seen: the function never called itself on a 3×3 board with one more mark. The "
    "board must be nine cells in an argument, an attribute or a global. If the function remembers "
    "earlier answers, empty its cache."
)


@dataclass(frozen=True, eq=False)
class StudentProgram:
    way: Way
    is_quiet: bool = False  # Its author did not call it: it prints nothing, and a crash is told.
    may_guess: bool = True  # In a check it is meant to play perfectly, so a guess is a mistake.
    picker: "StudentProgram | None" = None  # It is recorded instead, if only that goes wrong.
    is_textbook = False

    @property
    def name(self) -> str:
        return self.way.name

    @property
    def roots(self) -> Any:
        return self.way.roots

    def checked(self, position: Position, options: Options) -> Options:
        options = options.checked(position)
        if options.pruning or options.cache or not options.cut_on_tie:
            raise ValueError(
                "pruning, cache and cut_on_tie choose among tttlab's own functions. "
                "Your function decides these itself: leave them out."
            )
        if self.way.has_own_board and needs_view(options):
            raise ValueError(
                "On a board of its own, your function decides the order, the depth and the scores "
                "itself: leave out every option but limit."
            )
        return options

    def count(
        self,
        position: Position,
        options: Options,
        on_progress: OnProgress,
        on_visit: OnVisit | None = None,
    ) -> SearchResult:
        def work(new_tally: NewTally) -> SearchResult:
            tally, listener = new_tally(), _Reporter(on_visit) if on_visit else None
            run = Run(self.way, root_view(position, options, tally), tally, listener)
            answer = run.follow()
            if answer.value is None and answer.move is None and not self._may_pass(run, answer):
                raw = brief(answer.raw)
                raise TypeError(f"The function must return a value or a legal move, not {raw}.")
            return result_of(tally, *self._reported(run, answer))

        try:
            return self._within_limits(work, options, on_progress)
        except RecursionError:
            raise TooDeepError(TOO_DEEP) from None

    def record(
        self, position: Position, options: Options, on_progress: OnProgress, depths: Depths = None
    ) -> StudentStory:
        def work(new_tally: NewTally) -> StudentStory:
            story = self._story_to_tell(position, options, new_tally, depths)
            if story.answer:
                story.value, story.move = self._reported(story.run, story.answer)
            story.review.error = None if self.is_quiet else story.crash
            return story

        return self._within_limits(work, options, on_progress)

    def _story_to_tell(
        self, position: Position, options: Options, new_tally: NewTally, depths: Depths
    ) -> StudentStory:
        """The search's story, unless a mistake can be shown only in the picker's."""

        def pickers_mistake() -> StudentStory | None:
            story = self.picker.story(position, options, new_tally, depths) if self.picker else None
            return story if story and story.review.first_mistake else None

        try:
            story = self.story(position, options, new_tally, depths)
        except SearchTooBigError:
            if picked := pickers_mistake():  # It may crash long before its search grows too big.
                return picked
            raise
        return story if story.review.first_mistake else pickers_mistake() or story

    def story(
        self, position: Position, options: Options, new_tally: NewTally, depths: Depths
    ) -> StudentStory:
        """A reviewed recording, unfolded down to its first mistake. It has no limits of its own."""
        for _ in range(MOST_UNFOLDINGS):
            story = follow(self, self.way, position, options, new_tally(), depths)
            story.review = StudentReview(story, None, self.may_guess)
            if (
                self._needs_habits(story)
                and self.habits
                and not (self.may_guess and self.habits.is_unusual)
            ):
                story.review = StudentReview(story, self.habits, self.may_guess)
            step = story.review.first_mistake
            if step is None or not step.at.is_summary:
                break
            depths = depths_to_unfold(story, [step.at])
        return story

    def _needs_habits(self, story: StudentStory) -> bool:
        """One search may fit the wrong scale, if something is amiss or only one side ever wins."""
        if not story.run.is_three_by_three or needs_view(story.options) or story.options.chance:
            return False
        review, value = story.review, story.answer.value if story.answer else None
        winners = {leaf.position.winner for leaf in review.audit.leaves}
        is_plain = {"X", "O"} <= winners and review.audit.scale.favours is Favours.MAX
        is_plain = is_plain and not review.audit.odd_leaves()
        if review.is_in_doubt or value is None or is_plain:
            return review.is_in_doubt
        settled = self.way if self.way.format else self.way.sampled()
        return settled.fit < 1 or not settled.scales[0].is_right(value, story.root.position)

    @cached_property
    def habits(self) -> Habits | None:
        if self.way.roots:
            return None  # It cannot be asked about any other board.
        stories, options = [], Options(limit=RECORD_LIMIT)
        boards = [
            b for b in (*TELLING_BOARDS, *settled_boards()[::2]) if b.to_move in self.way.sides
        ]
        with muted(), left_as_found(self.way.graph().things) as as_found:
            for board in boards:
                with suppress(SearchTooBigError):
                    tally = Tally(options.limit, ignore_progress)
                    stories.append(follow(self, self.way, board, options, tally, None))
                as_found.restore()
        return habits_in(stories)

    def _within_limits(
        self, work: Callable[[NewTally], T], options: Options, on_progress: OnProgress
    ) -> T:
        tallies, counted = [Tally(options.limit, ignore_progress)], 0

        def new_tally() -> Tally:
            tallies.append(Tally(options.limit, ignore_progress))
            return tallies[-1]

        def has_gone_on() -> bool:
            nonlocal counted
            before, counted = counted, sum(tallies[-1].nodes_by_depth())
            on_progress(counted)
            return counted != before

        may_print = not self.is_quiet and current_thread() is main_thread()
        return guarded(lambda: work(new_tally), STALLED_SECONDS, has_gone_on, may_print)

    def _may_pass(self, run: Run, answer: Answer) -> bool:
        """A program that picks moves has none to pick in a finished game."""
        has_no_move = run.root.position.is_over and (self.is_quiet or bool(self.way.roots))
        return answer.is_unclear or has_no_move or (bool(self.way.roots) and not run.root.tried)

    def _reported(self, run: Run, answer: Answer) -> tuple[Any, Move]:
        """The value and the move for a user, who is told if the run shows nothing of a search."""
        if not run.root.tried and not run.root.position.is_over and not self.is_quiet:
            if self.way.roots:
                raise ValueError(NO_SEARCH)
            warnings.warn_explicit(ONLY_THE_ROOT, UserWarning, f"<{self.name}>", 1)
        # A move on the student's own board is given back in the student's own terms.
        is_as_named = answer.move is None or bool(self.way.roots)
        if is_as_named and answer.gives_move and not isinstance(answer.named, Played):
            return answer.value, answer.named
        return answer.value, answer.move


def afresh(way: Way) -> Way:
    """The way, putting back after each call whatever the call changed."""
    things = way.graph().things

    def call(position: Position) -> Any:
        with left_as_found(things):
            return way.call(position)

    return replace(way, call=call)


class _Reporter:
    def __init__(self, on_visit: OnVisit) -> None:
        self.on_visit = on_visit

    def enter(self, visit: Visit) -> None:
        if visit.counted:
            self.on_visit(visit.depth, None if visit.fault else visit.move)

    def leave(self, visit: Visit) -> None:
        """Where a node lies is known as soon as it is entered."""
