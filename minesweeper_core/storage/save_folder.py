"""The `Store` that play needs, in a folder."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from .. import FormatError, Game, MinesweeperError, Spec
from ..play.played import Played
from ..play.store import Entry, Figures, Kept, Kind, PlayError, Saved, Settings, Standing
from . import journal
from .autosave import Autosave
from .history import History
from .save_file import decode, encode, read_save
from .saves import SaveFiles
from .settings import read_settings, write_settings


class SaveFolder:
    """Several programs may use one folder at once. Nothing is created before the first write.

    A caller that keeps other programs out by itself can do without `locking`.
    """

    def __init__(self, path: Path, *, locking: bool = True) -> None:
        self.path = path
        self.history = History(path / "history.sqlite3")
        self._files = SaveFiles(path, locking)

    def names(self) -> list[str]:
        return self._files.names()

    def holds(self, name: str) -> bool:
        return self._files.holds(name)

    def load(self, name: str) -> Saved:
        if not self.holds(name):
            raise PlayError(
                f"there is no save called {name!r}. Saved: {', '.join(self.names()) or 'none'}"
            )
        try:
            content, events, stamp = self._files.read(name)
            game, played, checksum = decode(content)
            tip = journal.catch_up(game, played, checksum, events)
        except (MinesweeperError, OSError) as error:
            raise FormatError(f"the save {name!r} cannot be opened: {error}") from error
        return Saved(game, played, Autosave(self._files, name, name, stamp, tip))

    def new_save(self, name: str | None, stem: str) -> Autosave:
        return Autosave(self._files, name, name or stem)

    def set_aside(self, name: str) -> str:
        with self._files.lock():
            return str(self._files.set_aside(name))

    def keep(self, game: Game, played: Played, kind: Kind, figures: Figures) -> Kept:
        return self.history.add(played.key, kind, figures, encode(game, played).content, played.day)

    def finished(self, game_id: int) -> tuple[Game, Played] | None:
        content = self.history.save(game_id)
        return read_save(content) if content else None

    def games(self, last: int | None = None, kind: Kind | None = None) -> list[Entry]:
        return self.history.games(last, kind)

    def standings(self) -> list[Standing]:
        return self.history.standings()

    def has_daily(self, day: date, spec: Spec) -> bool:
        return self.history.has_daily(day, spec)

    def settings(self) -> Settings:
        return read_settings(self.path)

    def remember(self, **changes: Any) -> None:
        with suppress(FormatError, OSError), self._files.lock():
            before = self.settings()
            if (now := replace(before, **changes)) != before:
                write_settings(self.path, now)
