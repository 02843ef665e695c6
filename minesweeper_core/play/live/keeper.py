"""Keeping a game: in its save while it lasts, and then in the history.

A save is removed only once the history has its game.
"""

from dataclasses import replace

from ... import FormatError, Game
from ..played import Event, Played
from ..store import Save, Store
from .result import Result

_STORE_ERRORS = OSError, FormatError


class Keeper:
    """Trouble with the store never stops play: it becomes a notice."""

    def __init__(self, store: Store, save: Save) -> None:
        self.save = save
        self.notices: list[str] = []
        self._store = store
        self._is_behind = save.name is not None and not save.exists
        """Whether the game has something, besides its time, that the save lacks."""
        self._has_warned = False

    @property
    def is_saved(self) -> bool:
        return self.save.exists and not self._is_behind

    def has_conflict(self) -> bool:
        try:
            return self.save.exists and self.save.has_conflict()
        except OSError:
            return False

    def save_move(self, game: Game, played: Played, event: Event | None = None) -> None:
        """Without an `event` that is the only change, the whole game is written."""
        self._is_behind = True
        self.update(game, played, event)

    def update(self, game: Game, played: Played, event: Event | None = None) -> None:
        """Save the time, or a wasted click. Neither is worth a new save, or a second copy."""
        if not self._is_behind and (not self.save.exists or self.has_conflict()):
            return
        name = self.save.name
        try:
            self.save.write(game, played, event)
        except _STORE_ERRORS as error:
            if not self._has_warned:
                self._warn(f"the game cannot be saved, but play goes on: {error}")
            self._has_warned = True
            return
        self._is_behind = False
        if name not in (None, self.save.name):
            self._warn(
                f"{name!r} was changed elsewhere, so this game is now saved as {self.save.name!r}"
            )

    def retire(self, game: Game, played: Played, event: Event | None = None) -> Result | None:
        """Move a game that is over, or given up, from its save to the history.

        If the history cannot take it, it stays as a save, which is counted when it is resumed.
        """
        result = Result.of(game, played)
        if result:
            try:
                self.save.fork_on_conflict(played)
                result = replace(
                    result, kept=self._store.keep(game, played, result.kind, result.figures)
                )
            except _STORE_ERRORS as error:
                self._stay_saved(game, played, event, error)
                return result
        try:
            self.save.remove()
        except _STORE_ERRORS as error:
            self._warn(f"the game has ended, but its save cannot be removed: {error}")
        self._is_behind = self.save.exists
        return result

    def _stay_saved(
        self, game: Game, played: Played, event: Event | None, cause: Exception
    ) -> None:
        self.save_move(game, played, event)
        if self.is_saved:
            self._warn(
                f"the game stays saved as {self.save.name!r}, and is counted when you resume it: "
                f"{cause}"
            )

    def _warn(self, text: str) -> None:
        self.notices.append(f"warning: {text}")
