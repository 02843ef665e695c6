"""The saved games as a table."""

from typing import Any

from ... import MinesweeperError
from ...storage.save_folder import SaveFolder
from . import messages
from .tables import table


def save_record(folder: SaveFolder, name: str) -> dict[str, Any]:
    try:
        saved = folder.load(name)
    except MinesweeperError as error:
        return {"name": name, "error": str(error.__cause__ or error)}
    return {
        "name": name,
        "board": str(saved.game.spec),
        "policy": saved.game.setup.policy,
        "progress": messages.progress(saved.game),
        "seconds": saved.played.seconds,
        "error": None,
    }


def save_table(records: list[dict[str, Any]]) -> list[str]:
    """A heading, then a line a save."""
    return table(["name", "board", "policy", "progress", "time"], map(_row, records))


def _row(record: dict[str, Any]) -> list[object]:
    if record["error"]:
        return [record["name"], f"cannot be opened: {record['error']}"]
    progress, time = f"{record['progress']}%", messages.clock(record["seconds"])
    return [record["name"], record["board"], record["policy"], progress, time]
