"""Starts a private Jupyter server and Chromium, for the tests, the pictures and the benchmark."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Error, Locator, Page, Playwright, expect

BIN = Path(sys.executable).parent
AS_ROOT = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
# These only slow the start. Students have neither nbgrader nor JupyterLite.
UNUSED_IN_LAB = ["@jupyter/nbgrader", "@jupyterlite/pyodide-kernel-extension"]
NBGRADER = ["formgrader", "validate_assignment", "assignment_list", "course_list"]
UNUSED_IN_SERVER = ["jupyter_lsp", *(f"nbgrader.server_extensions.{name}" for name in NBGRADER)]
CLOSE_NOTEBOOK = """async () => {
    await window.jupyterapp?.serviceManager.sessions.shutdownAll();
    for (const tab of [...(window.jupyterapp?.shell.widgets("main") ?? [])]) {
        if (tab.context) tab.dispose();
    }
}"""

expect.set_options(timeout=60_000)


class NoChromiumError(Exception):
    pass


def launch(playwright: Playwright) -> Browser:
    """Chromium from PATH, or else Playwright's own, which it fetches if it can."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    try:
        if path is None and not Path(playwright.chromium.executable_path).exists():
            install = [sys.executable, "-m", "playwright", "install", "chromium"]
            subprocess.run(install, check=True, timeout=300)
        return playwright.chromium.launch(executable_path=path, args=QUIET)
    except (Error, subprocess.SubprocessError) as error:
        raise NoChromiumError(
            f"No Chromium on PATH, and Playwright's is missing: {error}"
        ) from None


@contextmanager
def serve(command: Sequence[object], cwd: Path | None = None) -> Iterator[tuple[str, str]]:
    """Runs a Jupyter command on a free loopback port. Yields its address and its token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    with tempfile.TemporaryDirectory() as home, open(Path(home, "log"), "w+") as log:
        for plugin, values in SETTINGS.items():
            file = Path(home, "settings", plugin.replace(":", "/") + ".jupyterlab-settings")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        pages = Path(home, "labconfig", "page_config.json")
        pages.parent.mkdir()
        pages.write_text(json.dumps({"disabledExtensions": dict.fromkeys(UNUSED_IN_LAB, True)}))
        extensions = {"jpserver_extensions": dict.fromkeys(UNUSED_IN_SERVER, False)}
        Path(home, "jupyter_server_config.json").write_text(json.dumps({"ServerApp": extensions}))
        env = os.environ | {
            "JUPYTER_TOKEN": token,
            "JUPYTER_CONFIG_DIR": home,
            "JUPYTER_DATA_DIR": home,
            "JUPYTERLAB_SETTINGS_DIR": f"{home}/settings",
            "JUPYTERLAB_WORKSPACES_DIR": f"{home}/workspaces",
        }
        arguments = [*map(str, command), "--no-browser", f"--port={port}"]
        server = subprocess.Popen(arguments, cwd=cwd, env=env, stdout=log, stderr=log)
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.1)
            if server.poll() is not None:
                raise RuntimeError(f"The server stopped:\n{Path(log.name).read_text()}")
            yield f"http://127.0.0.1:{port}", token
        finally:
            server.terminate()
            server.wait(60)


class Lab:
    """A running JupyterLab."""

    def __init__(self, browser: Browser, folder: Path, url: str, token: str) -> None:
        self.browser, self.folder, self.url, self.token = browser, folder, url, token
        self.spare: Page | None = None  # Loading Lab takes longer than most tests do.

    @contextmanager
    def run(self, notebook: Path | Sequence[str], **screen: Any) -> Iterator[Page]:
        """Opens a notebook as `open` does, and runs it all."""
        with self.open(notebook, **screen) as page:
            run_all(page)
            yield page

    @contextmanager
    def open(
        self,
        notebook: Path | Sequence[str],
        width: int = 1280,
        height: int = 1000,
        zoom: float = 1,
    ) -> Iterator[Page]:
        """Opens a copy of a notebook, or a new one with the given cells."""
        shutil.rmtree(self.folder / ".tttlab-answers", ignore_errors=True)
        name = secrets.token_hex(4)
        if isinstance(notebook, Path):
            book = nbformat.read(notebook, 4)
        else:
            book = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, notebook)])
        book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        book.cells.append(nbformat.v4.new_code_cell("print('all', 'cells', 'ran')"))
        self.file = self.folder / f"{name}.ipynb"
        nbformat.write(book, self.file)
        is_shared = zoom == 1
        if is_shared and self.spare and not self.spare.is_closed():
            page, self.spare = self.spare, None  # It comes back only if it is closed cleanly.
        else:
            page = self._new_page(zoom)
        try:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("jupyterapp.shell.collapseLeft()")
            command(page, "docmanager:open", path=self.file.name)
            wait_for_kernel(page)
            yield page
        except BaseException:
            is_shared = False  # Its state is unknown.
            raise
        finally:
            page.evaluate(CLOSE_NOTEBOOK)
            if is_shared:
                self.spare = page
            else:
                page.close()

    def _new_page(self, zoom: float) -> Page:
        page = self.browser.new_page(device_scale_factor=zoom)
        page.set_default_timeout(120_000)  # The machine may be busy.
        page.goto(f"{self.url}/lab/workspaces/{secrets.token_hex(4)}?token={self.token}")
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        return page


@contextmanager
def jupyter_lab(browser: Browser) -> Iterator[Lab]:
    with tempfile.TemporaryDirectory(prefix="my lessons") as folder:
        # Through our own command, so that Lab has the settings that users get.
        lab = [BIN / "tttlab", folder, "--expose-app-in-browser", *AS_ROOT]
        with serve(lab) as (url, token):
            yield Lab(browser, Path(folder), url, token)


def wait_for_kernel(page: Page, seconds: float = 120) -> None:
    page.wait_for_function(
        """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
            ?.status === 'idle'""",
        timeout=seconds * 1000,
    )


def command(page: Page, name: str, **arguments: object) -> None:
    page.evaluate("([id, args]) => void jupyterapp.commands.execute(id, args)", [name, arguments])


def run_all(page: Page) -> None:
    """It stops waiting at the cell that `Lab.open` adds, or at an error."""
    command(page, "notebook:run-all-cells")
    ended = page.get_by_text("all cells ran", exact=True).or_(errors(page))
    expect(ended.first).to_be_attached(timeout=180_000)


def cells(page: Page) -> Locator:
    return page.locator(".jp-Notebook .jp-Cell")


def run_cell(cell: Locator) -> None:
    """Presses Shift+Enter on a cell, and does not wait for it to run."""
    cell.press("Shift+Enter")


def slow_link(page: Page, milliseconds: int) -> None:
    """Holds back each message to the kernel, as a distant server would. 0 ends that."""
    page.evaluate(
        """(delay) => {
            const send = (window.plainSend ??= WebSocket.prototype.send);
            WebSocket.prototype.send = !delay ? send : function (data) {
                setTimeout(() => send.call(this, data), delay);
            };
        }""",
        milliseconds,
    )


def errors(page: Page) -> Locator:
    return page.locator("[data-mime-type='application/vnd.jupyter.stderr'], .ttt-error:visible")


def set_theme(page: Page, theme: str) -> None:
    """`theme` is "Light" or "Dark"."""
    command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)


def control(widget: Locator, name: str) -> Locator:
    return widget.get_by_role("button", name=name).or_(widget.get_by_role("switch", name=name))


def press(widget: Locator, name: str) -> None:
    control(widget, name).click()


def settled(widget: Locator) -> Locator:
    """Waits until a widget is painted, its background work is done and nothing is gliding."""
    expect(widget).to_be_visible()
    expect(widget).not_to_contain_text(
        re.compile(r"so far…|Counting:|Working out|Drawing the map|is thinking")
    )
    widget.page.wait_for_function(
        "document.getAnimations().every((motion) => !motion.effect.target.closest('.ttt'))"
    )
    return widget


def exactly(count: int, widgets: Locator) -> list[Locator]:
    """Waits for them all. `Locator.all` does not, and widgets are painted after their cells end."""
    expect(widgets).to_have_count(count)
    return widgets.all()


def square(widget: Locator, number: int) -> Locator:
    return widget.get_by_role("button", name=f"Square {number}:")


def wait_until(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.1)
