"""The ways to start a session. Each records whether the player could know the board."""

from collections.abc import Callable

from ... import (
    FormatError,
    Game,
    MinesweeperError,
    Spec,
)
from ...formats import read_board, saves
from ...placement import policy_files
from ...series import Choices
from ...tilings import tiling_files
from ..choices import first_reveal, is_given, member_names
from ..kinds import BEGINNER, Kind
from ..played import Guesses, Played
from ..store import Store
from .session import Session


def chosen(store: Store, kind: Kind, seed: str | None = None, name: str | None = None) -> Session:
    played = Played(seeded=seed is not None, guesses=kind.guesses)
    return Session(kind.choices.game(seed), store, name, played)


def remember_kind(session: Session) -> None:
    """Remember this kind of game as the default for the next game.

    A seeded, daily or given board is not remembered, nor is a game that uses a plugin from a file.
    """
    game, played = session.game, session.played
    from_a_file = policy_files().keys() & member_names(game.setup.policy)
    from_a_file |= tiling_files().keys() & {game.spec.tiling.name}
    if not (played.seeded or played.day or is_given(game) or from_a_file):
        session.add_notices(*session.store.remember(kind=session.kind))


def like_the_last(
    store: Store,
    guesses: Guesses | None = None,
    name: str | None = None,
    check: Callable[[Spec], None] = lambda _: None,
) -> Session:
    """The remembered kind of game, or else Beginner, with a notice of what was wrong.

    `check` raises for a board that the front end cannot show.
    """
    notices = []
    try:
        kind = store.settings().kind or BEGINNER
        check(kind.choices.game(None).spec)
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


def from_code(store: Store, code: str, guesses: Guesses, then: Choices | None = None) -> Session:
    """The game of a share code. `then` is the kind of board for the games after it."""
    played = Played(seeded=True, guesses=guesses, came_from=then)
    return Session(read_board(code).game(), store, None, played)


def play_on(store: Store, game: Game, kind: Kind | None) -> Session:
    """A game on a board that was played before. The games after it are of the board's `kind`."""
    choices, guesses = kind or (None, "ordinary")
    return Session(game, store, None, Played(seeded=True, guesses=guesses, came_from=choices))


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
    if session.played.redeals:  # Mines have moved, so the seed no longer deals this board.
        record |= {"policy": "fixed", "options": {"layout": "/".join(record["layout"])}}
    return play_on(session.store, saves.from_record(record), session.kind)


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
