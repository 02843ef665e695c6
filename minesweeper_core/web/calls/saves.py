"""The unfinished games."""

from typing import Any

from ... import MinesweeperError
from ...play.categories import category_of
from ...play.live import daily
from ...play.live.saved_games import delete_save
from ...play.messages import progress
from ...play.store import PlayError, Store
from ..game_state import State
from ..sitting import Sitting
from ..titles import titles

__all__ = ["delete", "listed", "resume"]


def listed(sitting: Sitting) -> list[dict[str, Any]]:
    store, session = sitting.store, sitting.session
    return [
        {"name": name, "is_open": session.is_in(name)} | _facts(store, name)
        for name in store.names()
    ]


def resume(sitting: Sitting, name: str) -> State:
    if not sitting.session.is_in(name):
        sitting.take_up(sitting.resumed(name))
    return sitting.state()


def delete(sitting: Sitting, name: str) -> None:
    if sitting.session.is_in(name):
        raise PlayError("that game is on the board: go to another one first")
    sitting.notify(*delete_save(sitting.store, name))


def _facts(store: Store, name: str) -> dict[str, Any]:
    try:
        game, played, _ = store.load(name)
    except MinesweeperError as error:
        return {"error": str(error.__cause__ or error)}
    return titles(category_of(game, played), daily.day_of(game)) | {
        "played_at": store.played_at(name).isoformat(timespec="seconds"),
        "progress": progress(game),
        "seconds": played.seconds,
        "error": None,
    }
