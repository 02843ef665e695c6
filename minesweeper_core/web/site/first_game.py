"""The game that a site opens with, as its author chose it."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from ... import FirstClick, MinesweeperError, Position, Spec
from ...formats import saves
from ...play.choices import is_given
from ...play.live import new_games
from ...play.live.session import Session
from ...play.played import Guesses
from ...play.store import Store
from ...series import Choices
from ..openings import last_or_new


@dataclass(frozen=True)
class FirstGame:
    size: tuple[int, int, int]
    policy: str
    options: dict[str, str]
    first_click: FirstClick
    guesses: Guesses
    seed: str | None
    daily: bool
    given: str | None
    """The save of a given board or position."""
    click: tuple[int, int] | None

    @classmethod
    def like(cls, session: Session, click: Position | None) -> Self:
        """From a session that has just been made."""
        game, played = session.game, session.played
        spec, setup = game.spec, game.setup
        return cls(
            (spec.width, spec.height, spec.mines),
            str(setup.policy),
            dict(setup.options),
            setup.first_click,
            played.guesses,
            seed=game.seed if played.seeded else None,
            daily=played.day is not None,
            given=saves.dump_game(game) if is_given(game) else None,
            click=click,
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @property
    def choices(self) -> Choices:
        return Choices(Spec(*self.size), self.policy, self.options, self.first_click)

    def opening(self, store: Store) -> Session:
        """An unfinished game comes first, but not before a daily board that is yet to be tried."""
        spec, today = self.choices.spec, new_games.today()
        is_due = self.daily and not (
            store.has_daily(today, spec) or new_games.unfinished_daily(store, spec, today)
        )
        return self._start(store) if is_due else last_or_new(store, self._start)

    def _start(self, store: Store) -> Session:
        """A kind of game gives way to the kind that the visitor last chose. One board does not."""
        if self.daily:
            return new_games.daily(store, self.choices.spec, self.guesses)
        if self.given:
            session = new_games.given(store, saves.load_game(self.given), self.guesses)
        elif self.seed is None and (settings := store.settings()).choices:
            try:
                return new_games.chosen(store, settings.choices, guesses=settings.guesses)
            except MinesweeperError:
                store.remember(choices=None)
                session = new_games.chosen(store, self.choices, self.seed, self.guesses)
                session.add_notices("this site no longer has the kind of game that you last chose")
        else:
            session = new_games.chosen(store, self.choices, self.seed, self.guesses)
        if self.click:
            session.reveal(*self.click)
        return session
