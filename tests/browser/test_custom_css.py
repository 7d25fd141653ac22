"""The styles that the tttlab command adds to JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tools.browser import set_theme

pytestmark = pytest.mark.browser
WHITE_PICTURE = """
from PIL import Image
png = Image.new("RGB", (40, 40), "white")._repr_png_()
display({"image/png": png, "text/plain": "the answer"}, raw=True, metadata={"needs_background": "light"})
"""
FOLD = "jupyterapp.shell.currentWidget.content.widgets[0].outputHidden = true"


def test_a_picture_is_dark_in_the_dark_theme_and_a_folded_output_gives_nothing_away(lab):
    with lab.run([WHITE_PICTURE]) as page:
        picture = page.locator(".jp-RenderedImage img")
        expect(picture).to_have_css("filter", "none")
        set_theme(page, "Dark")
        expect(picture).to_have_css("filter", re.compile("invert"))
        set_theme(page, "Light")

        page.evaluate(FOLD)
        folded = page.locator(".jp-OutputPlaceholder")
        expect(folded).to_be_visible()
        expect(folded.get_by_text("the answer")).to_be_hidden()
