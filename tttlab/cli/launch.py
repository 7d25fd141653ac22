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
from threading import Timer

import psutil

STOP_SECONDS = 15
HERE = Path(__file__).parent
PACKAGE = HERE.parent
# A page that is closed asks Voilà to end its kernel. These end the kernels of pages that could not.
END_IDLE_KERNELS = (
    "--MappingKernelManager.cull_idle_timeout=120",
    "--MappingKernelManager.cull_interval=120",
)


def lessons() -> list[Path]:
    # A wheel carries them inside the package. A checkout has them beside it.
    folder = PACKAGE / "notebooks"
    return sorted((folder if folder.is_dir() else PACKAGE.parent / "notebooks").glob("*.ipynb"))


def has_lessons(folder: Path) -> bool:
    return any((folder / lesson.name).is_file() for lesson in lessons())


def copy_lessons(folder: Path) -> list[Path]:
    """Copies the lessons that are missing. Returns those left alone that differ from ours."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder to put the lessons in.")
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for lesson in lessons():
        target, content = folder / lesson.name, lesson.read_bytes()
        try:
            with target.open("xb") as file:  # "x" fails rather than overwrite.
                file.write(content)
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != content:
                kept.append(target)
    return kept


def open_lab(folder: Path, options: Sequence[str]) -> int:
    _require_matching_widgets()
    _trust_untouched_lessons(folder)
    first = f"--LabApp.default_url=/lab/tree/{lessons()[0].name}"
    return _serve("jupyterlab", [str(folder.resolve()), first, *options])


def _require_matching_widgets() -> None:
    """We allow ipywidgets 7 for Colab, but pip may pair it with a Lab extension that needs 8."""
    if version("ipywidgets").startswith("7.") and version("jupyterlab_widgets").startswith("3."):
        raise ValueError(
            "JupyterLab cannot show widgets with this version of ipywidgets. "
            "Run: pip install --upgrade ipywidgets"
        )


def _trust_untouched_lessons(folder: Path) -> None:
    """Lab shows saved widgets only if every cell is trusted, even those that were never run."""
    from nbformat import read, sign  # It is slow to import, and the other commands do not need it.

    notary = sign.NotebookNotary()
    for lesson in lessons():
        copy = folder / lesson.name
        if copy.is_file() and copy.read_bytes() == lesson.read_bytes():
            notary.sign(read(copy, 4))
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
        arguments = [str(notebook), f"--theme={theme or 'light'}", *END_IDLE_KERNELS]
        return _serve("voila", [*arguments, *options])


def _serve(module: str, arguments: Sequence[str]) -> int:
    # With this Python first on PATH, the kernel has tttlab even if no environment is active.
    env = os.environ | {"PATH": _search_path(Path(sys.executable).parent, os.getenv("PATH"))}
    # Jupyter finds our settings along the first of these, and our Lab extension along the second.
    for name in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        env[name] = _search_path(os.getenv(name), HERE / "jupyter")
    server = subprocess.Popen([sys.executable, "-P", "-m", module, *arguments], env=env)
    killer = Timer(STOP_SECONDS, _kill_with_kernels, [server.pid])

    def stop(*_: object) -> None:
        # A server that is told to stop while a kernel is starting can wait for it for minutes.
        server.terminate()
        if not killer.is_alive():
            killer.start()

    # Ctrl+C reaches the server by itself, and it asks before it shuts down.
    previous_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    previous_terminate = signal.signal(signal.SIGTERM, stop)
    try:
        return server.wait()
    finally:
        killer.cancel()
        signal.signal(signal.SIGINT, previous_interrupt)
        signal.signal(signal.SIGTERM, previous_terminate)


def _search_path(*folders: Path | str | None) -> str:
    return os.pathsep.join(str(folder) for folder in folders if folder)


def _kill_with_kernels(pid: int) -> None:
    with suppress(psutil.Error):
        server = psutil.Process(pid)
        for process in [*server.children(recursive=True), server]:
            with suppress(psutil.Error):
                process.kill()
