"""Measures the site: from opening a link to the computer's first reply, and what is downloaded.

The front page and the tour take turns, so that both meet the same load. The files come over
loopback, so the times leave out the network. A square is clicked as soon as the board is live.
"""

from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from playwright.sync_api import Page, sync_playwright

from .browser import launch, square
from .build_site import build
from .local_site import gzipped_size, host, use_local_pyodide

RUNS = 5
FRONT_PAGE, TOUR = "The front page", "The tour"
ADDRESSES = {FRONT_PAGE: "", TOUR: "notebooks/index.html?path=00_start_here.ipynb"}
# Not expect(), which after a while tests only once a second.
WAIT_FOR_REPLY = """async (game) => {
    while (!game.textContent.includes("O took")) await new Promise(requestAnimationFrame);
}"""


def seconds_to_first_reply(page: Page, url: str, is_framed: bool) -> float:
    start = monotonic()
    page.goto(url, wait_until="commit")
    around = page.frame_locator("#game iframe") if is_framed else page
    game = around.locator(".ttt-game").first
    square(game, 0).click(timeout=180_000)
    game.evaluate(WAIT_FOR_REPLY)
    return monotonic() - start


def describe(files: list[Path]) -> str:
    return f"{len(files)} files, {gzipped_size(files) / 1000:,.0f} kB gzipped"


def main() -> None:
    times, downloads = defaultdict(list), {}
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, browser = Path(folder, "site"), launch(playwright)
        build(site)
        use_local_pyodide(site)
        with host(site) as server:
            for name in [*ADDRESSES] * RUNS:
                server.sent.clear()
                with browser.new_page() as page:  # Each has a profile of its own.
                    url = server.url + ADDRESSES[name]
                    times[name].append(seconds_to_first_reply(page, url, name == FRONT_PAGE))
                downloads[name] = server.sent.copy()
        for name, seconds in times.items():
            spread = f"{min(seconds):.2f} to {max(seconds):.2f} s"
            print(f"{name}: {median(seconds):.2f} s ({spread}), {describe(downloads[name])}")
        pyodide = [file for file in downloads[TOUR] if file.parent == site / "static" / "pyodide"]
        print(f"Of the tour's files, Pyodide's own host sends {describe(pyodide)}.")
    share = median(times[FRONT_PAGE]) / median(times[TOUR])
    print(f"The front page takes {share:.1%} of the tour's time.")


if __name__ == "__main__":
    main()
