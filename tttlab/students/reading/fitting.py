"""Chooses among the possible calls of a function, by the marks that the program itself writes.

A call is judged on a few boards near the end: is each new mark the right side's, is the board left
as it was, and are finished games scored consistently? Whether it picks the best move is never
asked, so that no reading is chosen for hiding a bug.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...board import Board
from ...engine.counting import Tally, ignore_progress
from ...support.checks import sign
from ...tracing.call_graph import CallGraph
from ...tracing.visits import Visit
from ...tracing.walker import Walker
from ..marking.truth import scores, settled_boards
from .calls import DEPTHS, Call, calls_to_try, homes_in
from .following import Follower
from .formats import CLEAR_FIT, CONVENTIONS, Format, best_scale, choose_format
from .forms import symbol_sets, symbols_in
from .own_boards import Fault, OwnBoards
from .running import STUDENTS_ERRORS, Runner
from .symbols import Symbols
from .targets import Target

# Nobody can win at once here, so a program with shortcuts for that must still search.
PROBES = {"X": Board("XOX/.O./OX."), "O": Board("XOX/.O./.X.")}
ILLEGAL = (Fault.WRONG_SIDE, Fault.UNKNOWN)  # A move left on the board is a bug, but no misreading.
MOST_TRIALS, MOST_TRIAL_NODES, MOST_RIVALS = 12_000, 500, 8


class Fit(NamedTuple):
    """How well a call fits. Each field outranks those after it."""

    moves_legally: bool
    has_only_these_symbols: bool = False
    is_legal_throughout: bool = False
    finishes: bool = False
    reaches_the_end: bool = False
    restores_board: bool = False


PERFECT = Fit(True, True, True, True, True, True)


@dataclass(frozen=True)
class Reading:
    """The call for each side that the function plays, and where its value and move are."""

    calls: dict[str, Call]
    format: Format
    samples: dict[Board, Any]
    is_in_doubt: bool  # Do other calls fit as well, and give other answers?
    crashes: bool


class _Impatient:
    """Ends a trial at its first move, if that shows the call to be a misreading."""

    def enter(self, visit: Visit) -> None:
        if visit.depth == 1 and visit.fault in ILLEGAL:
            raise ValueError

    def leave(self, visit: Visit) -> None:
        """Nothing is learned here."""


class Fitter:
    def __init__(self, runner: Runner) -> None:
        self.runner, self.trials = runner, 0

    def read(self, group: list[Target], like: Call | None = None) -> Reading | None:
        """`group` is one function, or a pair such as max_value and min_value.

        With `like`, the board must be written as it is in that call.
        """
        best: dict[str, list[Call]] = {}
        best_rank: list[Fit] = []
        for calls in self._candidates(group, like):
            if best and all(fit.has_only_these_symbols for fit in best_rank[: len(best)]):
                # The marks are settled. What is left open is the blank and the container.
                known = [call for calls_of_side in best.values() for call in calls_of_side]
                if (calls[0].form.x, calls[0].form.o) != (known[0].form.x, known[0].form.o):
                    break
                if best_rank[0] == PERFECT and not _same_marks(calls[0], best):
                    continue
                wanted = {_arguments_of(call) for call in known}
                calls = [call for call in calls if _arguments_of(call) in wanted]
            winners, rank = self._winners(calls)
            if winners and rank > best_rank:
                best, best_rank = winners, rank
            elif winners and rank == best_rank and _same_marks(calls[0], best):
                best = {side: best[side] + winners.get(side, []) for side in best}
        is_a_guess = best and not best_rank[0].has_only_these_symbols and self.trials >= MOST_TRIALS
        return self._settle(best, not best_rank[0].finishes) if best and not is_a_guess else None

    def _winners(self, calls: list[Call]) -> tuple[dict[str, list[Call]], list[Fit]]:
        """The calls that fit best on each side's turn, and how well, the better side first."""
        winners, rank = {}, []
        for side, board in PROBES.items():
            fits = {call: self._fit(call, board) for call in calls}
            rank.append(max(fits.values(), default=Fit(False)))
            if rank[-1].moves_legally:
                winners[side] = [call for call, fit in fits.items() if fit == rank[-1]]
        self.runner.snapshots.clear()
        return winners, sorted(rank, reverse=True)

    def _candidates(self, group: list[Target], like: Call | None) -> Iterator[list[Call]]:
        first = group[0]
        owners = [
            first.namespace,
            *first.games(),
            *(getattr(f, "__self__", None) for f in first.functions("X", "O")),
        ]
        boards = [home.get() for owner in owners if owner for home in homes_in(owner, first.names)]
        symbols = symbols_in(CallGraph(first.thing, first.owner, *owners[1:]), boards)
        words = [s for s in symbols if str(s).lower() in ("max", "min", "ai", "human", "computer")]
        sets = [(like.form.x, like.form.o, like.form.blank)] if like else symbol_sets(symbols)
        for each in sets:
            by_container: dict[str, list[Call]] = {}
            for target in group:
                for calls in calls_to_try(target, each, words):
                    by_container.setdefault(calls[0].form.container, []).extend(calls)
            for calls in by_container.values():
                is_like = like is None or calls[0].homes or calls[0].form == like.form
                if is_like and self.trials < MOST_TRIALS:
                    yield calls

    def _fit(self, call: Call, board: Board) -> Fit:
        self.trials += 1
        form, graph = call.form, call.target.graph
        root = Visit(board, None, None)
        walker = Walker(root, Tally(MOST_TRIAL_NODES, ignore_progress), _Impatient())
        own_boards = OwnBoards([board], graph.names)
        own_boards.symbols = Symbols({form.x: "X", form.o: "O"}, set(), board.to_move)
        finishes = False
        graph.empty_caches()
        with suppress(*STUDENTS_ERRORS):
            Follower(walker, graph, own_boards).run(lambda _: self.runner.call(call, board))
            finishes = True
        children = list(root.tried.values())
        if not children or children[0].fault or any(c.fault in ILLEGAL for c in children):
            return Fit(False)
        visits = [root]
        for visit in visits:
            visits.extend(visit.tried.values())
        is_legal = not any(visit.fault for visit in visits)
        strangers = own_boards.symbols.strangers(form.cells(Board()))
        reaches_the_end = all(visit.tried or visit.position.is_over for visit in visits)
        restores = not self.runner.changed or not call.target.is_search
        return Fit(True, not strangers, is_legal, finishes, reaches_the_end, restores)

    def _settle(self, rivals: dict[str, list[Call]], crashes: bool) -> Reading:
        """Among calls that write the same marks, takes those that score finished games best."""
        calls, samples, is_in_doubt = {}, dict[Board, Any](), False
        for side, each in rivals.items():
            written = each[0].target.written_boards
            each = [call for call in each if any(map(call.form.could_hold, written))] or each
            tried = {call: self._samples(call, side) for call in each[: 2 * MOST_RIVALS]}
            shares = {call: _value_share(answers) for call, answers in tried.items()}
            best = [call for call in tried if shares[call] == max(shares.values())]
            calls[side] = best[0]
            samples |= tried[best[0]]
            has_values = shares[best[0]] >= CLEAR_FIT
            others = [
                call for call in best[1:] if not (has_values and _differs_in_depth(call, best[0]))
            ]
            if others:
                verdicts = {
                    self._behaviour(c, side, tried[c]) for c in [best[0], *others[:MOST_RIVALS]]
                }
                is_in_doubt = is_in_doubt or len(verdicts) > 1
        format = choose_format(samples, self.runner.holder, CONVENTIONS)
        return Reading(calls, format, samples, is_in_doubt, crashes)

    def _samples(self, call: Call, side: str) -> dict[Board, Any]:
        return self._answers(call, [board for board in settled_boards() if board.to_move == side])

    def _answers(self, call: Call, boards: list[Board]) -> dict[Board, Any]:
        answers = {}
        for board in boards:
            try:
                answers[board] = self.runner.call(call, board)
            except STUDENTS_ERRORS:
                answers[board] = None
        return answers

    def _behaviour(self, call: Call, side: str, samples: dict[Board, Any]) -> tuple[Any, ...]:
        """What a call says on a spread of boards, in a form that does not depend on its scale."""
        boards = [b for b in scores() if not b.is_over and b.moves_left <= 5 and b.to_move == side]
        format = choose_format(samples, None, CONVENTIONS)
        scale, _ = best_scale({b: format.read(raw, b).value for b, raw in samples.items()})
        said = []
        for board, raw in self._answers(call, boards[:: len(boards) // 40]).items():
            answer = format.read(raw, board)
            value = None if answer.value is None else sign(scale.for_max(answer.value, board))
            said.append(
                (value, None if answer.move is None else sign(scores()[board.play(answer.move)]))
            )
        return tuple(said)


def _value_share(samples: dict[Board, Any]) -> float:
    format = choose_format(samples, None, CONVENTIONS)
    return best_scale({board: format.read(raw, board).value for board, raw in samples.items()})[1]


def _arguments_of(call: Call) -> str:
    return f"{call.target.name}{call.arguments}"


def _same_marks(call: Call, best: dict[str, list[Call]]) -> bool:
    form = next(iter(best.values()))[0].form
    return (call.form.x, call.form.o, call.form.container) == (form.x, form.o, form.container)


def _differs_in_depth(call: Call, other: Call) -> bool:
    """A depth is taken from the plainest choice that fits, so another one is no rival."""
    return any(
        repr(value) != repr(other.arguments.get(name))
        and any(other.arguments.get(name) is depth for depth in DEPTHS)
        for name, value in call.arguments.items()
    )
