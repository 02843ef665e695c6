"""Finding the game that an argument of `review` or `replay` names."""

import os

from ...formats import read_replay
from ...formats.files import kind_of
from ...play.study.recorded_games import RecordedGame, from_history, recorded
from ...storage import is_name, read_save
from ..home import save_folder
from ..output.terminal import UsageError
from .sources import read_source


def recorded_game(source: str | None, encoding: str | None) -> RecordedGame:
    """The game that `source` names: a replay or save file, a history id, or a save's name.

    None means the last game in the history.
    """
    if source is None or not _names_a_file(source):
        return _stored_game(source)
    data, label = read_source(source), "standard input" if source == "-" else source
    if kind_of(data) == "save":
        return recorded(*read_save(data), label)
    return RecordedGame(read_replay(data, encoding=encoding), label)


def _stored_game(source: str | None) -> RecordedGame:
    """A game of the history, or a save. A number is an id, unless only a save has that name."""
    folder = save_folder()
    if source is None:
        if not (last := folder.games(last=1)):
            raise UsageError("the history has no games yet; play one with `minesweeper play`")
        return from_history(folder, last[0].id)
    is_number = source.isdecimal() and len(source) < 20
    if is_number and (not folder.holds(source) or folder.finished(int(source))):
        return from_history(folder, int(source))
    game, played, _ = folder.load(source)
    return recorded(game, played, f"save {source!r}")


def _names_a_file(source: str) -> bool:
    """Whether an argument is meant as a path, even a mistyped one, and not as a save's name."""
    if source == "-" or os.path.lexists(source) or not is_name(source):
        return True
    return "." in source and not save_folder().holds(source)
