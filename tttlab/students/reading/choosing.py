"""Decides which function of a program to ask, and which of the three forms it is in."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any

from ...board import Board
from ...engine.counting import ignore_progress
from ...engine.options import Options
from ...support.checks import is_pair, sign, takes_one_argument
from ...support.wording import brief, listed
from ...tracing.call_graph import CallGraph
from ..marking.truth import settled_boards
from ..running.loading import Loader
from ..running.snapshots import left_as_found
from ..running.stubs import StubUse
from .answers import Answer
from .calls import BOARD_NAME, homes_in, is_understood
from .cs50 import PARTS, Cs50Subject
from .foreign import ForeignSubject, foreign_subject, how_to_call
from .formats import (
    CONVENTIONS,
    NO_VALUE,
    Format,
    best_scale,
    choose_format,
    gives_moves,
    scales_for,
)
from .forms import CS50_FORM
from .running import STUDENTS_ERRORS
from .scales import FOR_LAST_MOVER
from .subjects import SCALE, Subject, UnsupportedError, Way
from .symbols import GRID
from .targets import SEARCH_NAME, Target, targets_in


def checked_source(source: Any) -> Any:
    """A function, a module, or the Path of a file that exists."""
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise ValueError(f"There is no file {path}. Check the name and the folder.")
        return path
    if not callable(source) and not hasattr(source, "__dict__"):
        raise TypeError(
            f"A program must be a function, a module, or the path of a .py file or a notebook, "
            f"not {brief(source)}. Pass a function without ()."
        )
    return source


def subject_for(source: Any, function: str | None = None, returns: str = "value") -> Subject:
    """Loads and tries the student's code, so call it under `guarded` or `muted`."""
    if callable(source):
        name = getattr(source, "__name__", "<")
        target = Target("your function" if name.startswith("<") else name, source)
        return _with_scale_of_leaves(_subject(None, [target], [target], StubUse(), returns))
    loader = Loader(source) if isinstance(source, Path) else None
    module = loader.load() if loader else source
    everything = targets_in(module, own_only=loader is not None)
    chosen = [
        each for each in everything if each.leads_to_search or SEARCH_NAME.search(each.name.lower())
    ]
    if function:
        chosen = [
            each for each in everything if function in (each.name, each.name.rpartition(".")[2])
        ]
    passed_over = loader.passed_over if loader else []
    file = source.stem if loader and source.suffix == ".py" else ""
    if not chosen:
        raise _nothing_to_ask(function, everything, passed_over)
    if function and chosen[0].is_search:  # It is to be marked alone, or with its partner.
        everything = [each for each in everything if each.is_search]
    try:
        use = loader.stub_use if loader else StubUse()
        subject = _subject(module, chosen, everything, use, returns)
    except UnsupportedError as error:
        raise UnsupportedError(error.reason, how_to_call(chosen[0], file)) from None
    use.reset()
    subject.stub_use = use
    if isinstance(subject, ForeignSubject):
        subject.passed_over, subject.advice = passed_over, how_to_call(chosen[0], file)
    asked = [each for each in everything if each.name in [way.name for way in subject.ways]]
    others = [each for each in chosen if each.is_search and not each.plays_the_game]
    subject.other_searches = [
        each.name for each in others if not any(a.reaches(each) for a in asked)
    ]
    return _with_scale_of_leaves(subject)


def _with_scale_of_leaves(subject: Subject) -> Subject:
    """A bug in the loop can garble every answer. What it gives for finished games still tells."""
    way = subject.main
    if way is None or not way.scales or way.fit == 1:
        return subject
    options, leaves = Options(limit=1_000), list[tuple[Any, Board]]()
    for board in settled_boards()[::2]:
        with suppress(Exception), left_as_found(subject.graph().values):
            nodes = way.program().record(board, options, ignore_progress).root.walk()
            leaves += [(node.returned, node.position) for node in nodes if node.kind == "leaf"]
    leaves = [(value, board) for value, board in leaves if value is not None]
    for scale in way.scales if {"X", "O"} <= {board.winner for _, board in leaves} else ():
        if scale[:2] != FOR_LAST_MOVER[:2] and all(
            sign(scale.for_max(v, b)) == b.score for v, b in leaves
        ):
            subject.main = replace(way, scales=[scale, *way.scales])
            break
    return subject


def _nothing_to_ask(
    function: str | None, everything: list[Target], passed_over: list[BaseException]
) -> BaseException:
    if unreadable := [error for error in passed_over if isinstance(error, SyntaxError)]:
        return unreadable[0]  # The search may be in the cell that Python could not read.
    names = [target.name for target in everything]
    has = f"It defines {listed(names[:12])}." if names else "It defines no function of its own."
    reason = f"It has no function {function}." if function else "No minimax was found in it."
    return UnsupportedError(f"{reason} {has}", f"Name one with function=. {how_to_call(None)}")


def _subject(
    module: Any, chosen: list[Target], everything: list[Target], use: StubUse, returns: str
) -> Subject:
    first = chosen[0]
    takes_one = first.owner is None and takes_one_argument(first.thing)
    if first.uses_our_board or first.code is None:
        for target in [first, *(each for each in everything if each.reaches(first))]:
            if target.owner is None and takes_one_argument(target.thing):
                return board_subject(target.name, target.thing, returns)
        if flagged := _with_turn_flag(first):
            return board_subject(first.name, flagged, returns, first)
    may_be_cs50 = (
        module is not None and first.name == "minimax" and takes_one and _has_cs50_marks(module)
    )
    if may_be_cs50 and _plays_as_in_cs50(first.thing):
        return Cs50Subject(module)
    parts = sum(hasattr(module, name) for name in PARTS)
    if may_be_cs50 and parts == len(PARTS) and _starts_as_in_cs50(module):
        return Cs50Subject(module)
    foreign = foreign_subject(chosen, everything, use)
    if foreign:
        forms = [call.form for reading in foreign.readings for call in reading.calls.values()]
        is_cs50 = may_be_cs50 and parts == len(PARTS) and forms[0] == CS50_FORM
        foreign.advice = how_to_call(first)
        return Cs50Subject(module) if is_cs50 else foreign
    if may_be_cs50 and parts == len(PARTS):
        return Cs50Subject(module)
    if takes_one and _could_take_our_board(first):
        return board_subject(first.name, first.thing, returns)
    raise UnsupportedError(
        f"No way to call {first.name} was found in which it plays legal moves on a 3×3 board, "
        "or several were, and they disagree.",
        how_to_call(first),
    )


def _has_cs50_marks(module: Any) -> bool:
    return [
        getattr(module, name, usual) for name, usual in (("X", "X"), ("O", "O"), ("EMPTY", None))
    ] == ["X", "O", None]


def _starts_as_in_cs50(module: Any) -> bool:
    with suppress(*STUDENTS_ERRORS):
        return bool(module.initial_state() == CS50_FORM.build(Board()))
    return False


def _plays_as_in_cs50(minimax: Callable[[Any], Any]) -> bool:
    samples = _samples(lambda board: minimax(CS50_FORM.build(board)), minimax)
    moves = [Format(NO_VALUE).read(raw, b).move for b, raw in samples.items() if is_pair(raw)]
    return len([move for move in moves if move is not None]) == len(samples)


def _could_take_our_board(target: Target) -> bool:
    """It names nothing of a Board's, so it must at least not choke on one, or keep its own."""
    names = [each.name for each in target.parameters()[:1]]
    if any(is_understood(name) and not BOARD_NAME.search(name.lower()) for name in names):
        return False
    if any(homes_in(target.namespace, target.names)) or target.undefined_boards(BOARD_NAME):
        return False
    with left_as_found(target.graph.values):
        try:
            target.thing(settled_boards()[0])
        except STUDENTS_ERRORS as error:
            return "Board" not in str(error)
    return True


def _with_turn_flag(target: Target) -> Callable[[Board], Any] | None:
    """For minimax(board, depth, is_max) on a Board, where the names leave no doubt."""
    if target.owner:
        return None
    makers: dict[str, Callable[[Board], Any]] = {}
    for parameter in target.parameters()[1:]:
        name = parameter.name
        if parameter.default is not parameter.empty:
            continue
        if name in ("alpha", "beta"):
            makers[name] = lambda board, end=(-inf if name == "alpha" else inf): end  # type: ignore[misc]
        elif re.fullmatch(r"(is_?)?max(imi[sz]\w+)?(_?player|_?turn)?", name.lower()):
            makers[name] = lambda board: board.maximizing
        elif name == "depth":
            counts_down = target.counts("depth", "-")
            makers[name] = (lambda board: board.moves_left + 1) if counts_down else lambda board: 0
        else:
            return None
    return lambda board: target.thing(board, **{name: make(board) for name, make in makers.items()})


def _samples(ask: Callable[[Board], Any], code: Any) -> dict[Board, Any]:
    samples = {}
    with left_as_found(CallGraph(code).values):
        for board in settled_boards():
            try:
                samples[board] = ask(board)
            except STUDENTS_ERRORS:
                samples[board] = None  # The check proper meets this crash again, and explains it.
    return samples


def board_subject(
    name: str, function: Callable[[Board], Any], returns: str, target: Target | None = None
) -> Subject:
    """A function on tttlab's own Board."""
    code = target.thing if target else function
    samples = _samples(function, code)
    format = (
        Format(NO_VALUE) if returns == "move" else choose_format(samples, None, CONVENTIONS[:1])
    )
    if format.has_value and format.slot != 0 and not gives_moves(format, samples):
        format = replace(format, convention=None)

    def ask(board: Board) -> Answer:
        raw = function(board)
        answer = format.read(raw, board)
        if answer.gives_move and board.grid is not GRID:
            with suppress(ValueError, TypeError):
                square = board.grid.square_of(answer.named)
                return replace(answer, move=square if square in board.moves() else None)
        return answer

    answers = {board: format.read(raw, board) for board, raw in samples.items()}
    values = {board: answer.value for board, answer in answers.items()}
    scales = [best_scale(values)[0], *scales_for(values)] if format.has_value else []
    has_moves = any(answer.gives_move for answer in answers.values())
    call = f"{name}({', '.join(each.name for each in target.parameters())})" if target else name
    what = SCALE if scales else "it returns a move"
    way = Way(name, ask, [code], scales, has_moves, takes_our_board=True, fit=best_scale(values)[1])
    return Subject(f"{call} on a Board; {what}", way)
