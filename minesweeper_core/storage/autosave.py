"""One game's save, kept up to date without ever touching the moves of another program."""

from .. import Game
from ..play.played import Event, Played
from .journal import Tip
from .save_file import encode
from .saves import SaveFiles, Stamp


class Autosave:
    """Implements `play.store.Save`. After a failed write, the next write saves the whole game."""

    def __init__(
        self,
        files: SaveFiles,
        name: str | None,
        stem: str,
        stamp: Stamp | None = None,
        tip: Tip | None = None,
    ) -> None:
        self.name = name
        self._files, self._stem = files, stem
        self._stamp = stamp
        """Identifies the save's files as this game last read or wrote them, to detect changes."""
        self._tip = tip
        """Where the journal's next event goes. None if the save must first be written whole."""

    @property
    def exists(self) -> bool:
        return self._stamp is not None

    def has_changed(self) -> bool:
        return self.name is not None and self._files.stamp(self.name) != self._stamp

    def write(self, game: Game, played: Played, event: Event | None = None) -> None:
        tip, self._tip = self._tip, None
        with self._files.lock():
            if self.name is None or self.has_changed():
                self.name, tip = next(self._files.free_names(self._stem)), None
            try:
                if tip and event:
                    tip, lines = tip.after(event)
                    self._files.append(self.name, lines)
                else:
                    content, checksum = encode(game, played)
                    self._files.write(self.name, content)
                    tip = Tip(checksum)
            finally:
                self._stamp = self._files.stamp(self.name)
        self._tip = tip

    def remove(self) -> None:
        self._tip = None
        if self.name and self.exists:
            with self._files.lock():
                if not self.has_changed():
                    self._files.remove(self.name)
            self._stamp = None
