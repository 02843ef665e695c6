"""How a game was played: its rule for guesses, its time, its help and every click."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, NamedTuple, Self, TypeAlias, cast
from uuid import uuid4

from .. import Action, Chord, FormatError, Game, Layout, Outcome, Reveal
from ..formats.saves import action_as_text, action_from_text
from ..series import Choices

Command: TypeAlias = Action | Literal["undo", "redo"]
Guesses: TypeAlias = Literal["ordinary", "forgiven", "strict"]

GUESSES: dict[Guesses, str] = {
    "ordinary": "Any guess may lose",
    "forgiven": "A forced guess never loses",
    "strict": "A forced guess never loses; any other does",
}

_EVENT = re.compile(r"(\d{1,15}) (?:(undo|redo|hint|paused|running)|(.*?)( wasted)?)")


class Event(NamedTuple):
    """Something that the player did, at a time on the game's timer."""

    milliseconds: int
    what: Command | Literal["hint", "paused", "running"]
    """`paused` and `running` only say how the clock stands, and no log keeps them."""
    wasted: bool = False
    """A click that changed nothing."""

    @classmethod
    def from_text(cls, text: object) -> Self:
        if isinstance(text, str) and (parts := _EVENT.fullmatch(text)):
            time, word, action, wasted = parts.groups()
            if what := cast("Command", word) or action_from_text(action):
                return cls(int(time), what, bool(wasted))
        raise FormatError(f"{text!r:.40} is no event")

    @property
    def is_of_the_clock(self) -> bool:
        return self.what in ("paused", "running")

    def __str__(self) -> str:
        what = self.what if isinstance(self.what, str) else action_as_text(self.what)
        return f"{self.milliseconds} {what}" + " wasted" * self.wasted


def carry_out(game: Game, command: Command) -> Outcome:
    if isinstance(command, str):
        return game.undo() if command == "undo" else game.redo()
    return game.apply(command)


def new_key() -> str:
    return uuid4().hex


@dataclass(slots=True)
class Played:
    seconds: float = 0.0
    hints: bool = False
    undo: bool = False
    seeded: bool = False
    """The player chose the seed, or could know the board in some other way."""
    events: list[Event] | None = None
    """Every click with its time. None if some moves were made where nobody timed them."""
    key: str = field(default_factory=new_key)
    """The game's identity: one row of the history, however often the game is resumed."""
    guesses: Guesses = "ordinary"
    redeals: int = 0
    """How often the rule for guesses has moved mines."""
    day: date | None = None
    """The date of a daily board, if this is the first try at it."""
    old_layouts: dict[int, Layout] = field(default_factory=dict)
    """Earlier layouts on which a move was undone, kept so that the move can still be judged.

    Each key is the number of events that had been logged when that layout was replaced.
    """
    paused: bool = False
    named: bool = False
    """The player chose the name of the save."""
    came_from: Choices | None = None
    """For a second try at a board, the choices that dealt it. The next game uses them."""

    @property
    def milliseconds(self) -> int:
        return round(self.seconds * 1000)

    def begin(self, game: Game, *, named: bool) -> None:
        """Start the log of a new game, with any moves that it already has at time 0.

        `events` is left as None if there are several such moves, and one is a reveal or a chord.
        """
        self.named = named
        if game.moves <= 1 or not any(isinstance(move, Reveal | Chord) for move in game.history):
            self.events = [Event(0, action) for action in game.history]

    def after_final_result(self) -> Self:
        """A copy under a new key, for playing on after undoing the end of an unhelped game.

        The new key is derived from the old one, so that every program arrives at the same key.
        """
        events = None if self.events is None else list(self.events)
        old_layouts = dict(self.old_layouts)
        return replace(self, key=f"{self.key}+", day=None, events=events, old_layouts=old_layouts)

    def clock_event(self) -> Event:
        return Event(self.milliseconds, "paused" if self.paused else "running")

    def note(self, event: Event) -> None:
        self.seconds = event.milliseconds / 1000
        self.hints |= event.what == "hint"
        self.undo |= event.what == "undo"
        self.paused = event.what == "paused"
        if self.events is not None and not event.is_of_the_clock:
            self.events.append(event)

    def note_redeal(self, before: Layout) -> None:
        """Record that the mines were moved. If a move was undone on the old layout, store that."""
        self.redeals += 1
        events = self.events or []
        if any(event.what == "undo" for event in events[max(self.old_layouts, default=0) :]):
            self.old_layouts[len(events)] = before

    def old_layout_at(self, undo: int) -> Layout | None:
        """The layout at an undo, by its index among the events, if mines have moved since."""
        ends = [end for end in self.old_layouts if end > undo]
        return self.old_layouts[min(ends)] if ends else None
