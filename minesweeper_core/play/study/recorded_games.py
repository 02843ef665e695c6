"""Games to review: a replay of each, with any moves that were undone."""

from collections.abc import Sequence
from typing import NamedTuple

from ... import Action, Chord, Game, Layout, Reveal, View, flood
from ...formats import Click, Replay
from ..kinds import Kind, kind_of_game
from ..played import Event, Guesses, Played
from ..store import NoSuchGameError, PlayError, Store


class Undone(NamedTuple):
    """A reveal or a chord that was taken back, and not redone."""

    earlier: tuple[Action, ...]
    """The moves that stood when it was made."""
    action: Action
    milliseconds: int
    layout: Layout | None
    """The mines at that time, if they have moved since."""


class RecordedGame(NamedTuple):
    replay: Replay
    label: str
    timed: bool = True
    """Whether the clicks were timed. If not, all are at 0 but the last, which is at the end."""
    undone: Sequence[Undone] = ()
    kind: Kind | None = None
    """The kind of game that was played. None for another program's replay."""

    @property
    def guesses(self) -> Guesses:
        return self.kind.guesses if self.kind else "ordinary"

    @property
    def title(self) -> str:
        by = f", played by {self.replay.player}" if self.replay.player else ""
        return f"{self.label}: {self.replay.layout.spec}{by}"

    def layout_under(self, view: View) -> Layout:
        """The layout behind `view`, a position of this game.

        It may be an earlier layout than the final one, if the mines were moved after an undo.
        """
        if view.spec == self.replay.layout.spec:
            for layout in dict.fromkeys([self.replay.layout, *(m.layout for m in self.undone)]):
                if layout and _gives_the_numbers(layout, view):
                    return layout
        raise PlayError(f"this position is not one of {self.label}")


def recorded(game: Game, played: Played, label: str) -> RecordedGame:
    if game.setup.reveal is not flood:
        raise PlayError(f"{label} was played without floods, which a replay cannot show")
    undone = _undone_moves(played, from_position=bool(game.opened_at_start))
    timed = played.events is not None
    return RecordedGame(replay_of(game, played), label, timed, undone, kind_of_game(game, played))


def from_history(store: Store, game_id: int) -> RecordedGame:
    if not (found := store.finished(game_id)):
        raise NoSuchGameError(game_id)
    return recorded(*found, f"game {game_id}")


def replay_of(game: Game, played: Played) -> Replay:
    """The clicks that stand: an undo takes back its move, and the wasted clicks since."""
    if game.layout is None:
        raise PlayError("nothing was revealed in this game, so it has no board yet")
    if played.events is not None:
        clicks = _standing_clicks(played.events)
    else:
        clicks = [_click(0, action) for action in game.history[:-1]]
        clicks += [_click(round(played.seconds * 1000), action) for action in game.history[-1:]]
    return Replay(game.layout, clicks, opened=game.opened_at_start)


def _gives_the_numbers(layout: Layout, view: View) -> bool:
    return all(
        not layout.is_mine(x, y) and layout.adjacent(x, y) == number
        for y in range(view.spec.height)
        for x in range(view.spec.width)
        if (number := view.cell(x, y).adjacent) is not None
    )


def _standing_clicks(events: list[Event]) -> list[Click]:
    clicks: list[Click] = []
    # For each move that is not undone: its index in `clicks`, and its action.
    done: list[tuple[int, Action]] = []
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


def _undone_moves(played: Played, *, from_position: bool) -> list[Undone]:
    """The undone reveals and chords, oldest first, except those on a board that was dealt again."""
    done: list[Action] = []
    times: list[int] = []
    redoable: list[tuple[Action, int, Undone | None]] = []
    dropped: list[Undone | None] = []
    for place, (milliseconds, what, wasted) in enumerate(played.events or []):
        if what == "undo" and done:
            action, when, undone = done.pop(), times.pop(), None
            if isinstance(action, Reveal | Chord):
                undone = Undone(tuple(done), action, when, played.old_layout_at(place))
            redoable.append((action, when, undone))
        elif what == "redo" and redoable:
            action, when, _ = redoable.pop()
            done.append(action)
            times.append(when)
        elif not (wasted or isinstance(what, str)):
            dropped += [undone for *_, undone in reversed(redoable)]
            redoable.clear()
            if not from_position and not any(isinstance(earlier, Reveal) for earlier in done):
                dropped.clear()
            done.append(what)
            times.append(milliseconds)
    return list(filter(None, dropped + [undone for *_, undone in reversed(redoable)]))


def _click(milliseconds: int, action: Action) -> Click:
    """A key or a typed move counts as the button that does the same."""
    if isinstance(action, Chord):
        return Click(milliseconds, "middle", action)
    return Click(milliseconds, "left" if isinstance(action, Reveal) else "right", action)
