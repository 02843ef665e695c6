"""Implements `play.store.Store` with the files of one folder."""

import re
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from typing import Any

from .. import PRESETS, FormatError, Game, MinesweeperError
from ..play.played import Played
from ..play.store import (
    STORE_ERRORS,
    Category,
    Entry,
    Figures,
    Kept,
    PlayError,
    Practised,
    Saved,
    Settings,
    Standing,
)
from . import disk, journal, transfer
from .autosave import Autosave
from .history import History
from .practice import PRACTICE, merged
from .save_file import decode, encode, read_save
from .saves import SaveFiles, journal_of
from .settings import SETTINGS

_MADE_UP_NAME = re.compile(rf"({'|'.join(PRESETS)}|custom)-\d+")


class SaveFolder:
    """Several programs may use one folder at once. Nothing is created before the first write.

    A caller that keeps other programs out by itself can do without `locking`.
    """

    def __init__(self, path: Path, *, locking: bool = True) -> None:
        self.path = path
        self.history = History(path / "history.sqlite3")
        self._files = SaveFiles(path, locking)

    def lock(self) -> AbstractContextManager[None]:
        return self._files.lock()

    def names(self) -> list[str]:
        return self._files.names()

    def holds(self, name: str) -> bool:
        return self._files.holds(name)

    def played_at(self, name: str) -> datetime:
        return datetime.fromtimestamp(self._files.modified(name) / 1e9, UTC)

    def load(self, name: str) -> Saved:
        if not self.holds(name):
            raise PlayError(
                f"there is no save called {name!r}. Saved: {', '.join(self.names()) or 'none'}"
            )
        try:
            content, events, stamp = self._files.read(name)
            # A fallback identity for the game, the same in every program that opens this file.
            key = f"{name} {self._files.modified(name)}"
            game, played, checksum = decode(content, key)
            tip = journal.catch_up(game, played, checksum, events)
        except (MinesweeperError, OSError) as error:
            raise FormatError(f"the save {name!r} cannot be opened: {error}") from error
        played.named |= not _MADE_UP_NAME.fullmatch(name)
        if played.key == key:
            # The save has no key of its own. With no tip, the next write is whole and stores one.
            tip = None
        return Saved(game, played, Autosave(self._files, name, name, stamp, tip))

    def whole_save(self, name: str) -> bytes:
        game, played, _ = self.load(name)
        return encode(game, played).content

    def put(self, saves: list[transfer.WholeSave]) -> int:
        """Add the saves that the folder lacks, and count them. A name that is taken is changed."""
        added, free_names = 0, cache(self._files.free_names)  # One search serves each stem.
        with self.lock():
            present = {self._files.read(name)[0] for name in self.names()}
            for name, played_at, content in saves:
                if content in present:
                    continue
                if self.holds(name):
                    made_up = _MADE_UP_NAME.fullmatch(name)
                    name = next(free_names(made_up[1] if made_up else name))
                self._files.write(name, content)
                self._files.set_modified(name, played_at.timestamp())
                present.add(content)
                added += 1
        return added

    def new_save(self, name: str | None, stem: str) -> Autosave:
        is_chosen = name and not _MADE_UP_NAME.fullmatch(name)
        return Autosave(self._files, name, str(name) if is_chosen else stem)

    def set_aside(self, name: str) -> str:
        with self._files.lock():
            return str(self._files.set_aside(name))

    def keep(self, game: Game, played: Played, category: Category, figures: Figures) -> Kept:
        return self.history.add(
            played.key, category, figures, encode(game, played).content, played.day
        )

    def finished(self, game_id: int) -> tuple[Game, Played] | None:
        content = self.history.save(game_id)
        return read_save(content) if content else None

    def finished_as(self, key: str) -> tuple[Game, Played] | None:
        game_id = self.history.id_of(key)
        return None if game_id is None else self.finished(game_id)

    def games(self, last: int | None = None, category: Category | None = None) -> list[Entry]:
        return self.history.games(last, category)

    def standings(self) -> list[Standing]:
        return self.history.standings()

    def games_of(self, day: date) -> list[Entry]:
        return self.history.games_of(day)

    def export(self) -> tuple[bytes, list[str]]:
        return transfer.export(self)

    def merge(self, file: bytes) -> list[str]:
        return transfer.merge(self, file)

    def settings(self) -> Settings:
        return SETTINGS.read(self.path)

    def remember(self, **changes: Any) -> list[str]:
        try:
            with self.lock():
                return SETTINGS.change(self.path, lambda before: replace(before, **changes))
        except STORE_ERRORS as error:
            return [f"warning: this choice cannot be remembered: {error}"]

    def practised(self) -> Practised:
        return PRACTICE.read(self.path)

    def note_practice(self, done: Practised) -> list[str]:
        if done == Practised():
            return []
        try:
            with self.lock():
                return PRACTICE.change(self.path, lambda before: merged(before, done))
        except STORE_ERRORS as error:
            return [f"warning: your practice cannot be remembered: {error}"]


def with_its_journal(path: Path) -> bytes:
    """The content of the save at `path`, with the moves of its journal merged in."""
    events = disk.read(journal_of(path)) or b""
    game, played, checksum = decode(path.read_bytes())
    journal.catch_up(game, played, checksum, events)
    return encode(game, played).content
