import gzip
import json
import re
from base64 import b64decode
from pathlib import Path

import pytest
from PIL import Image
from PIL.ImageSequence import Iterator
from pypdf import PdfReader

from tttlab import Board, SearchTooBigError, Tree, record
from tttlab.page.saved import save_page

from ..helpers import TEXTBOOK, texts

SMALL = Tree([[3], [2, 4]])


@pytest.mark.slow
def test_a_pdf_has_a_page_for_each_step():
    recording = record(SMALL, pruning=True)
    recording.save("steps.pdf")
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("steps.pdf").pages]
    assert len(pages) == len(recording.steps)
    assert all(
        text.replace("ﬁ", "fi") in page.replace("ﬁ", "fi")
        for text, page in zip(texts(recording), pages, strict=True)
    )
    assert "def alphabeta" in pages[0]


@pytest.mark.slow
def test_a_gif_has_a_frame_for_each_step():
    record(Tree([3, 4])).save("steps.gif")
    record(Tree([3])).save("steps.gif")
    with Image.open("steps.gif") as animation:
        assert (animation.n_frames, animation.size) == (4, (1280, 720))


@pytest.mark.slow
def test_a_step_adds_under_three_kilobytes_to_a_page():
    recording = record(Board("X../.O./O.X"), pruning=True)
    recording.save("steps.html")
    assert 100 < len(recording.steps) < 300
    assert Path("steps.html").stat().st_size < 3_000 * len(recording.steps)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.html", "a.pdf", "a.gif"])
def test_only_an_untouched_file_of_ours_is_replaced(name):
    for _ in range(2):
        record(Tree([3])).save(name)
    for content in (Path(name).read_bytes() + b" ", b"somebody's work"):
        Path(name).write_bytes(content)
        with pytest.raises(ValueError, match="another name"):
            record(Tree([3])).save(name)
        assert Path(name).read_bytes() == content


@pytest.mark.slow
def test_refusals_write_nothing():
    with pytest.raises(ValueError, match=r"html, \.pdf or \.gif"):
        record(TEXTBOOK).save("a.png")
    with pytest.raises(SearchTooBigError, match="holds 5,000"):
        record(Board().play(0), pruning=True).save("a.html")
    with pytest.raises(SearchTooBigError, match="holds 300"):
        record(Board("X../.O./..X"), pruning=True).save("a.gif")
    assert not list(Path().iterdir())


def saved_data():
    packed = re.search(r'type="text/plain">(.*?)<', Path("steps.html").read_text("utf-8"))[1]
    return json.loads(gzip.decompress(b64decode(packed)))


def saved_page(recording, **options):
    """Its tab's name, and all that any of its steps shows."""
    recording.save("steps.html", **options)
    page = Path("steps.html").read_text("utf-8")
    lines = saved_data()["lines"]
    return re.search("<title>(.*)</title>", page)[1], "\n".join(lines)


def test_a_page_is_named_for_its_search_or_by_its_title():
    name, steps = saved_page(record(SMALL, pruning=True))
    assert name == "Alpha-beta on [[3], [2, 4]]" and "best_move" in steps
    assert saved_page(record(Board("XOX/.OO/.XX")))[0] == "Minimax on XOX/.OO/.XX"
    name, steps = saved_page(record(SMALL), title="Is <b> 3?", code=False)
    assert name == "Is &lt;b&gt; 3?" and name in steps
    assert "best_move" not in steps and "Code" not in steps
    for bad in ({"title": 3}, {"code": "no"}):
        with pytest.raises(TypeError, match="must be"):
            record(SMALL).save("steps.html", **bad)


@pytest.mark.slow
def test_slides_with_a_title_and_no_code():
    record(Tree([3])).save("steps.pdf", title="Week $4$", code=False)
    pdf = PdfReader("steps.pdf")
    texts = [page.extract_text() for page in pdf.pages]
    assert pdf.metadata.title == "Week $4$"
    assert all("Week $4$" in text and "def " not in text for text in texts)


def test_a_page_is_refused_before_its_data_is_made():
    Path("mine.html").write_text("somebody's work", "utf-8")
    for name, cause in {"game.txt": r"end in \.html", "mine.html": "another name"}.items():
        with pytest.raises(ValueError, match=cause):
            save_page(name, "A game", "saved_stepper.js", pytest.fail)
    assert [path.name for path in Path().iterdir()] == ["mine.html"]


# The last leaf is skipped. No size or place in a picture could be taken for one of these numbers.
SECRET = Tree([[70003], [70002, 70004]])


def secrets_in(text):
    return set(map(int, re.findall(r"7000\d", text)))


def reached_at_each_step(recording):
    reached = set()
    for step in recording.steps:
        position = recording.graph.nodes[step.node]["position"]
        if position.is_over:
            reached = reached | {position.score}
        yield reached


def test_a_page_shows_no_hidden_leaf_early():
    recording = record(SECRET, pruning=True)
    name, _ = saved_page(recording, hide_leaves=True)
    data = saved_data()
    for step, reached in zip(data["steps"], reached_at_each_step(recording), strict=True):
        shown = "".join(data["lines"][line] for line in step["paused"] + step["playing"])
        assert secrets_in(shown) == reached
    assert name == "Alpha-beta on a tree"
    with pytest.raises(ValueError, match="needs a Tree"):
        record(Board("XOX/.OO/.XX")).save("steps.html", hide_leaves=True)


@pytest.mark.slow
def test_slides_show_no_hidden_leaf_early():
    recording = record(SECRET, pruning=True)
    recording.save("steps.pdf", hide_leaves=True, code=False)
    pdf = PdfReader("steps.pdf")
    shown = [secrets_in(page.extract_text()) for page in pdf.pages]
    assert shown == list(reached_at_each_step(recording)) and not secrets_in(pdf.metadata.title)


@pytest.mark.slow
def test_an_animation_is_the_same_until_the_leaf_that_differs():
    frames = []
    for leaf in (4, 9):
        record(Tree([leaf])).save("steps.gif", hide_leaves=True, code=False)
        with Image.open("steps.gif") as animation:
            frames.append([each.convert("RGB").tobytes() for each in Iterator(animation)])
    assert [one == other for one, other in zip(*frames, strict=True)][:2] == [True, False]


def test_a_very_wide_search_is_refused():
    with pytest.raises(SearchTooBigError, match="a node has 100 moves"):
        record(Tree([[0] * 100] * 6)).save("wide.html")
