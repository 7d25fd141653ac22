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

    def show(self) -> None:
        """A widget's own text would be cut short, and Colab draws only what is displayed."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        kind = "application/vnd.jupyter.widget-view+json"
        display({"text/plain": self.report.text(), kind: view}, raw=True)
