"""Every way to come by a session. Each knows whether its player could know the board."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from random import Random

from .. import (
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
from ..formats import read_board, saves
from ..placement import policy_files
from ..series import Choices
from ..solver import analyze, is_solvable
from .choices import first_reveal, is_given, member_names
from .played import Guesses, Played
from .positions import layout_shown, read_view
from .session import Session
from .store import PlayError, Saved, Store


def chosen(
    store: Store,
    choices: Choices,
    seed: str | None = None,
    guesses: Guesses = "ordinary",
    name: str | None = None,
) -> Session:
    played = Played(seeded=seed is not None, guesses=guesses)
    return Session(choices.game(seed), store, name, played)


def remember_choices(session: Session) -> None:
    """Make this kind of game the next one's, unless it is one board, or its policy is a file."""
    game, played = session.game, session.played
    from_a_file = policy_files().keys() & member_names(game.setup.policy)
    if not (played.seeded or played.day or is_given(game) or from_a_file):
        session.store.remember(choices=choices_of(game), guesses=played.guesses)


def like_the_last(store: Store, guesses: Guesses | None = None, name: str | None = None) -> Session:
    """The remembered kind of game, or else Beginner, with a notice of what was wrong."""
    try:
        settings = store.settings()
        game = (settings.choices or Choices(PRESETS["beginner"])).game(None)
    except MinesweeperError as error:  # Its policy may have been removed since.
        session = chosen(store, Choices(PRESETS["beginner"]), None, guesses or "ordinary", name)
        session.add_notices(f"warning: the last board cannot be used, so this is Beginner: {error}")
        return session
    return Session(game, store, name, Played(guesses=guesses or settings.guesses))


def given(
    store: Store, game: Game, guesses: Guesses = "ordinary", name: str | None = None
) -> Session:
    """A game on a board or from a position that the player could know."""
    return Session(game, store, name, Played(seeded=True, guesses=guesses))


def from_code(store: Store, code: str, guesses: Guesses = "ordinary") -> Session:
    return given(store, read_board(code).game(), guesses)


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
    game = choices_of(session.game).game(None, session.game.setup.reveal)
    return Session(game, session.store, None, Played(guesses=session.played.guesses))


def same_board(session: Session) -> Session:
    """The game as it stood after its first reveal, without flags. It asks no policy again."""
    game, start = session.game, first_reveal(session.game)
    record = saves.to_record(game) | {"moves": [f"r {start.x} {start.y}"] if start else []}
    if session.played.redeals:  # Its seed no longer deals this board.
        record |= {"policy": "fixed", "options": {"layout": "/".join(record["layout"])}}
    return given(session.store, saves.from_record(record), session.played.guesses)


def choices_of(game: Game) -> Choices:
    """What deals games like this one. After a given board they are fair if it was, else random."""
    setup = game.setup
    if not is_given(game):
        return Choices(game.spec, str(setup.policy), dict(setup.options), setup.first_click)
    plain = Choices(game.spec, first_click=setup.first_click)
    if game.layout and (start := first_reveal(game)) and not game.layout.adjacent(*start):
        with suppress(MinesweeperError):  # Not every size has fair boards to deal.
            fair = replace(plain, policy="no-guess")
            if fair.game(None) and is_solvable(game.layout, start):
                return fair
    return plain


def daily(
    store: Store,
    spec: Spec = PRESETS["intermediate"],
    guesses: Guesses = "ordinary",
    name: str | None = None,
    day: date | None = None,
) -> Session:
    """The fair board of a UTC date. Only the first try at it can set a record.

    It comes opened, since the first click decides the board.
    """
    day = day or today()
    game = Choices(spec, "no-guess").game(f"daily-{day.isoformat()}")
    game.reveal(spec.width // 2, spec.height // 2)
    try:
        is_first = not (store.has_daily(day, spec) or unfinished_daily(store, spec, day))
    except (OSError, FormatError):
        is_first = True  # The end of the game tells what is wrong with the history.
    if is_first:
        return Session(game, store, name, Played(guesses=guesses, day=day))
    session = given(store, game, guesses, name)
    session.add_notices("You have started today's board before, so this try sets no record.")
    return session


def today() -> date:
    return datetime.now(UTC).date()


def unfinished_daily(store: Store, spec: Spec, day: date) -> Saved | None:
    """The saved first try at a day's board."""
    for name in store.names():
        with suppress(FormatError):
            saved = store.load(name)
            if (saved.played.day, saved.game.spec) == (day, spec):
                return saved
    return None


def latest(store: Store) -> tuple[Session | None, list[str]]:
    """The unfinished game that was played last, and a notice for each later, damaged save."""
    notices = []
    for name in store.names():
        try:
            saved = store.load(name)
        except FormatError as error:
            notices.append(f"warning: {error}")
            continue
        if not saved.game.is_over:
            return Session.resume(saved, store), notices
    return None, notices
