"""The textbook functions with another tie rule or a depth limit, made by editing their source.

So each algorithm has one copy, and the source that the stepper shows is still what runs.
"""

import inspect
import linecache
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, cast

from .. import algorithms

Function = Callable[..., Any]

GAME_OVER = """
        return position.score, None
"""
DEPTH_TEST = """\
    if depth == 0:
        return evaluate(position), None
"""


@cache
def variant(function: Function, cut_on_tie: bool, has_depth_limit: bool) -> Function:
    """With a depth limit, the function takes a `depth` as its second argument."""
    if cut_on_tie and not has_depth_limit:
        return function
    source, title = inspect.getsource(function), function.__name__
    if not cut_on_tie:
        source = source.replace("alpha >= beta", "alpha > beta")
        title += ", no cuts on ties"
    if has_depth_limit:
        source = _with_depth_limit(source, function.__name__)
        title += ", to a depth"
    filename = f"<tttlab {title}>"
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    # An unfinished position's `score` is what the user's `evaluate` makes of it: see View.
    namespace = vars(algorithms) | {"evaluate": attrgetter("score")}
    exec(compile(source, filename, "exec"), namespace)
    return cast(Function, namespace[function.__name__])


def _with_depth_limit(source: str, name: str) -> str:
    under_position = " " * len(f"def {name}(")
    edits = {
        "position: Position": f"position: Position,\n{under_position}depth: int",
        GAME_OVER: GAME_OVER + DEPTH_TEST,
        "(child)": "(child, depth - 1)",
        "(child, alpha, beta)": "(\n                child, depth - 1, alpha, beta)",
        "(child, table)": "(\n            child, depth - 1, table)",
        "child, table,": "child, depth - 1, table,",
        # What is proved of a position holds only for a search of the same depth.
        "position in table": "(position, depth) in table",
        "table[position]": "table[position, depth]",
        "table.get(position,": "table.get(\n        (position, depth),",
    }
    for old, new in edits.items():
        source = source.replace(old, new)
    return source
