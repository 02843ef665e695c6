"""Saved games on disk: for each a whole save, and while it is played a journal."""

import itertools
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from .. import FormatError, Game, MinesweeperError
from ..cli.output.terminal import UsageError
from ..play.played import Played
from . import disk, journal
from .save_file import decode

_NAME = re.compile(r"\w[\w. -]{0,47}(?<![. ])")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LOCK_SECONDS = 5
_ENDING_BYTES = 256


class Stamp(NamedTuple):
    """Tells whether a save has changed, at a cost that does not depend on its size."""

    ending: bytes
    """A save ends in its checksum."""
    journal_size: int


@dataclass(frozen=True, slots=True)
class Saved:
    name: str
    game: Game
    played: Played
    stamp: Stamp
    tip: journal.Tip | None
    """None if the save must be written whole before its journal can grow."""


class SaveFolder:
    """Whoever changes anything in it holds its lock."""

    def __init__(self) -> None:
        home = os.environ.get("MINESWEEPER_HOME")
        self.path = Path(home) if home else user_data_path("minesweeper-core", appauthor=False)
        self._is_stuck = False

    def names(self) -> list[str]:
        """The saves, the latest first."""
        found = []
        for file in self.path.glob("*.json"):
            with suppress(OSError):  # Finished in another terminal just now.
                if is_name(file.stem) and file.is_file():
                    found.append((-file.stat().st_mtime_ns, file.stem))
        return [name for _, name in sorted(found)]

    def holds(self, name: str) -> bool:
        return os.path.lexists(self._file(name))

    def free_name(self, stem: str) -> str:
        """The first of the form `stem-N`."""
        names = (f"{stem[:40]}-{number}" for number in itertools.count(1))
        return next(name for name in names if not self.holds(name))

    def check_holds(self, name: str) -> None:
        if not self.holds(name):
            raise UsageError(
                f"there is no save called {name!r}. Saved: {', '.join(self.names()) or 'none'}"
            )

    def load(self, name: str) -> Saved:
        self.check_holds(name)
        try:
            # In this order, a journal that is folded in meanwhile is stale, and no move is missed.
            events = disk.read(self._journal(name)) or b""
            content = disk.read(self._file(name)) or b""
            game, played, checksum = decode(content)
            tip = journal.catch_up(game, played, checksum, events)
        except (MinesweeperError, OSError) as error:
            raise FormatError(f"the save {name!r} cannot be opened: {error}") from error
        stamp = Stamp(content[-_ENDING_BYTES:], len(events))
        return Saved(name, game, played, stamp, tip)

    def stamp(self, name: str) -> Stamp | None:
        """None if there is no such save."""
        if (ending := disk.read(self._file(name), -_ENDING_BYTES)) is None:
            return None
        events = self._journal(name)
        disk.check_regular(events)
        return Stamp(ending, events.stat().st_size if events.exists() else 0)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """After one wait in vain it only tries, so a stuck terminal cannot slow each move."""
        from filelock import FileLock, Timeout

        self.path.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.path / ".lock", timeout=0 if self._is_stuck else _LOCK_SECONDS):
                self._is_stuck = False
                yield
        except Timeout:
            self._is_stuck = True
            raise TimeoutError(f"another program has locked {self.path}") from None

    def write(self, name: str, content: bytes) -> None:
        disk.write(self._file(name), content)
        disk.remove(self._journal(name))

    def append(self, name: str, lines: bytes) -> None:
        disk.append(self._journal(name), lines)
        os.utime(self._file(name))  # The latest save is the one last played.

    def remove(self, name: str) -> None:
        disk.remove(self._file(name))
        disk.remove(self._journal(name))

    def _file(self, name: str) -> Path:
        if not is_name(name):
            raise UsageError(
                f"{name!r:.80} cannot name a save: use up to 48 letters, digits, spaces and - _ ., "
                "starting and ending with a letter or digit"
            )
        return self.path / f"{name}.json"

    def _journal(self, name: str) -> Path:
        return self._file(name).with_suffix(".journal")


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _WINDOWS_DEVICE.fullmatch(name)
