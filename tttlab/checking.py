"""check(), with a report that shows itself as a widget."""

from dataclasses import replace
from functools import wraps
from typing import Any

from . import students


@wraps(students.check)
def check(*arguments: Any, **options: Any) -> Any:
    return replace(students.check(*arguments, **options), panel=_panel)


def _panel(report: Any) -> Any:
    from .widgets.report import ReportPanel  # A script that only reads the report needs none.

    return ReportPanel(report)
