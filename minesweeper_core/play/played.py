"""What the command keeps of a game besides the game."""

import os
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self, TypeAlias, cast

from .. import Action, Chord, Flag, FormatError, Game, Outcome, Reveal, Unflag

Move: TypeAlias = Action | Literal["undo", "redo"]

_VERBS: dict[str, type[Action]] = {"r": Reveal, "f": Flag, "u": Unflag, "c": Chord}
_LETTERS = {verb: letter for letter, verb in _VERBS.items()}
_EVENT = re.compile(r"(\d{1,15}) (?:(undo|redo|hint)|([rfuc]) (\d{1,8}) (\d{1,8})( wasted)?)")


class Event(NamedTuple):
    """Something that the player did, at a time on the game's timer."""

    milliseconds: int
    what: Move | Literal["hint"]
    wasted: bool = False
    """A click that changed nothing."""

    @classmethod
    def from_text(cls, text: object) -> Self:
        if not (isinstance(text, str) and (parts := _EVENT.fullmatch(text))):
            raise FormatError(f"{text!r:.40} is no event")
        time, word, letter, x, y, wasted = parts.groups()
        what = cast("Move", word) or _VERBS[letter](int(x), int(y))
        return cls(int(time), what, bool(wasted))

    def __str__(self) -> str:
        what = self.what
        if not isinstance(what, str):
            return f"{self.milliseconds} {_LETTERS[type(what)]} {what.x} {what.y}" + (
                " wasted" * self.wasted
            )
        return f"{self.milliseconds} {what}"


def make(game: Game, move: Move) -> Outcome:
    if isinstance(move, str):
        return game.undo() if move == "undo" else game.redo()
    return game.apply(move)


def new_key() -> str:
    return os.urandom(16).hex()


@dataclass(slots=True)
class Played:
    seconds: float = 0.0
    hints: bool = False
    undo: bool = False
    seeded: bool = False
    """The player chose the seed, or could know the board in some other way."""
    events: list[Event] | None = None
    """None if some moves were made where nobody timed them."""
    key: str = field(default_factory=new_key)
    """Makes it one game in the history, however often it is resumed or ends."""

    def note(self, event: Event) -> None:
        self.seconds = event.milliseconds / 1000
        self.hints |= event.what == "hint"
        self.undo |= event.what == "undo"
        if self.events is not None:
            self.events.append(event)
