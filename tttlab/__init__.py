"""Learn minimax with tic-tac-toe: play it, step through it, count its nodes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .algorithms import alphabeta, minimax
from .api import compare, record, search
from .board import Board
from .engine.evaluation import open_lines
from .engine.solver import move_values, solve
from .position import BadBoardError, IllegalMoveError, SearchTooBigError
from .tree import Tree

if TYPE_CHECKING:
    from .exercises.worksheets import worksheet
    from .opponent.players import choose_move
    from .students.check import check
    from .widgets.compare_live import compare_live
    from .widgets.play import play
    from .widgets.practice import practice
    from .widgets.step_through import step_through
    from .widgets.uncover import uncover

__all__ = [
    "BadBoardError",
    "Board",
    "IllegalMoveError",
    "SearchTooBigError",
    "Tree",
    "alphabeta",
    "check",
    "choose_move",
    "compare",
    "compare_live",
    "minimax",
    "move_values",
    "open_lines",
    "play",
    "practice",
    "record",
    "search",
    "solve",
    "step_through",
    "uncover",
    "worksheet",
]

# Loaded on first use, so that a plain search loads no widget library.
_LAZY = {
    "check": ".students.check",
    "choose_move": ".opponent.players",
    "compare_live": ".widgets.compare_live",
    "play": ".widgets.play",
    "practice": ".widgets.practice",
    "step_through": ".widgets.step_through",
    "uncover": ".widgets.uncover",
    "worksheet": ".exercises.worksheets",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'tttlab' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
