"""The file of what the player has done in practice."""

from typing import Any

from .. import FormatError
from ..play.store import Practised
from .record_file import RecordFile
from .save_file import NewerError

FORMAT = "minesweeper-core practice"
VERSION = 1


def merged(before: Practised, done: Practised) -> Practised:
    """The larger count of each lesson, and the solved mistakes of both."""
    larger = {name: max(count, before.lessons.get(name, 0)) for name, count in done.lessons.items()}
    return Practised({**before.lessons, **larger}, before.mistakes | done.mistakes)


def practice_record(practised: Practised) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "lessons": dict(practised.lessons),
        "mistakes": sorted(practised.mistakes),
    }


def practice_from_record(record: object) -> Practised:
    match record:
        case {"version": int(version)} if version > VERSION:
            raise NewerError("file")
        case {"version": int(), "lessons": dict(lessons), "mistakes": list(mistakes)} if all(
            type(count) is int and count >= 0 for count in lessons.values()
        ) and all(isinstance(key, str) for key in mistakes):
            return Practised(lessons, frozenset(mistakes))
    raise FormatError("it needs a 'version', a count for each of its 'lessons', and 'mistakes'")


PRACTICE = RecordFile(
    "practice", "results of practice", Practised(), practice_from_record, practice_record
)
