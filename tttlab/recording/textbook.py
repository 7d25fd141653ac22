"""The textbook functions as a program: the options pick which of them runs."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.counting import TOO_DEEP, OnProgress, Tally, TooDeepError
from ..engine.options import Options
from ..engine.searching import OnVisit, SearchResult, count, textbook_view
from ..position import Position
from .narration import Narrator
from .recorder import Depths, Recorder
from .recording import Recording
from .tracer import TextbookTracer


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A recording makes no garbage, so the garbage collector would only slow it down."""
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
    ) -> Recording:
        tally = Tally(options.limit, on_progress)
        recorder = Recorder(options, depths, may_have_cache=options.cache)
        tracer = TextbookTracer(recorder, tally)
        try:
            answer = tracer.run(textbook_view(position, options, tally))
        except RecursionError:
            raise TooDeepError(TOO_DEEP) from None
        tally.check_in()
        recording = Recording(self, recorder, [tracer.code])
        recording.value, recording.move = answer
        recording.narrator = Narrator(recording)
        return recording


TEXTBOOK = Textbook()
