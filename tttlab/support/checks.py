"""Checks on arguments. Each returns the value in its standard form, or says what is wrong."""

import inspect
import sys
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

if sys.version_info >= (3, 14):
    from annotationlib import Format


def is_number(value: object) -> bool:
    """True and False do not count, and nor does NaN, the one number unequal to itself."""
    if type(value) is int or type(value) is float:  # Asking about Real is ten times as slow.
        return value == value
    return isinstance(value, Real) and not isinstance(value, bool) and value == value


def is_pair(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2


def sign(value: float) -> int:
    if value > 0:
        return 1
    return -1 if value < 0 else 0


def whole_number(name: str, value: object, least: int, error: type[Exception] = ValueError) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < least:
        raise error(f"{name} must be at least {least}, not {value}.")
    return int(value)


def true_or_false(name: str, value: object) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def seconds(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number of seconds, not {value!r}.")
    if not float(value) > 0:  # Written this way round to catch NaN.
        raise ValueError(f"{name} must be more than 0 seconds, not {value}.")
    return float(value)


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    """The choice that `value` names, in any case."""
    for choice in choices:
        if isinstance(value, str) and value.lower() == choice.lower():
            return choice
    error = ValueError if isinstance(value, str) else TypeError
    raise error(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def plain_seed(seed: Any) -> Any:
    """A seed that `random.Random` takes. It refuses numpy's integers."""
    return int(seed) if isinstance(seed, Integral) else seed


def signature_of(function: Any) -> inspect.Signature:
    """The signature, without evaluating annotations, which may name things that do not exist."""
    if sys.version_info >= (3, 14):
        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


def takes_one_argument(function: Any) -> bool:
    try:
        signature_of(function).bind(None)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True


def require_function(name: str, function: Any) -> None:
    if not callable(function):
        raise TypeError(f"{name} must be a function, not {function!r:.40}. Pass it without ().")
    if not takes_one_argument(function):
        raise TypeError(
            f"{name} must be callable with a position alone. Give its other parameters "
            "defaults, or wrap it, as in lambda board: my_function(board, board.maximizing)."
        )
