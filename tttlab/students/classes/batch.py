"""Checks a class's programs, each in a process and a folder of its own."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from typing import Any

import psutil

from ...support.files import FilePath, write_whole
from ..check import check
from ..contract import Stated
from .confinement import confine_to
from .gradebook import Gradebook
from .marks import Mark, Marks
from .submissions import Submission, find_submissions

GRACE_SECONDS = 20  # For starting Python and naming a cause, before a process is killed.
MOST_MEGABYTES = 2000  # Of memory, for one program.


def check_files(
    paths: Iterable[FilePath],
    *,
    time_limit: float = 60,
    stated: Stated | None = None,
    csv: FilePath | None = None,
    show: Callable[[str], None] = lambda text: None,
) -> Marks:
    """Marks each student in these files, folders and zips. `show` gets each report as it comes."""
    gradebook = Gradebook(csv) if csv else None
    options = asdict(stated or Stated()) | {"time_limit": time_limit}
    rows, stop = [], Event()
    with TemporaryDirectory() as scratch:
        submissions, left_over = find_submissions(map(Path, paths), Path(scratch))
        pool = ThreadPoolExecutor(max(1, (os.cpu_count() or 2) // 2))  # Half may be hyperthreads.
        try:
            marks = pool.map(lambda each: _mark(each, options, stop), submissions)
            for submission, mark in zip(submissions, marks, strict=True):
                rows.append(mark)
                if gradebook:
                    gradebook.update(mark, submission.home)
                show(mark.text())
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
            if gradebook and gradebook.unsaved:
                show(gradebook.save_at_last())
    return Marks(rows, left_over)


def _mark(submission: Submission, options: dict[str, Any], stop: Event) -> Mark:
    if submission.program:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                program = _copy(submission, submission.program, Path(folder, "copy"))
                fields = _check_apart(program, options, Path(folder, "result.json"), stop)
            except OSError as error:
                fields = _failure(
                    "unsupported", f"It could not be copied and run: {error.strerror}."
                )
    elif submission.unused[0].is_missing:
        fields = _failure("crashed", "There is no such Python file.", "no such file")
    else:
        fields = _failure("unsupported", "No .py file or notebook was found here.")
    others = "; ".join(file.problem or file.label.as_posix() for file in submission.unused)
    return Mark(
        submission.label.as_posix(), submission=submission.student, other_files=others, **fields
    )


def _failure(verdict: str, hint: str, cause: str = "") -> dict[str, Any]:
    return {"verdict": verdict, "hint": hint, "report": hint, "likely_cause": cause}


def _copy(submission: Submission, program: Path, folder: Path) -> Path:
    """Returns the program's copy. The innermost common folder keeps its name, as a package must."""
    top = Path(os.path.commonpath([place.parent for place in submission.files])).parent
    for place, file in submission.files.items():
        copy = folder / place.relative_to(top)
        with suppress(*[OSError] if file in submission.unused else []):
            if file.content:
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.content, copy)
    return folder / program.relative_to(top)


def _check_apart(file: Path, options: dict[str, Any], result: Path, stop: Event) -> dict[str, Any]:
    task = json.dumps({"file": file.name, "result": str(result), **options})
    process = psutil.Popen(
        # -P keeps a student's random.py or copy.py from standing in for Python's own.
        [sys.executable, "-P", "-m", __name__, task],
        cwd=file.parent,
        # With this seed, a set keeps one order from run to run.
        env=os.environ | {"PYTHONHASHSEED": "0", "TMPDIR": str(result.parent)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl+C is for tttlab, which then ends this process.
    )
    family: list[psutil.Process] = [process]
    deadline = monotonic() + options["time_limit"] + GRACE_SECONDS
    try:
        while process.poll() is None:
            if monotonic() > deadline or stop.wait(0.05):
                return _failure(
                    "unfinished", "It ignored the time limit: look for an endless loop."
                )
            with suppress(psutil.Error):  # It may have just ended.
                # On Windows, a venv's python.exe only starts the real one as its child.
                family = [process, *process.children(recursive=True)]
                if sum(each.memory_info().rss for each in family) > MOST_MEGABYTES * 10**6:
                    hint = f"It was stopped for using over {MOST_MEGABYTES:,} MB of memory."
                    return _failure("unfinished", hint)
    finally:
        for each in family:
            with suppress(psutil.Error):
                each.kill()
        process.wait()
    if result.exists():
        return dict(json.loads(result.read_bytes()))
    return _failure("crashed", f"It made Python exit, with code {process.returncode}.", "exits")


def write_result(file: str, result: str, **options: Any) -> None:
    report = check(file, **options)
    details = (report.said, report.where, report.right, report.first_mistake)
    same = ("verdict", "checked", "slower_wins", "hint", "read_as", "nodes")
    fields = {name: getattr(report, name) for name in same} | {
        "board": str(report.board or ""),
        "detail": " ".join(filter(None, details)),
        "likely_cause": report.cause,
        "report": report.text(),
    }
    write_whole({Path(result): json.dumps(fields).encode()})


if __name__ == "__main__":
    task = json.loads(sys.argv.pop())  # It is removed, since it is not for the student's program.
    confine_to(Path(task["result"]).parent)
    write_result(**task)
    os._exit(0)  # Without waiting for any thread that the student's code left running.
