"""The saved games as a table."""

from typing import Any

from ... import MinesweeperError
from ..storage.save_folder import SaveFolder
from . import messages
from .terminal import plain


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
    rows = [["name", "board", "policy", "progress", "time"]]
    for r in records:
        if r["error"]:
            rows.append([r["name"], f"cannot be opened: {r['error']}"])
        else:
            rows.append(
                [
                    r["name"],
                    r["board"],
                    plain(r["policy"]),
                    f"{r['progress']}%",
                    messages.clock(r["seconds"]),
                ]
            )
    widths = [max(len(row[i]) for row in rows if i < len(row) - 1) for i in range(4)]
    return ["  ".join([*map(str.ljust, row[:-1], widths), row[-1]]) for row in rows]
