"""The files of saved games: for each a whole save, and while it is played a journal."""

import itertools
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..play.store import PlayError
from . import disk

if TYPE_CHECKING:
    from filelock import BaseFileLock

_NAME = re.compile(r"\w[\w. -]{0,47}(?<![. ])")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LOCK_SECONDS = 5
_ENDING_BYTES = 256


class Stamp(NamedTuple):
    """Tells whether a save has changed, at a cost that does not depend on its size."""

    ending: bytes
    """The save's last bytes, which hold its checksum."""
    journal_size: int


class SaveFiles:
    """The save folder's files. Hold `lock` while changing any of them."""

    def __init__(self, path: Path, locking: bool) -> None:
        self.path = path
        self._locking = locking
        self._is_stuck = False

    def names(self) -> list[str]:
        """The saves, the latest first."""
        found = []
        for file in self.path.glob("*.json"):
            with suppress(OSError):  # Another program may just have removed the save.
                if is_name(file.stem) and file.is_file():
                    found.append((-file.stat().st_mtime_ns, file.stem))
        return [name for _, name in sorted(found)]

    def holds(self, name: str) -> bool:
        return os.path.lexists(self._file(name))

    def free_names(self, stem: str) -> Iterator[str]:
        """The free names of the form `stem-N`, from the lowest number up."""
        names = (f"{stem[:40]}-{number}" for number in itertools.count(1))
        return itertools.filterfalse(self.holds, names)

    def read(self, name: str) -> tuple[bytes, bytes, Stamp]:
        """The whole save, its journal, and their stamp."""
        # Journal first: if it is merged into the save meanwhile, no move is missed.
        journal = disk.read(self._journal(name)) or b""
        content = disk.read(self._file(name)) or b""
        return content, journal, Stamp(content[-_ENDING_BYTES:], len(journal))

    def stamp(self, name: str) -> Stamp | None:
        """The last bytes of a save and the size of its journal; None if there is no such save."""
        if (ending := disk.read(self._file(name), -_ENDING_BYTES)) is None:
            return None
        events = self._journal(name)
        disk.check_regular(events)
        return Stamp(ending, events.stat().st_size if events.exists() else 0)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Hold the folder's lock. After a timeout, no call waits until one has got the lock."""
        self.path.mkdir(parents=True, exist_ok=True)
        if not self._locking:
            yield
            return
        from filelock import Timeout

        try:
            with self._file_lock.acquire(timeout=0 if self._is_stuck else _LOCK_SECONDS):
                self._is_stuck = False
                yield
        except Timeout:
            self._is_stuck = True
            raise TimeoutError(f"another program has locked {self.path}") from None

    @cached_property
    def _file_lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.path / ".lock")

    def write(self, name: str, content: bytes) -> None:
        if not self.holds(name):  # A kill may have left the journal of an earlier game.
            disk.remove(self._journal(name))
        disk.write(self._file(name), content)
        disk.remove(self._journal(name))

    def append(self, name: str, lines: bytes) -> None:
        disk.append(self._journal(name), lines)
        os.utime(self._file(name))  # `names` sorts the saves by this file's time.

    def remove(self, name: str) -> None:
        disk.remove(self._file(name))
        disk.remove(self._journal(name))

    def set_aside(self, name: str) -> Path:
        return disk.set_aside(self._file(name), self._journal(name))

    def modified(self, name: str) -> int:
        return self._file(name).stat().st_mtime_ns

    def set_modified(self, name: str, seconds: float) -> None:
        os.utime(self._file(name), (seconds, seconds))

    def _file(self, name: str) -> Path:
        if not is_name(name):
            raise PlayError(
                f"{name!r:.80} cannot name a save: use up to 48 letters, digits, spaces and - _ ., "
                "starting and ending with a letter or digit"
            )
        return self.path / f"{name}.json"

    def _journal(self, name: str) -> Path:
        return journal_of(self._file(name))


def journal_of(save: Path) -> Path:
    return save.with_suffix(".journal")


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _WINDOWS_DEVICE.fullmatch(name)
