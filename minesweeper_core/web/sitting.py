"""What lasts from call to call: the store, and the one game that every tab shows."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from .. import PRESETS, MinesweeperError
from ..play.live import new_games
from ..play.live.session import Session
from ..play.live.timer import Timer
from ..play.store import Store
from ..series import Choices
from .game_state import digest_of, save_named_in
from .openings import Opening, check_size

# A page that shows the game calls every second or two.
_LONGEST_SILENCE = 10.0
_MOST_UNSAVED_SECONDS = 3.0


class Sitting:
    def __init__(self, store: Store, opening: Opening) -> None:
        self.store = store
        self._opening = opening
        self._session: Session | None = None
        self._as_found: str | None = None
        """The digest of a game that the sitting began with, or took over from a terminal."""
        self._last_call = time.monotonic(), 0.0
        """When it ended, and what the game's timer read then."""
        self._notices: list[str] = []

    @property
    def session(self) -> Session:
        """The game as the store has it: a terminal may have gone on with it since the last call."""
        if self._session is None:
            return self._find(self._opening)
        if (overtaken := self._session).has_conflict():
            overtaken.close()
            self.notify(*overtaken.take_notices())
            return self._find(lambda _: self._successor(overtaken))
        return self._session

    def stands_as(self, seen: str, *, paused: bool = False) -> bool:
        """Whether the game has this digest. After a restart, the first page gets its game back."""
        if self._session is None:
            if (name := save_named_in(seen)) in self.store.names():
                self._find(lambda _: self.resumed(name)).paused = paused
            elif seen != digest_of(self.session):
                self.notify("the server was restarted, and keeps only games that are under way")
        return seen == digest_of(self.session)

    def resumed(self, name: str) -> Session:
        return Session.resume(self.store.load(name), self.store)

    def take_up(self, session: Session, *, restart: bool = False) -> None:
        """Leave the game for another. A board that is too large is refused, and changes nothing."""
        check_size(session.game.spec)
        if before := self._session:
            if not self._was_only_watched(before):
                before.leave(restart=restart)
            self.notify(*before.take_notices())
            if before.is_saved:
                self.notify(f"the game that you left is among the saved games, as {before.name!r}")
        self._session, self._as_found = session, None

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Around each call. A long silence before it is no playing time: the browser had gone."""
        ended, seconds = self._last_call
        if self._session and time.monotonic() - ended > _LONGEST_SILENCE:
            self._session.timer = Timer(seconds)
            self._session.attend(False)
        yield
        self._last_call = time.monotonic(), self._session.timer.seconds if self._session else 0.0

    def notify(self, *notices: str) -> None:
        self._notices += notices

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices + (self._session.take_notices() if self._session else [])

    def save_time(self) -> None:
        if (session := self._session) is None:
            return
        unsaved = session.timer.seconds - session.played.seconds
        if unsaved > _MOST_UNSAVED_SECONDS and not self._was_only_watched(session):
            session.save_time()

    def close(self) -> None:
        with self.answering():
            if self._session and not self._was_only_watched(self._session):
                self._session.close()

    def _was_only_watched(self, session: Session) -> bool:
        """Such a game is not written again, for a terminal may still be playing it."""
        return session.is_saved and digest_of(session) == self._as_found

    def _successor(self, overtaken: Session) -> Session:
        if overtaken.name and self.store.holds(overtaken.name):
            return self.resumed(overtaken.name)
        self.notify("that game was ended elsewhere, so here is a new one")
        return new_games.next_game(overtaken)

    def _find(self, opening: Opening) -> Session:
        """The page always gets a game: Beginner, with the reason, if it cannot have this one."""
        try:
            session = opening(self.store)
            check_size(session.game.spec)
        except (MinesweeperError, OSError) as error:
            self.notify(f"this is a new game of Beginner, because {error}")
            session = new_games.chosen(self.store, Choices(PRESETS["beginner"]))
        self._session, self._as_found = session, digest_of(session)
        return session
