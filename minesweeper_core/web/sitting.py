"""What lasts from call to call: the store, and the one game that every tab shows."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from .. import MinesweeperError, View
from ..play.kinds import BEGINNER
from ..play.live import daily, new_games
from ..play.live.session import Session
from ..play.store import Store
from .game_state import State, digest_of, save_named_in, state_of
from .offers import MakeSession, Offer, check_size
from .tilings import TilingNames

# A tab that shows the game calls every second. One that is silent for `_TAB_SILENCE` seconds counts
# as gone. If no tab calls for `_BROWSER_SILENCE` seconds, the gap does not count as playing time.
_TAB_SILENCE, _BROWSER_SILENCE = 3.0, 10.0
_BOARDS_REMEMBERED = 64


class Sitting:
    def __init__(self, store: Store, offer: Offer) -> None:
        self.store, self.offer = store, offer
        self.tilings = TilingNames()
        self._day = daily.today()
        self._session: Session | None = None
        self._last_call = time.monotonic(), 0.0
        """When the last call ended, and what the game's timer read then."""
        self._tabs: dict[str, float] = {}
        """The tabs that show the board, and when each last said so."""
        self._shown: dict[str, View] = {}
        """This game's latest boards that a tab was sent, by their digests."""
        self._notices: list[str] = []

    @property
    def session(self) -> Session:
        session = self._session or self._find(self.offer.first)
        if session.ended_elsewhere:
            return self._find(lambda _: new_games.successor(session))
        return session

    def state(self) -> State:
        """The game, to send to a tab."""
        session = self.session
        state = state_of(session, self.tilings.name_of(session.game.spec))
        state["key"] = session.played.key.rstrip("+")
        if not session.paused:
            self._shown.pop(state["digest"], None)
            self._shown[state["digest"]] = session.game.view()
        if len(self._shown) > _BOARDS_REMEMBERED:
            del self._shown[next(iter(self._shown))]
        return state

    def stands_as(self, seen: str) -> bool:
        """Whether the current game has the digest `seen`.

        If no game is open, as after a restart, first resume the save that `seen` names, if any.
        """
        if self._session is None:
            if (name := save_named_in(seen)) in self.store.names():
                self._find(lambda _: self.resumed(name))
            elif seen != digest_of(self.session):
                self.notify("the server was restarted, and keeps only games that are under way")
        return seen == digest_of(self.session)

    def board_shown_as(self, seen: str) -> View | None:
        """The board that has this digest, if it is a recent one of this game."""
        return self._shown.get(seen)

    def attend(self, tab: str, *, present: bool) -> None:
        """The clock runs while any tab shows the board."""
        now = time.monotonic()
        others = self._tabs.items()
        self._tabs = {each: at for each, at in others if each != tab and now - at < _TAB_SILENCE}
        if present:
            self._tabs[tab] = now
        self.session.attend(bool(self._tabs))
        if present and self._day != (today := daily.today()):
            self._day = today
            self._begin_the_day()

    def daily_board(self, day: date | None = None) -> Session:
        kind = self.offer.daily or daily.USUAL._replace(guesses=self.session.played.guesses)
        return daily.result_or_start(self.store, kind, day)

    def resumed(self, name: str) -> Session:
        return Session.resume(self.store.load(name), self.store)

    def take_up(self, session: Session, *, restart: bool = False) -> None:
        """Leave the game for another. A board that is too large is refused, and changes nothing."""
        check_size(session.game.spec)
        if before := self._session:
            before.leave_for(session, restart=restart)
            if before.is_saved:
                self.notify(f"the game that you left is among the saved games, as {before.name!r}")
        session.attend(bool(self._tabs))
        self._session, self._shown = session, {}

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Wraps each call. It first syncs the game with its save, and stops an abandoned timer."""
        ended, seconds = self._last_call
        if time.monotonic() - ended > _BROWSER_SILENCE:
            self._tabs.clear()
            if self._session:
                self._session.timer.seconds = seconds
                self._session.attend(False)
        if self._session:
            self._session.keep_up()
        yield
        self._last_call = time.monotonic(), self._session.timer.seconds if self._session else 0.0

    def notify(self, *notices: str) -> None:
        self._notices += notices

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return (self._session.take_notices() if self._session else []) + notices

    def close(self) -> None:
        with self.answering():
            if self._session:
                self._session.close()

    def _begin_the_day(self) -> None:
        """Yesterday's board gives way to today's, unless the player is in the middle of it."""
        session = self.session
        if (day := daily.day_of(session.game)) == self._day or not (day or self.offer.daily):
            return
        if day and (session.game.is_over or session.is_waiting):
            self._find(lambda _: self.daily_board())
        self.notify("a new daily board is out")

    def _find(self, make: MakeSession) -> Session:
        """Open the game that `make` gives. If that fails, start Beginner and say why."""
        try:
            self.take_up(session := make(self.store))
        except (MinesweeperError, OSError) as error:
            self.notify(f"this is a new game of Beginner, because {error}")
            self.take_up(session := new_games.chosen(self.store, BEGINNER))
        return session
