"""Puts the lessons in a student's folder, and starts JupyterLab or Voilà."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

STOP_SECONDS = 15
HERE = Path(__file__).parent
# A page that is closed asks Voilà to end its kernel. These end the kernels of pages that could not.
END_IDLE_KERNELS = (
    "--MappingKernelManager.cull_idle_timeout=120",
    "--MappingKernelManager.cull_interval=120",
)


def lessons() -> list[Path]:
    # A wheel carries them inside the package. A checkout has them beside it.
    folder = HERE.parent / "notebooks"
    return sorted((folder if folder.is_dir() else HERE.parents[1] / "notebooks").glob("*.ipynb"))


def has_lessons(folder: Path) -> bool:
    return any((folder / lesson.name).is_file() for lesson in lessons())


def copy_lessons(folder: Path) -> list[Path]:
    """Copies the lessons that are missing. Returns those left alone that differ from ours."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder to put the lessons in.")
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for lesson in lessons():
        target = folder / lesson.name
        content = lesson.read_bytes()
        try:
            with target.open("xb") as file:  # "x" fails rather than overwrite.
                file.write(content)
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != content:
                kept.append(target)
    return kept


def open_lab(folder: Path, options: Sequence[str]) -> int:
    _require_matching_widgets()
    _trust_lessons()
    first = "--LabApp.default_url=/lab/tree/00_start_here.ipynb"
    return _serve("jupyterlab", [str(folder.resolve()), first, *options])


def _require_matching_widgets() -> None:
    """We allow ipywidgets 7 for Colab, but pip may pair it with a Lab extension that needs 8."""
    if version("ipywidgets").startswith("7.") and version("jupyterlab_widgets").startswith("3."):
        raise ValueError(
            "JupyterLab cannot show widgets with this version of ipywidgets. "
            "Run: pip install --upgrade ipywidgets"
        )


def _trust_lessons() -> None:
    """Lab shows saved widgets only if every cell is trusted, even those that were never run."""
    from nbformat import read, sign  # It is slow to import, and the other commands do not need it.

    notary = sign.NotebookNotary()
    for lesson in lessons():
        notary.sign(read(lesson, 4))  # A signature covers any unchanged copy too.
    notary.store.close()


def serve_game(theme: str | None, options: Sequence[str]) -> int:
    if find_spec("voila") is None:
        raise ValueError(
            "The game page needs Voilà, which is not installed. Run: pip install voila"
        )
    with TemporaryDirectory() as folder:  # Voilà serves the files beside its notebook too.
        notebook = shutil.copy(HERE / "game.ipynb", folder)
        if theme:  # Without this file, the page follows its visitor's device.
            Path(folder, "fixed-theme").touch()
        return _serve(
            "voila", [notebook, f"--theme={theme or 'light'}", *END_IDLE_KERNELS, *options]
        )


def _serve(module: str, arguments: Sequence[str]) -> int:
    # With this Python first on PATH, the kernel has tttlab even if no environment is active.
    env = os.environ | {"PATH": _search_path(Path(sys.executable).parent, os.getenv("PATH"))}
    # Jupyter finds our settings along the first of these, and our Lab extension along the second.
    for name in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        env[name] = _search_path(os.getenv(name), HERE / "jupyter")
    server = subprocess.Popen([sys.executable, "-P", "-m", module, *arguments], env=env)
    # Ctrl+C reaches the server by itself, and it asks before it shuts down.
    previous_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    previous_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return server.wait()
    except KeyboardInterrupt:  # From SIGTERM.
        return _stop(server)
    finally:
        signal.signal(signal.SIGINT, previous_interrupt)
        signal.signal(signal.SIGTERM, previous_terminate)


def _search_path(*folders: Path | str | None) -> str:
    return os.pathsep.join(str(folder) for folder in folders if folder)


def _stop(server: subprocess.Popen[bytes]) -> int:
    """A server that is told to stop while a kernel is starting can wait for it for minutes."""
    server.terminate()
    with suppress(subprocess.TimeoutExpired):
        return server.wait(STOP_SECONDS)
    for kernel in psutil.Process(server.pid).children(recursive=True):
        with suppress(psutil.Error):
            kernel.kill()
    server.kill()
    return server.wait()
