"""The saved games, as a player sees them in a list."""

from typing import Any

from ... import FormatError, MinesweeperError
from ..messages import progress
from ..store import Store
from .kept_game import KeptGame


def save_record(store: Store, name: str) -> dict[str, Any]:
    try:
        saved = store.load(name)
    except MinesweeperError as error:
        return {"name": name, "error": str(error.__cause__ or error)}
    return {
        "name": name,
        "board": str(saved.game.spec),
        "policy": saved.game.setup.policy,
        "progress": progress(saved.game),
        "seconds": saved.played.seconds,
        "error": None,
    }


def delete_save(store: Store, name: str) -> list[str]:
    """Give a saved game up, and return any notices.

    If the game cannot be written to the history, its save is not deleted.
    """
    try:
        saved = store.load(name)
    except FormatError as error:
        return [f"warning: {error}. What it held is now in {store.set_aside(name)}"]
    kept = KeptGame.found(store, saved)
    with store.lock():
        kept.look()
        kept.give_up()
        kept.settle()
    return []
