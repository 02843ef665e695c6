"""Our own games as replays."""

from typing import NamedTuple

from .. import Action, Chord, Game, Reveal, flood
from ..cli.output.terminal import UsageError
from ..formats import Click, Replay
from ..storage.history import History, no_such_game
from ..storage.save_file import decode
from ..storage.save_folder import SaveFolder, is_name
from .played import Event, Played


class StoredGame(NamedTuple):
    replay: Replay
    label: str
    timed: bool
    """If not, the last click is at the time played and all the others at 0."""


def replay_of(game: Game, played: Played) -> Replay:
    """The clicks that stand: an undo takes back its move, and the wasted clicks since."""
    if game.layout is None:
        raise UsageError("nothing was revealed in this game, so it has no board yet")
    if played.events is not None:
        return Replay(game.layout, _standing_clicks(played.events))
    *earlier, last = game.history
    clicks = [_click(0, action) for action in earlier]
    return Replay(game.layout, [*clicks, _click(round(played.seconds * 1000), last)])


def stored_game(folder: SaveFolder, which: str | None) -> StoredGame:
    """A game of the history by its id, else a save by its name; by default the last game."""
    history = History(folder)
    if which is None:
        if not (last := history.games(last=1)):
            raise UsageError("the history has no games yet; play one with `minesweeper play`")
        which = str(last[0].id)
    if which.isdecimal() and len(which) < 20:
        if content := history.save(int(which)):
            return from_save(content, f"game {int(which)}")
        if not (is_name(which) and folder.holds(which)):
            raise no_such_game(which)
    saved = folder.load(which)
    return _stored(saved.game, saved.played, f"save {which!r}")


def from_save(content: bytes, label: str = "a save") -> StoredGame:
    game, played, _ = decode(content)
    return _stored(game, played, label)


def _stored(game: Game, played: Played, label: str) -> StoredGame:
    if game.setup.reveal is not flood:
        raise UsageError(f"{label} was played without floods, which a replay cannot show")
    return StoredGame(replay_of(game, played), label, played.events is not None)


def _standing_clicks(events: list[Event]) -> list[Click]:
    clicks: list[Click] = []
    done: list[tuple[int, Action]] = []  # Each move, after its place among the clicks.
    undone: list[Action] = []
    for milliseconds, what, wasted in events:
        if what == "undo" and done:
            place, action = done.pop()
            undone.append(action)
            del clicks[place:]
        elif what == "redo" and undone:
            what = undone.pop()
        if not isinstance(what, str):
            if not wasted:
                done.append((len(clicks), what))
            clicks.append(_click(milliseconds, what))
    return clicks


def _click(milliseconds: int, action: Action) -> Click:
    """A key or a typed move counts as the button that does the same."""
    if isinstance(action, Chord):
        return Click(milliseconds, "middle", action)
    return Click(milliseconds, "left" if isinstance(action, Reveal) else "right", action)
