"""The race, against the visits that the searches really make."""

import re

import pytest

from tttlab import Board, Tree, compare
from tttlab.engine.pictures.coverage import whole_tree
from tttlab.engine.pictures.maps import BAND
from tttlab.engine.pictures.race import Race

from ..helpers import TEXTBOOK, WIN_IN_ONE, Nim, unwatched


def race_of(position, **options):
    rows = [row for row in compare(position, **options).rows if not row.depth_weighting]
    return Race(position, rows, unwatched)


def painted(lane):
    """When each bin at each depth is filled."""
    pieces = re.findall(r"M(\d+) (\d+)h(\d+)", Race.path(lane.bars))
    return {
        (int(top) // BAND, int(left) + across): bar.time
        for (left, top, width), bar in zip(pieces, lane.bars, strict=True)
        for across in range(int(width))
    }


def really_visited(position, row):
    """When the node at each depth of each game is visited, with the games from the left."""
    visits, times = [], {}
    path = [(0, whole_tree(position, row.options.max_depth, unwatched))]
    row.rerun(unwatched, lambda depth, move: visits.append((depth, move)))
    for time, (depth, move) in enumerate(visits, 1):
        if depth:
            offset, above = path[depth - 1]
            shift, below = above.children[move]
            path[depth:] = [(offset + shift, below)]
        offset, here = path[-1]
        times |= {(depth, offset + game): time for game in range(here.width)}
    return times


@pytest.mark.parametrize(
    "position", [TEXTBOOK, WIN_IN_ONE, Nim(8), Tree([[[[1]]], 2]), Tree(1)], ids=str
)
@pytest.mark.parametrize(
    "options",
    [{}, {"order": "random"}, {"order": "worst-first", "max_depth": 2}, {"cache": True}],
    ids=str,
)
def test_each_node_is_filled_when_it_is_visited(position, options):
    for lane in race_of(position, **options).lanes:
        assert painted(lane) == really_visited(position, lane.row)
        assert lane.bars == sorted(lane.bars, key=lambda bar: bar.time)


def test_where_games_share_a_bin_it_is_filled_with_the_first_of_them():
    position = Board("X../.O./...")
    race, games = race_of(position, order="random", seed=1), 3_468
    for lane in race.lanes:
        first = {}
        for (depth, game), time in really_visited(position, lane.row).items():
            for edge in (game + 1e-6, game + 1 - 1e-6):
                place = depth, int(edge * race.bins / games)
                first[place] = min(time, first.get(place, time))
        shown = painted(lane)
        assert shown.keys() == first.keys()
        assert (
            max(abs(shown[at] - first[at]) for at in first) < 2 * race.slowest.row.nodes / race.bins
        )


def test_what_is_said_of_each_lane():
    race = race_of(TEXTBOOK)
    assert (race.slowest.row.nodes, race.speed) == (13, 2)
    assert race.remarks(race.lanes[1]) == [
        (0, ""),
        (2, "on its 1st move of 3"),
        (6, "on its 2nd move of 3"),
        (8, "on its 3rd move of 3"),
        (11, "finished, with minimax on its 3rd move of 3"),
    ]
    assert race.remarks(race.lanes[0])[-2:] == [(10, "on its 3rd move of 3"), (13, "finished")]
    race = race_of(Tree(list(range(22))))
    wide = dict(race.remarks(race.lanes[0]))
    assert (wide[13], wide[22]) == ("on its 12th move of 22", "on its 21st move of 22")


@pytest.mark.slow
def test_alpha_beta_finishes_while_minimax_is_on_its_first_move():
    race = race_of(Board())
    assert race.remarks(race.lanes[1])[-1] == (
        18_297,
        "finished, with minimax on its 1st move of 9",
    )
    assert race.remarks(race.lanes[0])[2] == (2 + 59_705, "on its 2nd move of 9")
