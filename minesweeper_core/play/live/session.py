"""A game as a person plays it: timed, saved after each move, and kept at its end."""

import time
from collections.abc import Callable
from random import Random
from threading import RLock
from typing import Literal, Self, TypeAlias

from ... import CellState, Chord, Flag, Game, Ignored, Outcome, Reveal, Status, Unflag, View
from ...solver import Analysis, analyze, forgive
from ..choices import differs_from_given, is_given, preset_name
from ..played import Command, Event, Played, carry_out
from ..store import NameTakenError, Save, Saved, Store
from ..study.explanations import Explanation, explain_cell, hint_presses
from ..study.recorded_games import RecordedGame, recorded
from .keeper import Keeper
from .result import Result, opening_moves
from .timer import Timer

Gesture: TypeAlias = Literal["reveal", "flag", "chord", "flag_or_chord"]
"""The last is a tap while taps set flags."""

# A game with this many moves, or seconds, is too long to give up at one key.
_LONG_GAME = 10, 30


class Session:
    """Every click goes through it, from any thread, and never straight to `game`."""

    def __init__(
        self,
        game: Game,
        store: Store,
        name: str | None = None,
        played: Played | None = None,
        *,
        save: Save | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if name is not None and store.holds(name):
            raise NameTakenError(f"a game called {name!r} is not finished")
        self.game, self.store, self.played = game, store, played or Played()
        self.timer = Timer(self.played.seconds, clock)
        self.result: Result | None = None
        """None unless the game is over."""
        self.explanation: Explanation | None = None
        """The hint or why that was last given, for as long as it holds."""
        self._presses_left: list[Explanation] = []
        self._keeper = Keeper(
            store, save or store.new_save(name, preset_name(game.spec) or "custom")
        )
        self._is_named = self.name is not None
        self._present, self._paused, self._closed = True, False, False
        self._lock = RLock()
        if save is None:
            self._check_the_deal()
            if game.moves <= 1 or not opening_moves(game):  # Moves that it comes with are at 0.
                self.played.events = [Event(0, action) for action in game.history]
        if game.is_over or (save is None and game.moves):
            self._store_change()
        self._run_timer()

    @classmethod
    def resume(
        cls, saved: Saved, store: Store, clock: Callable[[], float] = time.monotonic
    ) -> Self:
        return cls(saved.game, store, played=saved.played, save=saved.save, clock=clock)

    @property
    def name(self) -> str | None:
        return self._keeper.save.name

    @property
    def is_saved(self) -> bool:
        return self._keeper.is_saved

    def has_conflict(self) -> bool:
        """Whether another program has gone on with this game's save, or removed it."""
        return self._keeper.has_conflict()

    def is_in(self, name: str) -> bool:
        """Whether the save of that name is this game."""
        return name == self.name and self._keeper.save.exists and not self.has_conflict()

    @property
    def seed(self) -> str | None:
        """The seed, if it deals this board and the player may know it: chosen, or after the end."""
        played = self.played
        may_know = played.seeded or played.day or self.game.is_over
        return self.game.seed if may_know and not (played.redeals or is_given(self.game)) else None

    def recorded(self) -> RecordedGame:
        with self._lock:
            return recorded(self.game, self.played, "This game")

    def add_notices(self, *notices: str) -> None:
        self._keeper.notices.extend(notices)

    def take_notices(self) -> list[str]:
        """What the player should be told, each thing once."""
        notices = self._keeper.notices
        return [notices.pop(0) for _ in range(len(notices))]

    # Playing

    def click(self, gesture: Gesture, x: int, y: int) -> Outcome:
        """What a mouse, a finger or a key means: on an open number, a reveal is a chord."""
        is_open = self.game.cell(x, y).state is CellState.REVEALED
        if gesture == "chord" or (is_open and gesture != "flag"):
            return self.chord(x, y)
        return self.reveal(x, y) if gesture == "reveal" else self.toggle_flag(x, y)

    def reveal(self, x: int, y: int) -> Outcome:
        return self._do(Reveal(x, y))

    def toggle_flag(self, x: int, y: int) -> Outcome:
        flagged = self.game.cell(x, y).state is CellState.FLAGGED
        return self._do(Unflag(x, y) if flagged else Flag(x, y))

    def chord(self, x: int, y: int) -> Outcome:
        return self._do(Chord(x, y))

    def undo(self) -> Outcome:
        return self._do("undo")

    def redo(self) -> Outcome:
        return self._do("redo")

    def would_deal(self, x: int, y: int) -> bool:
        """Whether a reveal there is the first, which may search for long."""
        return self.game.layout is None and self.game.cell(x, y).state is CellState.HIDDEN

    def adopt(self, copy: Game) -> None:
        """Go on with a copy of the game that has had its first reveal.

        On a copy, the search for a board can be abandoned at any point.
        """
        with self._lock:
            self.game = copy
            self._note_move(copy.history[-1], dealt=True)

    # Help. Each of these makes a game in progress a helped one.

    def hint(self, *, whole: bool = False) -> Explanation | None:
        """The next press of a hint, or with `whole` its last. None once the game is over."""
        view = self.game.view()
        presses = self._presses_left or hint_presses(view)
        if not presses:
            return None
        told, *rest = presses[-1:] if whole else presses
        return self._explain(view, told, rest)

    def why(self, x: int, y: int) -> Explanation:
        return self._explain(self.game.view(), explain_cell(self.game, x, y), [])

    def odds(self) -> Analysis | None:
        """None unless the game is in progress."""
        if self.game.status is not Status.IN_PROGRESS:
            return None
        analysis = analyze(self.game.view())
        self._count_help()
        return analysis

    # The timer

    def attend(self, present: bool) -> None:
        """The timer runs while the game is in progress and the player is at the board."""
        self._present = present
        self._run_timer()

    def save_time(self) -> None:
        """Bring the save's time up to date. Otherwise it is that of the last click."""
        with self._lock:
            if not (self._closed or self.game.is_over):
                self._store_with_time(self._keeper.update)

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused = paused
        self._run_timer()

    def end_pause(self) -> bool:
        """Whether there was one. The click or key that ends it was made blind, and does no more."""
        was_paused, self.paused = self.paused, False
        return was_paused

    @property
    def is_covered(self) -> bool:
        """Whether to hide the board: it may not be studied while the timer is stopped."""
        return (self._paused or not self._present) and self.game.status is Status.IN_PROGRESS

    # Leaving

    def close(self) -> None:
        """Stop the timer, and leave a whole save of an unfinished game."""
        self._end(self._keeper.update)

    def leave(self, *, restart: bool = False) -> None:
        """Go to another game. This one is given up, or else stays saved: see `_is_given_up`."""
        with self._lock:
            (self.give_up if self._is_given_up(restart=restart) else self.close)()

    def give_up(self) -> None:
        """Put the game in the history if it was started, and remove its save."""
        self._end(self._keeper.retire)

    @property
    def restart_needs_asking(self) -> bool:
        """Whether `leave(restart=True)` would give up a long game, or the day's first try."""
        moves, seconds = _LONG_GAME
        matters = self.game.moves >= moves or self.timer.seconds >= seconds or self.played.day
        in_progress = self.game.status is Status.IN_PROGRESS
        return bool(in_progress and matters and self._is_given_up(restart=True))

    def _is_given_up(self, *, restart: bool) -> bool:
        """A named or resumed game never is. Any other is by a restart, or if hardly begun."""
        hardly_begun = opening_moves(self.game) <= 1 and not self.played.day
        return not self._is_named and (restart or hardly_begun)

    # Carrying it out

    def _do(self, command: Command) -> Outcome:
        with self._lock:
            before = self.game.layout
            outcome = self._apply(command)
            if outcome.ignored:
                if not isinstance(command, str) and outcome.ignored is not Ignored.GAME_OVER:
                    self._note_aside(Event(self._milliseconds(), command, wasted=True))
            elif isinstance(command, str) or self.game.layout == before:
                self._note_move(command)
            elif before is None:
                self._note_move(command, dealt=True)
            else:
                self.played.note_redeal(before)
                self._note_move(command, redealt=True)
            return outcome

    def _apply(self, command: Command) -> Outcome:
        game, guesses = self.game, self.played.guesses
        if guesses == "ordinary" or isinstance(command, str):
            return carry_out(game, command)
        rng = Random(f"{game.seed} {game.moves}".encode(errors="surrogatepass"))
        return forgive(game, command, rng, strict=guesses == "strict")

    def _note_move(self, command: Command, *, dealt: bool = False, redealt: bool = False) -> None:
        """The timer stops before an end is stored, and starts only after a deal is."""
        if dealt:
            self._check_the_deal()
        else:
            self._run_timer()
        event = Event(self._milliseconds(), command)
        self.played.note(event)
        if not self._flags_an_explained_mine(command):
            self.explanation, self._presses_left = None, []
        if not self._closed:
            self._store_change(None if dealt or redealt else event)  # No event holds a layout.
        self._run_timer()

    def _flags_an_explained_mine(self, command: Command) -> bool:
        mines = self.explanation.mines if self.explanation else ()
        return isinstance(command, Flag | Unflag) and (command.x, command.y) in mines

    def _explain(self, view: View, told: Explanation, rest: list[Explanation]) -> Explanation:
        """The solver ran outside the lock, so its answer counts only if the game is as it was."""
        with self._lock:
            if view == self.game.view():
                self.explanation, self._presses_left = told, rest
                self._count_help()
        return told

    def _count_help(self) -> None:
        with self._lock:
            if self.game.status is Status.IN_PROGRESS and not self.played.hints:
                self._note_aside(Event(self._milliseconds(), "hint"))

    def _note_aside(self, event: Event) -> None:
        """Note something that left the board as it was."""
        self.played.note(event)
        if not self._closed:
            self._keeper.update(self.game, self.played, event)

    def _store_change(self, event: Event | None = None) -> None:
        if self.game.is_over:
            self.result = self._keeper.retire(self.game, self.played, event)
        else:
            self.result = None
            self._keeper.save_move(self.game, self.played, event)

    def _end(self, store: Callable[[Game, Played], object]) -> None:
        with self._lock:
            was_open, self._closed = not self._closed, True
            self._run_timer()
            if was_open and not self.game.is_over:
                self._store_with_time(store)

    def _store_with_time(self, store: Callable[[Game, Played], object]) -> None:
        self.played.seconds = self._milliseconds() / 1000
        store(self.game, self.played)

    def _check_the_deal(self) -> None:
        if differs_from_given(self.game):
            self.add_notices(
                "The first reveal had to move a mine, so this is not quite the board given."
            )

    def _run_timer(self) -> None:
        at_the_board = self._present and not (self._paused or self._closed)
        self.timer.run(at_the_board and self.game.status is Status.IN_PROGRESS)

    def _milliseconds(self) -> int:
        return round(self.timer.seconds * 1000)
