"""Works out which of a class's files belong to each student."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from glob import glob
from pathlib import Path
from typing import NamedTuple

from .listing import File, Lister
from .outlines import PROGRAMS, Sources
from .sites import CANVAS, MOODLE, sort_by_student

PAPERWORK = (".csv", ".yml", ".yaml", ".md", ".json", ".toml", ".ttf", ".pyc", ".ini")
NOTICES = ("readme", "license", "requirements")


class Submission(NamedTuple):
    student: str
    label: Path
    home: Path  # Where this student's files are, and would be in a later download.
    files: dict[Path, File]  # By their places.
    program: Path | None  # The place of the file to check.
    unused: list[File]  # Those that the program does not reach.


def find_submissions(paths: Iterable[Path], scratch: Path) -> tuple[list[Submission], list[Path]]:
    """The submissions, and the files that are in none. A bad zip in `paths` raises a ValueError."""
    lister, classes = Lister(scratch), defaultdict[Path, list[File]](list)
    # Windows leaves *.py for the program to expand.
    names = ([path] if path.exists() else sorted(glob(str(path))) or [path] for path in paths)
    for path in dict.fromkeys(Path(name) for each in names for name in each):
        files = list(lister.files_in(path, path))
        is_holder = path.is_dir() or (path.suffix.lower() == ".zip" and path.exists())
        is_class = is_holder and not MOODLE.fullmatch(path.name) and not CANVAS.fullmatch(path.name)
        if is_class and files[0].label == path and files[0].problem:
            raise ValueError(files[0].problem)
        classes[path.absolute() if is_class else path.absolute().parent] += files
    found = [each for root, files in classes.items() for each in _Class(files, root).submissions()]
    taken = {file.label.absolute() for each in found for file in each.files.values()}
    listed = (file for files in classes.values() for file in files if file.content or file.problem)
    return found, [file.label for file in listed if file.label.absolute() not in taken]


class _Class:
    def __init__(self, files: list[File], root: Path) -> None:
        self.root = root
        self.files, self.students = sort_by_student(files, root)
        self.sources = Sources(self.files)
        self.programs = self.sources.programs()
        self.reached = {place for start in self.programs for place in self.sources.reach(start)}

    def submissions(self) -> list[Submission]:
        places = list(self.files)
        found = [] if self.root in places else list(self._split(self.root, places, ""))
        return found or [self._submission(self.root.stem, self.root, places)]

    def _split(self, folder: Path, places: list[Path], prefix: str) -> Iterator[Submission]:
        """Each folder, zip or loose file here is a student's, or else a group of students'."""
        entries = defaultdict[Path, list[Path]](list)
        code = {p.stem: p for p in places if p.parent == folder and p.suffix.lower() in PROGRAMS}
        for place in places:
            if place.parent != folder or place.suffix.lower() in PROGRAMS:
                entries[folder / place.relative_to(folder).parts[0]].append(place)
            elif place.stem in code or not _is_paperwork(place):
                entries[code.get(place.stem, place)].append(place)  # ann.pdf goes with ann.py.
        if folder / "src" in entries and len(self.programs.intersection(places)) < 2:
            yield self._submission(folder.stem, folder, places)  # It is one student's project.
            return
        for entry, own in entries.items():
            is_alone = len(entries) == 1
            name = entry.stem if entry in own or entry.suffix.lower() == ".zip" else entry.name
            if entry in self.students:
                yield self._submission(self.students[entry], folder, own)
            elif entry not in own and self._is_a_group(entry, own, is_alone):
                yield from self._split(entry, own, prefix if is_alone else f"{prefix}{name}/")
            elif self.programs.intersection(own) or not any(map(self._serves_another, own)):
                yield self._submission(prefix + name, entry, own)

    def _is_a_group(self, entry: Path, places: list[Path], is_alone: bool) -> bool:
        is_real = entry in self.files[places[0]].label.absolute().parents  # And not a prefix.
        is_wrapper = is_alone and is_real and len(places) > 1
        has_students = any(entry in student.parents for student in self.students)
        programs = self.programs.intersection(places)
        adapters = [place for place in programs if self.sources.outline(place).has_adapter]
        return is_wrapper or has_students or len(adapters or programs) > 1

    def _serves_another(self, place: Path) -> bool:
        """Does a program import it, or does it import one, as a runner or a test does?"""
        return place in self.reached or not self.sources.reach(place).isdisjoint(self.programs)

    def _submission(self, student: str, home: Path, places: list[Path]) -> Submission:
        def merit(place: Path) -> tuple[bool, bool, bool, int]:
            outline, content = self.sources.outline(place), self.files[place].content
            size = content.stat().st_size if content else 0
            return outline.has_adapter, place in self.programs, not outline.is_broken, size

        code = [p for p in places if p.suffix.lower() in PROGRAMS and self.files[p].content]
        program = max(code, key=merit, default=None)
        used = self.sources.reach(program) if program else frozenset()
        files = {place: self.sources.file(place) for place in (*places, *used)}
        unused = [files[place] for place in places if place not in used]
        return Submission(student, files[program or places[0]].label, home, files, program, unused)


def _is_paperwork(place: Path) -> bool:
    return place.stem.lower() in NOTICES or place.suffix.lower() in PAPERWORK
