"""All of a player's games in one file, to move them between save folders."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import FormatError, MinesweeperError, UnknownPolicyError
from ..formats.files import decode, read_json
from ..play.live.kept_game import KeptGame, goes_on_from, includes, record_of
from ..play.live.result import Result
from ..play.messages import plural
from ..play.store import Practised, Saved, Settings, readable_saves
from . import save_file
from .history import Row
from .practice import practice_from_record, practice_record
from .saves import is_name
from .settings import settings_from_record, settings_record

if TYPE_CHECKING:
    from .save_folder import SaveFolder

FORMAT = "minesweeper-core games"
VERSION = 1
MOST_BYTES = 32 * 2**20

_LIMIT = f"the limit of {MOST_BYTES // 2**20} MB"


class WholeSave(NamedTuple):
    name: str
    played_at: datetime
    content: bytes


def export(folder: "SaveFolder") -> tuple[bytes, list[str]]:
    """The file, and a notice for each save or setting that cannot be read and is left out."""
    saves, settings, practised, notices = [], Settings(), Practised(), []
    for name in folder.names():
        try:
            content = folder.whole_save(name)
        except FormatError as error:
            notices.append(f"warning: left out, since {error}")
        else:
            when = folder.played_at(name).isoformat()
            saves.append({"name": name, "played_at": when, "save": json.loads(content)})
    try:
        settings = folder.settings()
    except FormatError as error:
        notices.append(f"warning: {error}")
    try:
        practised = folder.practised()
    except FormatError as error:
        notices.append(f"warning: {error}")
    history, size = [], 0
    for ended, text in folder.history.all_saves():
        history.append({"ended": ended, "save": json.loads(text)})
        _check_it_fits(size := size + len(text))
    record = {"format": FORMAT, "version": VERSION, "settings": settings_record(settings)}
    record |= {"saves": saves, "history": history, "practice": practice_record(practised)}
    file = json.dumps(record | {"checksum": save_file.checksum_of(record)}).encode()
    _check_it_fits(len(file))
    return file, notices


def merge(folder: "SaveFolder", file: bytes) -> list[str]:
    """Add what the folder lacks, and say what that was. A faulty file changes nothing."""
    if len(file) > MOST_BYTES:
        raise FormatError(f"nothing is imported: the file is larger than {_LIMIT}")
    known = folder.history.keys()
    try:
        settings, practised, saves, rows = _read(file, known)
    except MinesweeperError as error:
        raise FormatError(f"nothing is imported: {error}") from error
    with folder.lock():
        games = folder.history.add_missing(rows)
        added, notices = _add_saves(folder, saves, _remove_ended_saves(folder))
        with suppress(FormatError):  # Settings that cannot be read stay as they are.
            here = folder.settings()
            kind, theme = here.kind or settings.kind, here.theme or settings.theme
            habits = {**settings.habits, **here.habits}
            notices += folder.remember(kind=kind, theme=theme, habits=habits)
        notices += folder.note_practice(practised)
    return [f"Imported {plural(games, 'finished game')} and {plural(added, 'save')}.", *notices]


def _check_it_fits(size: int) -> None:
    if size > MOST_BYTES:
        raise FormatError(f"these games would pass {_LIMIT}: copy the save folder instead")


def _read(file: bytes, known: set[str]) -> tuple[Settings, Practised, list[WholeSave], list[Row]]:
    """Parse and check an export. Finished games whose keys are `known` are skipped."""
    record = read_json(decode(file), most_brackets=MOST_BYTES // 32)
    if record.get("format") != FORMAT:
        raise FormatError("this file is no export of games")
    if type(version := record.get("version")) is int and version > VERSION:
        raise save_file.NewerError("file")
    checksum = record.pop("checksum", None)
    match record:
        case {"settings": dict(settings), "saves": list(saves), "history": list(history)} if (
            checksum == save_file.checksum_of(record)
        ):
            rows = [row for entry in history if (row := _read_row(entry, known))]
            practised = practice_from_record(record.get("practice", practice_record(Practised())))
            return settings_from_record(settings), practised, list(map(_read_save, saves)), rows
    raise FormatError("the file was edited or damaged")


def _read_row(entry: object, known: set[str]) -> Row | None:
    """An exported game as a history row, or None if `known`. Its figures are recomputed."""
    match entry:
        case {"ended": ended, "save": {"log": {"key": str(key)}} as save} if key.isprintable():
            if key in known:
                return None
            game, played = save_file.read_save(content := json.dumps(save).encode())
            if result := Result.of(game, played):
                return Row(key, result.category, result.figures, content, played.day, _time(ended))
    raise FormatError("a game of its history is not valid")


def _read_save(entry: object) -> WholeSave:
    """Check an exported save. Its game is not kept: a tiny save can stand for a huge board."""
    match entry:
        case {"name": str(name), "played_at": when, "save": dict(save)} if is_name(name):
            content = json.dumps(save).encode()
            with suppress(UnknownPolicyError):  # Import it anyway: its policy may come later.
                save_file.read_save(content)
            return WholeSave(name, _time(when), content)
    raise FormatError("one of its saves, or the name of one, is not valid")


def _time(text: Any) -> datetime:
    with suppress(TypeError, ValueError, OverflowError):
        if (when := datetime.fromisoformat(text)).tzinfo and 1970 <= when.year < 2200:
            return when.astimezone(UTC)
    raise FormatError(f"{text!r:.40} is no time")


def _add_saves(
    folder: "SaveFolder", saves: list[WholeSave], names: dict[str, str]
) -> tuple[int, list[str]]:
    """Add an export's saves. A game already here gains the export's moves, if they continue it.

    `names` has the name of each save that is already here, by the key of its game.
    """
    new, continued, notices = [], 0, []
    for whole in saves:
        try:
            game, played = save_file.read_save(whole.content)
        except UnknownPolicyError:
            new.append(whole)
            continue
        if played.key not in names:
            saved = Saved(game, played, folder.new_save(None, whole.name))
            if not KeptGame.found(folder, saved).ended_elsewhere:
                new.append(whole)
            continue
        own = folder.load(names[played.key])
        ours, theirs = record_of(own.game, own.played), record_of(game, played)
        if goes_on_from(theirs, ours):
            own.save.write(game, played)
            continued += 1
        elif not includes(ours, theirs):
            notices.append(f"warning: {own.save.name!r} went another way here, and stays as it is")
    return continued + folder.put(new), notices


def _remove_ended_saves(folder: "SaveFolder") -> dict[str, str]:
    """Remove each save whose game is now in the history, with all of the save's moves.

    Gives the name of each save that is left, by the key of its game.
    """
    left = {}
    for game, played, save in readable_saves(folder):
        finished = folder.finished_as(played.key)
        if finished and includes(record_of(*finished), record_of(game, played)):
            save.remove()
        else:
            left[played.key] = str(save.name)
    return left
