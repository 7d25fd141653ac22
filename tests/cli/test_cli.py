import os
import shutil
import site
import subprocess
import sys
import venv
from importlib.metadata import version

import psutil
import pytest

from tools.browser import BIN
from tttlab.cli import launch, main

from ..helpers import ROOT

NAMES = [path.name for path in launch.lessons()]


@pytest.fixture
def served(monkeypatch, tmp_path):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launch, "_serve", lambda *call: calls.append(call) or 0)
    return calls


def test_a_students_work_is_never_overwritten(served, tmp_path, capsys):
    assert main(["--copy-only"]) == 0
    folder = tmp_path / "tttlab-lessons"
    (folder / NAMES[1]).write_text("my work")
    (folder / NAMES[2]).unlink()
    assert main(["tttlab-lessons", "--copy-only"]) == 0
    assert sorted(os.listdir(folder)) == NAMES and not served
    assert (folder / NAMES[1]).read_text() == "my work"
    assert capsys.readouterr().out.count("Kept your") == 1


@pytest.mark.parametrize(
    ("arguments", "folder"),
    [
        (["my class", "--port", "9000"], "my class"),
        (["--port", "9000", "mine"], "mine"),
        (["--port", "9000"], "tttlab-lessons"),
    ],
)
def test_other_options_go_to_jupyter(served, tmp_path, arguments, folder):
    assert main(arguments) == 0
    first = "--LabApp.default_url=/lab/tree/00_start_here.ipynb"
    assert served == [("jupyterlab", [str(tmp_path / folder), first, "--port", "9000"])]


def test_the_folder_may_follow_a_flag_and_may_be_this_one(served, tmp_path, monkeypatch):
    main(["--no-browser", "mine"])
    monkeypatch.chdir(tmp_path / "mine")
    main([])
    assert [call[1][0] for call in served] == [str(tmp_path / "mine")] * 2
    assert served[0][1][-1] == "--no-browser" and sorted(os.listdir()) == NAMES


@pytest.mark.slow
def test_a_server_that_will_not_stop_is_killed(tmp_path):
    (tmp_path / "deaf.py").write_text(
        "import os, signal, time\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
        "print(os.getpid(), flush=True)\ntime.sleep(600)"
    )
    code = "from tttlab.cli import launch; launch.STOP_SECONDS = 1; launch._serve('deaf', [])"
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, env=env) as parent:
        server = int(parent.stdout.readline())
        parent.terminate()
        parent.wait(60)
    assert not psutil.pid_exists(server)


def test_play_passes_on_the_theme_and_says_what_it_needs(served, monkeypatch, capsys):
    monkeypatch.setattr(launch, "find_spec", lambda name: name)
    assert main(["play", "--theme", "dark", "--port=9000"]) == 0
    assert served[0][0] == "voila" and served[0][1][1::3] == ["--theme=dark", "--port=9000"]
    monkeypatch.setattr(launch, "find_spec", lambda name: None)
    assert main(["play"]) == 2 and "pip install voila" in capsys.readouterr().err


def test_the_servers_exit_code_is_passed_on():
    assert launch._serve("json.tool", ["--no-such-option"]) == 2


def test_a_file_is_not_a_folder(served, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    assert main(["notes.txt"]) == 2 and "is a file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--version"], f"tttlab {version('tttlab')}"),
        (["--help"], "tttlab worksheet PDF"),
        (["help"], "tttlab worksheet PDF"),
        (["help", "check"], "--function"),
        (["play", "--help"], "--theme"),
        (["check", "--help"], "--csv"),
        (["worksheet", "--help"], "--seed"),
    ],
)
def test_help_and_version(arguments, words, capsys):
    with pytest.raises(SystemExit) as ending:
        main(arguments)
    assert ending.value.code == 0 and words in capsys.readouterr().out and not os.listdir()


def run(*command, cwd):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, so that changes not yet committed are tested."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("tttlab", "notebooks", "binder", "homework"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
def test_installed_outside_the_checkout(source, repository, tmp_path):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, cwd=repository)
        package = next(tmp_path.glob("*.whl"))  # It is built from the sdist, which tests both.
    elif shutil.which("git"):
        author = ["-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
        for command in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
            run("git", *command, cwd=repository)
        package = f"git+{repository.as_uri()}"
    else:
        pytest.skip("git is not installed")
    # The new environment borrows our dependencies, but not the path to our checkout.
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / BIN.name / "python"
    packages = next(tmp_path.glob("env/[Ll]ib/**/site-packages"))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *offline, package, cwd=tmp_path)

    run(python.with_name("tttlab"), "lessons", "--copy-only", cwd=tmp_path)
    assert sorted(os.listdir(tmp_path / "lessons")) == NAMES
    assert not [*packages.rglob("*homework*"), *packages.rglob("pawns*")]  # It has the solutions.
    use = "import tttlab; print(tttlab.__file__, tttlab.play().html)"
    printed = run(python, "-c", use, cwd=tmp_path)
    assert printed.startswith(str(packages)) and "Your turn" in printed
    assert all((packages / "tttlab" / name).exists() for name in ("py.typed", "cli/game.ipynb"))


@pytest.mark.slow
def test_binder_installs_the_project_after_copying_it(repository):
    user = ["--user-id", "1000", "--user-name", "student"]
    recipe = run(BIN / "repo2docker", "--no-build", *user, repository, cwd=repository)
    assert recipe.index("src/ ${REPO_DIR}/") < recipe.index('-r "binder/requirements.txt"')
    assert "py-2d3-2e12" in recipe  # How it spells the lock file for Python 3.12.
    assert ".[play]" in (repository / "binder" / "requirements.txt").read_text()
