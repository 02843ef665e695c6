"""Which game the page opens with. An unfinished game comes before a new one of its kind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time
from typing import TypeAlias

from .. import Position, Spec
from ..play.kinds import Kind
from ..play.live import daily, new_games
from ..play.live.session import Session
from ..play.store import PlayError, Store

MakeSession: TypeAlias = Callable[[Store], Session]

LONGEST_SIDE = 200
DROPPED = "this site no longer has that kind of game, so here is its own"


def check_size(spec: Spec) -> None:
    if max(spec.width, spec.height) > LONGEST_SIDE:
        raise PlayError(
            f"the page shows boards up to {LONGEST_SIDE}x{LONGEST_SIDE}, and this one is "
            f"{spec.width}x{spec.height}: choose a smaller one, or play it in the terminal"
        )


def last_or_new(store: Store, new: MakeSession = new_games.like_the_last) -> Session:
    """The unfinished game that was played last, or else a new one."""
    last, notices = new_games.latest(store)
    session = last or new(store)
    session.add_notices(*notices)
    return session


def todays_or_last(store: Store, kind: Kind) -> Session:
    """Today's daily board or its result, unless the player has since played another game today."""
    today = daily.today()
    ended = daily.ended(store, kind, today)
    since = ended.ended if ended else datetime.combine(today, time(), UTC)
    if any(store.played_at(name) > since for name in store.names()[:1]):
        return last_or_new(store, lambda _: daily.result_or_start(store, kind))
    return daily.result_or_start(store, kind)


@dataclass(frozen=True)
class Offer:
    """The games that a command's flags chose for the page."""

    first: MakeSession = last_or_new
    daily: Kind | None = None
    """The kind of the daily board. None means the usual one, with the player's rule for guesses."""
    own_game: Kind | None = None
    """The kind of game that a static site was built for.

    It is dealt next after a linked board, or after a game whose policy the site no longer has.
    """


def started(session: Session, click: Position | None = None) -> Session:
    """Return `session`, with the cell `click` revealed.

    If `session` is new and the last unfinished game has the same settings, return that instead.
    """
    check_size(session.game.spec)
    new_games.remember_kind(session)
    last, _ = new_games.latest(session.store)
    if last and not session.is_saved and _choice(last) == _choice(session):
        return last
    if click:
        session.reveal(*click)
    return session


def _choice(session: Session) -> object:
    game = session.game
    setup = replace(game.setup, seed=session.seed)
    return game.spec, game.opened_at_start, setup, session.played.guesses
