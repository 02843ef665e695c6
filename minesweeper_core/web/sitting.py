"""What lasts from call to call: the store, and the one game that every tab shows."""

from .. import PRESETS, MinesweeperError
from ..play import new_games
from ..play.session import Session
from ..play.store import Store
from ..series import Choices
from .openings import Opening, check_size


class Sitting:
    def __init__(self, store: Store, opening: Opening) -> None:
        self.store = store
        self._opening = opening
        self._session: Session | None = None
        self._notices: list[str] = []

    @property
    def session(self) -> Session:
        """The game as the store has it: a terminal may have gone on with it since the last call."""
        if self._session is None:
            self._session = self._fitting(self._opening)
        elif (overtaken := self._session).has_conflict():
            overtaken.close()
            self._notices += overtaken.take_notices()
            self._session = self._fitting(lambda _: self._successor(overtaken))
        return self._session

    def rejoin(self, name: str) -> None:
        """A page that was open before this sitting began goes on with its own game."""
        if self._session is None and self.store.holds(name):
            self._session = self._fitting(lambda _: self.resumed(name))

    def resumed(self, name: str) -> Session:
        return Session.resume(self.store.load(name), self.store)

    def take_up(self, session: Session, *, restart: bool = False) -> None:
        """Leave the game for another. A board that is too large is refused, and changes nothing."""
        check_size(session.game.spec)
        if before := self._session:
            before.leave(restart=restart)
            self._notices += before.take_notices()
            if before.is_saved:
                self.notify(f"the game that you left is among the saved games, as {before.name!r}")
        self._session = session

    def notify(self, *notices: str) -> None:
        self._notices += notices

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices + (self._session.take_notices() if self._session else [])

    def close(self) -> None:
        if self._session:
            self._session.close()

    def _successor(self, overtaken: Session) -> Session:
        if overtaken.name and self.store.holds(overtaken.name):
            return self.resumed(overtaken.name)
        self.notify("that game was ended elsewhere, so here is a new one")
        return new_games.next_game(overtaken)

    def _fitting(self, opening: Opening) -> Session:
        """The page always gets a game: Beginner, with the reason, if it cannot have this one."""
        try:
            session = opening(self.store)
            check_size(session.game.spec)
        except (MinesweeperError, OSError) as error:
            self.notify(f"this is a new game of Beginner, because {error}")
            return new_games.chosen(self.store, Choices(PRESETS["beginner"]))
        return session
