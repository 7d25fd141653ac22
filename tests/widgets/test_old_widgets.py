"""Colab's old ipykernel and ipywidgets are left as they are, and Lab never opens to dead boards."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tttlab import cli
from tttlab.cli import launch

from ..helpers import ROOT

COLAB = {
    "anywidget": "0.9.21",
    "ipykernel": "6.17.1",
    "ipywidgets": "7.7.1",
    "matplotlib": "3.10.0",
    "psutil": "5.9.5",
}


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
