"""Plays the course from the JupyterLite site, served as static files under a sub-path."""

import re
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser import errors, press, set_theme, settled, square
from tools.build_site import build
from tools.local_site import host, open_notebook, run_all, use_local_pyodide
from tttlab.cli import launch
from tttlab.cli.tidying import STATE
from tttlab.drawing.canvas import NO_MATPLOTLIB

pytestmark = pytest.mark.browser
LEFT = "This is how it was left. To use it, choose Run ▸ Run All Cells."
DARK_INK, DARK_PAPER = "rgb(236, 239, 243)", "rgb(17, 17, 17)"
SAVE_AGAIN_AND_AGAIN = """() => {
    window.saves = 0;
    const save = () => jupyterapp.shell.currentWidget.context.save().then(() => saves++);
    for (let turn = 0; turn < 8; turn++) setTimeout(save, 150 * turn);
}"""


@pytest.fixture(scope="module")
def is_local(pytestconfig):
    return pytestconfig.getoption("--local-pyodide") or not pytestconfig.getoption("--site-lessons")


@pytest.fixture(scope="module")
def site(browser, is_local, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "site"
    build(folder)
    if is_local:
        use_local_pyodide(folder)
    with host(folder) as (url, _):
        yield url


@pytest.fixture
def requests():
    return []


@pytest.fixture
def page(browser, site, is_local, requests):
    """A first visit to the front page."""
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        context.on("request", lambda request: requests.append(urlsplit(request.url)))
        page = context.new_page()
        page.goto(site)
        yield page
    if is_local:
        assert {each.netloc for each in requests if each.netloc} == {urlsplit(site).netloc}
        assert any(each.path.endswith(".wasm") for each in requests)  # So the kernel's were seen.


def fetched(requests, package):
    return any(f"/{package}-" in each.path for each in requests)


def saved_games(page):
    """How many the stored notebook holds, once nothing is unsaved."""
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    read = "(path) => jupyterapp.serviceManager.contents.get(path, { content: true })"
    saved = page.evaluate(read, launch.lessons()[0].name)["content"]["metadata"]["widgets"]
    return sum(
        "ttt-game" in each["state"].get("value", "") for each in saved[STATE]["state"].values()
    )


def test_the_tour(page, requests):
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()
    run_all(page)
    expect(page.get_by_role("dialog")).to_have_count(0)
    game, stepper, live = (
        page.locator(f".ttt-{name}").first for name in ("game", "stepper", "live")
    )
    square(game, 0).click()
    expect(game).to_contain_text("O took square 4")
    press(stepper, "End")
    expect(stepper.locator(".ttt-sentence")).to_contain_text(re.compile(r"after \d+ nodes"))
    counts = settled(live).get_by_role("table").text_content()
    live.get_by_label("Move order").select_option("center-first")
    expect(live.get_by_role("table")).not_to_have_text(counts)
    settled(live).get_by_role("button", name="Race", exact=True).click()
    expect(live).to_contain_text("finished, with minimax on its 1st move")
    label = live.locator(".ttt-visited").first
    light = label.evaluate("node => getComputedStyle(node).fill")
    set_theme(page, "Dark")
    expect(game).to_have_css("color", DARK_INK)
    expect(label).not_to_have_css("fill", light)
    expect(errors(page)).to_have_count(0)
    assert not fetched(requests, "matplotlib") and not fetched(requests, "networkx")

    run_all(page)
    assert saved_games(page) == 1
    page.reload()
    expect(game.locator("xpath=../..")).to_contain_text(LEFT)
    expect(page.get_by_text(re.compile("model not found|Loading widget"))).to_have_count(0)
    page.evaluate(SAVE_AGAIN_AND_AGAIN)
    page.wait_for_function("saves === 8", timeout=120_000)  # No dialog about a changed file.
    assert saved_games(page) == 1


def test_practice_and_check_in_a_new_notebook(page, requests):
    cells = [
        "from tttlab import *",
        "practice([[3, 12], [2, 4]])",
        "Board()",
        "Tree([1, 2])",
        "check(lambda board: board.moves()[0])",
        "def stubborn(board):\n    while True:\n        try:\n            while True: pass\n        except: pass",
        "def spreading(board, n=99):\n    return n and spreading(board, n - 1) + spreading(board, n - 1)",
        "for code in (stubborn, spreading):\n    print(check(code, time_limit=1))",
        "record(Tree([1, 2])).draw()",
        "from matplotlib.figure import Figure",
        "print(len(record(Tree([1, 2])).graph), 'in the graph')",
        "from copy import deepcopy\nfrom tttlab.tracing.call_graph import CallGraph",
        "print(len(CallGraph(lambda rows: deepcopy(rows)).recursive), 'searches in deepcopy')",
        "play(Board(rows=7, cols=7), level='hard', pruning=False)",  # Millions of nodes.
    ]
    open_notebook(page, "mine.ipynb", cells)
    run_all(page)
    outputs = page.locator(".jp-OutputArea-output")
    expect(page.locator(".ttt-report")).to_contain_text("smallest board")
    unfinished = outputs.filter(has_text="Unfinished")
    expect(unfinished).to_contain_text("in stubborn: while True: pass")
    expect(unfinished).to_contain_text("in spreading:")
    expect(outputs.filter(has_text=NO_MATPLOTLIB)).to_have_count(2)
    assert fetched(requests, "matplotlib")
    expect(outputs.filter(has_text="3 in the graph")).to_have_count(1)
    expect(outputs.filter(has_text=re.compile(r"^0 searches in deepcopy"))).to_have_count(1)
    set_theme(page, "Dark")
    expect(page.locator("[aria-label^='The board'] rect").first).to_have_css("fill", DARK_PAPER)
    expect(page.locator("[aria-label='The tree [1, 2]'] polygon")).to_have_css("fill", DARK_PAPER)

    sheet, game = page.locator(".ttt-practice"), page.locator(".ttt-game")
    for name, value in zip("ABC", ("3", "3", "<=2"), strict=True):
        sheet.get_by_label(f"value of {name}").fill(value)
    press(sheet, "Cut branch 2 of C")
    press(sheet, "Check")
    expect(sheet).to_contain_text("All right!")
    square(game, 0).click()
    expect(square(game, 0)).to_have_accessible_name("Square 0: X, last move")
    expect(game).to_contain_text("so far")
    expect(errors(page)).to_have_count(0)

    page.reload()
    open_notebook(page, "another.ipynb", cells[:2])
    run_all(page)
    expect(sheet.get_by_label("value of B")).to_have_value("")


@pytest.mark.site_lessons
@pytest.mark.parametrize("path", launch.lessons(), ids=lambda path: path.stem)
def test_every_lesson(page, is_local, path):
    open_notebook(page, path.name)
    run_all(page)
    cells = page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
    for cell, committed in zip(cells, nbformat.read(path, 4).cells, strict=True):
        outputs = cell.get("outputs", ())
        assert not [each for each in outputs if each["output_type"] == "error"], cell["source"]
        if is_local and NO_MATPLOTLIB in str(outputs):
            continue
        assert NO_MATPLOTLIB not in str(outputs), cell["source"]
        assert figures_in(cell) == figures_in(committed), cell["source"]
    expect(errors(page)).to_have_count(0)


def figures_in(cell):
    shown = [
        each["data"] for each in cell.get("outputs", ()) if "image/png" in each.get("data", ())
    ]
    return sum("".join(data["text/plain"]).startswith("<Figure") for data in shown)
