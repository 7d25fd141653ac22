"""How Moodle, Canvas and Gradescope say whose a file is."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import yaml

from .listing import File

# Ann Lee_101_assignsubmission_file_game.py, or a folder that lacks the last part.
MOODLE = re.compile(r"(?P<student>.+?)_assignsubmission_[a-z]+_?(?P<file>.*)")
# leeann_LATE_11_901_game.py, anon_a1B2c_901_game.py or leeann_11_text.html.
CANVAS = re.compile(
    r"(LATE_)?(?P<name>.+?)_(LATE_|late_)?(?P<id>(?<=anon_)\w{5}|\d+)_"
    r"(\d+_|(?=(text|link)\.html$))(?P<file>.+\.\w+)"
)
UPLOADED_AGAIN = re.compile(r"-\d+(?=\.py$)")  # Canvas then calls it game-1.py.
GRADESCOPE = "submission_metadata.yml"


def sort_by_student(files: list[File], root: Path) -> tuple[dict[Path, File], dict[Path, str]]:
    """Each file by its place, and the student of each folder that a site has named.

    A place is a full path with the site's prefix made into a folder, so that imports work again.
    """
    places, students = {}, _gradescope_students(files)
    contents = defaultdict[Path, set[str]](set)
    for file in files:
        for path in (file.label.absolute(), *file.label.absolute().parents):
            contents[path.parent].add(path.name)
    canvas = {folder: _canvas_names(names) for folder, names in contents.items()}
    for file in files:
        place = root
        for part in file.label.absolute().relative_to(root).parts:
            if students.keys() & {place, *place.parents}:
                place /= part
            elif match := MOODLE.fullmatch(part):
                students[place / match["student"]] = match["student"]
                place = place / match["student"] / match["file"]
            elif (names := canvas.get(place)) and (match := CANVAS.fullmatch(part)):
                place /= f"{match['name']}_{match['id']}"
                if len(names) > 1 or names == {"anon"}:  # One alone may be lab_7_1001_alice.py.
                    students[place] = place.name
                place /= UPLOADED_AGAIN.sub("", match["file"])
            else:
                place /= part
        places[place.with_name(file.label.name) if place in places else place] = file
    return places, students


def _canvas_names(entries: set[str]) -> set[str]:
    """The names that a folder's entries start with, if most of them are in Canvas's form."""
    names = [match["name"].lower() for match in map(CANVAS.fullmatch, entries) if match]
    return set(names) if 2 * len(names) > len(entries) else set()


def _gradescope_students(files: list[File]) -> dict[Path, str]:
    """Gradescope numbers its folders, and lists the names in a file beside them."""
    students = {}
    for file in files:
        if file.label.name == GRADESCOPE and file.content:
            # If it is damaged, the folders' numbers still tell the students apart.
            with suppress(yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError):
                for folder, about in yaml.load(file.content.read_bytes(), yaml.BaseLoader).items():
                    names = (
                        f"{each[':name']}_{each.get(':sid') or each.get(':email', '')}".rstrip("_")
                        for each in about[":submitters"]
                    )
                    students[file.label.absolute().with_name(folder)] = ", ".join(names) or folder
    return students
