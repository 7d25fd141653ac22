"""A notebook is saved, reloaded, closed and restarted, and its widgets and answers survive."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tools.browser import CLOSE_NOTEBOOK, command, wait_for_kernel

from . import sittings

pytestmark = pytest.mark.browser


def test_a_lesson_over_three_sittings(lab):
    with lab.run(sittings.CELLS) as page:
        sittings.first(page)
        save(page)
        page.reload()  # The kernel lives on, and so do the widgets.
        sittings.second(page)
        save(page)

        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        sittings.expect_inert(page)
        shutil.rmtree(lab.folder / ".tttlab-answers")  # As on another computer.
        reopen(page, lab.file)
        sittings.run_a_part(page)
        save(page)
        reopen(page, lab.file)
        sittings.expect_inert(page)

        wait_for_kernel(page)
        command(page, "notebook:run-all-cells")
        sittings.third(page)
        save(page)
        sittings.expect_handed_in(json.loads(lab.file.read_bytes()))
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(page.get_by_text(sittings.LEFT)).to_have_count(4)


def save(page):
    """As the autosave does, which passes over a notebook that is not marked as changed."""
    page.wait_for_function("jupyterapp.shell.currentWidget.context.model.dirty")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")


def reopen(page, file):
    page.evaluate(CLOSE_NOTEBOOK)
    command(page, "docmanager:open", path=file.name)
