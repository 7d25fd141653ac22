"""Uses the course's web site, served as static files under a sub-path.

Python takes long to start there, so `make test` starts it only twice. The tests marked site_lessons
start it again and again, and `make test-site` runs them before the site is published.
"""

import csv
import gzip
import json
import os
import re
from pathlib import Path
from time import time
from urllib.parse import urlsplit
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser import errors, press, set_theme, settled, square, wait_until
from tools.build_site import build, name_by_content
from tools.local_site import (
    fill_storage,
    gzipped_size,
    host,
    open_notebook,
    run_all,
    use_local_pyodide,
    wait_for_the_run,
)
from tttlab.cli import launch
from tttlab.drawing.canvas import NO_MATPLOTLIB

from ..cli.test_tidying import expect_tidy, notebook
from ..helpers import PROGRAMS, ROOT, cases
from . import sittings

pytestmark = pytest.mark.browser
TOUR, LESSON = launch.lessons()[:2]
with (PROGRAMS.parent / "expected.csv").open(encoding="utf-8", newline="") as table:
    # The site's tests have no numpy, and copy no folders.
    ROWS = [
        row
        for row in csv.DictReader(table)
        if "/" not in row["program"] and b"numpy" not in (PROGRAMS / row["program"]).read_bytes()
    ]
VERDICTS = {row["program"]: row["verdict"] for row in ROWS}
NODES = {row["program"]: int(row["nodes"]) for row in ROWS if row["nodes"]}
# One for each verdict. A correct program is tried on every position, so the quickest is taken.
SOME_PROGRAMS = [
    min((name for name in NODES if VERDICTS[name] == "correct"), key=NODES.get),
    *(
        next(name for name in VERDICTS if VERDICTS[name] == verdict and name not in NODES)
        for verdict in ("wrong", "crashed", "unsupported")
    ),
]
PARTS = 8  # All the programs in one cell would outlast the wait for a run.
PATIENCE = 300_000  # Milliseconds. On a busy machine, Python can take minutes to start.
PHONE, LAPTOP = {"width": 390, "height": 760}, {"width": 1280, "height": 1000}
DARK_INK, DARK_PAPER = "rgb(236, 239, 243)", "rgb(17, 17, 17)"
SAVE_AGAIN_AND_AGAIN = """() => {
    window.saves = 0;
    const save = () => jupyterapp.shell.currentWidget.context.save().then(() => saves++);
    for (let turn = 0; turn < 8; turn++) setTimeout(save, 150 * turn);
}"""
SAVE_AT_A_CLICK = """() => {
    addEventListener("click", () => jupyterapp.shell.currentWidget.context.save());
}"""
# With no GPU, they take a quarter of the time in which a page loads.
NO_SPINNERS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("#jupyterlab-splash *, #jupyterlite-galaxy *, .jp-Spinner * { animation: none !important }");
    document.adoptedStyleSheets = [sheet];
}"""
SAVE = "jupyterapp.shell.currentWidget.context.save()"
SAVE_AS_ANOTHER_TAB = """async (source) => {
    const { contents } = jupyterapp.serviceManager;
    const file = await contents.get("mine.ipynb", { content: true });
    file.content.cells[0].source = source;
    await contents.save("mine.ipynb", file);
}"""
RUN_NEW_CELLS = """async (sources) => {
    const notebook = jupyterapp.shell.currentWidget.content.model.sharedModel;
    notebook.insertCells(0, sources.map((source) => ({ cell_type: "code", source })));
    notebook.deleteCellRange(sources.length, notebook.cells.length);
    await jupyterapp.commands.execute("notebook:run-all-cells");
}"""
FOLDED = "jupyterapp.shell.currentWidget.content.widgets.map((cell) => Boolean(cell.outputHidden))"
HAS_NO_SCROLL_BARS = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
}"""
HAS_SETTINGS = "document.getElementById('jupyter-config-data').textContent.includes('.whl')"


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
def server(folder):
    with host(folder) as running:
        yield running


@pytest.fixture
def site(server):
    server.sent.clear()
    server.missing.clear()
    return server.url


@pytest.fixture
def no_python(server, site, is_local):
    """Starting Python takes most of a test's time, and opening and saving work do not need it."""
    if not is_local:
        pytest.skip("only a local Pyodide can be withheld")
    server.missing.add("pyodide.mjs")


@pytest.fixture
def requests():
    return []


@pytest.fixture
def page(browser, site, is_local, requests):
    """A tab of a browser that has never been to the site."""
    with browser.new_context(viewport=LAPTOP) as context:
        context.on("request", lambda request: requests.append(urlsplit(request.url)))
        context.set_default_timeout(PATIENCE)
        context.add_init_script(NO_SPINNERS)
        expect.set_options(timeout=PATIENCE)
        yield context.new_page()
        expect.set_options(timeout=60_000)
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


def run_new_cells(page, *cells):
    """Puts them in place of the open notebook's cells, so that they use its running Python."""
    page.evaluate(RUN_NEW_CELLS, list(cells))


def type_in_first_cell(page, text):
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("End")
    page.keyboard.type(text)


def sources(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"]]


def wait_for_stored(page, path, text):
    wait_until(lambda: text in str(stored(page, path)))


def test_the_front_page_plays_at_once_with_no_python(page, site, server):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(site)
    game, stepper, race = (page.frame_locator("iframe").nth(number) for number in range(3))
    expect(square(game, 8)).to_be_in_viewport(ratio=1)
    square(game, 0).click()
    expect(game.locator(".ttt-game")).to_contain_text(
        re.compile("O took square 4.*59,705.*2,338", re.S)
    )
    press(stepper, "End")
    expect(stepper.locator(".ttt-sentence")).to_contain_text("11 nodes")
    expect(race.get_by_role("table")).to_contain_text("549,946")
    race.get_by_role("button", name="Race", exact=True).click()
    expect(race.locator("main")).to_contain_text("finished")

    # The fixture checks that nothing came from another host.
    pages = ["game.html", "index.html", "race.html", "stepper.html"]
    assert sorted(file.name for file in server.sent) == pages
    assert gzipped_size(server.sent) <= 200_000
    for frame in page.frames[1:]:
        frame.wait_for_function(HAS_NO_SCROLL_BARS)
        expect(frame.locator("main")).to_have_css("background-color", DARK_PAPER)
    expect(page.locator("#game")).to_have_css("background-color", DARK_PAPER)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    links = page.locator("#lessons li a")
    assert links.evaluate_all("links => links.map((link) => link.href)") == [
        f"{site}notebooks/index.html?path={lesson.name}" for lesson in launch.lessons()
    ]
    expect(links).to_have_text([re.compile(r"\w \w.+\?$")] * len(launch.lessons()))


def test_links_between_lessons_and_wrong_addresses(page, site, server, no_python):
    server.missing = {"pyodide.asm.wasm"}
    page.set_viewport_size(PHONE)
    page.goto(f"{site}notebooks/04.html")
    expect(page.get_by_role("link", name="See the lessons")).to_have_attribute("href", site)

    open_notebook(page, site, TOUR.name)
    expect(notices(page)).to_contain_text("Python could not be fetched")
    link = page.locator(f"a[href*='{LESSON.name}']").first
    address = f"{site}notebooks/index.html?path={LESSON.name}"
    expect(link).to_have_js_property("href", address)  # What a new tab would open.
    link.click()
    page.wait_for_url(address)
    expect(page.locator(".jp-InputPlaceholder").first).to_be_visible()
    cells = nbformat.read(LESSON, 4).cells
    assert page.evaluate(FOLDED) == [bool(cell.metadata.get("collapsed")) for cell in cells]
    for folded in page.locator(".jp-Placeholder-content:visible").all():
        assert folded.evaluate("box => box.getBoundingClientRect().right") <= PHONE["width"]
    assert len(page.context.pages) == 1

    open_notebook(page, site, "04_alphabeta.ipynb")
    expect(page.get_by_role("link", name="See the lessons")).to_have_attribute("href", site)


def test_a_second_tab_waits_until_it_is_told_to_take_over(page, site, no_python):
    page.add_init_script("navigator.storage.persist = async () => !(window.asked = true)")
    open_notebook(page, site, "mine.ipynb", ["answer = "])
    type_in_first_cell(page, "1")
    expect(notices(page)).to_contain_text("Safari does after seven days")
    assert page.evaluate("asked")
    with page.expect_download() as download:
        press(notices(page), "Download")
    assert sources(json.loads(download.value.path().read_bytes())) == ["answer = 1"]

    second = page.context.new_page()
    second.goto(page.url)
    expect(notices(second)).to_contain_text("“mine.ipynb” is open in another tab")
    type_in_first_cell(page, " + 2")
    page.evaluate(SAVE)
    second.evaluate(SAVE)
    assert sources(stored(page, "mine.ipynb")) == ["answer = 1 + 2"]

    type_in_first_cell(page, " + 3")  # It is not yet saved when the other tab takes over.
    with second.expect_navigation():
        press(notices(second), "Use it here")
    expect(notices(page)).to_contain_text("is open in another tab")
    type_in_first_cell(second, " + 4")
    second.evaluate(SAVE)
    page.evaluate(SAVE)
    assert sources(stored(page, "mine.ipynb")) == ["answer = 1 + 2 + 3 + 4"]
    for tab in (page, second):
        expect(tab.get_by_role("dialog")).to_have_count(0)


def test_over_plain_http_a_tab_keeps_its_work_beside_another_tabs(page, site, no_python):
    for feature in ("serviceWorker", "locks", "storage"):
        page.add_init_script(f"delete Navigator.prototype.{feature}")
    open_notebook(page, site, "mine.ipynb", ["answer = "])
    expect(notices(page)).to_contain_text("Python could not be fetched")
    expect(notices(page)).to_contain_text("Files that Python writes will not be kept")
    type_in_first_cell(page, "1")
    page.evaluate(SAVE_AS_ANOTHER_TAB, "answer = 2")
    expect(notices(page)).to_contain_text("is kept as “mine (my copy).ipynb”")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert sources(stored(page, "mine.ipynb")) == ["answer = 2"]
    assert sources(stored(page, "mine (my copy).ipynb")) == ["answer = 1"]


def test_a_republished_site_does_not_use_a_cached_wheel(page, site, server, folder, tmp_path):
    def name_of_wheel(code):
        with ZipFile(tmp_path / "tttlab-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr("tttlab.py", code)
        return name_by_content(Path(wheel.filename)).name

    def expect_to_load(wheel):
        page.goto(f"{site}notebooks/index.html")
        page.wait_for_function(HAS_SETTINGS)
        assert wheel in page.locator("#jupyter-config-data").text_content()

    assert name_of_wheel("old") != name_of_wheel("new")
    [wheel] = (folder / "pypi").glob("tttlab-*-0*-py3-none-any.whl")
    server.missing.add("bundle.js")  # The settings are read before Jupyter is.
    expect_to_load(wheel.name)
    settings = folder / "jupyter-lite.json"
    published = settings.read_text("utf-8")
    try:
        settings.write_text(published.replace(wheel.name, "republished.whl"), "utf-8")
        os.utime(settings, (time() + 2, time() + 2))  # HTTP dates are in whole seconds.
        expect_to_load("republished.whl")
    finally:
        settings.write_text(published, "utf-8")


@pytest.mark.site_lessons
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


def restore(page, site, version):
    """Gives the browser the work that a version of the site left in it. Returns its files."""
    sample = (ROOT / "tests" / "stored" / version / "browser.json.gz").read_bytes()
    database = json.loads(gzip.decompress(sample))
    fill_storage(page, site, database)
    return database["stores"]["files"]


def expect_as_left(page, value, theme):
    in_front = page.locator(".jp-NotebookPanel:visible")
    expect(in_front.get_by_label("value of B").first).to_have_value(value)
    expect(in_front.locator(".ttt-question [aria-pressed=true]")).to_have_count(1)
    expect(page.get_by_text("model not found")).to_have_count(0)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")


@pytest.mark.parametrize(
    ("version", "theme", "interface"),
    [
        ("v3", "Light", "notebooks"),
        pytest.param("v2", "Dark", "notebooks", marks=pytest.mark.site_lessons),
        pytest.param("v2", "Dark", "lab", marks=pytest.mark.site_lessons),
    ],
)
def test_a_stored_lesson_opens_whole_and_the_new_one_goes_beside_it(
    page, site, server, version, theme, interface
):
    old, copy = "06_practice.ipynb", "06_practice (my copy).ipynb"
    files = restore(page, site, version)
    server.missing.add("pyodide.mjs")
    page.set_viewport_size(PHONE)
    page.goto(f"{site}{interface}/index.html?path={old}")
    expect_as_left(page, "42", theme)
    expect(notices(page)).to_contain_text(f"yours is kept as “{copy}”")
    page.wait_for_function("jupyterapp.shell.currentWidget.node.clientWidth > 300")

    page.evaluate(SAVE_AT_A_CLICK)  # As an autosave may happen to.
    with page.expect_navigation(url="**kept=*"):
        press(notices(page), "Get the new one")
    expect(page.locator(".jp-RenderedMarkdown:visible").first).to_be_visible()
    expect(notices(page)).to_contain_text(f"Your earlier work is in “{copy}”")
    assert sources(stored(page, old)) == sources(nbformat.read(ROOT / "notebooks" / old, 4))
    kept = stored(page, copy)
    assert sources(kept) == sources(files[old]["content"]) and 'value="42"' in str(kept["metadata"])
    expect(notices(page)).not_to_contain_text("newer version")


@pytest.mark.parametrize(
    "interface", ["notebooks", pytest.param("lab", marks=pytest.mark.site_lessons)]
)
def test_what_version_2_stored_comes_back_when_it_is_run(page, site, interface):
    restore(page, site, "v2")
    page.goto(f"{site}{interface}/index.html?path=mine.ipynb")
    expect_as_left(page, "314", "Dark")
    run_all(page)
    expect_as_left(page, "314", "Dark")
    expect(page.get_by_text("B = 314, cut branch 2 of C")).to_be_visible()
    expect(page.locator(".jp-OutputArea").last).to_have_text("written in the first sitting")


@pytest.mark.site_lessons
def test_the_answers_that_version_3_stored_come_back_when_its_lesson_is_run(page, site):
    restore(page, site, "v3")
    open_notebook(page, site, "06_practice.ipynb")
    run_all(page)
    expect(page.get_by_label("value of B").first).to_be_enabled()
    expect_as_left(page, "42", "Light")


def test_the_plug_in_keeps_the_widgets_that_labs_hook_does(page, site, server):
    server.missing.add("bundle.js")
    page.goto(f"{site}notebooks/index.html")
    page.wait_for_function(HAS_SETTINGS)
    tidy = """async ([book, before]) => {
        (await import("../extensions/tttlab-site/static/saving.js")).keepShownWidgets(book, before);
        return book;
    }"""
    for case in cases("saves"):
        books = notebook(case["now"], case["shown"]), notebook(case["before"])
        expect_tidy(page.evaluate(tidy, list(books)), case)


def test_the_tour_and_then_a_students_own_cells(page, site, requests):
    take_the_tour_on_a_phone(page, site, requests)
    page.set_viewport_size(LAPTOP)
    practise_and_check(page)
    write_endless_loops(page)
    think_for_ever_and_restart(page)


def take_the_tour_on_a_phone(page, site, requests):
    page.set_viewport_size(PHONE)
    open_notebook(page, site, TOUR.name)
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
    wait_for_stored(page, TOUR.name, "O took square 4")


def practise_and_check(page):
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
        "from copy import deepcopy\nfrom tttlab.students.call_graph import CallGraph",
        "print(len(CallGraph(lambda rows: deepcopy(rows)).recursive), 'searches in deepcopy')",
        "open('helper.py', 'w').write('NAME = 42')\nimport helper\nprint('helper', helper.NAME)",
        *verdict_cells(SOME_PROGRAMS),
        "step_through(Tree([1, 2]))",
        "compare_live('X../.../...')",
    ]
    run_new_cells(page, *cells)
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

    sheet = page.locator(".ttt-practice")
    for name, value in zip("ABC", ("3", "3", "<=2"), strict=True):
        sheet.get_by_label(f"value of {name}").fill(value)
    press(sheet, "Cut branch 2 of C")
    press(sheet, "Check")
    expect(sheet).to_contain_text("All right!")
    expect(errors(page)).to_have_count(0)


def write_endless_loops(page):
    outputs = page.locator(".jp-OutputArea")
    run_new_cells(page, "while True: print('That square is taken. Please choose another.')")
    expect(errors(page)).to_contain_text("printed more than 300,000 characters")
    run_new_cells(page, "for number in range(3000): print(number)\n'end'")
    expect(outputs.locator("pre")).to_have_text([" ".join(map(str, range(3000))), "'end'"])
    run_new_cells(page, "while True: display(1)")
    expect(errors(page)).to_contain_text("showed more than 300 outputs")


def think_for_ever_and_restart(page):
    run_new_cells(page, "play(Board(rows=7, cols=7), level='hard', pruning=False)")
    game = page.locator(".ttt-game")
    square(game, 0).click()
    expect(square(game, 0)).to_have_accessible_name("Square 0: X, last move")
    expect(game).to_contain_text("so far")
    expect(errors(page)).to_have_count(0)
    stop_and_restart(page)


def stop_and_restart(page):
    page.get_by_title("Interrupt the kernel").first.click()
    press(notices(page), "Restart Python")
    expect(notices(page)).to_contain_text("Loading Python")


@pytest.mark.site_lessons
def test_python_comes_back_after_a_silent_endless_loop(page, site):
    open_notebook(page, site, "mine.ipynb", ["print('begun')\nwhile True: pass"])
    press(notices(page), "Run all cells")
    expect(page.locator(".jp-OutputArea")).to_have_text("begun")
    stop_and_restart(page)
    expect(notices(page)).to_contain_text("Boards and buttons work once")
    run_new_cells(page, "6 * 7")
    expect(page.locator(".jp-OutputArea pre")).to_have_text("42")
    expect(notices(page)).not_to_contain_text("Python")


def verdict_cells(names):
    """Cells that check these test programs in the site, whose Python is 3.14."""
    texts = {name: (PROGRAMS / name).read_text("utf-8") for name in names}
    loop = "said = []\nfor name, text in texts.items():\n    open(name, 'w').write(text)\n"
    loop += "    said.append(f'{name} is {check(name, time_limit=600).verdict}')\nprint(*said)"
    return [f"from tttlab import check\ntexts = {texts!r}", loop]


def expect_the_same_verdicts(page, names):
    lines = " ".join(f"{name} is {VERDICTS[name]}" for name in names)
    printed = page.locator(".jp-OutputArea-output").filter(has_text=f"{names[-1]} is")
    expect(printed).to_have_text(lines)


@pytest.mark.site_lessons
@pytest.mark.parametrize("part", range(PARTS))
def test_every_test_program(page, site, part):
    names = list(VERDICTS)[part::PARTS]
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
