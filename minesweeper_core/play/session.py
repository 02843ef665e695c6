"""A game as a person plays it: timed, saved after each move, and kept at its end."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Self

from .. import CellState, Chord, Flag, Game, Ignored, Outcome, Reveal, Status, Unflag
from ..cli.output.terminal import UsageError
from ..cli.playing.signals import uninterrupted
from ..formats import Replay
from ..storage.save_folder import Saved, SaveFolder
from .given_boards import mines_moved
from .keeper import Keeper
from .played import Event, Move, Played, make
from .replays import replay_of
from .result import Result
from .timer import Timer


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
        self._keeper = Keeper(folder, name, game, saved)
        self._cared_for = name is not None
        self._present, self._paused, self._closed = True, False, False
        self._turn = RLock()
        with self._busy():
            if saved is None:
                self._check_the_deal()
                if game.moves <= 1:  # It may come opened, and then that click was at 0.
                    self.played.events = [Event(0, action) for action in game.history]
            if game.is_over or (saved is None and game.moves):
                self._store_change()
            self._run_timer()

    @classmethod
    def resume(cls, saved: Saved, folder: SaveFolder) -> Self:
        return cls(saved.game, folder, saved.name, saved)

    @property
    def name(self) -> str | None:
        return self._keeper.name

    @property
    def is_saved(self) -> bool:
        return self._keeper.is_saved

    def is_in(self, name: str) -> bool:
        """Whether that save is this game. Another terminal may have taken its name since."""
        return self._keeper.is_in(name)

    def replay(self) -> Replay:
        with self._turn:
            return replay_of(self.game, self.played)

    def add_notices(self, *notices: str) -> None:
        self._keeper.notices.extend(notices)

    def take_notices(self) -> list[str]:
        """What the player should be told, each thing once."""
        notices = self._keeper.notices
        return [notices.pop(0) for _ in range(len(notices))]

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
                self._note_aside(Event(self._milliseconds(), "hint"))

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
        self._end(self._keeper.save)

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
        self._end(self._keeper.retire)

    # Carrying it out

    @contextmanager
    def _busy(self) -> Iterator[None]:
        with uninterrupted(), self._turn:
            yield

    def _make(self, move: Move) -> Outcome:
        with self._busy():
            deals = self.game.layout is None and isinstance(move, Reveal)
            outcome = make(self.game, move)
            if not outcome.ignored:
                self._note(move, dealt=deals)
            elif not isinstance(move, str) and outcome.ignored is not Ignored.GAME_OVER:
                self._note_aside(Event(self._milliseconds(), move, wasted=True))
            return outcome

    def _note(self, move: Move, *, dealt: bool) -> None:
        """The timer stops before an end is stored, and starts only after a deal is."""
        if dealt:
            self._check_the_deal()
        else:
            self._run_timer()
        event = Event(self._milliseconds(), move)
        self.played.note(event)
        if not self._closed:
            self._store_change(None if dealt else event)  # Only a whole save holds a layout.
        self._run_timer()

    def _note_aside(self, event: Event) -> None:
        """Note something that left the board as it was."""
        self.played.note(event)
        if not self._closed:
            self._keeper.save(self.game, self.played, event)

    def _store_change(self, event: Event | None = None) -> None:
        if self.game.is_over:
            self.result = self._keeper.retire(self.game, self.played)
        else:
            self.result = None
            self._keeper.save_move(self.game, self.played, event)

    def _end(self, store: Callable[[Game, Played], object]) -> None:
        with self._busy():
            was_open, self._closed = not self._closed, True
            self._run_timer()
            if was_open and not self.game.is_over:
                self.played.seconds = self._milliseconds() / 1000
                store(self.game, self.played)

    def _check_the_deal(self) -> None:
        if self.game.layout is not None and (notice := mines_moved(self.game)):
            self.add_notices(notice)

    def _run_timer(self) -> None:
        at_the_board = self._present and not (self._paused or self._closed)
        self.timer.run(at_the_board and self.game.status is Status.IN_PROGRESS)

    def _milliseconds(self) -> int:
        return round(self.timer.seconds * 1000)
