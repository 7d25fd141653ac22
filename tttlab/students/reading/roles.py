"""What a parameter is likely to be for. Every name that tttlab goes by is in this file.

A role only puts the trials in order. It is a trial call that decides.
"""

import ast
import re
from enum import Enum, auto


class Role(Enum):
    ALPHA = auto()
    BETA = auto()
    MEMO = auto()
    LIMIT = auto()  # How deep to go.
    DEPTH = auto()  # It is not known which way it counts.
    COUNTS_UP = auto()
    COUNTS_MARKS = auto()  # It goes up, and the game is over when it is 9.
    COUNTS_DOWN = auto()
    MOVE = auto()
    BOARD = auto()
    ITERATED = auto()  # The board, or a list of the free squares.
    FLAG = auto()  # Whose turn it is, as True or False.
    PLAYER = auto()
    SEARCH = auto()
    PICKER = auto()
    UNKNOWN = auto()


NAMES = {
    Role.ALPHA: r"^(alpha|alfa|α)$",
    Role.BETA: r"^(beta|β)$",
    Role.SEARCH: r"mini_?max|min_?max|nega_?max|alpha_?beta",
    Role.MEMO: r"memo|cache",
    Role.LIMIT: r"max_?(depth|level|ply)|limit",
    Role.DEPTH: r"depth|level|ply|plies",
    Role.MOVE: r"^(move|action|square|cell)$",
    Role.PICKER: r"move|choose|choice|decision",
    Role.BOARD: r"board|state|grid|game|node|position|field|cells|table|matrix",
    Role.FLAG: r"max|min|^is",
    Role.PLAYER: r"player|mark|symbol|letter|side|colou?r|human|^ai|comp|opp|bot|turn|piece",
}
# The functions of Harvard's CS50 exercise, which fixes their names. Each follows those it calls.
CS50_PARTS = ("player", "actions", "result", "winner", "terminal", "utility")


def role_of(name: str, by_use: Role | None = None) -> Role:
    """By how it is used, if that is known, or else by the name."""
    named = next((role for role, words in NAMES.items() if re.search(words, name.lower())), None)
    if named in (Role.ALPHA, Role.BETA):
        return named
    return by_use or named or Role.UNKNOWN


def roles_by_use(function: ast.FunctionDef) -> dict[str, Role]:
    """The roles that a function's own text shows, whatever its parameters are called."""
    parameters = [each.arg for each in function.args.args]
    roles = dict.fromkeys(_memos_in(function), Role.MEMO)
    for node in ast.walk(function):
        name, role = _use_in(node)
        if name in parameters:
            roles.setdefault(name, role)
    for node in ast.walk(function):
        match node:
            case ast.Compare(ast.Name(name), [ast.Eq() | ast.GtE()], [ast.Constant(9)]):
                roles |= {name: Role.COUNTS_MARKS} if roles.get(name) is Role.COUNTS_UP else {}
    # What is left and is compared with something is a limit for a counter, or else α and β.
    compared: set[str] = set()
    for pair in map(_compared_in, ast.walk(function)):
        if any(roles.get(name) is Role.COUNTS_UP for name in pair):
            roles = dict.fromkeys(pair, Role.LIMIT) | roles
        compared |= pair
    window = [name for name in parameters if name in compared and name not in roles]
    if len(window) == 2:
        roles |= {window[0]: Role.ALPHA, window[1]: Role.BETA}
    loops = [
        node.iter for node in ast.walk(function) if isinstance(node, ast.For | ast.comprehension)
    ]
    iterated = [
        each.args[0]
        if isinstance(each, ast.Call) and ast.unparse(each.func) == "list" and each.args
        else each
        for each in loops
    ]
    names = [each.id for each in iterated if isinstance(each, ast.Name)]
    return {name: Role.ITERATED for name in parameters if name in names} | roles


def _memos_in(function: ast.FunctionDef) -> set[str]:
    """The tables that it looks for a key in, and stores under the same key."""
    looked_up, stored = set(), set()
    for node in ast.walk(function):
        match node:
            case ast.Compare(key, [ast.In() | ast.NotIn()], [ast.Name(name)]):
                looked_up.add((name, ast.unparse(key)))
            case ast.Subscript(ast.Name(name), key, ast.Store()):
                stored.add((name, ast.unparse(key)))
    return {name for name, _ in looked_up & stored}


def _use_in(node: ast.AST) -> tuple[str, Role]:
    """The variable whose role this piece of code shows, if there is one."""
    match node:
        case ast.BinOp(ast.Name(name), step, ast.Constant(1)) | ast.AugAssign(
            ast.Name(name), step, ast.Constant(1)
        ) if isinstance(step, ast.Add | ast.Sub):
            return name, Role.COUNTS_UP if isinstance(step, ast.Add) else Role.COUNTS_DOWN
        case ast.Subscript(ast.Name(name)) | ast.Attribute(ast.Name(name)):
            return name, Role.BOARD
        case ast.If(ast.Name(name)) | ast.IfExp(ast.Name(name)):
            return name, Role.FLAG
        case ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(str())]):
            return name, Role.PLAYER
    return "", Role.UNKNOWN


def _compared_in(node: ast.AST) -> set[str]:
    match node:
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            sides = [left, right]
        case ast.Call(ast.Name("max" | "min"), sides):
            pass
        case _:
            sides = []
    return {side.id for side in sides if isinstance(side, ast.Name)}
