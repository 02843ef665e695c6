"""Finding the game that an argument of `review` or `replay` names."""

import os

from ...formats import read_replay
from ...formats.decoding import decode
from ...formats.replays import is_replay
from ...play.replays import StoredGame, from_save, stored_game
from ...storage.save_folder import SaveFolder, is_name
from .sources import read_source


def recorded_game(source: str | None) -> StoredGame:
    """A replay or a save in a file; else a game of the history or a save, by default the last."""
    if source is None or not _names_a_file(source):
        return stored_game(SaveFolder(), source)
    data, label = read_source(source), "standard input" if source == "-" else source
    if not is_replay(data) and decode(data).lstrip().startswith("{"):
        return from_save(data.encode() if isinstance(data, str) else data)._replace(label=label)
    return StoredGame(read_replay(data), label, timed=True)


def title_of(game: StoredGame) -> str:
    player = game.replay.player
    return f"{game.label}: {game.replay.layout.spec}" + (f", played by {player}" if player else "")


def _names_a_file(source: str) -> bool:
    """Even a missing one, so that a mistyped path is not reported as a missing save."""
    if source == "-" or os.path.lexists(source) or not is_name(source):
        return True
    return "." in source and not SaveFolder().holds(source)
