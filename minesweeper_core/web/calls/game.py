"""Playing the game on the board.

`seen` is the digest of the game as the page shows it. If the game has changed since, a click is
made only if the clicked cell is unchanged, and no other move is made. So neither a second tab nor
a call that is sent again acts on what the player has not seen.
"""

from collections.abc import Callable
from typing import Any

from ... import Ignored, Outcome, Status, UnsupportedBoardError
from ...play import sharing
from ...play.live import daily
from ...play.live.session import Gesture, MovedOnError, Session
from ...play.messages import IGNORED, rules_on, sentence
from ...play.store import PlayError
from ...play.study.moments import explain_loss
from ..drawings import draw_explanation, draw_odds
from ..game_state import State
from ..refusals import NoBoardError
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


def attend(sitting: Sitting, present: bool = True, seen: str | None = None, tab: str = "") -> State:
    """Say whether a tab shows the board, and get the game as it stands."""
    stale = seen is not None and not sitting.stands_as(seen)
    sitting.attend(tab, present=present)
    return sitting.state() | {"stale": stale}


def click(sitting: Sitting, seen: str, click: Gesture, x: int, y: int, fill: bool = False) -> State:
    """With `fill`, a click on a number flags its neighbours if they must all be mines."""
    try:
        if sitting.stands_as(seen) or not (board := sitting.board_shown_as(seen)):
            return _move(sitting, seen, lambda session: session.click(click, x, y, fill=fill))
        return _make(sitting, lambda session: session.click(click, x, y, board, fill=fill))
    except UnsupportedBoardError as error:
        raise NoBoardError(error) from error


def undo(sitting: Sitting, seen: str) -> State:
    return _move(sitting, seen, Session.undo)


def redo(sitting: Sitting, seen: str) -> State:
    return _move(sitting, seen, Session.redo)


def hint(sitting: Sitting, seen: str) -> State:
    return _move(sitting, seen, Session.hint)


def why(sitting: Sitting, seen: str, x: int, y: int) -> State:
    return _move(sitting, seen, lambda session: session.why(x, y))


def pause(sitting: Sitting, seen: str) -> State:
    """Pause the game, or resume it if it is already paused."""
    return _move(sitting, seen, Session.pause)


def odds(sitting: Sitting, seen: str) -> list[int | None] | None:
    is_shown = sitting.stands_as(seen) and not sitting.session.paused
    analysis = sitting.session.odds() if is_shown else None
    return draw_odds(sitting.session.game.view(), analysis) if analysis else None


def loss(sitting: Sitting, seen: str) -> dict[str, Any] | None:
    if not sitting.stands_as(seen) or sitting.session.game.status is not Status.LOST:
        return None
    return draw_explanation(explain_loss(sitting.session.game, sitting.session.played.guesses))


def share(sitting: Sitting, seen: str) -> dict[str, str | None] | None:
    if not sitting.stands_as(seen):
        return None
    session = sitting.session
    if not session.game.is_over:
        raise PlayError("a share code tells where the mines are, so it waits for the game's end")
    if day := daily.day_of(session.game):
        return {"day": day.isoformat(), "line": _daily_line(session)}
    if not (code := sharing.share_code(session.game)):
        raise PlayError("this board has no share code: it is too large, or began from a position")
    return {
        "code": code,
        "link": sharing.share_link(session.game),
        "seed": session.seed,
        "left_out": sharing.left_out(session.played.guesses),
    }


def rules(sitting: Sitting) -> str:
    return rules_on(sitting.session.game.spec.tiling)


def stale_state(sitting: Sitting) -> State:
    """The answer to a move that was meant for another board."""
    return sitting.state() | {"stale": True, "ignored": sentence(MovedOnError())}


def _daily_line(session: Session) -> str:
    """How a daily board went, with nothing that tells where its mines are."""
    result = session.result
    assert result is not None
    seconds = f"{result.figures.seconds:.1f} s"
    parts = [f"won in {seconds}" if result.won else f"lost, {result.progress}% of the way"]
    parts += [result.run_of_days or "with help" * result.category.helped]
    return ", ".join(filter(None, parts))


def _move(sitting: Sitting, seen: str, make: Callable[[Session], object]) -> State:
    if not sitting.stands_as(seen):
        return stale_state(sitting)
    if sitting.session.paused:
        make = Session.end_pause
    return _make(sitting, make)


def _make(sitting: Sitting, make: Callable[[Session], object]) -> State:
    sitting.session.attend(True)
    try:
        made = make(sitting.session)
    except MovedOnError:
        return stale_state(sitting)
    match made:
        case Outcome(ignored=Ignored() as ignored) if ignored is not Ignored.GAME_OVER:
            return sitting.state() | {"ignored": IGNORED[ignored]}
    return sitting.state()
