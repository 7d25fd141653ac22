"""Plays the course from the JupyterLite site, served as static files under a sub-path."""

import gzip
import json
import re
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser import errors, press, set_theme, settled, square
from tools.build_site import build
from tools.local_site import host, open_notebook, run_all, use_local_pyodide, wait_for_the_run
from tttlab.cli import launch
from tttlab.drawing.canvas import NO_MATPLOTLIB

from ..cli.test_tidying import expect_tidy, notebook
from ..helpers import PROGRAMS, ROOT, cases
from ..students.test_verdicts import EXPECTED
from . import sittings

pytestmark = pytest.mark.browser
TOUR, LESSON = launch.lessons()[:2]
SOME_PROGRAMS = [
    "marks_are_1_and_2.py",
    "lazy_annotation.py",
    "tutorial_no_undo.py",
    "endless_append.py",
]
PARTS = 8  # All the programs in one cell would outlast the wait for a run.
PHONE = {"width": 390, "height": 760}
DARK_INK, DARK_PAPER = "rgb(236, 239, 243)", "rgb(17, 17, 17)"
SAVE_AGAIN_AND_AGAIN = """() => {
    window.saves = 0;
    const save = () => jupyterapp.shell.currentWidget.context.save().then(() => saves++);
    for (let turn = 0; turn < 8; turn++) setTimeout(save, 150 * turn);
}"""
SAVE_AT_A_CLICK = """() => {
    addEventListener("click", () => jupyterapp.shell.currentWidget.context.save());
}"""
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


@pytest.fixture(scope="module")
def is_local(pytestconfig):
    return pytestconfig.getoption("--local-pyodide") or not pytestconfig.getoption("--site-lessons")


@pytest.fixture(scope="module")
def folder(browser, is_local, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "site"
    build(folder)
    if is_local:
        use_local_pyodide(folder)
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with host(folder) as (url, _):
        yield url


@pytest.fixture
def requests():
    return []


@pytest.fixture
def page(browser, site, is_local, requests):
    """Of a browser that has never been to the site."""
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        context.on("request", lambda request: requests.append(urlsplit(request.url)))
        context.set_default_timeout(120_000)
        yield context.new_page()
    if is_local:
        assert {each.netloc for each in requests if each.netloc} == {urlsplit(site).netloc}


def fetched(requests, package):
    return any(f"/{package}-" in each.path for each in requests)


def stored(page, path):
    read = "(path) => jupyterapp.serviceManager.contents.get(path, { content: true })"
    return page.evaluate(read, path)["content"]


def autosaved(page):
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


def notices(page):
    return page.locator(".ttt-notices")


def test_the_link_runs_the_tour_on_a_phone_and_a_tap_runs_a_lesson(page, site, requests):
    page.set_viewport_size(PHONE)
    page.goto(site)
    expect(notices(page)).to_contain_text("Loading Python")
    assert page.locator(".jp-RenderedMarkdown").first.bounding_box()["width"] > 300
    game = page.locator(".ttt-game").first
    square(game, 0).click()
    expect(game).to_contain_text("O took square 4")
    wait_for_the_run(page)
    expect(notices(page)).to_be_empty()
    expect(errors(page).or_(page.get_by_role("dialog"))).to_have_count(0)
    assert fetched(requests, "ipython") and not fetched(requests, "parso")
    page.wait_for_function("performance.getEntries().some(({ name }) => /networkx-/.test(name))")

    page.locator(f"a[href*='{LESSON.name}']").first.click()
    page.wait_for_url(f"**path={LESSON.name}")
    run_all(page)
    expect(page.locator(".ttt").first).to_be_attached()
    folded = (
        "jupyterapp.shell.currentWidget.content.widgets.map((cell) => Boolean(cell.outputHidden))"
    )
    cells = nbformat.read(LESSON, 4).cells
    assert page.evaluate(folded) == [bool(cell.metadata.get("collapsed")) for cell in cells]
    assert "O took square 4" in str(stored(page, TOUR.name)["metadata"]["widgets"])
    assert len(page.context.pages) == 1


def test_a_lesson_over_three_sittings(page, site):
    """Nobody presses Ctrl+S. The last sitting is in Lab, under another name, so with no file of answers."""
    open_notebook(page, site, "lesson.ipynb", sittings.CELLS)
    run_all(page)
    autosaved(page)
    sittings.first(page)
    autosaved(page)

    page.reload()
    sittings.run_a_part(page, line="“Is it?”: No")
    page.evaluate(SAVE_AGAIN_AND_AGAIN)
    page.wait_for_function("saves === 8")  # No dialog about a changed file.
    assert str(stored(page, "lesson.ipynb")["metadata"]).count("ttt-practice ttt-stack") == 2
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    sittings.second(page)
    autosaved(page)
    page.evaluate("jupyterapp.serviceManager.contents.rename('lesson.ipynb', 'moved.ipynb')")

    page.goto(f"{site}lab/index.html?path=moved.ipynb")
    sittings.expect_inert(page)
    run_all(page)
    sittings.third(page)
    autosaved(page)
    sittings.expect_handed_in(stored(page, "moved.ipynb"))


def test_what_version_2_kept_opens_whole_and_a_new_lesson_goes_beside_it(page, site):
    sample = (ROOT / "tests" / "stored" / "v2" / "browser.json.gz").read_bytes()
    storage = json.loads(gzip.decompress(sample))
    files, old = storage["stores"]["files"], "06_practice.ipynb"
    page.goto(f"{site}pypi/all.json")
    page.evaluate(FILL_STORAGE, storage)

    def expect_as_left(value):
        in_front = page.locator(".jp-NotebookPanel:visible")  # Lab reopens the other one too.
        expect(in_front.get_by_label("value of B").first).to_have_value(value)
        expect(in_front.locator(".ttt-question [aria-pressed=true]")).to_have_count(1)
        expect(page.get_by_text("model not found")).to_have_count(0)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", "JupyterLab Dark")

    def sources(book):
        return ["".join(cell["source"]) for cell in book["cells"]]

    page.set_viewport_size(PHONE)
    for interface in ("lab", "notebooks"):
        page.goto(f"{site}{interface}/index.html?path={old}")
        expect_as_left("42")
        expect(notices(page)).to_contain_text("yours is kept as “06_practice (my copy).ipynb”")
        page.wait_for_function("jupyterapp.shell.currentWidget.node.clientWidth > 300")
    page.evaluate(SAVE_AT_A_CLICK)  # As an autosave may happen to.
    with page.expect_navigation(url=f"**path={old}"):
        press(notices(page), "Get the new one")
    expect(page.locator(".jp-RenderedMarkdown").first).to_be_visible()
    assert sources(stored(page, old)) == sources(nbformat.read(ROOT / "notebooks" / old, 4))
    kept = stored(page, "06_practice (my copy).ipynb")
    assert sources(kept) == sources(files[old]["content"]) and 'value="42"' in str(kept["metadata"])
    expect(notices(page)).not_to_contain_text("newer version")

    for interface in ("lab", "notebooks"):
        page.goto(f"{site}{interface}/index.html?path=mine.ipynb")
        expect_as_left("314")
    run_all(page)
    expect_as_left("314")
    expect(page.get_by_text("B = 314, cut branch 2 of C")).to_be_visible()
    expect(page.locator(".jp-OutputArea").last).to_have_text("written in the first sitting")


@pytest.mark.parametrize("lost", ["pyodide.mjs", "pyodide.asm.wasm"])
def test_it_says_when_python_cannot_be_had_or_files_kept(page, site, folder, is_local, lost):
    if not is_local:
        pytest.skip("only a local Pyodide can be broken")
    file = folder / "static" / "pyodide" / lost
    hidden = file.rename(folder / "hidden")
    try:
        page.add_init_script("delete Navigator.prototype.serviceWorker")  # As over plain HTTP.
        page.goto(site)
        expect(notices(page)).to_contain_text("Python could not be fetched")
        expect(notices(page)).to_contain_text("Files that Python writes will not be kept")
        expect(page.locator(".jp-RenderedMarkdown").first).to_be_visible()
    finally:
        hidden.rename(file)


def test_the_plug_in_keeps_the_widgets_that_labs_hook_does(page, site):
    page.goto(f"{site}pypi/all.json")
    tidy = """async ([book, before]) => {
        (await import("../extensions/tttlab-site/static/saving.js")).keepShownWidgets(book, before);
        return book;
    }"""
    for case in cases("saves"):
        books = notebook(case["now"], case["shown"]), notebook(case["before"])
        expect_tidy(page.evaluate(tidy, list(books)), case)


def test_practice_and_check_in_a_new_notebook(page, site):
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
        "open('helper.py', 'w').write('NAME = 42')\nimport helper\nprint('helper', helper.NAME)",
        *verdict_cells(SOME_PROGRAMS),
        "step_through(Tree([1, 2]))",
        "compare_live('X../.../...')",
        "play(Board(rows=7, cols=7), level='hard', pruning=False)",  # Millions of nodes.
    ]
    open_notebook(page, site, "mine.ipynb", cells)
    run_all(page)
    outputs = page.locator(".jp-OutputArea-output")
    expect(page.locator(".ttt-report")).to_contain_text("smallest board")
    unfinished = outputs.filter(has_text="Unfinished:")
    expect(unfinished).to_contain_text("in stubborn: while True: pass")
    expect(unfinished).to_contain_text("in spreading:")
    expect(outputs.filter(has_text=NO_MATPLOTLIB)).to_have_count(2)
    expect(outputs.filter(has_text="3 in the graph")).to_have_count(1)
    expect(outputs.filter(has_text=re.compile(r"^0 searches in deepcopy"))).to_have_count(1)
    expect(outputs.filter(has_text="helper 42")).to_have_count(1)
    expect_the_same_verdicts(page, SOME_PROGRAMS)
    complete = "code => jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestComplete({ code, cursor_pos: code.length })"
    assert "step_through" in page.evaluate(complete, "step_th")["content"]["matches"]
    set_theme(page, "Dark")
    expect(page.locator("[aria-label^='The board'] rect").first).to_have_css("fill", DARK_PAPER)
    expect(page.locator("[aria-label='The tree [1, 2]'] polygon")).to_have_css("fill", DARK_PAPER)

    stepper, live = page.locator(".ttt-stepper").last, page.locator(".ttt-live")
    press(stepper, "End")
    expect(stepper.locator(".ttt-sentence")).to_contain_text(re.compile(r"after \d+ nodes"))
    counts = settled(live).get_by_role("table").text_content()
    live.get_by_label("Move order").select_option("center-first")
    expect(live.get_by_role("table")).not_to_have_text(counts)
    settled(live).get_by_role("button", name="Race", exact=True).click()
    expect(live).to_contain_text("finished, with minimax on its 1st move")
    expect(live).to_have_css("color", DARK_INK)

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


def verdict_cells(names):
    """Cells that check these test programs in the site, whose Python is 3.14."""
    texts = {name: (PROGRAMS / name).read_text("utf-8") for name in names}
    loop = "said = []\nfor name, text in texts.items():\n    open(name, 'w').write(text)\n"
    loop += "    said.append(f'{name} is {check(name, time_limit=600).verdict}')\nprint(*said)"
    return [f"from tttlab import check\ntexts = {texts!r}", loop]


def expect_the_same_verdicts(page, names):
    lines = " ".join(f"{name} is {EXPECTED[name]['verdict']}" for name in names)
    printed = page.locator(".jp-OutputArea-output").filter(has_text=f"{names[-1]} is")
    expect(printed).to_have_text(lines)


@pytest.mark.site_lessons
@pytest.mark.parametrize("part", range(PARTS))
def test_every_test_program(page, site, part):
    # The site's tests have no numpy, and these files have no neighbours.
    names = [
        n for n in EXPECTED if "/" not in n and "numpy" not in (PROGRAMS / n).read_text("utf-8")
    ][part::PARTS]
    open_notebook(page, site, "programs.ipynb", verdict_cells(names))
    run_all(page)
    expect_the_same_verdicts(page, names)


@pytest.mark.site_lessons
@pytest.mark.parametrize("path", launch.lessons(), ids=lambda path: path.stem)
def test_every_lesson(page, site, is_local, path):
    open_notebook(page, site, path.name)
    (wait_for_the_run if path == TOUR else run_all)(page)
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
