import doctest
import re
import shlex

import pytest

from tttlab import cli
from tttlab.cli import launch

from .helpers import PROGRAMS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = "\n".join(blocks(page, "pycon")), {"__name__": "__main__"}
    for definitions in blocks(page, "python"):
        exec(definitions, names)
    examples = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.slow
def test_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launch, "_serve", lambda module, arguments: 0)
    (tmp_path / "submissions").mkdir()
    program = (PROGRAMS / "cached_strings.py").read_text("utf-8")
    (tmp_path / "submissions" / "tictactoe.py").write_text(program)
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True) for line in lines]
    ours = [arguments for name, *arguments in commands if name.split("/")[-1] == "tttlab"]
    assert {tuple(arguments[:1]) for arguments in ours} == {(), ("check",), ("worksheet",)}
    assert not any(map(cli.main, ours))


@pytest.mark.parametrize("page", PAGES + launch.lessons(), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+\.\w+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
