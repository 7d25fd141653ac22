"""Keeps a cell that prints without end from freezing the page.

The kernel sends each write to the page as a message, far faster than the page can show them. So
after a first burst, text is sent in batches and other outputs wait their turn. A cell that passes
the limit on its whole output is stopped.
"""

import asyncio
import builtins
import time
from collections.abc import Callable
from typing import Any

from pyodide_kernel.display import LiteDisplayPublisher, LiteStream

MOST_CHARACTERS = 300_000
MOST_DISPLAYS = 300
BURST, MESSAGES_A_SECOND = 200, 20


class TooMuchOutput(BaseException):
    """Like KeyboardInterrupt, it passes through `except Exception`."""


class Output:
    """What the running cell has shown, and the text that is waiting to be sent."""

    def __init__(self) -> None:
        self.characters = self.displays = 0
        self.waiting: dict[LiteStream, list[str]] = {}
        self.allowance, self.checked = float(BURST), time.monotonic()

    def reset(self) -> None:
        self.flush()
        self.characters = self.displays = 0

    def may_send(self) -> bool:
        """Takes one message from the allowance, which refills at a steady rate."""
        now = time.monotonic()
        self.allowance = min(BURST, self.allowance + (now - self.checked) * MESSAGES_A_SECOND)
        self.checked = now
        if self.allowance < 1:
            return False
        self.allowance -= 1
        return True

    def flush(self) -> None:
        for stream, texts in self.waiting.items():
            send_text(stream, "".join(texts))
        self.waiting.clear()

    def write(self, stream: LiteStream, text: str) -> None:
        space = MOST_CHARACTERS - self.characters
        is_first = not self.waiting
        if space > 0:
            self.waiting.setdefault(stream, []).append(text[:space])
        self.characters += len(text)
        if self.characters > MOST_CHARACTERS:
            stop(f"printed more than {MOST_CHARACTERS:,} characters")
        if self.may_send():
            self.flush()
        elif is_first:
            asyncio.get_event_loop().call_soon(self.flush)  # For when Python next pauses.

    def wait_for_turn(self) -> None:
        self.flush()
        while not self.may_send():
            time.sleep(1 / MESSAGES_A_SECOND)


def stop(reason: str) -> None:
    raise TooMuchOutput(f"This cell was stopped because it {reason}. Does a loop in it never end?")


def publish(publisher: Any, *arguments: Any, update: bool = False, **options: Any) -> None:
    output.displays += not update
    if output.displays > MOST_DISPLAYS:
        send_clear(publisher, False)  # Or Jupyter would hide the error under "Show more outputs".
        stop(f"showed more than {MOST_DISPLAYS} outputs")
    output.wait_for_turn()
    send_display(publisher, *arguments, update=update, **options)


def clear_output(publisher: Any, wait: bool = False) -> None:
    output.wait_for_turn()
    output.reset()
    send_clear(publisher, wait)


def after_flush(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **options: Any) -> Any:
        output.flush()
        return function(*arguments, **options)

    return call


def install(shell: Any) -> None:
    LiteStream.write = lambda stream, text: output.write(stream, text)
    LiteDisplayPublisher.publish = publish
    LiteDisplayPublisher.clear_output = clear_output
    shell.displayhook.finish_displayhook = after_flush(shell.displayhook.finish_displayhook)
    shell.events.register("post_execute", output.reset)  # Exercises show their answers after it.
    run = shell.kernel.run

    async def run_cell(code: str) -> Any:
        builtins.input = after_flush(builtins.input)  # The kernel sets it anew for each cell.
        output.reset()
        try:
            return await run(code)
        finally:
            output.reset()

    shell.kernel.run = run_cell


output = Output()
send_text = LiteStream.write
send_display, send_clear = LiteDisplayPublisher.publish, LiteDisplayPublisher.clear_output
