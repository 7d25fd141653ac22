"""Notes the lines that a call runs, each with the α and β of that moment."""

import dis
from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..support.checks import is_number

MOST_LINES = 50_000  # To keep at one node.

Line = tuple[str, int]  # A file name and a line number.
Window = tuple[float, float]  # α and β.


class TracedLine(NamedTuple):
    """A line that is about to run, with α and β if the function has variables of those names."""

    line: Line
    window: Window | None


class SharedLines(dict[int, TracedLine]):
    """The lines that ran with one α and β, by number. Sharing them saves time and memory."""

    def __init__(self, filename: str, window: Window | None) -> None:
        self.filename, self.window = filename, window

    def __missing__(self, number: int) -> TracedLine:
        line = self[number] = TracedLine((self.filename, number), self.window)
        return line


class FunctionLines:
    """What all the calls of one function share. `window_names` are its names for α and β."""

    def __init__(self, code: CodeType, window_names: tuple[str, str] | None) -> None:
        self.code, self.window_names = code, window_names
        self.shared_with = cache(partial(SharedLines, code.co_filename))

    def shared_for(self, variables: Mapping[str, Any]) -> SharedLines:
        if self.window_names:
            alpha_name, beta_name = self.window_names
            alpha, beta = variables.get(alpha_name), variables.get(beta_name)
            if is_number(alpha) and is_number(beta):
                return self.shared_with((alpha, beta))
        return self.shared_with(None)

    @cached_property
    def setting_lines(self) -> set[int | None]:
        """The numbers of the lines that may change α or β."""
        names = self.window_names or ()
        is_shared = any(name in self.code.co_cellvars for name in names)  # With an inner function.
        return {
            instruction.positions.lineno
            for instruction in dis.get_instructions(self.code)
            if instruction.positions and (is_shared or _sets(instruction, names))
        }


def _sets(instruction: dis.Instruction, names: tuple[str, ...]) -> bool:
    # One instruction may stand for two, and name both of their variables.
    named = instruction.argval if type(instruction.argval) is tuple else [instruction.argval]
    return "STORE" in instruction.opname and any(name in named for name in names)


class LineLog:
    """The lines of one call. Its variables are slow to read, so α and β are read only if set."""

    __slots__ = ("function", "is_stale", "lines", "on_return", "shared")

    def __init__(
        self,
        function: FunctionLines,
        lines: list[TracedLine],
        variables: Mapping[str, Any],
        on_return: Callable[[FrameType, str, Any], Any] | None = None,
    ) -> None:
        self.function, self.lines, self.on_return = function, lines, on_return
        self.shared, self.is_stale = function.shared_for(variables), False

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        """It can be the call's trace function."""
        if self.is_stale:
            self.shared = self.function.shared_for(frame.f_locals)
        number, lines = frame.f_lineno, self.lines
        self.is_stale = number in self.function.setting_lines
        if len(lines) > MOST_LINES:
            lines.pop()
        lines.append(self.shared[number])
        if event == "return" and self.on_return:
            self.on_return(frame, event, arg)
        return frame.f_trace
