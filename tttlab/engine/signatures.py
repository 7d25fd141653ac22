"""Shows the options in help() and under Shift+Tab, from their one list in options.py."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import fields
from typing import Any, TypeVar

from .options import Options

F = TypeVar("F", bound=Callable[..., Any])


def shows_options(without: Collection[str] = (), **defaults: Any) -> Callable[[F], F]:
    """Spells out a function's `**options`, in its signature and at {options} in its docstring."""
    options = [option for option in fields(Options) if option.name not in without]

    def decorate(function: Any) -> Any:
        *parameters, _ = inspect.signature(function).parameters.values()
        parameters = [each.replace(annotation=inspect.Parameter.empty) for each in parameters]
        for option in options:
            default = defaults.get(option.name, option.default)
            kind = inspect.Parameter.KEYWORD_ONLY
            parameters.append(inspect.Parameter(option.name, kind, default=default))
        function.__signature__ = inspect.Signature(parameters)
        table = "\n".join(f"{option.name:17}{option.metadata['meaning']}" for option in options)
        function.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("{options}", table)
        return function

    return decorate
