"""The saved games as a table."""

from typing import Any

from ...play import messages
from .tables import table


def save_table(records: list[dict[str, Any]]) -> list[str]:
    """A heading, then a line a save."""
    return table(["name", "board", "policy", "progress", "time"], map(_row, records))


def _row(record: dict[str, Any]) -> list[object]:
    if record["error"]:
        return [record["name"], f"cannot be opened: {record['error']}"]
    progress, time = f"{record['progress']}%", messages.clock(record["seconds"])
    return [record["name"], record["board"], record["policy"], progress, time]
