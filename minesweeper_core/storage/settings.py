"""The file of the settings."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .. import FormatError, MinesweeperError, Spec
from ..formats.files import decode, read_json
from ..play.store import Settings
from ..series import Choices
from . import disk
from .save_file import newer

FORMAT = "minesweeper-core settings"
VERSION = 1

_FILE = "settings"  # With `.json` it would be taken for a save.


def read_settings(folder: Path) -> Settings:
    """Raises `FormatError` if the file is damaged or newer."""
    path = folder / _FILE
    try:
        content = disk.read(path)
        return Settings() if content is None else _from_record(read_json(decode(content)))
    except (MinesweeperError, OSError) as error:
        raise FormatError(f"the settings in {path} are not used: {error}") from error


def write_settings(folder: Path, settings: Settings) -> None:
    disk.write(folder / _FILE, json.dumps(_to_record(settings), indent=2).encode())


def _to_record(settings: Settings) -> dict[str, Any]:
    board = None
    if choices := settings.choices:
        board = asdict(choices.spec) | {
            "policy": choices.policy,
            "options": choices.options,
            "first_click": choices.first_click,
        }
    choices_made = {"board": board, "theme": settings.theme, "guesses": settings.guesses}
    return {"format": FORMAT, "version": VERSION} | choices_made


def _from_record(record: dict[str, Any]) -> Settings:
    match {"guesses": "ordinary"} | record:
        case {"version": int(version)} if version > VERSION:
            raise newer("file")
        case {
            "version": int(),
            "board": board,
            "theme": str() | None as theme,
            "guesses": "ordinary" | "forgiven" | "strict" as guesses,
        }:
            return Settings(None if board is None else _choices(board), theme, guesses)
    raise FormatError(
        "it needs a 'version', a 'board', a 'theme' and known 'guesses'; delete it to start afresh"
    )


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
