"""Notes the lines that a call runs, each with the α and β of that moment."""

import dis
from collections.abc import Callable, Mapping
from functools import cached_property
from types import CodeType, FrameType
from typing import Any

from ..support.checks import is_number
from .visits import Moment, Window

MOST_MOMENTS = 50_000  # To keep at one node.


class MomentsByLine(dict[int, Moment]):
    """The moments with one α and β. The same few come up at every node, so they are shared."""

    def __init__(self, filename: str, window: Window | None) -> None:
        self.filename, self.window = filename, window

    def __missing__(self, number: int) -> Moment:
        moment = self[number] = Moment((self.filename, number), self.window)
        return moment


class Lines:
    """What all the calls of one function share. `window_names` are its names for α and β."""

    def __init__(self, code: CodeType, window_names: tuple[str, str] | None) -> None:
        self.code, self.window_names = code, window_names
        self.windowless = MomentsByLine(code.co_filename, None)
        self.by_window: dict[Window, MomentsByLine] = {}

    def moments_for(self, variables: Mapping[str, Any]) -> MomentsByLine:
        if self.window_names is None:
            return self.windowless
        alpha_name, beta_name = self.window_names
        window: Any = variables.get(alpha_name), variables.get(beta_name)
        if not (is_number(window[0]) and is_number(window[1])):
            return self.windowless
        if window not in self.by_window:
            self.by_window[window] = MomentsByLine(self.code.co_filename, window)
        return self.by_window[window]

    @cached_property
    def that_set_the_window(self) -> set[int | None]:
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

    __slots__ = ("at_hand", "is_stale", "lines", "moments", "on_return", "setters")

    def __init__(
        self,
        lines: Lines,
        moments: list[Moment],
        variables: Mapping[str, Any],
        on_return: Callable[[FrameType, str, Any], Any] | None = None,
    ) -> None:
        self.lines, self.moments, self.on_return = lines, moments, on_return
        self.setters = lines.that_set_the_window
        self.at_hand, self.is_stale = lines.moments_for(variables), False

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        """It can be the call's trace function."""
        if self.is_stale:
            self.at_hand = self.lines.moments_for(frame.f_locals)
        number, moments = frame.f_lineno, self.moments
        self.is_stale = number in self.setters
        if len(moments) > MOST_MOMENTS:
            moments.pop()
        moments.append(self.at_hand[number])
        if event == "return" and self.on_return:
            self.on_return(frame, event, arg)
        return frame.f_trace
