"""Every way to come by a session. Each knows whether its player could know the board."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime
from random import Random

from ... import (
    PRESETS,
    CellState,
    FormatError,
    Game,
    Layout,
    MinesweeperError,
    Spec,
    View,
    fixed_game,
)
from ...formats import read_board, saves
from ...placement import policy_files
from ...series import Choices
from ...solver import analyze
from ..choices import first_reveal, is_given, member_names
from ..kinds import BEGINNER, Kind
from ..played import Guesses, Played
from ..store import STORE_ERRORS, PlayError, Saved, Store, readable_saves
from ..study.positions import layout_shown, read_view
from .session import Session


def chosen(store: Store, kind: Kind, seed: str | None = None, name: str | None = None) -> Session:
    played = Played(seeded=seed is not None, guesses=kind.guesses)
    return Session(kind.choices.game(seed), store, name, played)


def remember_kind(session: Session) -> None:
    """Make this kind of game the next one's, unless it is one board, or its policy is a file."""
    game, played = session.game, session.played
    from_a_file = policy_files().keys() & member_names(game.setup.policy)
    if not (played.seeded or played.day or is_given(game) or from_a_file):
        session.add_notices(*session.store.remember(kind=session.kind))


def like_the_last(store: Store, guesses: Guesses | None = None, name: str | None = None) -> Session:
    """The remembered kind of game, or else Beginner, with a notice of what was wrong."""
    notices = []
    try:
        kind = store.settings().kind or BEGINNER
        kind.choices.game(None)
    except MinesweeperError as error:  # Its policy may have been removed since.
        kind = BEGINNER
        notices.append(f"warning: the last board cannot be used, so this is Beginner: {error}")
    session = chosen(store, Kind(kind.choices, guesses or kind.guesses), name=name)
    session.add_notices(*notices)
    return session


def given(
    store: Store, game: Game, guesses: Guesses = "ordinary", name: str | None = None
) -> Session:
    """A game on a board or from a position that the player could know."""
    return Session(game, store, name, Played(seeded=True, guesses=guesses))


def from_code(store: Store, code: str, guesses: Guesses) -> Session:
    return given(store, read_board(code).game(), guesses)


def play_on(store: Store, game: Game, kind: Kind | None) -> Session:
    """A game on a board that was played before. The games after it are of the board's `kind`."""
    choices, guesses = kind or (None, "ordinary")
    return Session(game, store, None, Played(seeded=True, guesses=guesses, came_from=choices))


def read_position_game(
    data: str | bytes,
    mines: int | None = None,
    seed: str | None = None,
    *,
    size: tuple[int, int] | None = None,
    symbols: Mapping[str, str] | None = None,
) -> Game:
    """A game from whatever `read_view` reads. It keeps the mines, if the data shows them all."""
    view = read_view(data, mines, size=size, symbols=symbols, any_total=True)
    return position_game(view, layout_shown(data, view, symbols), seed)


def position_game(view: View, layout: Layout | None = None, seed: str | None = None) -> Game:
    """A game that stands as `view` does, flags too. Without a layout, one that fits is drawn."""
    spec = view.spec
    cells = {(x, y): view.cell(x, y) for y in range(spec.height) for x in range(spec.width)}
    opened = [place for place, cell in cells.items() if cell.adjacent is not None]
    game = fixed_game(layout or analyze(view).sample(Random(seed)), opened=opened)
    if game.is_over:
        raise PlayError("every safe cell is open here, so nothing is left to play")
    for place, cell in cells.items():
        if cell.mine or cell.state is CellState.FLAGGED:
            game.flag(*place)
    return game


def next_game(session: Session) -> Session:
    """A new board of the same kind."""
    choices, guesses = session.kind
    game = choices.game(None, session.game.setup.reveal)
    return Session(game, session.store, None, Played(guesses=guesses))


def successor(ended: Session) -> Session:
    """The game to show in place of one that was ended elsewhere."""
    try:
        return next_game(ended)
    except MinesweeperError:  # A save opens without its policy, but a new game needs it.
        return like_the_last(ended.store)


def same_board(session: Session) -> Session:
    """The game as it stood after its first reveal, without flags. It asks no policy again."""
    game, start = session.game, first_reveal(session.game)
    record = saves.to_record(game) | {"moves": [f"r {start.x} {start.y}"] if start else []}
    if session.played.redeals:  # Its seed no longer deals this board.
        record |= {"policy": "fixed", "options": {"layout": "/".join(record["layout"])}}
    return play_on(session.store, saves.from_record(record), session.kind)


def daily(
    store: Store,
    spec: Spec = PRESETS["intermediate"],
    guesses: Guesses = "ordinary",
    name: str | None = None,
    day: date | None = None,
) -> Session:
    """The fair board of a UTC date, covered until the player starts it.

    Only the first try can set a record, and an unfinished one goes on. The board comes opened,
    since the first click decides it.
    """
    day = day or today()
    first_try = unfinished_daily(store, spec, day)
    if first_try and name is None:
        return Session.resume(first_try, store)
    game = Choices(spec, "no-guess").game(f"daily-{day.isoformat()}")
    game.reveal(spec.width // 2, spec.height // 2)
    try:
        is_first = not (first_try or store.has_daily(day, spec))
    except STORE_ERRORS:
        is_first = True  # The end of the game tells what is wrong with the history.
    played = Played(guesses=guesses, paused=not game.is_over)
    if is_first:  # Every window gives it the same key, so a day has one first try.
        return Session(game, store, name, replace(played, day=day, key=f"daily {day} {spec}"))
    session = Session(game, store, name, replace(played, seeded=True))
    session.add_notices("You have started today's board before, so this try sets no record.")
    return session


def today() -> date:
    return datetime.now(UTC).date()


def unfinished_daily(store: Store, spec: Spec, day: date) -> Saved | None:
    """The saved first try at a day's board."""
    of_the_day = (saved for saved in readable_saves(store) if saved.played.day == day)
    return next((saved for saved in of_the_day if saved.game.spec == spec), None)


def latest(store: Store) -> tuple[Session | None, list[str]]:
    """The unfinished game that was played last, and a notice for each later, damaged save."""
    notices = []
    for name in store.names():
        try:
            saved = store.load(name)
        except FormatError as error:
            notices.append(f"warning: {error}")
            continue
        if not saved.game.is_over and not (session := Session.resume(saved, store)).ended_elsewhere:
            return session, notices
    return None, notices
