"""Writes the files that users ask for: whole or not at all, and never over somebody's work."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from os import PathLike
from pathlib import Path
from secrets import token_hex

FilePath = str | PathLike[str]

# A file that tttlab wrote holds this "seal", with the zeros replaced by a checksum of the file.
BLANK_SEAL = "tttlab seal " + "0" * 64
SEAL = re.compile(rb"tttlab seal [0-9a-f]{64}")
MATPLOTLIB_PDF = b"%PDF-1.4\n%\xac\xdc \xab\xba\n"


def output_path(path: FilePath, suffix: str) -> Path:
    """Checks, before any work is done, that the file can be written and is of the right type."""
    path = Path(path).expanduser()
    if path.is_dir():
        raise ValueError(f"{path} is a folder: name a {suffix} file in it.")
    if path.exists() and path.suffix.lower() != suffix:
        raise ValueError(
            f"{path} exists and is not a {suffix} file, so it will not be overwritten."
        )
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent}: create it first.")
    try:
        _temporary_beside(path, b"").unlink()
        if path.exists():
            path.open("ab").close()
    except OSError as error:
        raise ValueError(
            f"{path} cannot be written ({error.strerror}). If it is open elsewhere, close it."
        ) from None
    return path


def require_ours(path: Path) -> None:
    """A file may be replaced only if tttlab made it, and nobody has changed it since."""
    if not path.exists():
        return
    content = path.read_bytes()
    if SEAL.search(content):
        is_ours = sealed(SEAL.sub(BLANK_SEAL.encode(), content, 1)) == content
    else:
        # Version 1 wrote worksheets with no checksum. A PDF editor changes the start or the end.
        is_untouched = content.startswith(MATPLOTLIB_PDF) and content.count(b"%%EOF") == 1
        is_ours = is_untouched and b"/Creator (tttlab worksheet)" in content
    if not is_ours:
        raise ValueError(
            f"{path} exists, and is not tttlab's or has been changed since: choose another name."
        )


def sealed(content: bytes) -> bytes:
    """The content with its checksum filled in."""
    seal = f"tttlab seal {sha256(content).hexdigest()}"
    return content.replace(BLANK_SEAL.encode(), seal.encode(), 1)


def write_whole(files: Mapping[Path, bytes]) -> None:
    """Even Ctrl+C leaves either all of the old files or all of the new ones."""
    temporaries: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            target = path.resolve()  # So that a link goes on pointing at the file.
            temporaries[target] = _temporary_beside(target, content)
        try:
            for target, temporary in temporaries.items():
                temporary.replace(target)
        except KeyboardInterrupt:
            for target, temporary in temporaries.items():
                if temporary.exists():
                    temporary.replace(target)
            raise
    finally:
        for temporary in temporaries.values():
            temporary.unlink(missing_ok=True)


def _temporary_beside(path: Path, content: bytes) -> Path:
    temporary = path.with_name(f".tttlab-{token_hex(6)}.part")
    try:
        temporary.write_bytes(content)
        if path.exists():
            os.chmod(temporary, path.stat().st_mode)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    return temporary
