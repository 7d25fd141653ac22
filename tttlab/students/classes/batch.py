"""Checks many files, each in a process of its own, so that none can disturb the others."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from typing import NamedTuple

from ..marking.checker import check
from .submissions import Submission

GRACE_SECONDS = 20  # For starting Python and naming a cause, before a process is killed.


class Mark(NamedTuple):
    """One file's row. All but `report` go into the spreadsheet."""

    file: str
    submission: str
    verdict: str
    checked: int = 0
    slower_wins: int = 0
    board: str = ""
    detail: str = ""
    hint: str = ""
    read_as: str = ""
    nodes: int | None = None
    report: str = ""


def check_files(
    submissions: Iterable[Submission], time_limit: float, function: str | None = None
) -> Generator[Mark, None, None]:
    pool = ThreadPoolExecutor(max(1, (os.cpu_count() or 2) // 2))  # Half may be hyperthreads.
    stop = Event()
    try:
        yield from pool.map(
            lambda each: _check_apart(each, time_limit, function, stop), submissions
        )
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _check_apart(
    submission: Submission, time_limit: float, function: str | None, stop: Event
) -> Mark:
    def failed(verdict: str, hint: str) -> Mark:
        return Mark(submission.label, submission.student, verdict, hint=hint, report=hint)

    file = submission.path
    if submission.problem:
        return failed("unsupported", submission.problem)
    if not file.is_file():
        return failed("crashed", "There is no such Python file.")
    with TemporaryDirectory() as folder:
        result = Path(folder, "result.json")
        task = json.dumps([str(file.resolve()), time_limit, function, str(result)])
        process = subprocess.Popen(
            # -P keeps a student's random.py or copy.py from standing in for Python's own.
            [sys.executable, "-P", "-m", __name__, task],
            cwd=file.parent,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # Sets then keep one order from run to run.
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # So that whatever it starts can be ended with it.
        )
        deadline = monotonic() + time_limit + GRACE_SECONDS
        while process.poll() is None and monotonic() < deadline and not stop.wait(0.05):
            pass
        code = process.poll()
        _kill(process)
        if result.exists():
            return Mark(submission.label, submission.student, *json.loads(result.read_text()))
    if code is None:
        return failed("unfinished", "It ignored the time limit: look for an endless loop.")
    return failed("crashed", f"It made Python exit, with code {code}.")


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def write_result(file: str, time_limit: float, function: str | None, result: str) -> None:
    report = check(file, function=function, time_limit=time_limit)
    detail = " ".join(filter(None, (report.said, report.where, report.right, report.first_mistake)))
    row = [report.verdict, report.checked, report.slower_wins, str(report.board or ""), detail]
    Path(result).write_text(
        json.dumps([*row, report.hint, report.read_as, report.nodes, report.text()])
    )


if __name__ == "__main__":
    write_result(*json.loads(sys.argv.pop()))  # Popped, since it is not for the student's program.
    os._exit(0)  # Without waiting for any thread that the student's code left running.
