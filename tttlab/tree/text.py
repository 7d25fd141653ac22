"""Parses a tree's text, such as [[4, 9], [1, 7]] or max(min(4, 9), 1), into lists and dicts."""

import re
from typing import Any, NoReturn

from ..position import BadBoardError
from ..support.pasting import plain_text, unwrapped_text
from .notation import EXAMPLE, MAX_DEPTH, MAX_NODES, NUMBER, PLAYERS, TOO_BIG, Turn, named_twice

CLOSERS = {"[": "]", "(": ")", "{": "}"}
QUOTED = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[“‘][^“”‘]*?[”’](?![’”])"""
# Quoted text, a word, or one sign. The second group is the space that follows it.
TOKEN = re.compile(rf"({QUOTED}|[^\s,:()\[\]{{}}，：（）［］｛｝]+|\S)(\s*)")
QUOTED_AFTER_A_SIGN = re.compile(rf"(?<=[\s,(\[{{])(?:{QUOTED})")  # The ' in B' opens no quote.
ESCAPE = re.compile(r"""\\([\\'"]|u[0-9a-fA-F]{4})""")  # Any other backslash is part of the name.
WHOLE_NUMBER = re.compile(r"[-+]?\d{1,300}")
# What Tree and numpy print around a tree, and the quote that Lisp puts before a list.
WRAPPING = re.compile(
    r"(?:\w+\.)?(?:Tree|array)\((.*?)(?:,\s*maximizing=(True|False)|,\s*dtype=\w+)?\)|'(\(.*\))",
    re.DOTALL,
)
# A number with a decimal comma or with commas for thousands.
COMMA_NUMBER = r"(?<![\w.])(?<!\d,)\d+(?:(?:\.\d{3})*,\d+|(?:,\d{3})+(?:\.\d+)?)(?![\w.]|,\S)"
# Such as 3,5 in a list whose other commas have a space after them, or any 1,000 or 1 000.
DOUBTFUL_NUMBER = re.compile(
    rf",\s+[-+]?({COMMA_NUMBER})|({COMMA_NUMBER})(?=[,;]?\s+[^\s)\]}}])"
    r"|(?<![\w.])([1-9]\d*[, ]0\d\d)"
)


def parse_number(word: str) -> float | None:
    word = plain_text(word).strip()
    if WHOLE_NUMBER.fullmatch(word):
        return int(word)
    return float(word) if NUMBER.fullmatch(word) else None


def parse_tree(text: str) -> tuple[Any, bool | None]:
    """The tree as lists and dicts, and the `maximizing=` that its repr may end with."""
    if len(text) > 20 * MAX_NODES:
        raise BadBoardError(TOO_BIG)
    text = unwrapped_text(text).strip()
    maximizing = None
    if wrapped := WRAPPING.fullmatch(text):
        text = wrapped[1] or wrapped[3] or ""
        maximizing = {"True": True, "False": False}.get(wrapped[2])
    return _Parser(text).tree(), maximizing


class _Parser:
    """A recursive descent parser."""

    def __init__(self, text: str) -> None:
        self.tokens: list[tuple[str, str]] = TOKEN.findall(text)[::-1]  # pop() gives the next.
        self.space = ""  # What followed the last token that was taken.
        self.separators: set[str] = set()  # What has stood between two numbers.
        self.bare_names: list[str] = []  # Those without quotes.
        unquoted = plain_text(QUOTED_AFTER_A_SIGN.sub("name", text))
        self.has_commas = "," in unquoted
        if doubtful := DOUBTFUL_NUMBER.search(unquoted):
            raise BadBoardError(
                f"Is {doubtful[0].strip(', ')[:20]} one number, or two leaves? Write a decimal "
                "like 3.5 and thousands like 1000. Between two leaves, put a comma and a space."
            )

    def tree(self) -> Any:
        tree = self._node(0)
        if self.tokens:
            self._refuse("nothing more", self._take())
        if len(self.separators) > 1:
            raise BadBoardError(
                f"Some numbers have commas between them, and others only spaces. {EXAMPLE}"
            )
        if isinstance(tree, list) and len(self.bare_names) == 1:  # The x in [x, 3] may be a leaf.
            self._refuse("a number, or a name in quotes,", self.bare_names[0])
        return tree

    def _node(self, depth: int) -> Any:
        if depth > MAX_DEPTH + 1:  # A dict that names the root adds a level of brackets.
            raise BadBoardError(TOO_BIG)
        word = self._peek()
        if word.upper() in PLAYERS:
            self._take()
            if self._peek() not in CLOSERS:
                self._refuse("an opening bracket", self._take())
            return Turn(word.upper(), self._node(depth))
        if word in CLOSERS:
            return self._children(depth + 1)
        number = parse_number(word)
        if number is None:
            self._refuse("a number or an opening bracket", self._take())
        self._take()
        return number

    def _children(self, depth: int) -> Any:
        closer = CLOSERS[plain_text(self._take())]
        children: dict[Any, Any] = {}  # By name in a dict, and by index in a list.
        while self._peek() != closer:
            key: Any = len(children)
            if closer == "}":
                key = _unquoted(self._take())
                if key in children:
                    raise named_twice(key)
                self._expect(":", "a colon")
            is_name = closer != "}" and self._is_at_name()
            children[key] = self._name() if is_name else self._node(depth)
            self._separator(closer, after=children[key])
        self._take()
        return children if closer == "}" else list(children.values())

    def _is_at_name(self) -> bool:
        word = self._peek()
        if word.upper() in PLAYERS:  # Only Lisp writes it inside the brackets: (max 3 12).
            return not self.has_commas and bool(self.tokens[-1][1])
        return word[:1].isalpha() or word.startswith(("'", '"'))

    def _name(self) -> str:
        word = self._take()
        if word[0].isalpha() and word.upper() not in PLAYERS:
            self.bare_names.append(word)
        return _unquoted(word)

    def _separator(self, closer: str, after: Any) -> None:
        if self._peek() == closer:
            return
        separator = " "
        if self._peek() == ",":
            separator = plain_text(self._take())
        elif not self.tokens or not (self.space or isinstance(after, list)):
            self._refuse(f"a comma or “{closer}”", self._take())
        if isinstance(after, int | float) and parse_number(self._peek()) is not None:
            self.separators.add(separator)

    def _peek(self) -> str:
        word = self.tokens[-1][0] if self.tokens else ""
        return word if word.isascii() else plain_text(word)

    def _take(self) -> str:
        """The next token, as it was typed."""
        word, self.space = self.tokens.pop() if self.tokens else ("", "")
        return word

    def _expect(self, word: str, description: str) -> None:
        if self._peek() != word:
            self._refuse(description, self._take())
        self._take()

    def _refuse(self, wanted: str, word: str) -> NoReturn:
        found = f"has “{word[:20]}”" if word else "ends"
        raise BadBoardError(f"The tree {found} where {wanted} should come. {EXAMPLE}")


def _unquoted(word: str) -> str:
    return ESCAPE.sub(_unescaped, word[1:-1]) if re.fullmatch(QUOTED, word) else word


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if escape[1][0] == "u" else escape[1]
