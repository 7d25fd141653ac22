"""How to take a program's answers: which part is the value, and whose side it is counted from."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import median_low
from typing import Any, NamedTuple

from ..board import Board
from ..engine.orders import is_same_move
from ..engine.truth import true_value
from ..position import Move, Position
from ..support.checks import is_number, is_pair, sign
from ..support.wording import number
from .contract import Call
from .samples import sample_positions
from .state import attributes_of

# A value times this is the value for MAX: on MAX's turn, and on MIN's.
SIGNS = {"X": (1, 1), "O": (-1, -1), "mover": (1, -1), "last mover": (-1, 1)}
# A loss scores below 0, a draw 0, and a win above 0.
BY_SIGN = {-1.0: -1e-12, 0: 0, 1: 1e-12}

Values = Sequence[tuple[Position, float]]
Answers = Mapping[Any, Any]  # For each position, what was returned or raised.


class Answer(NamedTuple):
    """`value` and `move` are None if they are missing or make no sense."""

    raw: Any
    value: float | None = None
    move: Move = None
    named: Any = None  # The part of `raw` that should name a move.


def without_numpy(thing: Any) -> Any:
    return thing.tolist() if hasattr(type(thing), "tolist") else thing


def parts_of(raw: Any) -> dict[Any, Any]:
    """The parts of a tuple, a list, a dict or an object, by their index or name."""
    raw = without_numpy(raw)
    if isinstance(raw, tuple | list):
        return dict(enumerate(raw))
    if is_number(raw):  # A Fraction has attributes, but it is one value.
        return {}
    return raw if isinstance(raw, dict) else attributes_of(raw)


def as_value(part: Any) -> float | None:
    return without_numpy(part) if is_number(part) else None


def legal_move(named: Any, position: Position) -> Move:
    """The legal move that something names, or None."""
    with suppress(ValueError, TypeError):
        if isinstance(position, Board):
            named = position.grid.square_of(without_numpy(named))
        return next((move for move in position.moves() if is_same_move(move, named)), None)
    return None


def is_best(move: Move, position: Position) -> bool:
    return move is not None and true_value(position.play(move)) == true_value(position)


class Scale(NamedTuple):
    """`typical` has the value that the program gives to a loss (−1), a draw (0) and a win (1)."""

    scores_for: str = "X"
    typical: Mapping[float, float] = BY_SIGN

    def sign_at(self, position: Position) -> int:
        return SIGNS[self.scores_for][not position.maximizing]

    def result_at(self, position: Position) -> float:
        """The true value of a position, for the side that this scale counts for."""
        true = position.score if position.is_over else true_value(position)
        return self.sign_at(position) * (true or 0)

    @property
    def draw(self) -> float:
        return self.typical.get(0, 0)

    def error(self, value: float, result: float) -> int:
        """1 if a value is too high for a result, -1 if it is too low, and otherwise 0."""
        for other, typical in self.typical.items():
            if other != result and sign(other - result) != sign(typical - value):
                return sign(other - result)
        return 0

    def requirement(self, board: Position) -> str:
        """What a board must score."""
        if result := self.result_at(board):
            return f"{'above' if result > 0 else 'below'} {number(self.draw)}"
        return "between a win and a loss" if self.draw else "0"

    def ranks_right(self, values: Values) -> bool:
        """Does a better result always have a higher value?"""
        groups = self._by_result(values).values()
        return all(max(worse) < min(better) for worse, better in pairwise(groups))

    def merit(self, values: Values) -> tuple[bool, int, bool]:
        """How well these values fit. A wrong sign can look like "last mover", which is rare."""
        signs = {(sign(value), sign(self.result_at(each))) for each, value in values}
        right_signs = sum(given == true for given, true in signs)
        return self.scores_for != "last mover", right_signs, self.ranks_right(values)

    def fitted_to(self, values: Values) -> "Scale":
        """With the program's own typical values, if those are in the right order."""
        typical = {result: median_low(each) for result, each in self._by_result(values).items()}
        if list(typical) == [-1, 0]:  # The side to move has never won a finished game.
            typical[1] = 2 * typical[0] - typical[-1]
        is_in_order = all(worse < better for worse, better in pairwise(typical.values()))
        return Scale(self.scores_for, typical if is_in_order else BY_SIGN)

    def _by_result(self, values: Values) -> dict[float, list[float]]:
        groups = defaultdict(list)
        for position, value in values:
            groups[self.result_at(position)].append(value)
        return dict(sorted(groups.items()))


FOR_MOVER = Scale("mover")


class Reading(NamedTuple):
    """One way to take a program's answers."""

    returns: str
    scale: Scale = Scale()

    @property
    def has_value(self) -> bool:
        return "value" in self.returns

    @property
    def has_move(self) -> bool:
        return "move" in self.returns

    def read(self, raw: Any, position: Position) -> Answer:
        if self.returns == "value":
            return Answer(raw, as_value(raw))
        if self.returns == "move":
            return Answer(raw, None, legal_move(raw, position), raw)
        parts = list(parts_of(raw).values())
        if len(parts) not in (2, 3):  # The move may be given as a row and a column.
            return Answer(raw)
        value = as_value(parts.pop(0 if self.returns == "value, move" else -1))
        named = parts[0] if len(parts) == 1 else tuple(parts)
        return Answer(raw, value, legal_move(named, position), named)

    def values_in(self, answers: Answers) -> Values:
        return [
            (position, value)
            for position, raw in answers.items()
            if (value := self.read(raw, position).value) is not None
        ]

    def is_right(self, raw: Any, position: Position) -> bool:
        _, value, move, _ = self.read(raw, position)
        if self.has_move and not is_best(move, position):
            return False
        if value is None:
            return not self.has_value
        return not self.scale.error(value, self.scale.result_at(position))

    def fitted_to(self, answers: Answers) -> "Reading":
        return Reading(self.returns, self.scale.fitted_to(self.values_in(answers)))

    def fits(self, answers: Answers) -> bool:
        """Are all its moves among the best, and all its values in the right order?"""
        values = self.values_in(answers) if self.has_value else []
        if not self.scale.ranks_right(values):
            return False
        fitted = Reading(self.returns, self.scale.fitted_to(values))
        return all(fitted.is_right(raw, position) for position, raw in answers.items())

    def __str__(self) -> str:
        scale = f', scores_for="{self.scale.scores_for}"' if self.has_value else ""
        return f'returns="{self.returns}"{scale}'


def possible_readings(call: Call) -> list[Reading]:
    return [
        Reading(returns, Scale(scores_for))
        for returns in call.possible_returns
        for scores_for in (call.possible_scales if "value" in returns else "X")
    ]


def choose_reading(call: Call, position: Position, ask: Callable[[Any], Any]) -> Reading:
    """The reading that fits the answers on some positions near the end of this game.

    `ask` gives a position's answer, or the error that was raised.
    """
    finished: dict[Position, Any] = {}
    going_on: dict[Position, Any] = {}
    for sample in sample_positions(position, call.sides):
        (finished if sample.is_over else going_on)[sample] = ask(sample)
    is_picker = call.name == "tttlab_move"
    usual = "value, move" if any(map(is_pair, going_on.values())) else "move"
    gives_scores = finished and all(as_value(raw) == each.score for each, raw in finished.items())
    # A square is a whole number.
    if gives_scores or any(isinstance(raw, float) for raw in going_on.values()):
        usual = "value"

    def likelihood(reading: Reading) -> tuple[Any, ...]:
        """It decides for a program that is wrong, or that does not try to play perfectly."""
        values = reading.values_in(finished)
        legal = sum(reading.read(raw, each).move is not None for each, raw in going_on.items())
        gives_squares = isinstance(position, Board) and 2 * legal > len(going_on)
        return (
            gives_squares and is_picker,
            reading.returns == "move" and (gives_squares or is_picker),
            len({value for _, value in values}) > 1,  # Finished games get different numbers.
            reading.returns == usual,
            reading.scale.merit(values),
            reading.scale.merit(reading.values_in(going_on)),
        )

    readings = sorted(possible_readings(call), key=likelihood, reverse=True)
    for reading in readings:
        if reading.fits(going_on):
            return reading.fitted_to(going_on)
    return readings[0].fitted_to(finished)
