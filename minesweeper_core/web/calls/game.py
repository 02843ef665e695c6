"""Playing the game on the board.

`seen` is the digest of the game as the page shows it. If the game is no longer like that, a move
is not made and a question gets no answer. So neither a second tab nor a call that is sent again
acts on a board that the player has not seen.
"""

from collections.abc import Callable
from typing import Any

from ... import Ignored, Outcome, Status
from ...play import sharing
from ...play.live.session import Gesture, Session
from ...play.messages import IGNORED, RULES
from ...play.store import PlayError
from ...play.study.explanations import explain_loss
from ..drawings import draw_explanation, draw_odds
from ..game_state import State, state_of
from ..sitting import Sitting

__all__ = [
    "attend",
    "click",
    "hint",
    "loss",
    "odds",
    "pause",
    "redo",
    "rules",
    "share",
    "undo",
    "why",
]


def attend(
    sitting: Sitting, present: bool = True, seen: str | None = None, paused: bool = False
) -> State:
    """Say whether the player is at the board, and get the game as it stands.

    `paused` is as the page shows it, so that a pause outlasts a restart of the server.
    """
    stale = seen is not None and not sitting.stands_as(seen, paused=paused)
    session = sitting.session
    session.attend(present)
    return state_of(session) | {"stale": stale}


def click(sitting: Sitting, seen: str, click: Gesture, x: int, y: int) -> State:
    return _move(sitting, seen, lambda session: session.click(click, x, y))


def undo(sitting: Sitting, seen: str) -> State:
    return _move(sitting, seen, Session.undo)


def redo(sitting: Sitting, seen: str) -> State:
    return _move(sitting, seen, Session.redo)


def hint(sitting: Sitting, seen: str) -> State:
    return _move(sitting, seen, Session.hint)


def why(sitting: Sitting, seen: str, x: int, y: int) -> State:
    return _move(sitting, seen, lambda session: session.why(x, y))


def pause(sitting: Sitting, seen: str) -> State:
    """Like any move, it ends a pause that is on."""

    def stop(session: Session) -> None:
        session.paused = session.game.status is Status.IN_PROGRESS

    return _move(sitting, seen, stop)


def odds(sitting: Sitting, seen: str) -> list[int | None] | None:
    analysis = sitting.session.odds() if sitting.stands_as(seen) else None
    return draw_odds(sitting.session.game.view(), analysis) if analysis else None


def loss(sitting: Sitting, seen: str) -> dict[str, Any] | None:
    if not sitting.stands_as(seen) or sitting.session.game.status is not Status.LOST:
        return None
    return draw_explanation(explain_loss(sitting.session.game))


def share(sitting: Sitting, seen: str) -> dict[str, str | None] | None:
    if not sitting.stands_as(seen):
        return None
    session = sitting.session
    if not session.game.is_over:
        raise PlayError("a share code tells where the mines are, so it waits for the game's end")
    if not (code := sharing.share_code(session.game)):
        raise PlayError("this board has no share code: it is too large, or began from a position")
    return {"code": code, "link": sharing.share_link(session.game), "seed": session.seed}


def rules(_sitting: Sitting) -> str:
    return RULES


def stale_state(session: Session) -> State:
    """The answer to a move that was meant for another board."""
    ignored = "The game had moved on. This is how it stands now."
    return state_of(session) | {"stale": True, "ignored": ignored}


def _move(sitting: Sitting, seen: str, make: Callable[[Session], object]) -> State:
    if not sitting.stands_as(seen):
        return stale_state(sitting.session)
    session = sitting.session
    session.attend(True)
    if session.end_pause():
        return state_of(session)
    match make(session):
        case Outcome(ignored=Ignored() as ignored) if ignored is not Ignored.GAME_OVER:
            return state_of(session) | {"ignored": IGNORED[ignored]}
    return state_of(session)
