"""Keeping one game's save up to date, without ever touching the moves of another terminal."""

from collections.abc import Callable

from .. import Game
from ..play.played import Event, Played, new_key
from .journal import Tip
from .save_file import encode
from .save_folder import Saved, SaveFolder


class Autosave:
    """Its methods raise `OSError` or `FormatError`, and the next `write` makes up for that."""

    def __init__(
        self,
        folder: SaveFolder,
        name: str | None,
        stem: str,
        saved: Saved | None,
        tell: Callable[[str], object],
    ) -> None:
        self.name = name
        self.behind = name is not None and saved is None
        """Whether the game has something, besides its time, that the disk lacks."""
        self._folder, self._stem, self._tell = folder, stem, tell
        self._stamp = saved.stamp if saved else None
        self._tip = saved.tip if saved else None

    @property
    def exists(self) -> bool:
        return self._stamp is not None

    def is_in(self, name: str) -> bool:
        """Whether the save of that name is this game, and not what another terminal made of it."""
        return name == self.name and self.exists and not self._is_overtaken()

    def add(self, event: Event) -> bool:
        """Put an event in the journal. False if it takes a `write` instead."""
        if not (self.name and self._tip):
            return False
        tip, lines = self._tip.after(event)
        self._tip = None  # A failure may leave half a line.
        with self._folder.lock():
            if self._is_overtaken():
                return False
            try:
                self._folder.append(self.name, lines)
            finally:
                self._stamp = self._folder.stamp(self.name)
        self._tip, self.behind = tip, False
        return True

    def write(self, game: Game, played: Played) -> None:
        """Save the game whole, under another name if its own was taken."""
        self._tip = None
        with self._folder.lock():
            if self.name is None or self._is_overtaken():
                if not self.behind:
                    return  # A new time is not worth a second copy.
                self.part_ways(played)
                self.name = self._free_name()
            content, checksum = encode(game, played)
            try:
                self._folder.write(self.name, content)
            finally:
                self._stamp = self._folder.stamp(self.name)
        self._tip, self.behind = Tip(checksum), False

    def remove(self) -> None:
        self._tip, self.behind = None, False
        if self.name and self.exists:
            with self._folder.lock():
                if not self._is_overtaken():
                    self._folder.remove(self.name)
            self._stamp = None

    def part_ways(self, played: Played) -> None:
        """If another terminal went on with this game, there are two games from here on."""
        if self.exists and self._is_overtaken():
            self._stamp, self._tip, played.key = None, None, new_key()

    def _is_overtaken(self) -> bool:
        return self.name is not None and self._folder.stamp(self.name) != self._stamp

    def _free_name(self) -> str:
        if self.name is None:
            return self._folder.free_name(self._stem)
        if not self._folder.holds(self.name):
            return self.name
        name = self._folder.free_name(self.name)
        self._tell(
            f"warning: another terminal changed {self.name!r}, "
            f"so this game is now saved as {name!r}"
        )
        return name
