"""Learn minimax with tic-tac-toe: play it, step through it, count its nodes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .algorithms import alphabeta, minimax
from .board import Board
from .comparison import compare
from .players import choose_move
from .position import BadBoardError, IllegalMoveError, SearchTooBigError
from .recording import record
from .searching import search
from .solver import move_values, solve
from .tree import Tree
from .views import open_lines

if TYPE_CHECKING:
    from .checking.checker import check
    from .widgets.game import play
    from .widgets.live import compare_live
    from .widgets.sheet import practice
    from .widgets.stepper import step_through
    from .worksheets import worksheet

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
    "worksheet",
]

# Loaded on first use, so that a plain search needs neither widgets nor matplotlib.
_LAZY = {
    "check": ".checking.checker",
    "compare_live": ".widgets.live",
    "play": ".widgets.game",
    "practice": ".widgets.sheet",
    "step_through": ".widgets.stepper",
    "worksheet": ".worksheets",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'tttlab' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
