"""The game that a site opens with, as its author chose it."""

import json
from dataclasses import dataclass
from typing import Self

from ... import MinesweeperError, Position
from ...formats import saves
from ...play.choices import is_given
from ...play.kinds import Kind, kind_of_game
from ...play.live import new_games
from ...play.live.session import Session
from ...play.played import Played
from ...play.store import Store
from ...series import Choices
from ...storage.save_file import choices_record, read_choices
from ..offers import DROPPED, Offer, last_or_new, todays_or_last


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
        """The first game that matches a newly made session."""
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

    @property
    def offer(self) -> Offer:
        own = self.kind
        if self.given:
            own = kind_of_game(saves.load_game(self.given), Played(guesses=own.guesses))
        return Offer(self._first, self.kind if self.daily else None, own)

    def _first(self, store: Store) -> Session:
        return todays_or_last(store, self.kind) if self.daily else last_or_new(store, self._start)

    def _start(self, store: Store) -> Session:
        """Start the site's given or seeded board; else prefer the visitor's last kind of game."""
        choices, guesses = self.kind
        notices = []
        if not self.given and self.seed is None and (kind := store.settings().kind):
            try:
                return new_games.chosen(store, kind)
            except MinesweeperError:
                notices = store.remember(kind=None)
                notices.append(DROPPED)
        game = saves.load_game(self.given) if self.given else choices.game(self.seed)
        if self.click:
            game.reveal(*self.click)
        seeded = bool(self.given) or self.seed is not None
        session = Session(game, store, None, Played(seeded=seeded, guesses=guesses))
        session.add_notices(*notices)
        return session
