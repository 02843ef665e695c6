"""A game as a person plays it: timed, saved after each move, and kept at its end."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from threading import RLock
from typing import Literal, Self, TypeAlias

from ... import (
    Action,
    CellState,
    Chord,
    Flag,
    Game,
    Ignored,
    Outcome,
    Position,
    Reveal,
    Status,
    Unflag,
    View,
)
from ...solver import Analysis, analyze, forgive
from ..choices import differs_from_given, is_given
from ..kinds import Kind, kind_of_game
from ..played import Command, Event, Played, carry_out
from ..store import Kept, NameTakenError, PlayError, Save, Saved, Store
from ..study.explanations import Explanation, explain_cell, first_hint, hint_presses
from ..study.recorded_games import RecordedGame, recorded
from .keeper import Keeper
from .kept_game import KeptGame
from .result import Result
from .timer import Clock, Timer

Gesture: TypeAlias = Literal["reveal", "flag", "chord", "flag_or_chord"]
"""`flag_or_chord` is a tap on a touch screen whose taps set flags."""

# With a call of `keep_up` each second, the stored clock is never three seconds behind.
_MOST_UNSTORED_SECONDS = 1.5
# Once a game has this many moves, or seconds, the player must confirm a restart.
_LONG_GAME = 10, 30


class MovedOnError(PlayError):
    """A move was meant for a board that has changed since, so it was not made."""

    def __init__(self) -> None:
        super().__init__("the game had moved on. This is how it stands now")


class Session:
    """A game being played, with its timer and its save. Any thread may call it.

    Make every move through the session, never directly on `game`. Any call may replace `game`, to
    pick up the moves of another program that plays the same save.
    """

    def __init__(
        self,
        game: Game,
        store: Store,
        name: str | None = None,
        played: Played | None = None,
        *,
        save: Save | None = None,
        kept: Kept | None = None,
        clock: Clock | None = None,
    ) -> None:
        """Start a new game, or resume the one in `save`.

        With `kept`, the game is already in the history, and is opened to be looked at.
        """
        if name is not None and store.holds(name):
            raise NameTakenError(f"a game called {name!r} is not finished")
        played = played or Played()
        self.store = store
        self.timer = Timer(played.seconds, clock or time.monotonic)
        self.explanation: Explanation | None = None
        """The hint or why that was last given, for as long as it holds."""
        self._presses_left: list[Explanation] = []
        self._present, self._closed = True, False
        self._lock = RLock()
        if kept:
            self._keeper = Keeper(KeptGame.new(store, game, played, None))
            self._kept.note_recorded(kept)
            return
        if save:
            self._keeper = Keeper(KeptGame.found(store, Saved(game, played, save)))
        else:
            played.begin(game, named=name is not None)
            self._keeper = Keeper(KeptGame.new(store, game, played, name))
            self._check_the_deal()
        if (game.is_over or name) and not self.ended_elsewhere:
            self._kept.note_change()
        if self._kept.is_owed and not name:
            self._keeper.store()
        self._run_timer()

    @classmethod
    def resume(cls, saved: Saved, store: Store, clock: Clock | None = None) -> Self:
        return cls(saved.game, store, played=saved.played, save=saved.save, clock=clock)

    @property
    def game(self) -> Game:
        return self._kept.game

    @property
    def played(self) -> Played:
        return self._kept.played

    @property
    def kind(self) -> Kind:
        return kind_of_game(self.game, self.played)

    @property
    def result(self) -> Result | None:
        """The result of a game that is over, or None."""
        return self._kept.result if self.game.is_over else None

    @property
    def name(self) -> str | None:
        return self._kept.save.name

    @property
    def is_saved(self) -> bool:
        """Whether a save holds every move."""
        return self._kept.save.exists and not (self._kept.is_behind or self.ended_elsewhere)

    @property
    def ended_elsewhere(self) -> bool:
        """Whether another program has ended the game. The session then takes no more moves."""
        return self._kept.ended_elsewhere

    def is_in(self, name: str) -> bool:
        """Whether the save of that name is this game."""
        with self._turn():
            return name == self.name and self._kept.save.exists

    @property
    def seed(self) -> str | None:
        """The seed, or None if it is still secret or would not deal this board.

        It is secret until the game ends, unless the player chose it or this is a daily board.
        """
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

    # Playing. `seen` is the board that the player saw, if `game` may have changed since.

    def click(
        self, gesture: Gesture, x: int, y: int, seen: View | None = None, *, fill: bool = False
    ) -> Outcome:
        """What a mouse, a finger or a key means: on an open number, a reveal is a chord.

        With `fill`, a chord on a number whose unopened neighbours must all be mines flags them.
        """
        shown = seen or self.game
        is_open = shown.cell(x, y).state is CellState.REVEALED
        if gesture == "chord" or (is_open and gesture != "flag"):
            if fill and not self.game.is_over and (mines := _mines_to_flag(shown, x, y)):
                return [self._do(Flag(*mine), seen) for mine in mines][-1]
            return self.chord(x, y, seen)
        return (self.reveal if gesture == "reveal" else self.toggle_flag)(x, y, seen)

    def reveal(self, x: int, y: int, seen: View | None = None) -> Outcome:
        if self.would_deal(x, y) and not (seen and seen.cell(x, y) != self.game.cell(x, y)):
            copy = self.game.copy()
            return self.adopt(copy, copy.reveal(x, y))
        return self._do(Reveal(x, y), seen)

    def toggle_flag(self, x: int, y: int, seen: View | None = None) -> Outcome:
        flagged = (seen or self.game).cell(x, y).state is CellState.FLAGGED
        return self._do(Unflag(x, y) if flagged else Flag(x, y), seen)

    def chord(self, x: int, y: int, seen: View | None = None) -> Outcome:
        return self._do(Chord(x, y), seen)

    def undo(self, seen: View | None = None) -> Outcome:
        return self._do("undo", seen)

    def redo(self, seen: View | None = None) -> Outcome:
        return self._do("redo", seen)

    def would_deal(self, x: int, y: int) -> bool:
        """Whether revealing (x, y) would deal the board, which may take a long search."""
        return self.game.layout is None and self.game.cell(x, y).state is CellState.HIDDEN

    def adopt(self, copy: Game, first_reveal: Outcome) -> Outcome:
        """Replace the game with `copy`, on which the caller has made the first reveal.

        That reveal may search long for a board. Made on a copy, it keeps no other program waiting,
        and can be abandoned.
        """
        *flags, reveal = copy.history
        with self._turn():
            if self._closed or self.ended_elsewhere or self.game.history != tuple(flags):
                copy.undo()
                return self._do(reveal, copy.view())
            self._kept.game = copy
            self._check_the_deal()
            self._note_move(reveal, moved_mines=True)
        return first_reveal

    # Help. Each of these makes a game in progress a helped one.

    def hint(self, *, whole: bool = False) -> Explanation | None:
        """The hint's next stage, or its last stage if `whole`. None once the game is over."""
        view = self.game.view()
        if self.game.layout is None:
            return self._explain(view, first_hint(self.game), [])
        presses = self._presses_left or hint_presses(view, self.played.guesses)
        if not presses:
            return None
        told, *rest = presses[-1:] if whole else presses
        return self._explain(view, told, rest)

    def why(self, x: int, y: int) -> Explanation:
        told = explain_cell(self.game, x, y, self.played.guesses)
        return self._explain(self.game.view(), told, [])

    def odds(self) -> Analysis | None:
        """The chances of mines, or None unless the game is in progress."""
        if self.game.status is not Status.IN_PROGRESS:
            return None
        analysis = analyze(self.game.view())
        with self._turn():
            self._count_help()
        return analysis

    # The clock

    def attend(self, present: bool) -> None:
        """Tell the session whether the player can see the board. If not, the timer stops."""
        with self._lock:
            was_present, self._present = self._present, present
            self._run_timer()
            if was_present and not present:
                self.keep_up(at_once=True)

    def keep_up(self, *, at_once: bool = False) -> None:
        """Pick up other programs' moves, store the clock, retry failed writes. Call each second."""
        with self._lock:
            if self._closed or not (self._kept.is_touched or self._keeper.has_debts):
                return
            with self._turn():
                is_due = self._kept.unstored_seconds > (0 if at_once else _MOST_UNSTORED_SECONDS)
                if is_due or self._kept.is_owed:
                    self._keeper.store()

    @property
    def paused(self) -> bool:
        return self.played.paused

    @property
    def is_waiting(self) -> bool:
        """Whether the board is covered, and the player has yet to start it."""
        return self.paused and not self._kept.is_touched

    def pause(self) -> None:
        self._set_pause(paused=True)

    def end_pause(self) -> bool:
        """End any pause, and say whether there was one. The click that ends it makes no move."""
        if was_paused := self.paused:
            self._set_pause(paused=False)
        return was_paused

    @property
    def is_covered(self) -> bool:
        """Whether to hide the board: it may not be studied while the timer is stopped."""
        return (self.paused or not self._present) and self.game.status is Status.IN_PROGRESS

    # Leaving

    def close(self) -> None:
        """Stop the timer, and leave a whole save of an unfinished game."""
        self._leave(give_up=False)

    def give_up(self) -> None:
        """Put the game in the history if it was started, and remove its save."""
        self._leave(give_up=True)

    def leave_for(self, other: "Session", *, restart: bool = False) -> None:
        """Close this session, and hand its unstored games and its notices to `other`.

        With `restart`, this game is given up, unless the player named its save.
        """
        self._leave(give_up=restart and not self.played.named)
        other.take_on(self._keeper.owed(), self.take_notices())

    def take_on(self, debts: list[KeptGame], notices: list[str]) -> None:
        """Take over the previous session's unstored games, and the notices it had not shown."""
        self._keeper.take_on(debts)
        self._keeper.notices[:0] = notices

    @property
    def restart_needs_asking(self) -> bool:
        """Whether a restart would give up a long game, or the first try at a daily board."""
        moves, seconds = _LONG_GAME
        with self._turn():
            matters = self.game.moves >= moves or self.timer.seconds >= seconds or self.played.day
            counts = self._is_in_play and self._kept.is_touched and not self.played.named
        return bool(matters and counts)

    # Internals: locking, making moves and storing them

    @property
    def _kept(self) -> KeptGame:
        return self._keeper.current

    @property
    def _is_in_play(self) -> bool:
        return self.game.status is Status.IN_PROGRESS and not (self._closed or self.ended_elsewhere)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Bring the game into step with the store and the clock, and hold the locks."""
        with self._lock:
            game = self.game
            if not game.is_over:
                self.played.seconds = round(self.timer.seconds, 3)
            seconds = self.played.seconds
            try:
                with self._keeper.turn():
                    if self.played.seconds > seconds:
                        self.timer.seconds = self.played.seconds
                    if self.game is not game:
                        self.explanation, self._presses_left = None, []
                    yield
            finally:
                self._run_timer()

    def _do(self, command: Command, seen: View | None) -> Outcome:
        shown = seen or self.game
        with self._turn():
            if self._closed or self.ended_elsewhere or not _is_as_seen(self.game, shown, command):
                raise MovedOnError
            if command == "undo" and self.game.is_over and self.game.can_undo:
                self._keeper.reopen()
            before = self.game.layout
            outcome = self._apply(command)
            if not outcome.ignored:
                moved_mines = not isinstance(command, str) and self.game.layout != before
                if moved_mines and before:
                    self.played.note_redeal(before)
                self._note_move(command, moved_mines=moved_mines)
            elif not isinstance(command, str) and outcome.ignored is not Ignored.GAME_OVER:
                self._note_wasted(command)
            return outcome

    def _apply(self, command: Command) -> Outcome:
        game, guesses = self.game, self.played.guesses
        if guesses == "ordinary" or isinstance(command, str):
            return carry_out(game, command)
        rng = Random(f"{game.seed} {game.moves}".encode(errors="surrogatepass"))
        return forgive(game, command, rng, strict=guesses == "strict")

    def _note_move(self, command: Command, *, moved_mines: bool) -> None:
        mines = self.explanation.mines if self.explanation else ()
        if not (isinstance(command, Flag | Unflag) and (command.x, command.y) in mines):
            self.explanation, self._presses_left = None, []
        self._note(Event(self.played.milliseconds, command), whole=moved_mines)

    def _note_wasted(self, click: Action) -> None:
        event = Event(self.played.milliseconds, click, wasted=True)
        if self._kept.is_touched:
            self._note(event)
        else:
            self.played.note(event)

    def _note(self, event: Event, *, whole: bool = False) -> None:
        """Log an event and store it. With `whole`, the entire save is rewritten.

        A move that lays or moves mines needs that, since an event does not record the mines.
        """
        self.played.note(event)
        self._kept.note_change(None if whole else event)
        self._keeper.store()

    def _explain(self, view: View, told: Explanation, rest: list[Explanation]) -> Explanation:
        """Mark the game as helped, and return `told`.

        If the board still matches `view`, `told` becomes the current explanation, and `rest` the
        hint's remaining stages.
        """
        with self._turn():
            if view == self.game.view():
                self.explanation, self._presses_left = told, rest
            self._count_help()
        return told

    def _count_help(self) -> None:
        if self._is_in_play and not self.played.hints:
            self._note(Event(self.played.milliseconds, "hint"))

    def _set_pause(self, *, paused: bool) -> None:
        with self._turn():
            if self._is_in_play and paused != self.paused:
                self.played.paused = paused
                self._note(self.played.clock_event())

    def _leave(self, *, give_up: bool) -> None:
        with self._lock:
            if self._closed:
                return
            with self._turn():
                self._closed = True
                if give_up:
                    self._kept.give_up()
                self._keeper.store(whole=True)
                self._keeper.tell_what_is_unstored()
            if self.ended_elsewhere:
                self.add_notices("the game that you were playing was ended elsewhere")

    def _check_the_deal(self) -> None:
        if differs_from_given(self.game):
            self.add_notices(
                "The first reveal had to move a mine, so this is not quite the board given."
            )

    def _run_timer(self) -> None:
        self.timer.run(self._is_in_play and not self.is_covered)
        if self.game.is_over:
            self.timer.seconds = self.played.seconds


def _mines_to_flag(shown: Game | View, x: int, y: int) -> list[Position]:
    states = {cell: shown.cell(*cell).state for cell in shown.spec.neighbours(x, y)}
    unopened = [cell for cell, state in states.items() if state is not CellState.REVEALED]
    if len(unopened) != shown.cell(x, y).adjacent:
        return []
    return [cell for cell in unopened if states[cell] is CellState.HIDDEN]


def _is_as_seen(game: Game, shown: Game | View, command: Command) -> bool:
    """Whether a click's cell, or for an undo or a redo every cell, is as the player saw it."""
    if shown is game:
        return True
    if isinstance(command, str):
        return game.view() == (shown if isinstance(shown, View) else shown.view())
    now, then = (board.cell(command.x, command.y) for board in (game, shown))
    return now.state is then.state and (now.state is not CellState.REVEALED or now == then)
