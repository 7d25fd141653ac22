"""Which widgets a saved notebook keeps. The site's tests put the same cases to its plug-in."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from tttlab.cli.tidying import STATE, VIEW, before_saving

from ..helpers import cases

SERVER = SimpleNamespace(root_dir=".")


def notebook(widgets, shown=()):
    state = {
        name: {"children": [f"IPY_MODEL_{part}" for part in parts]}
        for name, parts in widgets.items()
    }
    outputs = [
        {"output_type": "display_data", "data": {"text/plain": name, VIEW: {"model_id": name}}}
        for name in shown
    ]
    cells = [{"cell_type": "code", "source": "", "metadata": {}, "outputs": outputs}]
    return {"cells": cells, "metadata": {"widgets": {STATE: {"state": state}}}}


def expect_tidy(book, case):
    assert sorted(book["metadata"]["widgets"][STATE]["state"]) == case["kept"], case["why"]
    outputs = [output["data"] for output in book["cells"][0]["outputs"]]
    assert [data["text/plain"] for data in outputs] == case["shown"]
    assert [VIEW in data for data in outputs] == [name in case["kept"] for name in case["shown"]]


@pytest.mark.parametrize("case", cases("saves"), ids=lambda case: case["why"])
def test_a_save_keeps_the_widgets_that_are_shown(case):
    if case["before"]:
        Path("a.ipynb").write_text(json.dumps(notebook(case["before"])))
    book = notebook(case["now"], case["shown"])
    before_saving({"type": "notebook", "content": book}, "/a.ipynb", SERVER)
    expect_tidy(book, case)


def test_other_saves_are_left_alone():
    stateless = notebook({}, ["live"]) | {"metadata": {}}
    for model in ({"type": "file", "content": "text"}, {"type": "notebook", "content": stateless}):
        as_sent = json.dumps(model)
        before_saving(model, "a.ipynb", SERVER)
        assert json.dumps(model) == as_sent
