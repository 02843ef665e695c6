"""One game and its place in the store: a save while it lasts, and then one row of the history."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self

from ... import Game
from ..categories import helps
from ..choices import preset_name
from ..played import Event, Played, new_key
from ..store import STORE_ERRORS, Kept, Save, Saved, Store, readable_saves
from .result import Result


class KeptGame:
    """A game and its save. A change is noted first, and is "owed" until `settle` stores it."""

    def __init__(self, store: Store, game: Game, played: Played, save: Save) -> None:
        self.store, self.game, self.played, self.save = store, game, played, save
        self.is_behind = False
        """Whether the game has something, besides its time, that the store lacks."""
        self.has_ended = False
        self.ended_elsewhere = False
        self.result: Result | None = None
        """The figures of a game that has ended, unless it never had a board."""
        self.notices: list[str] = []
        self.trouble: str | None = None
        """What the player was last told, while the game cannot be stored."""
        self._only_change: Event | None = None
        self._stored_seconds, self._stored_pause = played.seconds, played.paused

    @classmethod
    def new(cls, store: Store, game: Game, played: Played, name: str | None) -> Self:
        return cls(store, game, played, _new_save(store, game, name))

    @classmethod
    def found(cls, store: Store, saved: Saved) -> Self:
        """Take up a saved game, and check that the history does not have it already."""
        kept = cls(store, *saved)
        with suppress(*STORE_ERRORS):
            kept._check_history()
        return kept

    def note_recorded(self, kept: Kept) -> None:
        """Note that the history now holds this game.

        The game gets a new key, so that any play after an undo is stored as a separate game.
        """
        self.played.key, self.has_ended = new_key(), True
        if result := Result.of(self.game, self.played):
            self.result = replace(result, kept=kept)

    @property
    def is_touched(self) -> bool:
        return self.is_behind or self.save.exists

    @property
    def is_shared(self) -> bool:
        """Whether another program may have this game: from its save, or as the day's board."""
        return self.save.exists or (self.played.day is not None and not self._is_recorded)

    @property
    def is_owed(self) -> bool:
        return self.is_behind or (self.save.exists and (self.has_ended or self.ended_elsewhere))

    @property
    def unstored_seconds(self) -> float:
        return self.played.seconds - self._stored_seconds

    # Changes

    def note_change(self, event: Event | None = None) -> None:
        """Note that the store is behind. Without an `event`, the whole game will be written."""
        self._only_change = None if self.is_behind else event
        self.is_behind = True
        self.has_ended = self.game.is_over
        self.result = Result.of(self.game, self.played) if self.has_ended else None

    def give_up(self) -> None:
        if self.is_touched and not (self.has_ended or self.ended_elsewhere):
            self.has_ended, self.result = True, Result.of(self.game, self.played)

    def reopened(self) -> "KeptGame":
        """The game to undo the last move in: this one, or a copy if it has an unhelped result."""
        if self.result is None or self.result.category.helped:
            return self
        played = self.played.after_final_result()
        return self.new(self.store, self.game.copy(), played, self.save.name)

    # Looking at what is stored

    def look(self) -> None:
        """Follow whatever another program has done with this game."""
        if not self.is_shared or (self.save.exists and not self.save.has_changed()):
            return
        if stored := self._find():
            self._follow(stored)
        else:
            self.save = _new_save(self.store, self.game, self.save.name)
            self._check_history()

    def _find(self) -> Saved | None:
        saves = readable_saves(self.store, [str(self.save.name)] if self.save.exists else None)
        return next((saved for saved in saves if saved.played.key == self.played.key), None)

    def _follow(self, stored: Saved) -> None:
        game, played, self.save = stored
        seconds = max(self.played.seconds, played.seconds)
        paused = self.played.paused if played.paused == self._stored_pause else played.paused
        self._stored_seconds, self._stored_pause = played.seconds, played.paused
        ours, theirs = record_of(self.game, self.played), record_of(game, played)
        if self.game.is_over and not goes_on_from(theirs, ours):
            return  # The player saw this game end, so ignore a save that does not include that end.
        if ours == theirs or (self.is_behind and goes_on_from(ours, theirs)):
            self.played.hints |= played.hints
        else:
            if self.is_behind:
                self.notices.append("this game went on elsewhere, without the moves not saved here")
            self.game, self.played = game, played
            self.is_behind = self.has_ended = False
            self.result = None
            if game.is_over:
                self.note_change()
        self.played.seconds, self.played.paused = seconds, paused

    def _check_history(self) -> None:
        """Mark the game as ended elsewhere if the history has it, unless that end was undone."""
        if not (ended := self.store.finished_as(self.played.key)):
            return
        game, played = ended
        was_undone = played.events is None or goes_on_from(
            record_of(self.game, self.played), record_of(game, played)
        )
        if not (game.is_over and self.played.undo and was_undone):
            self.ended_elsewhere, self.is_behind, self.result = True, False, None
        # An unhelped result is final, so play after undoing it is a separate game with a new key.
        # This save still has the finished game's key.
        elif not helps(game, played):
            self.played = self.played.after_final_result()
            self.note_change()

    # Storing

    def settle(self, *, whole: bool = False) -> None:
        """Store what is owed, and the clock. With `whole`, leave a save that needs no journal."""
        event, self._only_change = self._only_change, None
        if not self.is_touched:
            return
        with self.store.lock():
            self.look()
            if self.has_ended or self.ended_elsewhere:
                self._retire()
            elif self.is_behind:
                self._write(None if whole else event)
            elif self.save.exists and (self.unstored_seconds > 0 or whole):
                self._write(None if whole else self.played.clock_event())

    @property
    def _is_recorded(self) -> bool:
        return bool(self.result and self.result.kept)

    def _retire(self) -> None:
        """Move the game to the history. If that fails, the save holds the game's end."""
        try:
            if self.result and not self._is_recorded:
                self._check_history()
            if (result := self.result) and not self._is_recorded:
                kept = self.store.keep(self.game, self.played, result.category, result.figures)
                self.result = replace(result, kept=kept)
        except STORE_ERRORS:
            if self.is_behind:
                self._write(None)
            raise
        self.is_behind = False
        self.save.remove()

    def _write(self, event: Event | None) -> None:
        name = self.save.name
        self.save.write(self.game, self.played, event)
        self.is_behind = False
        self._stored_seconds, self._stored_pause = self.played.seconds, self.played.paused
        if self.played.named and name != self.save.name:
            self.notices.append(f"{name!r} is taken, so this game is saved as {self.save.name!r}")


def _new_save(store: Store, game: Game, name: str | None) -> Save:
    return store.new_save(name, preset_name(game.spec) or "custom")


def record_of(game: Game, played: Played) -> Sequence[object]:
    """A game's events, or only its moves if the events are not known."""
    return game.history if played.events is None else played.events


def includes(later: Sequence[object], earlier: Sequence[object]) -> bool:
    return later[: len(earlier)] == earlier


def goes_on_from(later: Sequence[object], earlier: Sequence[object]) -> bool:
    return len(later) > len(earlier) and includes(later, earlier)
