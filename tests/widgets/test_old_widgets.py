"""Colab's old ipykernel and ipywidgets are left as they are, and Lab never opens to dead boards."""

import os
import subprocess
import sys
import tomllib

import pytest
from jupyter_client.manager import run_kernel
from packaging.requirements import Requirement

from tttlab import cli
from tttlab.cli import launch
from tttlab.cli.tidying import VIEW
from tttlab.widgets.running_cell import ANSWER

from ..helpers import ROOT

COLAB = {
    "anywidget": "0.9.21",
    "ipykernel": "6.17.1",
    "ipywidgets": "7.7.1",
    "matplotlib": "3.10.0",
    "psutil": "5.9.5",
}
KERNEL = [f"{name}=={COLAB[name]}" for name in ("anywidget", "ipykernel", "ipywidgets")]
KERNEL += ["ipython==7.34.0", "jupyter_client==7.4.9"]
KERNEL += [
    "backcall",
    "decorator",
    "entrypoints",
    "ipython_genutils",
    "nest_asyncio",
    "pickleshare",
]
# All that matters of Colab's own module: once asked, it tags each widget that display() sends.
STAND_IN = f"""
import sys, types
def tag(message):
    if {VIEW!r} in message["content"]["data"]:
        message["content"]["metadata"] = {{"colab": True}}
    return message
output = sys.modules["google.colab"] = sys.modules["google.colab.output"] = types.ModuleType("output")
output.enable_custom_widget_manager = lambda: get_ipython().display_pub.register_hook(tag)
from tttlab import *
from tttlab.lesson import ask
import ipykernel, ipywidgets
print(ipykernel.__version__, ipywidgets.__version__)
"""


def test_colabs_versions_are_within_our_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    bounds = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    assert [name for name, version in COLAB.items() if version not in bounds[name]] == []


@pytest.mark.parametrize(
    ("ours", "labs", "opens"),
    [("7.7.1", "3.0.17", False), ("7.7.1", "1.1.11", True), ("8.1.9", "3.0.17", True)],
)
def test_lab_opens_only_if_it_can_show_widgets(ours, labs, opens, monkeypatch, capsys):
    monkeypatch.setattr(launch, "version", {"ipywidgets": ours, "jupyterlab_widgets": labs}.get)
    monkeypatch.setattr(launch, "_serve", lambda module, arguments: 0)
    assert (cli.main(["lessons"]) == 0) == opens
    assert ("pip install --upgrade ipywidgets" in capsys.readouterr().err) != opens


@pytest.fixture
def colab(tmp_path):
    """Sends a request to a kernel of Colab's libraries. Returns what it says before it is idle."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", tmp_path / "old", *KERNEL], check=True)

    def send(kind, **content):
        request = client.session.msg(kind, content, metadata={"colab": {"cell_id": "a"}})
        client.shell_channel.send(request)
        said = []
        while not said or said[-1].get("execution_state") != "idle":
            message = client.get_iopub_msg(timeout=120)
            if message["parent_header"].get("msg_id") == request["msg_id"]:
                said.append({"type": message["msg_type"], **message["content"]})
        assert [each for each in said if each["type"] == "error"] == []
        return said

    with run_kernel(env=os.environ | {"PYTHONPATH": str(tmp_path / "old")}) as client:
        yield send


@pytest.mark.slow
def test_what_colabs_libraries_send_and_when(colab):
    def run(code):
        return colab("execute_request", code=code, silent=False)

    def press(shown, action, value):
        [surface] = [each["comm_id"] for each in shown if "_esm" in str(each.get("data"))]
        content = {"action": action, "value": value}
        return colab("comm_msg", comm_id=surface, data={"method": "custom", "content": content})

    assert "6.17.1 7.7.1" in str(run(STAND_IN))
    game, question = run("game = play()\ngame"), run("ask('Is it?', {'Yes': ''}, right='Yes')")
    for shown in (game, question, run("check(lambda board: board.moves()[0])")):
        [widget] = [each for each in shown if VIEW in each.get("data", ())]
        assert (widget["type"], widget["metadata"]) == ("display_data", {"colab": True})

    [version] = [each["text"].strip() for each in run("print(game.version)") if "text" in each]
    pages = [str(each) for each in press(game, "square", f"0@{version}") if "data" in each]
    assert "is thinking" in pages[0] and "O took square 4" in pages[-1]
    [update] = [each for each in press(question, "choose", "0") if "transient" in each]
    assert update["type"] == "update_display_data" and update["data"][ANSWER]["last"] == "Yes"
