"""Lists every file in the folders and zips that a class hands in, unpacking within limits."""

import os
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

MOST_BYTES, MOST_FILES = 500_000_000, 50_000  # For one run, all zips together.
MOST_NESTING = 20
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "venv", "Thumbs.db"}
ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")
ZIP_ERRORS = (ValueError, BadZipFile, OSError, RuntimeError, EOFError, zlib.error)


class File(NamedTuple):
    """A file or an empty folder. `label` is its name to the teacher, as in class.zip/ann/t.py."""

    label: Path
    content: Path | None = None
    problem: str = ""  # Why there is no content.
    is_missing: bool = False  # The teacher named it, and it is not there.


class Lister:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.bytes, self.files = scratch, 0, 0

    def files_in(self, path: Path, label: Path, depth: int = 0) -> Iterator[File]:
        """What cannot be opened is listed with its problem."""
        try:
            if depth > MOST_NESTING or (depth > 1 and path.is_symlink() and path.is_dir()):
                raise ValueError("it is nested too deeply, or is a link to a folder")
            if path.is_dir():
                entries = (each for each in sorted(path.iterdir()) if not _is_environment(each))
                inside = [File(label / e.name, e) for e in entries if not _is_clutter(e.name)]
            elif label.suffix.lower() == ".zip":
                inside = self._unpack(path, label)
            elif path.is_file():
                yield File(label, path)
                return
            else:
                raise ValueError("there is no such file")
        except ZIP_ERRORS as error:
            is_missing = depth == 0 and not os.path.exists(path)
            yield File(label, None, f"{label.name} was not opened: {error}.", is_missing)
            return
        for file in inside or [File(label)]:
            yield from (
                self.files_in(file.content, file.label, depth + 1) if file.content else [file]
            )

    def _unpack(self, path: Path, label: Path) -> list[File]:
        with ZipFile(path) as archive:
            members = {}
            for member in archive.infolist():
                name = PureWindowsPath(member.filename)  # It takes either kind of slash.
                if name.anchor or ".." in name.parts:
                    raise ValueError(f"it holds {member.filename!r:.80}, outside its folder")
                if not any(map(_is_clutter, name.parts)):
                    members[label.joinpath(*name.parts)] = member
            folders = {folder for name in members for folder in name.parents}
            environments = {name.parent for name in members if name.name in ENVIRONMENT_SIGNS}
            names = sorted(
                n for n in members.keys() - folders if environments.isdisjoint(n.parents)
            )
            # Python reads no more of a member than the size that the zip declares.
            size = sum(members[name].file_size for name in names)
            if self.bytes + size > MOST_BYTES or self.files + len(names) > MOST_FILES:
                raise ValueError(
                    f"it unpacks past {MOST_BYTES // 10**6} MB or {MOST_FILES:,} files"
                )
            self.bytes += size
            return [self._extract(archive, members[name], name) for name in names]

    def _extract(self, archive: ZipFile, member: ZipInfo, label: Path) -> File:
        if member.filename.endswith(("/", "\\")):
            return File(label)
        self.files += 1
        copy = self.scratch / str(self.files)  # Its own name may be one that cannot be written.
        try:
            with archive.open(member) as source, copy.open("wb") as target:
                shutil.copyfileobj(source, target)
        except ZIP_ERRORS as error:
            return File(label, problem=f"{label.name} was not unpacked: {error}.")
        return File(label, copy)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def _is_environment(path: Path) -> bool:
    return any(os.path.exists(path / sign) for sign in ENVIRONMENT_SIGNS)
