"""Keeping a game on disk: in its save while it lasts, and then in the history."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .. import FormatError, Game
from ..storage.autosave import Autosave
from ..storage.save_folder import Saved, SaveFolder
from .choices import preset_name
from .played import Event, Played
from .result import Result

_UNSAVED = "the game cannot be saved"
_UNKEPT = "the game is not kept in the history"


class Keeper:
    """Trouble with the disk never stops play: each kind of it becomes one notice."""

    def __init__(
        self, folder: SaveFolder, name: str | None, game: Game, saved: Saved | None
    ) -> None:
        self.notices: list[str] = []
        stem = preset_name(game.spec) or "custom"
        self._autosave = Autosave(folder, name, stem, saved, self.notices.append)
        self._folder = folder
        self._troubles: set[str] = set()

    @property
    def name(self) -> str | None:
        return self._autosave.name

    @property
    def is_saved(self) -> bool:
        return self._autosave.exists and not self._autosave.behind

    def is_in(self, name: str) -> bool:
        with suppress(OSError):
            return self._autosave.is_in(name)
        return False

    def save_move(self, game: Game, played: Played, event: Event | None = None) -> None:
        self._autosave.behind = True
        self.save(game, played, event)

    def save(self, game: Game, played: Played, event: Event | None = None) -> None:
        """Add `event` to the journal if that will do, or else write the whole save.

        A game that has neither a move nor a name is not worth one.
        """
        if self._autosave.exists or self._autosave.behind:
            with self._despite(_UNSAVED):
                if not (event and self._autosave.add(event)):
                    self._autosave.write(game, played)

    def retire(self, game: Game, played: Played) -> Result | None:
        """The history has the game before its save goes, so that a kill cannot lose both."""
        result = None
        if game.layout is not None:
            result = Result.of(game, played)
            with self._despite(_UNKEPT):
                self._autosave.part_ways(played)
                try:
                    result = result.kept(self._folder, game, played)
                except TimeoutError as error:
                    self._hold_back(game, played, error)
                    return result
        with self._despite(_UNSAVED):
            self._autosave.remove()
        return result

    def _hold_back(self, game: Game, played: Played, cause: TimeoutError) -> None:
        """A lock will pass, and a finished save goes to the history once it is opened."""
        self.save_move(game, played)
        if self.is_saved:
            self.notices.append(
                f"warning: {cause}, so the game stays saved as {self.name!r}: "
                "resume it later, and it is counted"
            )

    @contextmanager
    def _despite(self, trouble: str) -> Iterator[None]:
        try:
            yield
        except (OSError, FormatError) as error:
            # A folder that cannot be written spoils the history too, and one warning will do.
            same_cause = isinstance(error, OSError) and _UNSAVED in self._troubles
            if not (same_cause or trouble in self._troubles):
                self.notices.append(f"warning: {trouble}, but play goes on: {error}")
            self._troubles.add(trouble)
