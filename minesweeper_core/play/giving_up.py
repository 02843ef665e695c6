"""Deleting a save."""

from .. import MinesweeperError
from ..storage.save_folder import SaveFolder
from .result import Result


def delete_save(folder: SaveFolder, name: str) -> list[str]:
    """Its game goes to the history as given up. Gives what the player should be told."""
    folder.check_holds(name)
    notices = []
    try:
        saved = folder.load(name)
        if saved.game.layout is not None:
            Result.of(saved.game, saved.played).kept(folder, saved.game, saved.played)
    except (MinesweeperError, OSError) as error:
        notices.append(f"warning: the game is not kept in the history: {error}")
    with folder.lock():
        folder.remove(name)
    return notices
