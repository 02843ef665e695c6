"""Which game the page opens with. One that is under way comes before a new one like it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from .. import Position, Spec
from ..play.live import new_games
from ..play.live.session import Session
from ..play.store import PlayError, Store

Opening: TypeAlias = Callable[[Store], Session]

LONGEST_SIDE = 200


def check_size(spec: Spec) -> None:
    if max(spec.width, spec.height) > LONGEST_SIDE:
        raise PlayError(
            f"the page shows boards up to {LONGEST_SIDE}x{LONGEST_SIDE}, and this one is "
            f"{spec.width}x{spec.height}: choose a smaller one, or play it in the terminal"
        )


def last_or_new(store: Store, new: Opening = new_games.like_the_last) -> Session:
    """The unfinished game that was played last, or else a new one."""
    last, notices = new_games.latest(store)
    session = last or new(store)
    session.add_notices(*notices)
    return session


def started(session: Session, click: Position | None = None) -> Session:
    """A chosen game, opened at `click`; or the last unfinished one, if it was chosen alike."""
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
