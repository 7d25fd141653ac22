from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from tttlab import Board, SearchTooBigError, Tree, record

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
def test_a_thousand_steps_take_under_three_megabytes():
    recording = record(Board(".../..O/.XX"), pruning=True)
    recording.save("steps.html")
    assert len(recording.steps) >= 1000 and Path("steps.html").stat().st_size < 3_000_000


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
