"""`compare(...).save`, as a file. The browser tests run the page."""

import gzip
import json
import re
from base64 import b64decode
from dataclasses import replace
from pathlib import Path

import pytest
from markupsafe import Markup

from tttlab import Board, SearchTooBigError, Tree, compare
from tttlab.engine.pictures import coverage

from ..helpers import TEXTBOOK, WIN_IN_ONE, Nim


def saved(comparison):
    """The HTML that the page paints."""
    comparison.save("race.html")
    packed = re.search(r'type="text/plain">(.*?)<', Path("race.html").read_text("utf-8"))[1]
    return json.loads(gzip.decompress(b64decode(packed)))


@pytest.mark.parametrize(
    ("position", "options", "heading"),
    [
        (WIN_IN_ONE, {}, "Start: this board, with O to moveSettings: usual order"),
        (Board("XXX/OO./..."), {}, "Start: this boardSettings"),
        (TEXTBOOK, {"order": "right-to-left"}, "2]], with MAX to moveSettings: right-to-left"),
        (Nim(7), {"cache": True, "max_depth": 4}, "Settings: usual order, depth 4, cache"),
    ],
)
def test_it_has_the_table_the_settings_and_a_lane_for_each_map(position, options, heading):
    comparison = compare(position, **options)
    html = saved(comparison)
    cells = [Markup(cell).striptags() for cell in re.findall(r"<t[hd]>(.*?)</t[hd]>", html)]
    assert cells == [cell for row in comparison.table() for cell in row]
    assert heading in Markup(html).striptags() and "data-action" not in html
    lanes = [row.nodes for row in comparison.rows if row.name != "minimax, weighted"]
    assert list(map(int, re.findall(r'data-nodes="(\d+)"', html))) == lanes


def test_a_users_function_races_and_its_mistake_is_shown():
    def only_max(board):
        return max((only_max(board.play(move)) for move in board.moves()), default=board.score)

    text = Markup(saved(compare(WIN_IN_ONE, only_max))).striptags()
    assert "only_max ✗" in text and "only_max: 0 nodes" in text and "first mistake" in text


def test_a_note_on_a_value_is_shown():
    comparison = compare(TEXTBOOK)
    comparison.rows[1] = replace(comparison.rows[1], note="Read it with care.")
    said = "alpha-beta: Read it with care."
    assert said in saved(comparison) and said in repr(comparison)


def test_names_stay_text():
    html = saved(compare(Tree({"<i>": [1, 2], "<u>": [3, 4]})))
    assert "&lt;u&gt;" in html and "<u>" not in html


def test_it_replaces_only_an_unchanged_page_of_ours():
    page = Path("race.html")
    compare(WIN_IN_ONE).save(page)
    assert "alpha-beta would visit 9 nodes" in saved(compare(TEXTBOOK))
    changed = page.read_bytes().replace(b"<title>", b"<title>Week 3: ")
    page.write_bytes(changed)
    with pytest.raises(ValueError, match="choose another name"):
        compare(TEXTBOOK).save(page)
    assert page.read_bytes() == changed
    with pytest.raises(ValueError, match=r"\.html"):
        compare(TEXTBOOK).save("race.pdf")


def test_a_tree_that_is_too_big_to_map_writes_nothing(monkeypatch):
    monkeypatch.setattr(coverage, "MOST_MOVES", 5)
    with pytest.raises(SearchTooBigError, match="too big to map"):
        compare(TEXTBOOK).save("race.html")
    assert not list(Path().iterdir())
