"""The textbook functions as a program: the options pick which of them runs."""

from ..engine.counting import TOO_DEEP, OnProgress, Tally, TooDeepError
from ..engine.options import Options
from ..engine.searching import OnVisit, SearchResult, count, textbook_view
from ..position import Position
from ..tracing.call_graph import CallGraph
from ..tracing.tracer import Tracer
from ..tracing.visits import NOTHING, Visit
from ..tracing.walker import Walker
from .narration import TextbookReview
from .recorder import Recorder
from .story import Depths, Story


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

    def record(
        self, position: Position, options: Options, on_progress: OnProgress, depths: Depths = None
    ) -> Story:
        function, tally = options.textbook_function(), Tally(options.limit, on_progress)
        recorder = Recorder(options, depths, on_progress, is_textbook=True)
        root = Visit(textbook_view(position, options, tally), None, None)
        tracer = Tracer(Walker(root, tally, recorder), CallGraph(function))
        try:
            value, move = tracer.run(function)
        except RecursionError:
            raise TooDeepError(TOO_DEEP) from None
        tally.check_in()
        for node in recorder.root.walk():
            if node.visit.returned is not NOTHING:
                node.returned = node.visit.returned[0]
        story = Story(self, options, recorder, tracer.shown)
        story.value, story.move, story.review = value, move, TextbookReview(story)
        return story


TEXTBOOK = Textbook()
