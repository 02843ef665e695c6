"""Reading and writing files so that a kill, a FIFO or a virus scanner does no harm."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp

from ..formats.files import MAX_BYTES

# On Windows, a file that any program has open cannot be renamed or removed.
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def check_regular(path: Path) -> None:
    """Refuse anything but a regular file: opening a FIFO would wait for ever."""
    if path.exists() and not path.is_file():
        raise OSError(f"{path.name} is not a regular file")


def read(path: Path, start: int = 0) -> bytes | None:
    """A file's content from `start`, which counts from the end if negative. None if missing."""
    check_regular(path)
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            file.seek(max(size + start, 0) if start < 0 else start)
            return file.read(min(size - file.tell(), MAX_BYTES) + 1)
    except FileNotFoundError:
        return None


def append(path: Path, content: bytes) -> None:
    with path.open("ab") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def write(path: Path, content: bytes) -> None:
    """Write a file whole or not at all.

    The caller must hold the folder's lock, since all writers use the same temporary file.
    """
    draft = path.with_name(".draft")
    try:
        remove(draft)
        append(draft, content)
        _patiently(lambda: draft.replace(path))
    finally:
        remove(draft)


def remove(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


def set_aside(*files: Path) -> Path:
    """Move files that cannot be read into a new folder of their own, and give that folder."""
    folder = Path(mkdtemp(prefix="unreadable-", dir=files[0].parent))
    for file in filter(os.path.lexists, files):
        file.rename(folder / file.name)
    return folder


def _patiently(change: Callable[[], object]) -> None:
    for wait in _WAITS:
        try:
            change()
        except PermissionError:
            time.sleep(wait)
        else:
            return
    change()
