"""The file of the settings."""

from typing import Any

from .. import FormatError
from ..play.kinds import BEGINNER, Kind
from ..play.store import Settings
from .record_file import RecordFile
from .save_file import NewerError, choices_record, read_choices

FORMAT = "minesweeper-core settings"
VERSION = 1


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


SETTINGS = RecordFile("settings", "settings", Settings(), settings_from_record, settings_record)
