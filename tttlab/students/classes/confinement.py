"""Keeps a program that is being marked from changing anything outside its scratch folder.

This stops accidents. It is no sandbox: a program that is written to escape can do so.
"""

import os
import sys
from pathlib import Path
from typing import Any

from ..limits import RefusedError

WRITING = os.O_WRONLY | os.O_RDWR
# Python's audit events. For each, the first two arguments may be paths that it changes.
CHANGES = {
    *("os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod", "os.chown"),
    *("os.link", "os.symlink", "os.utime", "shutil.rmtree", "sqlite3.connect"),
}
REFUSED = (
    *("socket.__new__", "socket.get", "subprocess.", "_winapi.CreateProcess"),
    *("os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.startfile", "os.kill"),
)


def confine_to(folder: Path) -> None:
    """This lasts as long as the process does."""
    folder = folder.resolve()

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event.startswith(REFUSED):
            raise RefusedError(f"It tried to use the network or another process ({event}).")
        is_writing = event == "open" and arguments[2] & WRITING
        for path in arguments[:1] if is_writing else arguments[:2] if event in CHANGES else ():
            is_named = isinstance(path, str | bytes | os.PathLike) and path != os.devnull
            if is_named and not Path(os.fsdecode(path)).resolve().is_relative_to(folder):
                raise RefusedError(f"It tried to change {path!r}, which is outside its folder.")

    os.system = lambda command: 0  # Games often clear the screen in this way.
    sys.addaudithook(watch)
