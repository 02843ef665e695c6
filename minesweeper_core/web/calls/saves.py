"""The unfinished games."""

from typing import Any

from ...play.live.saved_games import delete_save, save_record
from ...play.store import PlayError
from ..game_state import State
from ..sitting import Sitting

__all__ = ["delete", "listed", "resume"]


def listed(sitting: Sitting) -> list[dict[str, Any]]:
    store, session = sitting.store, sitting.session
    return [save_record(store, name) | {"is_open": session.is_in(name)} for name in store.names()]


def resume(sitting: Sitting, name: str) -> State:
    if not sitting.session.is_in(name):
        sitting.take_up(sitting.resumed(name))
    return sitting.state()


def delete(sitting: Sitting, name: str) -> None:
    if sitting.session.is_in(name):
        raise PlayError("that game is on the board: go to another one first")
    sitting.notify(*delete_save(sitting.store, name))
