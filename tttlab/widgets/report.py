"""A check's report on the page, with the stepper open on the student's own code."""

from typing import Any

from IPython.display import display

from ..board.picture import board_shapes
from ..recording.walkthrough import Walkthrough
from .panel import Panel
from .step_through import Stepper


class ReportPanel(Panel):
    template = "report.html"

    def __init__(self, report: Any) -> None:
        super().__init__()
        self.report = report
        with self.changing():
            if recording := report.recording:
                walk = Walkthrough(recording)
                walk.go_to(walk.targets()["mistake"])
                title = f"Your code on {recording.root.position}"
                self.show_below(Stepper(recording.root.position, recording.options, title, walk))

    def context(self) -> dict[str, Any]:
        return {"report": self.report, "board_shapes": board_shapes}

    def bundle(self) -> dict[str, Any]:
        """For a notebook. Its own would cut the plain text short, and ipywidgets 7 has none."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"text/plain": self.report.text(), "application/vnd.jupyter.widget-view+json": view}

    def show(self) -> None:
        """Colab draws a widget only if it goes through display(), and a cell's result does not."""
        display(self.bundle(), raw=True)

    def __repr__(self) -> str:
        return repr(self.report)
