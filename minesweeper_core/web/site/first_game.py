"""The game that a site opens with, as its author chose it."""

import json
from dataclasses import dataclass
from typing import Self

from ... import MinesweeperError, Position
from ...formats import saves
from ...play.choices import is_given
from ...play.kinds import Kind
from ...play.live import new_games
from ...play.live.session import Session
from ...play.played import Played
from ...play.store import Store
from ...series import Choices
from ...storage.save_file import choices_record, read_choices
from ..openings import last_or_new


@dataclass(frozen=True)
class FirstGame:
    kind: Kind
    seed: str | None
    daily: bool
    given: str | None
    """The save of a given board or position."""
    click: tuple[int, int] | None

    @classmethod
    def like(cls, session: Session, click: Position | None) -> Self:
        """From a session that has just been made."""
        game, played = session.game, session.played
        setup = game.setup
        choices = Choices(game.spec, str(setup.policy), dict(setup.options), setup.first_click)
        return cls(
            Kind(choices, played.guesses),
            seed=game.seed if played.seeded else None,
            daily=played.day is not None,
            given=saves.dump_game(game) if is_given(game) else None,
            click=click,
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        record = json.loads(text)
        choices, guesses = record.pop("kind")
        return cls(Kind(read_choices(choices), guesses), **record)

    def to_json(self) -> str:
        choices, guesses = self.kind
        return json.dumps(vars(self) | {"kind": [choices_record(choices), guesses]})

    def opening(self, store: Store) -> Session:
        """An unfinished game comes first, but the daily board comes before an earlier day's."""
        today = new_games.today()
        is_due = self.daily and not store.has_daily(today, self.kind.choices.spec)
        if is_due and not any(store.played_at(name).date() == today for name in store.names()):
            return self._start(store)
        return last_or_new(store, self._start)

    def _start(self, store: Store) -> Session:
        """A kind of game gives way to the kind that the visitor last chose. One board does not."""
        choices, guesses = self.kind
        if self.daily:
            return new_games.daily(store, choices.spec, guesses)
        notices = []
        if not self.given and self.seed is None and (kind := store.settings().kind):
            try:
                return new_games.chosen(store, kind)
            except MinesweeperError:
                notices = store.remember(kind=None)
                notices.append("this site no longer has the kind of game that you last chose")
        game = saves.load_game(self.given) if self.given else choices.game(self.seed)
        if self.click:
            game.reveal(*self.click)
        seeded = bool(self.given) or self.seed is not None
        session = Session(game, store, None, Played(seeded=seeded, guesses=guesses))
        session.add_notices(*notices)
        return session
