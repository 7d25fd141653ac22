"""Serves a built site as a static host would, with a Pyodide that needs no network."""

import gzip
import json
import shutil
import subprocess
import tarfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from zipfile import ZipFile

import markupsafe
import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from packaging.utils import canonicalize_name
from playwright.sync_api import Page, expect

from .browser import wait_for_kernel
from .build_site import KERNEL, ROOT, download_wheels

SUB_PATH = "/some/course/"
RUN_SECONDS = 900
NEEDED = ("ipython", "jinja2", "micropip", "networkx", "typing-extensions")
FILL_STORAGE = """({ name, version, stores }) => new Promise((done) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
        for (const [store, items] of Object.entries(stores)) {
            const made = request.result.createObjectStore(store);
            for (const [key, value] of Object.entries(items)) made.put(value, key);
        }
    };
    request.onsuccess = () => done(request.result.close());
})"""


def local_pyodide() -> Path:
    """Pyodide from npm, with its pure packages from PyPI. Neither has a matplotlib for it."""
    folder = ROOT / "build" / f"pyodide-{PYODIDE_VERSION}"
    if folder.is_dir():
        return folder
    folder.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        npm = [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
        archive = subprocess.check_output(npm, cwd=scratch, text=True).strip()
        with tarfile.open(Path(scratch, archive)) as tar:
            tar.extractall(scratch, filter="data")
        _add_packages(Path(scratch, "package"))
        with suppress(OSError):  # Tests that run side by side may both get here.
            Path(scratch, "package").rename(folder)
    return folder


def _add_packages(folder: Path) -> None:
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    packages, pending, pure = lock["packages"], list(NEEDED), {}
    while pending:
        package = packages[canonicalize_name(pending.pop())]
        if package["file_name"].endswith("-any.whl"):
            pure[package["name"]] = package
            pending += package["depends"]
    download_wheels([f"{name}=={each['version']}" for name, each in pure.items()], folder)
    # MarkupSafe works without its compiled part.
    with ZipFile(folder / packages["markupsafe"]["file_name"], "w") as wheel:
        for file in Path(markupsafe.__file__).parent.glob("*.py"):
            wheel.write(file, f"markupsafe/{file.name}")
        about = f"Name: markupsafe\nVersion: {packages['markupsafe']['version']}\n"
        wheel.writestr(f"markupsafe-{packages['markupsafe']['version']}.dist-info/METADATA", about)
    for package in (*pure.values(), packages["markupsafe"]):
        package["sha256"] = sha256((folder / package["file_name"]).read_bytes()).hexdigest()
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def use_local_pyodide(site: Path) -> None:
    shutil.copytree(local_pyodide(), site / "static" / "pyodide")
    config = json.loads((site / "jupyter-lite.json").read_bytes())
    kernel = config["jupyter-config-data"]["litePluginSettings"][f"{KERNEL}:kernel"]
    kernel["pyodideUrl"] = "./static/pyodide/pyodide.mjs"
    (site / "jupyter-lite.json").write_text(json.dumps(config))


@dataclass
class Host:
    """A running static host."""

    url: str = ""  # It has a sub-path.
    sent: list[Path] = field(default_factory=list)
    missing: set[str] = field(default_factory=set)  # The names of files to treat as lost.


@contextmanager
def host(site: Path) -> Iterator[Host]:
    """Caches files, and answers a wrong address with 404.html, as GitHub Pages does."""
    running = Host()

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            file = super().translate_path(path.removeprefix(SUB_PATH[:-1]))
            is_served = path.startswith(SUB_PATH) and Path(file).name not in running.missing
            return file if is_served else ""

        def send_response(self, code: int, message: str | None = None) -> None:
            super().send_response(code, message)
            if code == HTTPStatus.OK:
                self.send_header("Cache-Control", "max-age=600")

        def send_error(self, code: int, *details: Any) -> None:
            self.error_message_format = (site / "404.html").read_text("utf-8").replace("%", "%%")
            super().send_error(code, *details)

        def copyfile(self, source: Any, target: Any) -> None:
            running.sent.append(Path(source.name))
            with suppress(ConnectionError):  # The page was closed meanwhile.
                super().copyfile(source, target)

        def log_message(self, *message: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        running.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        try:
            yield running
        finally:
            server.shutdown()


def gzipped_size(files: Sequence[Path]) -> int:
    """In bytes. Hosts compress files as they send them."""
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def fill_storage(page: Page, site: str, database: dict[str, Any]) -> None:
    """Gives a browser that has never been to the site the database that an earlier visit left."""
    page.goto(f"{site}pypi/all.json")
    page.evaluate(FILL_STORAGE, database)


def open_notebook(page: Page, site: str, name: str, cells: Sequence[str] = ()) -> None:
    """Opens a lesson, or a new notebook with the given cells, in the Notebook interface."""
    if cells:
        book = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
        book.metadata.kernelspec = {"name": "python", "display_name": "Python (Pyodide)"}
        file = {"name": name, "path": name, "type": "notebook", "format": "json", "content": book}
        file |= dict.fromkeys(("created", "last_modified"), "2020-01-01T00:00:00.000Z")
        file |= {"mimetype": "application/json", "writable": True}
        database = {"name": f"JupyterLite Storage - {SUB_PATH}", "version": 1}
        fill_storage(page, site, database | {"stores": {"files": {name: file}}})
    page.goto(f"{site}notebooks/index.html?path={name}")


def run_all(page: Page) -> None:
    """Taps the page's own button. Returns when the cells have run, or one has failed."""
    page.get_by_role("button", name="Run all cells", exact=True).click()
    wait_for_the_run(page)


def wait_for_the_run(page: Page) -> None:
    # The kernel may not be seen idle between two cells, so each wait allows for the whole run.
    wait_for_kernel(page, seconds=RUN_SECONDS)
    expect(page.locator("[data-topic=python]")).to_have_count(0, timeout=RUN_SECONDS * 1000)
