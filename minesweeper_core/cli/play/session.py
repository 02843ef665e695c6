"""A game as a person plays it: timed, and saved after each move. Both modes share it."""

import time
from collections.abc import Callable

from ...engine.errors import FormatError
from ...engine.game import Game
from ...engine.outcome import Outcome, OutcomeKind
from ...engine.states import Status
from ..output.terminal import UsageError
from ..storage.save_folder import Played, Saved, SaveFolder, encode
from .choices import preset_name
from .timer import Timer
from .verdict import mines_moved


class Session:
    def __init__(
        self,
        game: Game,
        folder: SaveFolder,
        name: str | None = None,
        saved: Saved | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if name is not None and saved is None and folder.holds(name):
            raise UsageError(
                f"a game called {name!r} is not finished: resume it, delete it with "
                "`minesweeper saves --delete`, or choose another name"
            )
        played = saved.played if saved else Played()
        self.game = game
        self.folder = folder
        self.name = name
        self.timer = Timer(played.seconds, clock)
        self.used_hints = played.hints
        self.moving = False
        """Set while another thread makes a move, when the game is not to be read for a save."""
        self._used_undo = played.undo
        self._on_disk = saved.content if saved else None
        self._unsaved = name is not None and saved is None
        self._started = game.layout is not None
        self._warned = False
        self._notices: list[str] = []
        game.subscribe(self._on_outcome)
        self.attend(True)

    @classmethod
    def resume(cls, saved: Saved, folder: SaveFolder) -> "Session":
        return cls(saved.game, folder, saved.name, saved)

    @property
    def over(self) -> bool:
        return self.game.status in (Status.WON, Status.LOST)

    @property
    def played(self) -> Played:
        return Played(round(float(self.timer.seconds), 3), self.used_hints, self._used_undo)

    @property
    def is_saved(self) -> bool:
        return self._on_disk is not None and not self._unsaved

    def attend(self, present: bool) -> None:
        """The timer runs while the game is in progress and the player is at the board."""
        self._present = present
        self.timer.run(present and self.game.status is Status.IN_PROGRESS)

    def take_notices(self) -> list[str]:
        """What the player should be told, each thing once."""
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        """Stop the timer and keep its time."""
        self.attend(False)
        if not self.moving and (self._unsaved or self._on_disk is not None):
            self._save()

    def _on_outcome(self, outcome: Outcome) -> None:
        self._used_undo |= outcome.kind is OutcomeKind.UNDO
        started = self.game.layout is not None
        if started and not self._started and (notice := mines_moved(self.game)):
            self._notices.append(notice)
        self._started = started
        self.attend(self._present)
        self._unsaved = True
        self._save()

    def _save(self) -> None:
        try:
            self._store(None if self.over else encode(self.game, self.played))
            self._unsaved = False
        except (OSError, FormatError) as error:
            if not self._warned:
                self._notices.append(
                    f"warning: the game cannot be saved, but play goes on: {error}"
                )
            self._warned = True

    def _store(self, content: bytes | None) -> None:
        """Write the save, or remove it once the game is over. Never touch another's moves."""
        name = self.name
        if content is None and self._on_disk is None:
            return
        if name is not None and self.folder.replace(name, self._on_disk, content):
            self._on_disk = content
        elif content is None:
            self._on_disk = None
        elif self._unsaved:  # Else only the time is new, which is not worth a second copy.
            if name is None or not self.folder.replace(name, None, content):
                self.name = self.folder.add(
                    name or preset_name(self.game.spec) or "custom", content
                )
            if name not in (None, self.name):
                self._notices.append(
                    f"warning: another terminal changed {name!r}, "
                    f"so this game is now saved as {self.name!r}"
                )
            self._on_disk = content
