"""The textbook functions as a program: the options pick which of them runs."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.counting import TOO_DEEP, OnProgress, Tally, TooDeepError
from ..engine.options import Options
from ..engine.searching import OnVisit, SearchResult, count, textbook_view
from ..position import Position
from ..tracing.textbook_tracer import TextbookTracer
from .narration import TextbookReview
from .recorder import Recorder
from .story import Depths, Story


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A recording makes no garbage, so looking through it again and again for some is a waste."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Textbook:
    name, is_textbook = "the textbook search", True

    def checked(self, position: Position, options: Options) -> Options:
        return options.checked(position)

    def count(
        self,
        position: Position,
        options: Options,
        on_progress: OnProgress,
        on_visit: OnVisit | None = None,
    ) -> SearchResult:
        return count(position, options, on_progress, on_visit)

    @_collector_paused()
    def record(
        self, position: Position, options: Options, on_progress: OnProgress, depths: Depths = None
    ) -> Story:
        function, tally = options.textbook_function(), Tally(options.limit, on_progress)
        recorder = Recorder(options, depths, on_progress, is_textbook=True)
        tracer = TextbookTracer(function, tally, recorder)
        try:
            value, move = tracer.run(textbook_view(position, options, tally))
        except RecursionError:
            raise TooDeepError(TOO_DEEP) from None
        tally.check_in()
        for node in recorder.root.walk():
            if node.kind != "skipped":
                node.returned = node.visit.returned[0]
        story = Story(self, options, recorder, [tracer.code])
        story.value, story.move, story.review = value, move, TextbookReview(story)
        return story


TEXTBOOK = Textbook()
