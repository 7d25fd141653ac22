"""Writes the lines with which a student can make the call that tttlab could only guess."""

from collections.abc import Mapping
from textwrap import indent

from .calls import THE_BOARD, Call, Recipe
from .forms import OUR_BOARD, Form, OwnNumber

GENERAL = (
    "To have it marked, write a function that takes a tttlab Board, calls your search, and returns "
    "its value or its move. Then pass that function to check()."
)


def how_to_call(by_side: Mapping[str, Call]) -> str:
    """With one side's call alone, its flags and marks are turned round for the other side."""
    (side, call), (_, other) = (list(by_side.items())[at] for at in (0, -1))
    lines = _board_lines(call.form)
    objects = {type(r.value): name for name, r in call.arguments.items() if r.is_object}
    lines += [f"{name} = {call.arguments[name].code}" for name in objects.values()]
    for variable, recipe in call.variables.items():
        code = _code(recipe, other.variables.get(variable, recipe), call.form, side, len(by_side))
        if isinstance(variable.kind, str):
            lines.append(f"globals()[{variable.name!r}] = {code}")
        elif variable.kind in objects:
            lines.append(f"{objects[variable.kind]}.{variable.name} = {code}")
    if call.target is other.target:
        lines.append(f"return {_call_code(call, other, side, len(by_side))}")
    else:
        lines += ["if board.maximizing:", f"    return {_call_code(call, call, side, 2)}"]
        lines.append(f"return {_call_code(other, other, side, 2)}")
    code = "\n".join(
        [
            *(["from math import inf"] if "inf" in "".join(lines) else []),
            "from tttlab import check",
            "def for_tttlab(board):",
            indent("\n".join(lines), "    "),
            "print(check(for_tttlab))",
        ]
    )
    # Indented, they would land in the student's last function when pasted, and never run.
    return (
        "To have it marked, put these lines after its functions and run it. First change whatever "
        f"its own game would set differently.\n{code}"
    )


def _board_lines(form: Form) -> list[str]:
    if form.container is OUR_BOARD:
        return []
    blank = repr(form.blank)
    if isinstance(form.blank, OwnNumber):
        blank = f"{form.blank.kind.__name__}(at + {form.blank.first})"
    marks = f"{{'X': {form.x!r}, 'O': {form.o!r}}}"
    line = f"cells = [{marks}.get(mark, {blank}) for at, mark in enumerate(board.cells)]"
    return ["import numpy", line] if form.container.needs_numpy else [line]


def _call_code(call: Call, other: Call, side: str, sides: int) -> str:
    target = call.target
    codes = {
        name: name
        if recipe.is_object
        else _code(recipe, other.arguments.get(name, recipe), call.form, side, sides)
        for name, recipe in call.arguments.items()
    }
    name = target.name.replace("your function", "my_function")
    if target.owner and codes:
        name = f"{codes.pop(next(iter(codes)))}.{name.rpartition('.')[2]}"
    return f"{name}({', '.join(f'{key}={code}' for key, code in codes.items())})"


def _code(recipe: Recipe, other: Recipe, form: Form, side: str, sides: int) -> str:
    if recipe is THE_BOARD:
        return form.container.code
    opposites = {"True": "False", repr(form.x): repr(form.o)}
    opposites |= {value: key for key, value in opposites.items()}
    theirs = other.code if sides == 2 else opposites.get(recipe.code, recipe.code)
    if theirs == recipe.code:
        return recipe.code
    return f"{recipe.code} if board.to_move == {side!r} else {theirs}"
