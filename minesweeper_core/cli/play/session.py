"""A game as a person plays it: timed, saved after each move, and kept at its end."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, Self

from ... import (
    CellState,
    Chord,
    Flag,
    FormatError,
    Game,
    Ignored,
    Outcome,
    OutcomeKind,
    Reveal,
    Status,
    Unflag,
)
from ..output.terminal import UsageError
from ..storage.autosave import Autosave
from ..storage.played import Event, Move, Played, make
from ..storage.save_folder import Saved, SaveFolder
from .choices import preset_name
from .given_boards import mines_moved
from .replays import replay_of
from .result import Result
from .signals import uninterrupted
from .timer import Timer

if TYPE_CHECKING:
    from ...formats.replays import Replay

_UNSAVED = "the game cannot be saved"
_UNKEPT = "the game is not kept"


class Session:
    """Both modes share it. Every click goes through it, from any thread, and never to `game`."""

    def __init__(
        self,
        game: Game,
        folder: SaveFolder,
        name: str | None = None,
        saved: Saved | None = None,
        clock: Callable[[], float] = time.monotonic,
        *,
        seeded: bool = False,
    ) -> None:
        """`seeded` says that the player could know the board, as with a chosen seed."""
        if name is not None and saved is None and folder.holds(name):
            raise UsageError(
                f"a game called {name!r} is not finished: resume it, delete it with "
                "`minesweeper saves --delete`, or choose another name"
            )
        self.game = game
        self.folder = folder
        self.result: Result | None = None
        """None unless the game is over."""
        self.played = saved.played if saved else Played(seeded=seeded)
        self.timer = Timer(self.played.seconds, clock)
        self._notices: list[str] = []
        self._troubles: set[str] = set()
        stem = preset_name(game.spec) or "custom"
        self._autosave = Autosave(folder, name, stem, saved, self._notices.append)
        self._cared_for = name is not None
        self._present, self._paused, self._closed = True, False, False
        self._turn = RLock()
        self.moving = self._inside = False
        self._was_started = game.layout is not None
        game.subscribe(self._on_outcome)
        with self._busy():
            if saved is None and game.moves <= 1:
                self.played.events = [Event(0, action) for action in game.history]
            if saved is None:
                self._check_the_deal()
            if game.is_over or (saved is None and game.moves):
                self._autosave.behind = True
                self._store()
            self._run_timer()

    @classmethod
    def resume(cls, saved: Saved, folder: SaveFolder) -> Self:
        return cls(saved.game, folder, saved.name, saved)

    @property
    def name(self) -> str | None:
        return self._autosave.name

    @property
    def over(self) -> bool:
        return self.game.is_over

    @property
    def is_saved(self) -> bool:
        return self._autosave.exists and not self._autosave.behind

    def replay(self) -> "Replay":
        with self._turn:
            return replay_of(self.game, self.played)

    def take_notices(self) -> list[str]:
        """What the player should be told, each thing once."""
        return [self._notices.pop(0) for _ in range(len(self._notices))]

    # Playing

    def reveal(self, x: int, y: int) -> Outcome:
        return self._make(Reveal(x, y))

    def toggle_flag(self, x: int, y: int) -> Outcome:
        flagged = self.game.cell(x, y).state is CellState.FLAGGED
        return self._make(Unflag(x, y) if flagged else Flag(x, y))

    def chord(self, x: int, y: int) -> Outcome:
        return self._make(Chord(x, y))

    def undo(self) -> Outcome:
        return self._make("undo")

    def redo(self) -> Outcome:
        return self._make("redo")

    def adopt(self, twin: Game) -> None:
        """Go on with a copy of the game that has had its first reveal.

        That reveal may search for long, and on a copy it can be abandoned at any point.
        """
        with self._busy():
            self.game = twin
            self._note(twin.history[-1], dealt=True)

    def count_hint(self) -> None:
        """A hint or the odds were shown. That is no help before the first reveal or at the end."""
        with self._busy():
            if self.game.status is Status.IN_PROGRESS and not self.played.hints:
                self._record(Event(self._milliseconds(), "hint"))

    # Transitional

    @property
    def used_hints(self) -> bool:
        return self.played.hints

    @used_hints.setter
    def used_hints(self, used: bool) -> None:
        self.count_hint()

    def _on_outcome(self, outcome: Outcome) -> None:
        if not self._inside and outcome.action:
            what: Move = outcome.action
            if outcome.kind is not OutcomeKind.MOVE:
                what = "undo" if outcome.kind is OutcomeKind.UNDO else "redo"
            with self._busy():
                self._note(what, dealt=not self._was_started and isinstance(what, Reveal))
        self._was_started = self.game.layout is not None

    # The timer

    def attend(self, present: bool) -> None:
        """The timer runs while the game is in progress and the player is at the board."""
        self._present = present
        self._run_timer()

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused = paused
        self._run_timer()

    # Leaving

    def close(self) -> None:
        """Stop the timer, and leave a whole save of an unfinished game."""
        with self._closing() as was_open:
            if was_open and not self.over and (self._autosave.exists or self._autosave.behind):
                with self._despite(_UNSAVED):
                    self._autosave.write(self.game, self.played)

    def leave(self, *, restart: bool = False) -> None:
        """Go to another game. One that the player neither named nor resumed may be given up."""
        with self._turn:
            opening_moves = sum(isinstance(move, Reveal | Chord) for move in self.game.history)
            if not self._cared_for and (restart or opening_moves <= 1):
                self.give_up()
            else:
                self.close()

    def give_up(self) -> None:
        """Remove the save, and put the game in the history if it was started."""
        with self._closing() as was_open:
            if was_open and not self.over:
                self._retire()

    # Carrying it out

    @contextmanager
    def _busy(self) -> Iterator[None]:
        with uninterrupted(), self._turn:
            yield

    @contextmanager
    def _closing(self) -> Iterator[bool]:
        with self._busy():
            was_open, self._closed = not self._closed, True
            self._run_timer()
            self.played.seconds = self._milliseconds() / 1000
            yield was_open

    @contextmanager
    def _despite(self, trouble: str) -> Iterator[None]:
        try:
            yield
        except (OSError, FormatError) as error:
            # A folder that cannot be written spoils everything, and one warning will do for that.
            if not self._troubles & {trouble, _UNSAVED if isinstance(error, OSError) else trouble}:
                self._notices.append(f"warning: {trouble}, but play goes on: {error}")
            self._troubles.add(trouble)

    def _make(self, move: Move) -> Outcome:
        with self._busy():
            deals = self.game.layout is None and isinstance(move, Reveal)
            self._inside = True
            try:
                outcome = make(self.game, move)
            finally:
                self._inside = False
            if not outcome.ignored:
                self._note(move, dealt=deals)
            elif outcome.kind is OutcomeKind.MOVE and outcome.ignored is not Ignored.GAME_OVER:
                self._record(Event(self._milliseconds(), move, wasted=True))
            return outcome

    def _note(self, move: Move, *, dealt: bool) -> None:
        self._run_timer()
        if dealt:
            self._check_the_deal()
        self.result = None
        self._autosave.behind = True
        self._record(Event(self._milliseconds(), move), whole=dealt)

    def _check_the_deal(self) -> None:
        if self.game.layout is not None and (notice := mines_moved(self.game)):
            self._notices.append(notice)

    def _record(self, event: Event, *, whole: bool = False) -> None:
        self.played.note(event)
        if not self._closed and (self._autosave.exists or self._autosave.behind):
            self._store(None if whole else event)

    def _store(self, event: Event | None = None) -> None:
        """Bring the disk up to date: with a line for `event` if that will do."""
        if self.over:
            self.result = self._retire()
            return
        with self._despite(_UNSAVED):
            if not (event and self._autosave.add(event)):
                self._autosave.write(self.game, self.played)

    def _retire(self) -> Result | None:
        """The history has the game before its save goes, so that a kill cannot lose both."""
        result = None
        if self.game.layout is not None:
            result = Result.of(self.game, self.played)
            with self._despite(_UNKEPT):
                self._autosave.part_ways(self.played)
                result = result.kept(self.folder, self.game, self.played)
        with self._despite(_UNSAVED):
            self._autosave.remove()
        return result

    def _run_timer(self) -> None:
        at_the_board = self._present and not (self._paused or self._closed)
        self.timer.run(at_the_board and self.game.status is Status.IN_PROGRESS)

    def _milliseconds(self) -> int:
        return round(self.timer.seconds * 1000)
