"""Measures the site: from opening its link to the computer's first move, and what is downloaded.

The files come over loopback, so the times leave out the network. A square is clicked as soon as
the board is live. Hosts compress files as they send them, which gzip stands for here.
"""

import gzip
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from playwright.sync_api import BrowserContext, sync_playwright

from .browser import launch, square
from .build_site import build
from .local_site import host, use_local_pyodide

RUNS = 5


def seconds_to_first_move(context: BrowserContext, url: str) -> float:
    with context.new_page() as page:
        start = monotonic()
        page.goto(url)
        game = page.locator(".ttt-game").first
        square(game, 0).click(timeout=180_000)
        # Not expect(), which looks only once a second after a while.
        page.wait_for_function("game => /O took/.test(game.textContent)", arg=game.element_handle())
        return monotonic() - start


def megabytes(files: list[Path]) -> str:
    contents = [file.read_bytes() for file in files]
    plain, packed = sum(map(len, contents)), sum(len(gzip.compress(each, 6)) for each in contents)
    return f"{len(files)} files, {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB compressed"


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, browser, times = Path(folder, "site"), launch(playwright), []
        build(site)
        use_local_pyodide(site)
        with host(site) as server:
            url, sent = server.url, server.sent
            for _ in range(RUNS):
                sent.clear()
                with browser.new_context() as context:
                    times.append(seconds_to_first_move(context, url))
        print(f"First move: {median(times):.1f} s ({min(times):.1f} to {max(times):.1f} s)")
        pyodide = [file for file in sent if file.parent == site / "static" / "pyodide"]
        print(f"In all: {megabytes(sent)}")
        print(f"From Pyodide's own host: {megabytes(pyodide)}")
        print(f"From the site: {megabytes([file for file in sent if file not in pyodide])}")


if __name__ == "__main__":
    main()
