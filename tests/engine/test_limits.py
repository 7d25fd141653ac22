"""A limit is tested where the work is done, however wide the game is."""

import pytest

from tttlab import SearchTooBigError, record, search
from tttlab.engine import counting, orders, searching

from ..opponent.games import Wide


@pytest.fixture
def played(monkeypatch):
    """The moves that have been played in any Wide."""
    moves, play = [], Wide.play
    monkeypatch.setattr(Wide, "play", lambda game, move: moves.append(move) or play(game, move))
    return moves


@pytest.mark.parametrize("run", [search, record])
@pytest.mark.parametrize("options", [{}, {"max_depth": 1}, {"cache": True}, {"order": [7, 3]}])
def test_a_wide_game_stops_soon_after_the_limit(run, options, played):
    with pytest.raises(SearchTooBigError, match="1,000 nodes"):
        run(Wide(), limit=1_000, **options)
    assert len(played) < 1_500


def test_looking_up_the_best_order_has_one_limit_for_all_its_searches(played, monkeypatch):
    monkeypatch.setattr(searching, "NODE_LIMIT", 2_000)
    with pytest.raises(SearchTooBigError, match="2,000 nodes"):
        search(Wide(1_000), order="best-first", limit=2_000)
    assert len(played) < 2_500


def test_moves_that_would_fill_the_memory_are_refused(monkeypatch):
    monkeypatch.setattr(orders, "MOST_REMEMBERED", 1_000)
    with pytest.raises(SearchTooBigError, match="over 1,000,000 moves"):
        search(Wide(10**12), max_depth=1)
    with pytest.raises(SearchTooBigError, match="sort over 1,000 moves"):
        search(Wide(300), order=lambda game: reversed(game.moves()))


def test_a_fixed_order_of_many_moves():
    assert orders.in_fixed_order(list(range(200)), [7, 500, 3])[:5] == [7, 3, 0, 1, 2]
    assert orders.in_fixed_order([[n] for n in range(200)], [[7]])[:2] == [[7], [0]]


def test_showing_progress_takes_none_of_a_searchs_time(monkeypatch):
    now = [0]
    monkeypatch.setattr(counting, "monotonic", lambda: now[0])
    clock = counting.TimeLimit(1, lambda nodes: now.insert(0, now[0] + 5), "too slow")
    clock(1)
    clock(2)
    now[0] += 2
    with pytest.raises(SearchTooBigError, match="too slow"):
        clock(3)
