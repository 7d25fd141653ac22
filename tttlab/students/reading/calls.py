"""One guess at how to call a function of a program's: its board, and its other arguments."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice, product
from math import inf
from typing import Any, NamedTuple

from ...board import Board
from .cells import attributes_of, cells_of, holders_in
from .forms import CONTAINERS, Form, container_of, refill
from .targets import Target

BOARD_NAME = re.compile(r"board|state|grid|game|node|position|field|cells|table|matrix|^b$|^s$")
FLAG_NAME = re.compile(r"max|min|^is|turn")
PLAYER_NAME = re.compile(r"player|mark|symbol|letter|side|colou?r|human|^ai|comp|opp|bot|turn")
DEPTH_NAME = re.compile(r"depth|level|ply|plies|limit")
MOST_COMBINATIONS = 400


class Recipe(NamedTuple):
    """An argument that depends on the position. `text` is how a report writes it."""

    text: str
    make: Callable[[Board], Any]


THE_BOARD = Recipe("board", lambda board: None)
COUNTING_UP = [0, Recipe("marks made", lambda board: 9 - board.moves_left)]
COUNTING_DOWN = [
    Recipe("empty squares", lambda board: board.moves_left),
    Recipe("empty squares + 1", lambda board: board.moves_left + 1),
]
DEPTHS = [*COUNTING_UP, *COUNTING_DOWN]
NEW_DICT = Recipe("{}", lambda board: {})


class Home(NamedTuple):
    """A variable or an attribute in which the program keeps a board."""

    owner: Any  # A namespace's dict, or an object.
    name: str

    def get(self) -> Any:
        owner = self.owner
        return owner.get(self.name) if isinstance(owner, dict) else getattr(owner, self.name, None)

    def set(self, value: Any) -> None:
        if isinstance(self.owner, dict):
            self.owner[self.name] = value
        else:
            object.__setattr__(self.owner, self.name, value)


def homes_in(owner: Any, names: set[str]) -> Iterator[Home]:
    """The boards that the code names, in a namespace or an object, or in the objects in it."""
    members = owner if isinstance(owner, dict) else attributes_of(owner)
    for name in sorted(names & members.keys()):
        for path, _ in holders_in(members[name]):
            if not path:
                yield Home(owner, name)
            elif set(path) <= names:
                yield Home(reduce(getattr, path[:-1], members[name]), path[-1])


@dataclass(frozen=True, eq=False)
class Call:
    target: Target
    form: Form
    function: Callable[..., Any]  # Bound to an object, if the target is a method.
    arguments: dict[str, Any]
    homes: list[Home]

    def set_up(self, board: Board) -> tuple[dict[str, Any], list[Any]]:
        """Puts a position wherever the program looks for one. Returns arguments and boards."""
        form, holders = self.form, []
        for home in self.homes:
            if cells_of(home.get()) is None or not refill(home.get(), form.cells(board)):
                home.set(form.build(board))
            holders.append(home.get())
        for owner in [self.target.namespace, *(home.owner for home in self.homes)]:
            members = owner if isinstance(owner, dict) else attributes_of(owner)
            for name in self.target.turn_names & members.keys():
                if type(members[name]) is type(form.x) and members[name] in (form.x, form.o):
                    Home(owner, name).set(form.symbol(board.to_move))
        arguments = {}
        for name, value in self.arguments.items():
            if value is THE_BOARD:
                # The code may know one board both as its argument and as a global.
                holders = holders or [form.build(board)]
                value = holders[0]
            arguments[name] = value.make(board) if isinstance(value, Recipe) else value
        return arguments, holders

    def describe(self, other: Call) -> str:
        """The call in writing. An argument that is different on the other side goes by its name."""
        texts = []
        for name, value in self.arguments.items():
            theirs = other.arguments.get(name, value)
            if value is THE_BOARD or any(holders_in(value)):
                texts.append(name)
            elif isinstance(value, Recipe):
                texts.append(value.text)
            else:
                texts.append(repr(value) if repr(value) == repr(theirs) else name)
        return f"{self.target.name}({', '.join(texts)})"


def calls_to_try(
    target: Target, symbols: tuple[Any, Any, Any], words: list[str]
) -> Iterator[list[Call]]:
    """For each container in turn, every likely call of a target that uses these symbols."""
    x, o, blank = symbols
    parameters = target.parameters()
    named = [each for each in parameters if BOARD_NAME.search(each.name.lower())]
    first = (named or parameters)[:1]
    takes_board = bool(named) or (bool(first) and not _has_other_role(first[0].name))
    by_container: dict[str, list[Call]] = {}
    for function, game in product(target.functions(x, o), [None, *target.games()]):
        owners = [target.namespace, getattr(function, "__self__", None), game]
        homes = [home for owner in owners if owner for home in homes_in(owner, target.names)]
        homes = [home for home in homes if Form("", x, o, blank).could_hold(home.get())]
        if game and not (takes_board and homes):
            continue
        containers = [container_of(homes[0].get())] if homes else list(CONTAINERS)
        homes += [Home(target.namespace, name) for name in target.undefined_boards(BOARD_NAME)]
        if not homes and not takes_board:
            continue
        options = {each.name: _options(target, each, x, o, words) for each in parameters}
        if takes_board:
            options[first[0].name] = [game or THE_BOARD]
        options = {name: values for name, values in options.items() if values}
        for container in containers:
            if "array" in container and not target.uses_numpy:
                continue
            if (
                "index 1" in container
                and not homes
                and not re.search(r"\b10\b|\[9\]", target.source)
            ):
                continue
            form = Form(container, x, o, blank)
            by_container.setdefault(container, []).extend(
                Call(target, form, function, dict(zip(options, values, strict=True)), homes)
                for values in islice(product(*options.values()), MOST_COMBINATIONS)
            )
    return iter(by_container.values())


def _has_other_role(name: str) -> bool:
    patterns = (FLAG_NAME, PLAYER_NAME, DEPTH_NAME)
    return any(pattern.search(name.lower()) for pattern in patterns) or name in ("alpha", "beta")


def is_understood(name: str) -> bool:
    """Does a parameter's name say what it is for?"""
    return _has_other_role(name) or bool(BOARD_NAME.search(name.lower()))


def _options(
    target: Target, parameter: inspect.Parameter, x: Any, o: Any, words: list[str]
) -> list[Any]:
    """What to try for a parameter that is not the board. Nothing, if its default will do."""
    name, default = parameter.name.lower(), parameter.default
    sides = [True, False, x, o, 1, -1, 2, *words]
    if default is not parameter.empty:
        names_a_side = isinstance(default, bool) or default in (x, o, *words)
        is_about_sides = FLAG_NAME.search(name) or PLAYER_NAME.search(name)
        if DEPTH_NAME.search(name) or not is_about_sides or not (names_a_side or default == 1):
            return []
        return [side for side in sides if type(side) is type(default)]
    if name in ("alpha", "alfa", "α", "a"):
        return [-inf]
    if name in ("beta", "β", "b"):
        return [inf]
    if DEPTH_NAME.search(name):
        if re.search("max|limit|left|remain", name):
            return COUNTING_DOWN
        goes_up, goes_down = (target.counts(r"\w*(depth|level|ply)", sign) for sign in "+-")
        return DEPTHS if goes_up == goes_down else COUNTING_UP if goes_up else COUNTING_DOWN
    if not _has_other_role(name) and target.counts(parameter.name, "+-"):
        return COUNTING_DOWN if target.counts(parameter.name, "-") else COUNTING_UP
    if re.search("memo|cache|table", name):
        return [NEW_DICT]
    if PLAYER_NAME.search(name) and not FLAG_NAME.search(name):
        sides = [x, o, *sides]
    if not _has_other_role(name):
        sides = [*sides, *DEPTHS]
    return list({repr(side): side for side in sides}.values())
