"""Settings for nbval, which runs the lessons and compares their outputs with the saved ones."""

from collections import defaultdict
from collections.abc import Generator

import pytest
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, IPyNbFile

TRY_ANSWERS = """
import sys
sys.path.insert(0, {root!r})
from tests.lessons.exercises import try_answers
try_answers({lesson!r})
"""


def pytest_collectstart(collector: pytest.Collector) -> None:
    # A saved lesson keeps a board's picture but not its HTML: see tools/refresh.py.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """Adds a last cell that tries the exercises, so that they need no run of their own."""
    report = yield
    if isinstance(collector, IPyNbFile) and collector.path.parent.name == "notebooks":
        code = TRY_ANSWERS.format(root=str(collector.config.rootpath), lesson=str(collector.path))
        last = IPyNbCell.from_parent(
            collector,
            name="Exercises",
            cell_num=len(report.result),
            cell=new_code_cell(code),
            options=defaultdict(bool),
        )
        report.result.append(last)
    return report
