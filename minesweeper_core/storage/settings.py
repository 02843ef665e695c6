"""The file of the settings."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import FormatError, MinesweeperError
from ..formats.files import decode, read_json
from ..play.kinds import BEGINNER, Kind
from ..play.store import Settings
from . import disk
from .save_file import NewerError, choices_record, read_choices

FORMAT = "minesweeper-core settings"
VERSION = 1

_FILE = "settings"  # With `.json` it would be taken for a save.


def read_settings(folder: Path) -> Settings:
    """The stored settings. Raises `FormatError` if the file is damaged or of a newer version."""
    try:
        return _read(folder / _FILE)
    except (MinesweeperError, OSError) as error:
        raise FormatError(f"the settings in {folder / _FILE} are not used: {error}") from error


def change_settings(folder: Path, changes: dict[str, Any]) -> list[str]:
    """Store some changes. A damaged file is set aside with a notice; a newer one raises."""
    path, notices = folder / _FILE, []
    try:
        before = _read(path)
    except NewerError:
        raise
    except MinesweeperError:
        before = Settings()
        notices = [f"warning: the settings were damaged, and are now in {disk.set_aside(path)}"]
    if (now := replace(before, **changes)) != before:
        disk.write(path, json.dumps(settings_record(now), indent=2).encode())
    return notices


def _read(path: Path) -> Settings:
    content = disk.read(path)
    return Settings() if content is None else settings_from_record(read_json(decode(content)))


def settings_record(settings: Settings) -> dict[str, Any]:
    kind = settings.kind
    return {
        "format": FORMAT,
        "version": VERSION,
        "board": kind and choices_record(kind.choices),
        "theme": settings.theme,
        "guesses": kind.guesses if kind else "ordinary",
    } | ({"habits": dict(settings.habits)} if settings.habits else {})


def settings_from_record(record: dict[str, Any]) -> Settings:
    match {"guesses": "ordinary", "habits": {}} | record:
        case {"version": int(version)} if version > VERSION:
            raise NewerError("file")
        case {
            "version": int(),
            "board": board,
            "theme": str() | None as theme,
            "guesses": "ordinary" | "forgiven" | "strict" as guesses,
            "habits": dict(habits),
        } if all(isinstance(is_on, bool) for is_on in habits.values()):
            if board is None and guesses == "ordinary":
                return Settings(None, theme, habits)
            kind = Kind(read_choices(board) if board else BEGINNER.choices, guesses)
            return Settings(kind, theme, habits)
    raise FormatError(
        "it needs a 'version', a 'board', a 'theme' and known 'guesses', "
        "and any 'habits' must be true or false"
    )
