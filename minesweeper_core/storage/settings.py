"""What the player chose last time on the full screen."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from .. import FormatError, MinesweeperError, Spec
from ..formats.decoding import decode
from ..formats.json_text import read_json
from ..series.choices import Choices
from . import disk
from .save_file import newer
from .save_folder import SaveFolder

FORMAT = "minesweeper-core settings"
VERSION = 1

_FILE = "settings"  # With `.json` it would be taken for a save.


@dataclass(frozen=True, slots=True)
class Settings:
    choices: Choices | None = None
    theme: str | None = None


def recall(folder: SaveFolder) -> Settings:
    """Raises `FormatError` if the file is damaged or newer."""
    path = folder.path / _FILE
    try:
        content = disk.read(path)
        return Settings() if content is None else _from_record(read_json(decode(content)))
    except (MinesweeperError, OSError) as error:
        raise FormatError(f"the settings in {path} are not used: {error}") from error


def remember(
    folder: SaveFolder, *, choices: Choices | None = None, theme: str | None = None
) -> None:
    """Change what is given. A file that cannot be read is left alone; `recall` says why."""
    with suppress(FormatError, OSError), folder.lock():
        before = recall(folder)
        now = replace(before, choices=choices or before.choices, theme=theme or before.theme)
        if now != before:
            disk.write(folder.path / _FILE, json.dumps(_to_record(now), indent=2).encode())


def _to_record(settings: Settings) -> dict[str, Any]:
    board = None
    if choices := settings.choices:
        board = asdict(choices.spec) | {
            "policy": choices.policy,
            "options": choices.options,
            "first_click": choices.first_click,
        }
    return {"format": FORMAT, "version": VERSION, "board": board, "theme": settings.theme}


def _from_record(record: dict[str, Any]) -> Settings:
    match record:
        case {"version": int(version)} if version > VERSION:
            raise newer("file")
        case {"version": int(), "board": board, "theme": str() | None as theme}:
            return Settings(None if board is None else _choices(board), theme)
    raise FormatError("it needs a 'version', a 'board' and a 'theme'; delete it to start afresh")


def _choices(board: object) -> Choices:
    match board:
        case {
            "width": int(width),
            "height": int(height),
            "mines": int(mines),
            "policy": str(policy),
            "options": dict(options),
            "first_click": "safe" | "opening" as first_click,
        }:
            return Choices(Spec(width, height, mines), policy, options, first_click)
    raise FormatError("its 'board' is not valid; delete the file to start afresh")
