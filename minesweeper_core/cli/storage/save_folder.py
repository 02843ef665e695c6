"""Saved games on disk, one file each."""

import hashlib
import itertools
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from ...engine.errors import FormatError, MinesweeperError
from ...engine.game import Game
from ...formats import saves
from ...formats.source import MAX_BYTES
from ..output.terminal import UsageError

_NAME = re.compile(r"\w[\w. -]{0,47}(?<![. ])")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LOCK_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Played:
    """What the command keeps of a game besides the game."""

    seconds: float = 0.0
    hints: bool = False
    undo: bool = False


@dataclass(frozen=True, slots=True)
class Saved:
    name: str
    game: Game
    played: Played
    content: bytes


class SaveFolder:
    """Every change is made under a lock, and only if the file is as its writer last saw it."""

    def __init__(self) -> None:
        home = os.environ.get("MINESWEEPER_HOME")
        self.path = Path(home) if home else user_data_path("minesweeper-core", appauthor=False)

    def names(self) -> list[str]:
        """The saves, the latest first."""
        found = []
        for file in self.path.glob("*.json"):
            try:
                if is_name(file.stem):
                    found.append((-file.stat().st_mtime_ns, file.stem))
            except OSError:
                continue  # Finished in another terminal just now.
        return [name for _, name in sorted(found)]

    def holds(self, name: str) -> bool:
        return os.path.lexists(self._file(name))

    def load(self, name: str) -> Saved:
        if not self.holds(name):
            raise self._missing(name)
        try:
            content = self._read(name) or b""
            return Saved(name, *decode(content), content)
        except (MinesweeperError, OSError) as error:
            raise FormatError(f"the save {name!r} cannot be opened: {error}") from error

    def delete(self, name: str) -> None:
        if not self.holds(name):
            raise self._missing(name)
        with self._lock():
            self._file(name).unlink(missing_ok=True)

    def replace(self, name: str, old: bytes | None, new: bytes | None) -> bool:
        """Change a save from `old` to `new`, where None is no file. False if it is not `old`."""
        with self._lock():
            if self._read(name) != old:
                return False
            if new is None:
                self._file(name).unlink(missing_ok=True)
            else:
                self._write(name, new)
            return True

    def add(self, stem: str, content: bytes) -> str:
        """Save under the first free name of the form `stem-N`."""
        with self._lock():
            names = (f"{stem[:40]}-{number}" for number in itertools.count(1))
            name = next(name for name in names if not self.holds(name))
            self._write(name, content)
            return name

    def _file(self, name: str) -> Path:
        if not is_name(name):
            raise UsageError(
                f"{name!r:.80} cannot name a save: use up to 48 letters, digits, spaces and - _ ., "
                "starting and ending with a letter or digit"
            )
        return self.path / f"{name}.json"

    def _missing(self, name: str) -> UsageError:
        return UsageError(
            f"there is no save called {name!r}. Saved: {', '.join(self.names()) or 'none'}"
        )

    def _lock(self) -> FileLock:
        self.path.mkdir(parents=True, exist_ok=True)
        return FileLock(self.path / ".lock", timeout=_LOCK_SECONDS)

    def _read(self, name: str) -> bytes | None:
        try:
            with self._file(name).open("rb") as file:
                return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)
        except FileNotFoundError:
            return None

    def _write(self, name: str, content: bytes) -> None:
        """Whole or not at all. The lock lets one draft serve everyone, so drafts never pile up."""
        draft = self.path / ".draft"
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._file(name))
        finally:
            draft.unlink(missing_ok=True)


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _WINDOWS_DEVICE.fullmatch(name)


def encode(game: Game, played: Played) -> bytes:
    """The library's save, with two more keys that `load_game` passes over."""
    record = saves.to_record(game)
    record["played"] = {"seconds": played.seconds, "hints": played.hints, "undo": played.undo}
    record["checksum"] = _checksum(record)
    return saves.to_text(record).encode()


def decode(content: bytes) -> tuple[Game, Played]:
    record = saves.read_record(content)
    if "played" not in record and "checksum" not in record:
        return saves.from_record(record), Played()
    if record.pop("checksum", None) != _checksum(record):
        raise saves.edited("its checksum does not match")
    match record.get("played"):
        case {"seconds": float(seconds), "hints": bool(hints), "undo": bool(undo)} if (
            0 <= seconds < 1e12
        ):
            return saves.from_record(record), Played(seconds, hints, undo)
    raise saves.edited("its time played is not valid")


def _checksum(record: dict[str, object]) -> str:
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()
