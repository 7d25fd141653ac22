"""Finds each student's program in what Moodle, Canvas or Gradescope hands over."""

import ast
import re
from collections.abc import Iterable, Iterator
from glob import glob
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from .archives import Unpacker, is_clutter

PROGRAMS = (".py", ".ipynb")
PAPERWORK = (".csv", ".yml", ".yaml", ".md", ".json", ".toml", ".ttf", ".pyc", ".ini")
CANVAS_NAME = re.compile(r"(.+?(?:_LATE|_late)?_\d+)_\d+_.+")  # student_id_upload_filename
DEFINES_SEARCH = re.compile(r"def \w*(mini_?max|min_?max|nega_?max|alpha_?beta)", re.IGNORECASE)
MOST_NESTING, MOST_READ = 8, 200_000


class Submission(NamedTuple):
    """`label` is the file as the teacher knows it. With a `problem`, there is nothing to run."""

    student: str
    label: str
    path: Path
    problem: str = ""


class Entry(NamedTuple):
    path: Path
    label: Path


def find_submissions(arguments: Iterable[Path], unpacker: Unpacker) -> list[Submission]:
    """A zip that is named here and is unsafe raises a ValueError. One further in gets a row."""
    paths = []
    for path in arguments:  # Windows leaves *.py for the program to expand.
        paths += [path] if path.exists() else list(map(Path, sorted(glob(str(path))))) or [path]
    finder, found = _Finder(unpacker), list[Submission]()
    for is_class, group in groupby(dict.fromkeys(paths), lambda p: p.is_dir() or _is_zip(p)):
        entries = [Entry(path, path) for path in group]
        for entry in entries:
            has_real_file = any(e.path.parent == entry.path.parent and e != entry for e in entries)
            if is_class:
                found += finder.in_class(entry, finder.entries(entry), 0)
            elif entry.path.name != "runner.py" or not has_real_file or _has_search(entry.path):
                found.append(_submission(_student_of(entry), entry))
    return found


class _Finder:
    def __init__(self, unpacker: Unpacker) -> None:
        self.unpacker = unpacker
        self.listings: dict[Path, list[Entry]] = {}

    def entries(self, holder: Entry) -> list[Entry]:
        """What is in a folder or a zip, less the clutter."""
        if holder.path not in self.listings:
            folder = self.unpacker.unpack(holder.path) if _is_zip(holder.path) else holder.path
            self.listings[holder.path] = [
                Entry(path, holder.label / path.name)
                for path in sorted(folder.iterdir())
                if not is_clutter(path.name) and not _is_environment(path)
            ]
        return self.listings[holder.path]

    def in_class(self, holder: Entry, entries: list[Entry], depth: int) -> list[Submission]:
        """Each folder, zip or loose file here is somebody's, unless it only serves another."""
        names = _gradescope_names(entries)
        entries = [entry for entry in entries if not _is_paperwork(entry.path)]
        if len(entries) == 1 and entries[0].path.is_dir() and depth < MOST_NESTING and not names:
            inside = self.entries(entries[0])
            if len(inside) > 1 or any(not _is_program(each.path) for each in inside):
                return self.in_class(entries[0], inside, depth + 1)  # It only wraps the class.
        if not entries:
            return [_nothing_in(holder.label.stem, holder)]
        searches = [entry.path for entry in entries if _has_search(entry.path)]
        found = []
        for student, group in groupby(sorted(entries, key=_student_of), _student_of):
            own = [entry for entry in group if not _only_serves(entry.path, searches)]
            if own:
                found += self.of_student(names.get(student, student), own, depth)
        return found

    def of_student(self, student: str, own: list[Entry], depth: int) -> list[Submission]:
        if len(own) == 1 and depth < MOST_NESTING and self._is_a_section(own[0]):
            return self.in_class(own[0], self.entries(own[0]), depth + 1)
        files, refusals = list[Entry](), list[Submission]()
        for entry in own:
            files += self._files_in(student, entry, refusals, depth)
        programs = [entry for entry in files if _is_program(entry.path)]
        chosen = [entry for entry in programs if _has_search(entry.path)]
        if not chosen and programs:
            chosen = [
                max(programs, key=lambda e: (e.path.name != "runner.py", e.path.stat().st_size))
            ]
        rows = [_submission(student, entry) for entry in chosen] + refusals
        return rows or [_nothing_in(student, own[0])]

    def _is_a_section(self, entry: Entry) -> bool:
        """A folder of folders, several of which hold a search, is a group of students."""
        try:
            inside = self.entries(entry) if entry.path.is_dir() or _is_zip(entry.path) else []
        except ValueError:
            return False
        if any(_is_program(each.path) for each in inside):
            return False
        holdings = [self._files_in("", each, [], 1) for each in inside]
        return sum(any(_has_search(file.path) for file in files) for files in holdings) > 1

    def _files_in(
        self, student: str, entry: Entry, refusals: list[Submission], depth: int
    ) -> Iterator[Entry]:
        if not entry.path.is_dir() and not _is_zip(entry.path):
            yield entry
            return
        try:
            if depth > MOST_NESTING:
                raise ValueError(f"{entry.label.name} is nested too deeply to be opened.")
            inside = self.entries(entry)
        except (ValueError, OSError) as error:
            refusals.append(Submission(student, str(entry.label), entry.path, str(error)))
            return
        for each in inside:
            yield from self._files_in(student, each, refusals, depth + 1)


def _submission(student: str, entry: Entry) -> Submission:
    return Submission(student, str(entry.label), entry.path)


def _nothing_in(student: str, entry: Entry) -> Submission:
    return Submission(
        student, str(entry.label), entry.path, "There is no .py file or notebook here."
    )


def _student_of(entry: Entry) -> str:
    canvas = CANVAS_NAME.fullmatch(entry.path.name)
    if canvas and not entry.path.is_dir():
        return canvas[1]
    return entry.path.name if entry.path.is_dir() else entry.path.stem


def _gradescope_names(entries: list[Entry]) -> dict[str, str]:
    """Gradescope numbers its folders, and lists the names in a file beside them."""
    lists = [entry.path for entry in entries if entry.path.name == "submission_metadata.yml"]
    blocks = (
        re.split(r"^(submission_\d+):", _text(lists[0], None), flags=re.MULTILINE) if lists else []
    )
    return {
        folder: ", ".join(re.findall(r":name: *(.+)", block)) or folder
        for folder, block in zip(blocks[1::2], blocks[2::2], strict=True)
    }


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _is_program(path: Path) -> bool:
    return path.suffix.lower() in PROGRAMS and not path.is_dir()


def _is_environment(path: Path) -> bool:
    return path.is_dir() and any((path / sign).exists() for sign in ("pyvenv.cfg", "conda-meta"))


def _is_paperwork(path: Path) -> bool:
    is_notice = path.stem.lower() in ("readme", "license", "requirements")
    is_students = CANVAS_NAME.fullmatch(path.name)
    return path.is_file() and not is_students and (is_notice or path.suffix.lower() in PAPERWORK)


def _text(path: Path, most: int | None = MOST_READ) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(most)


def _has_search(path: Path) -> bool:
    if not _is_program(path) or not path.is_file():
        return False
    if path.suffix.lower() == ".ipynb":
        return True  # Pictures make a notebook too big to skim, and it is hardly ever a helper.
    text = _text(path)
    try:
        functions = [
            node
            for node in ast.walk(ast.parse(text.lstrip("\ufeff")))
            if isinstance(node, ast.FunctionDef)
        ]
    except (SyntaxError, ValueError, RecursionError):
        return bool(DEFINES_SEARCH.search(text))
    calls_itself = any(
        getattr(node.func, "id", getattr(node.func, "attr", "")) == function.name
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Call) and not function.name.startswith("__")
    )
    return calls_itself or bool(DEFINES_SEARCH.search(text))


def _only_serves(path: Path, searches: list[Path]) -> bool:
    """Is this a runner, a helper or a package of a program that stands beside it?"""

    def imports(file: Path, module: Path) -> bool:
        pattern = rf"^\s*(import|from) {re.escape(module.stem)}\b"
        is_module = module.suffix == ".py" or (module.is_dir() and module.name.isidentifier())
        return is_module and file.suffix == ".py" and bool(re.search(pattern, _text(file), re.M))

    if path in searches:
        return False
    if path.is_dir():
        return any(imports(search, path) for search in searches)
    if path.name == "runner.py" and searches:
        return True
    return any(imports(path, search) or imports(search, path) for search in searches)
