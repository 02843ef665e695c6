"""The file of what the player has done in practice."""

import json
from pathlib import Path
from typing import Any

from .. import FormatError, MinesweeperError
from ..formats.files import decode, read_json
from ..play.store import Practised
from . import disk
from .save_file import NewerError

FORMAT = "minesweeper-core practice"
VERSION = 1

_FILE = "practice"  # With `.json` it would be taken for a save.


def read_practice(folder: Path) -> Practised:
    """The stored practice. Raises `FormatError` if the file is damaged or of a newer version."""
    try:
        return _read(folder / _FILE)
    except (MinesweeperError, OSError) as error:
        raise FormatError(f"the record in {folder / _FILE} is not used: {error}") from error


def add_practice(folder: Path, done: Practised) -> list[str]:
    """Merge `done` into the file. A damaged file is set aside with a notice; a newer one raises."""
    path, notices = folder / _FILE, []
    if done == Practised():
        return []
    try:
        before = _read(path)
    except NewerError:
        raise
    except MinesweeperError:
        before, place = Practised(), disk.set_aside(path)
        notices = [f"warning: the record of practice was damaged, and is now in {place}"]
    larger = {name: max(count, before.lessons.get(name, 0)) for name, count in done.lessons.items()}
    now = Practised({**before.lessons, **larger}, before.mistakes | done.mistakes)
    if now != before:
        disk.write(path, json.dumps(practice_record(now), indent=2).encode())
    return notices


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


def _read(path: Path) -> Practised:
    content = disk.read(path)
    return Practised() if content is None else practice_from_record(read_json(decode(content)))
