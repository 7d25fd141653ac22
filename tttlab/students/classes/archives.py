"""Unpacks the zips that students and course sites hand over, within limits."""

import shutil
import zlib
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

MOST_BYTES, MOST_FILES = 500_000_000, 50_000  # For one run, all zips together.
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "venv", "Thumbs.db"}


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


class Unpacker:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.bytes, self.files, self.zips = scratch, 0, 0, 0

    def unpack(self, file: Path) -> Path:
        """Returns a new folder with the zip's content, or raises a ValueError that says why not."""
        self.zips += 1
        folder = self.scratch / str(self.zips)
        folder.mkdir()
        try:
            with ZipFile(file) as archive:
                members = {}
                for member in archive.infolist():
                    path = PurePosixPath(member.filename.replace("\\", "/"))
                    if (
                        path.is_absolute()
                        or ".." in path.parts
                        or ":" in "".join(path.parts[:1])[:2]
                    ):
                        raise ValueError(f"it holds {member.filename!r:.80}, outside its folder")
                    if path.parts and not any(map(is_clutter, path.parts)):
                        members[folder.joinpath(*path.parts)] = member
                # Python reads no more of a member than the size that the zip declares.
                size = sum(member.file_size for member in members.values())
                if self.bytes + size > MOST_BYTES or self.files + len(members) > MOST_FILES:
                    raise ValueError(
                        f"it unpacks past {MOST_BYTES // 10**6} MB or {MOST_FILES:,} files"
                    )
                self.bytes, self.files = self.bytes + size, self.files + len(members)
                for target, member in members.items():
                    is_folder = member.filename.endswith(("/", "\\"))
                    (target if is_folder else target.parent).mkdir(parents=True, exist_ok=True)
                    if not is_folder:
                        with archive.open(member) as source, target.open("wb") as copy:
                            shutil.copyfileobj(source, copy)
        except (ValueError, BadZipFile, OSError, RuntimeError, EOFError, zlib.error) as error:
            raise ValueError(f"{file.name} was not unpacked: {error}.") from None
        return folder
