"""Parses a tree's text, such as [[4, 9], [1, 7]] or max(min(4, 9), 1), into lists and dicts."""

import re
from typing import Any, NoReturn

from ..position import BadBoardError
from ..support.pasting import plain_text, unwrapped_text
from .notation import EXAMPLE, MAX_DEPTH, MAX_NODES, NUMBER, PLAYERS, TOO_BIG, Turn, named_twice

CLOSERS = {"[": "]", "(": ")", "{": "}"}
QUOTED = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[“‘][^“”‘]*?[”’](?![’”])""")
# Quoted text, a word, or one sign.
TOKEN = re.compile(rf"{QUOTED.pattern}|[^\s,:()\[\]{{}}，：（）［］｛｝]+|\S")
QUOTED_AFTER_A_SIGN = re.compile(
    rf"(?<=[\s,(\[{{])(?:{QUOTED.pattern})"
)  # The ' in B' opens no quote.
ESCAPE = re.compile(r"""\\([\\'"]|u[0-9a-fA-F]{4})""")  # Any other backslash is part of the name.
LISP_CALL = re.compile(r"\(\s*(max|min)\s", re.IGNORECASE)  # Such as (max 3 12).
# Such as [max [3 5] [2 9]], where no other node names its player.
LONE_PLAYER = re.compile(r"[(\[]\s*(max|min)\s+[(\[](?!.*(max|min))", re.IGNORECASE | re.DOTALL)
PLAYERS_EXAMPLE = "Write it like max(min(3, 5), min(2, 9))."
COMMA_BETWEEN_NUMBERS = re.compile(r"\d\.?\s*,\s*[-+.]?\d")
SPACE_BETWEEN_NUMBERS = re.compile(r"\d\.?\s+[-+.]?\d")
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
    unquoted = plain_text(QUOTED_AFTER_A_SIGN.sub("name", text))
    if doubtful := DOUBTFUL_NUMBER.search(unquoted):
        raise BadBoardError(
            f"Is {doubtful[0].strip(', ')[:20]} one number, or two leaves? Write a decimal "
            "like 3.5 and thousands like 1000. Between two leaves, put a comma and a space."
        )
    if COMMA_BETWEEN_NUMBERS.search(unquoted) and SPACE_BETWEEN_NUMBERS.search(unquoted):
        raise BadBoardError(
            f"Some numbers have commas between them, and others only spaces. {EXAMPLE}"
        )
    if "," not in unquoted:
        text = LISP_CALL.sub(r" \1(", text)
    if LONE_PLAYER.match(text):
        raise BadBoardError(
            f"Is the player for the root, or for its first child? {PLAYERS_EXAMPLE}"
        )
    tokens = TOKEN.findall(text)[::-1]  # So that pop() gives the next.
    tree = _node(tokens, 0)
    if tokens:
        _refuse("nothing more", tokens)
    return tree, maximizing


def _node(tokens: list[str], depth: int) -> Any:
    """Parses one node by recursive descent, and removes its tokens."""
    if depth > MAX_DEPTH + 1:  # A dict that names the root adds a level of brackets.
        raise BadBoardError(TOO_BIG)
    word = _peek(tokens)
    if word.upper() in PLAYERS:
        tokens.pop()
        if _peek(tokens) not in CLOSERS:
            _refuse("an opening bracket", tokens)
        children = _node(tokens, depth)
        if isinstance(children, list) and len(children) == 1 and isinstance(children[0], list):
            raise BadBoardError(
                f"The inner brackets after “{word}” could be its only child, or the list of its "
                f"children. {PLAYERS_EXAMPLE}"
            )
        return Turn(word.upper(), children)
    if word in CLOSERS:
        tokens.pop()
        return _children(tokens, CLOSERS[word], depth + 1)
    number = parse_number(word)
    if number is None:
        _refuse("a number, a name in quotes or an opening bracket", tokens)
    tokens.pop()
    return number


def _children(tokens: list[str], closer: str, depth: int) -> Any:
    children: dict[Any, Any] = {}  # By name in a dict, and by index in a list.
    while _peek(tokens) != closer:
        if not tokens:
            _refuse(f"a comma or “{closer}”", tokens)
        if closer == "}":
            name = _unquoted(tokens.pop())
            if name in children:
                raise named_twice(name)
            if _peek(tokens) != ":":
                _refuse("a colon", tokens)
            tokens.pop()
            children[name] = _node(tokens, depth)
        elif QUOTED.fullmatch(tokens[-1]):
            children[len(children)] = _unquoted(tokens.pop())
        else:
            children[len(children)] = _node(tokens, depth)
        if _peek(tokens) == ",":
            tokens.pop()
    tokens.pop()
    return children if closer == "}" else list(children.values())


def _peek(tokens: list[str]) -> str:
    return plain_text(tokens[-1]) if tokens else ""


def _refuse(wanted: str, tokens: list[str]) -> NoReturn:
    found = f"has “{tokens[-1][:20]}”" if tokens else "ends"
    raise BadBoardError(f"The tree {found} where {wanted} should come. {EXAMPLE}")


def _unquoted(word: str) -> str:
    return ESCAPE.sub(_unescaped, word[1:-1]) if QUOTED.fullmatch(word) else word


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if escape[1][0] == "u" else escape[1]
