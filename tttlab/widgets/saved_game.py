"""Saves the 3×3 game as a web page. Python renders it, and saved_game.js fills in each game."""

from types import SimpleNamespace
from typing import Any

from ..board import Board
from ..opponent.match import Match
from ..opponent.players import LOOK_AHEAD, Style
from ..opponent.table import game_table
from ..page import render
from ..page.saved import save_page
from ..support.files import FilePath
from .board_view import game_context

# The page has a frame for each state of a game. Any board in that state serves to render it.
STATES = {"X": ".........", "O": "X........", "1": "XXXOO....", "-1": "OOOXX.X..", "0": "XOXXOOOXX"}


def save_game(path: FilePath, match: Match, style: Style, show_values: bool) -> None:
    if match.start != Board():
        raise ValueError(
            "Only the game that starts from the empty 3×3 board, with three in a row and X to "
            "move, can be saved, because the page holds a table of that game's positions."
        )

    def make_data() -> dict[str, Any]:
        frames = {
            f"{human} {state}": _frame(Match(Board(cells), human))
            for human in ("X", "O", "both")
            for state, cells in STATES.items()
        }
        return {
            "frames": frames,
            "levels": list(LOOK_AHEAD),
            "table": game_table(style.depth_weighting, style.shuffle),
            "settings": [match.human, style.level, show_values],
        }

    save_page(path, "Tic-tac-toe", "saved_game.js", make_data)


def _frame(match: Match) -> str:
    # The template is the widget's, so it is given an idle widget, with Show values on.
    widget = SimpleNamespace(
        match=match,
        values=match.humans_turn,
        show_values=True,
        is_stuck=False,
        jobs={},
        remark="",
        blunder=None,
        program=None,
        level=None,
        version=0,
        reveals=0,
    )
    context = game_context(match.board)
    return render("saved_game.html", w=widget, is_saved=True, values={}, problem="", **context)
