"""The daily board: one for each UTC date and kind of game, the same for everyone."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from hashlib import blake2b

from ... import PRESETS, Game, UnsupportedBoardError
from ...series import Choices, nth_seed
from ..categories import category_of
from ..kinds import Kind
from ..played import Played
from ..store import STORE_ERRORS, Entry, Kept, PlayError, Saved, Store, readable_saves
from .session import Session

USUAL = Kind(Choices(PRESETS["intermediate"], "no-guess"))

_MOST_SEEDS = 10
_SEED = re.compile(r"daily-(\d{4}-\d\d-\d\d)(/\d+)?")


def today() -> date:
    return datetime.now(UTC).date()


def seconds_to_the_next() -> float:
    now = datetime.now(UTC)
    return (datetime.combine(now.date() + timedelta(1), time(), UTC) - now).total_seconds()


def day_of(game: Game) -> date | None:
    """The date of a daily game, even on a second try; None for any other game."""
    with suppress(ValueError):
        if seed := _SEED.fullmatch(game.seed or ""):
            return date.fromisoformat(seed[1])
    return None


def board(choices: Choices, day: date) -> Game:
    """A day's game, with its first click already made.

    If a seed gives no board, or the first click ends the game, the day's next seed is tried.
    """
    reason: object = "the first click wins"
    for number in range(_MOST_SEEDS):
        game = choices.game(nth_seed(f"daily-{day}", number))
        try:
            game.reveal(*game.suggested_start)
        except UnsupportedBoardError as error:
            reason = error
        if game.layout and not game.is_over:
            return game
    raise UnsupportedBoardError(f"{_MOST_SEEDS} seeds gave no daily board for {day}: {reason}")


def start(
    store: Store, kind: Kind = USUAL, name: str | None = None, day: date | None = None
) -> Session:
    """A day's board, covered until the player starts it. An unfinished first try goes on.

    Only the first try, begun on the day itself, can set a record.
    """
    day = day or today()
    if day > today():
        raise PlayError(f"the daily board of {day} is not out yet")
    unfinished = _unfinished(store, kind, day)
    if unfinished and name is None:
        return Session.resume(unfinished, store)
    game = board(kind.choices, day)
    played = Played(guesses=kind.guesses, paused=True)
    # Every window, and every way to spell the kind, gives the first try the same key.
    key = f"daily {day} {blake2b(f'{game.spec} {game.layout}'.encode(), digest_size=8).hexdigest()}"
    if day < today():
        notice = f"This is the daily board of {day}, so it sets no record."
    elif unfinished or ended(store, kind, day) or _is_stored(store, key):
        notice = "You have started today's board before, so this try sets no record."
    else:
        return Session(game, store, name, replace(played, day=day, key=key))
    session = Session(game, store, name, replace(played, seeded=True))
    session.add_notices(notice)
    return session


def result_or_start(store: Store, kind: Kind, day: date | None = None) -> Session:
    """Like `start`, but a first try that was won or lost is shown as it ended."""
    entry = ended(store, kind, day or today())
    finished = entry and store.finished(entry.id)
    if not (entry and finished and finished[0].is_over):
        return start(store, kind, day=day)
    standings = (each for each in store.standings() if each.category == entry.category)
    game, played = finished
    streak = next(standings).tally.streak if played.day == today() else 0
    return Session(game, store, None, played, kept=Kept(entry.id, new_best=False, streak=streak))


def ended(store: Store, kind: Kind, day: date) -> Entry | None:
    """The history's first try at a day's board. A history that cannot be read has none."""
    with suppress(*STORE_ERRORS):  # The player is told of a bad history when the game ends.
        for entry in store.games_of(day):
            if (finished := store.finished(entry.id)) and _is_of(finished[0], kind):
                return entry
    return None


def _unfinished(store: Store, kind: Kind, day: date) -> Saved | None:
    of_the_day = (saved for saved in readable_saves(store) if saved.played.day == day)
    return next((saved for saved in of_the_day if _is_of(saved.game, kind)), None)


def _is_of(game: Game, kind: Kind) -> bool:
    """Whether a game is of this kind, under any rule for guesses."""
    return category_of(game, Played()) == category_of(kind.choices.game(0), Played())


def _is_stored(store: Store, key: str) -> bool:
    with suppress(*STORE_ERRORS):
        if store.finished_as(key):
            return True
    return any(saved.played.key == key for saved in readable_saves(store))
