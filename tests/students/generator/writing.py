"""Fills in the templates, in which a line that starts with % is Jinja's and the rest is Python."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from .solver import LINES
from .styles import Style

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    line_statement_prefix="%",
    undefined=StrictUndefined,
)
MISSING = {"missing row": (6, 7, 8), "missing column": (2, 5, 8), "missing diagonal": (2, 4, 6)}


def write(style: Style, bug: str = "", template: str = "program") -> str:
    phrases = Phrases(style, bug)
    words = {name: getattr(phrases, name) for name in dir(phrases) if not name.startswith("_")}
    text = TEMPLATES.get_template(f"{template}.jinja").render(vars(style) | words)
    text = re.sub(r'(?<!")\b\w+', lambda word: style.names.get(word[0], word[0]), text)
    # One empty line above each function, and never two.
    text = re.sub(r"(?<!=None\))\n(?= *(def |class |@))", "\n\n", text)
    return re.sub(r"\n\s*\n", "\n\n", text).strip() + "\n"


def _listed(*parts: str) -> str:
    return ", ".join(part for part in parts if part)


class Phrases:
    """The expressions that the templates share, as one style spells them."""

    def __init__(self, style: Style, bug: str) -> None:
        self._style, self.bug, self.squares = style, bug, style.squares
        names = ("X", "O", "EMPTY") if style.has_constants else map(repr, style.symbols)
        self.X, self.O, self.EMPTY = names
        self.HIGH, self.LOW = (self.X, self.O) if style.high == "X" else (self.O, self.X)
        self.my = "self." if style.home == "attribute" else ""
        self.is_grid = style.container in ("rows", "array")
        self.tally_name = {"counter": "filled", "free list": "free", "": ""}[style.tally]
        self.wants_low = style.form != "negamax" and style.side not in ("either", style.high)
        self.first_record = style.infinity if self.wants_low else f"-{style.infinity}"
        self.lines = [
            tuple(style.squares[square] for square in line)
            for line in LINES
            if line != MISSING.get(bug)
        ]

    def cell(self, square: object, board: str = "") -> str:
        """`square` is a square itself, or the name of a variable that holds one."""
        board = board or f"{self.my}board"
        if self._style.container != "rows":
            return f"{board}[{square}]"
        row, column = (f"{square}[0]", f"{square}[1]") if isinstance(square, str) else square
        return f"{board}[{row}][{column}]"

    def define(self, name: str, *parameters: str, tally: bool = False) -> str:
        """The first line of a function that needs the board, and perhaps its tally."""
        board = _listed("board", self.tally_name if tally else "")
        first = {"argument": board, "global": "", "attribute": "self"}[self._style.home]
        return f"def {name}({_listed(first, *parameters)}):"

    def call(self, name: str, *arguments: str, tally: bool = False, on: str = "self") -> str:
        """`on` is self in the program's functions, child after a move, and game in its loop."""
        style = self._style
        owner = "self" if on == "child" and not style.copies else on
        if style.home == "attribute":
            return f"{owner}.{name}({_listed(*arguments)})"
        if style.home == "global":
            return f"{name}({_listed(*arguments)})"
        after = {"filled": "filled + 1", "free": "[m for m in free if m != move]", "": ""}
        beside = after[self.tally_name] if on == "child" else self.tally_name
        board = "child" if owner == "child" else "board"
        return f"{name}({_listed(board, beside if tally else '', *arguments)})"

    def won(self, mark: str, on: str = "self") -> str:
        if self._style.win_test == "winner":
            return f"{self.call('winner', on=on)} == {mark}"
        return self.call("has_won", mark, on=on)

    def legal(self, on: str = "self") -> str:
        if self._style.tally == "free list":
            owner = "self" if on == "child" and not self._style.copies else on
            return f"list({owner}.free)" if self.my else "list(free)"
        return self.call("moves", on=on)

    def other(self, mark: str) -> str:
        opposites = {self.X: self.O, self.O: self.X, "other(player)": "player"}
        return opposites.get(mark, f"other({mark})")

    def search(self, mark: str, depth: str, window: str, on: str) -> str:
        """A call of the search, with `mark` to move."""
        style = self._style
        is_high = {self.HIGH: "True", self.LOW: "False"}.get(mark, f"{mark} == {self.HIGH}")
        turn = {"flag": is_high, "player": mark, "negamax": mark}.get(style.form, "")
        arguments = depth if style.depth else "", turn, window if style.prunes else ""
        if style.form != "pair":
            return self.call("minimax", *arguments, tally=True, on=on)
        high, low = (
            self.call(f, *arguments, tally=True, on=on) for f in ("max_value", "min_value")
        )
        return {"True": high, "False": low}.get(is_high, f"({high} if {is_high} else {low})")

    def first_search(self, mark: str, on: str) -> str:
        """The call that starts a search."""
        style = self._style
        free = f"len({self.legal(on)})"
        if on == "child" and style.home == "argument" and style.tally == "free list":
            free = "len(free) - 1"
        depth = {"down from 9": "9", "down from free": free}.get(style.depth, "0")
        return self.search(mark, depth, f"-{style.infinity}, {style.infinity}", on)

    def answer_of(self, value: object, move: str = "None") -> str:
        return {
            "value": f"{value}",
            "value first": f"{value}, {move}",
            "move first": f"[{move}, {value}]",
            "dict": f'{{"position": {move}, "score": {value}}}',
        }[self._style.answer]

    def value_in(self, answer: str) -> str:
        parts = {"value": "", "value first": "[0]", "move first": "[1]", "dict": '["score"]'}
        return answer + parts[self._style.answer]

    def move_in(self, answer: str) -> str:
        parts = {"value first": "[1]", "move first": "[0]", "dict": '["position"]'}
        return answer + parts[self._style.answer]
