"""The state of a game for the page. While the game runs, it has only what the player sees."""

from datetime import date
from hashlib import blake2b
from typing import Any, TypeAlias

from .. import PRESETS, Status
from ..play.categories import category_of
from ..play.live import daily
from ..play.live.result import Result
from ..play.live.session import Session
from .drawings import draw_explanation, draw_game
from .titles import titles

State: TypeAlias = dict[str, Any]


def state_of(session: Session, tiling: str) -> State:
    """The state to send. `tiling` is the name by which the page asks for the cells' outlines."""
    game, explanation = session.game, session.explanation
    drawing, day = draw_game(game), daily.day_of(game)
    if session.paused:
        drawing["cells"], explanation = "H" * len(drawing["cells"]), None
    return {
        **drawing,
        **titles(category_of(game, session.played), day),
        "tiling": tiling,
        "levels": [name.capitalize() for name in PRESETS],
        "daily": day and _daily(day),
        "digest": digest_of(session),
        "status": game.status,
        "mines_left": 0 if game.status is Status.WON else game.mines_left,
        "seconds": session.timer.seconds,
        "covered": session.is_covered,
        "paused": session.paused,
        "start": None if game.layout else game.suggested_start,
        "waiting": session.is_waiting,
        "saved": session.is_saved,
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
        "explanation": explanation and draw_explanation(explanation),
        "result": session.result and _result(session.result),
    }


def digest_of(session: Session) -> str:
    """A hash of what the page shows, and the save's name. A restart does not change it."""
    game = session.game
    shown = f"{game.spec} {game.moves} {session.paused}".encode() + bytes(game.view())
    return f"{blake2b(shown, digest_size=8).hexdigest()} {session.name or ''}"


def save_named_in(digest: str) -> str:
    return digest.partition(" ")[2]


def _daily(day: date) -> dict[str, Any]:
    is_today = day == daily.today()
    return {"day": day.isoformat(), "next_in": daily.seconds_to_the_next() if is_today else None}


def _result(result: Result) -> dict[str, Any]:
    figures = result.details + f", with {result.aids}" * bool(result.aids) + "."
    return {
        "id": result.kept and result.kept.id,
        "headline": result.headline,
        "new_best": result.new_best,
        "details": " ".join([figures, *result.remarks]),
    }
