"""What play needs of the place that keeps saves, finished games and settings.

Any method here may raise `OSError`, or `FormatError` for something that is damaged or too new.
"""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple, Protocol

from .. import FormatError, Game, MinesweeperError
from .kinds import Kind
from .played import Event, Guesses, Played

STORE_ERRORS = OSError, FormatError


class PlayError(MinesweeperError):
    """The player asked for something that cannot be done."""


class NameTakenError(PlayError):
    """An unfinished game has the name that a new one should get."""


class NoSuchGameError(PlayError):
    def __init__(self, game_id: object) -> None:
        super().__init__(f"the history has no game {game_id}")


@dataclass(frozen=True, slots=True)
class Category:
    """Games that are compared with each other: of one kind, and all helped or all not."""

    width: int
    height: int
    mines: int
    policy: str
    options: Mapping[str, str]
    first_click: str
    helped: bool
    guesses: Guesses = "ordinary"
    daily: bool = False
    tiling: str = "square"


@dataclass(frozen=True, slots=True)
class Figures:
    """How one game went."""

    result: Literal["won", "lost", "given_up"]
    seconds: float
    three_bv: int
    solved_three_bv: int
    three_bv_per_second: float | None
    clicks: int | None
    """The number of clicks. None, like the efficiency, if the clicks were not kept."""
    efficiency: float | None
    helps: tuple[str, ...]
    """The help that the player had: see `categories.helps`."""


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0
    streak: int = 0
    """Wins in a row, up to now. For the daily board it counts days."""
    best_streak: int = 0


class Standing(NamedTuple):
    """The statistics of one category."""

    category: Category
    tally: Tally
    best_times: list[float]
    best_three_bv_per_second: float | None


class Entry(NamedTuple):
    """A game of the history."""

    id: int
    ended: datetime
    category: Category
    figures: Figures


class Kept(NamedTuple):
    """What the history says of a game that it has just taken."""

    id: int
    new_best: bool
    streak: int = 0


@dataclass(frozen=True, slots=True)
class Settings:
    """What the player chose last time."""

    kind: Kind | None = None
    theme: str | None = None
    habits: Mapping[str, bool] = field(default_factory=dict)
    """The page's switches that the player has set, by name."""


@dataclass(frozen=True, slots=True)
class Practised:
    """What the player has done in practice."""

    lessons: Mapping[str, int] = field(default_factory=dict)
    """How many exercises of each lesson were solved at the first try."""
    mistakes: frozenset[str] = frozenset()
    """The keys of the player's own mistakes that were solved."""


class Save(Protocol):
    """The place of one unfinished game. It never overwrites what another program put there."""

    name: str | None
    """The save's name. None until the first write, unless the player chose one."""

    @property
    def exists(self) -> bool: ...

    def has_changed(self) -> bool:
        """Whether another program has written or removed the save since this one did."""

    def write(self, game: Game, played: Played, event: Event | None = None) -> None:
        """Save the game, under a free name if its own is taken.

        Give `event` if it is the only change since the last write: it may then just be appended.
        """

    def remove(self) -> None: ...


class Saved(NamedTuple):
    game: Game
    played: Played
    save: Save


class Store(Protocol):
    def lock(self) -> AbstractContextManager[None]:
        """Keep other programs from writing. A thread that has the lock may take it again."""

    def names(self) -> list[str]:
        """The saves, the latest first."""

    def holds(self, name: str) -> bool: ...

    def played_at(self, name: str) -> datetime:
        """When a save was last written, in UTC."""

    def load(self, name: str) -> Saved: ...

    def new_save(self, name: str | None, stem: str) -> Save:
        """A place for a new game. Without a name, it takes the first free one like `stem-1`."""

    def set_aside(self, name: str) -> str:
        """Free the name of a save that cannot be read. Says where its content went."""

    def keep(self, game: Game, played: Played, category: Category, figures: Figures) -> Kept:
        """Add a game to the history.

        If the history has the same game as a helped loss, the new result replaces that loss.
        """

    def finished(self, game_id: int) -> tuple[Game, Played] | None:
        """A game of the history."""

    def finished_as(self, key: str) -> tuple[Game, Played] | None:
        """The game of the history that has this key."""

    def games(self, last: int | None = None, category: Category | None = None) -> list[Entry]:
        """The history, or its last few games, or those of one category: the oldest first."""

    def standings(self) -> list[Standing]:
        """Each category's statistics: unhelped ones first, and smaller boards before larger."""

    def games_of(self, day: date) -> list[Entry]:
        """The history's first tries at the daily boards of a date, the oldest first."""

    def export(self) -> tuple[bytes, list[str]]:
        """All that is stored, as one file; and notices of anything that is left out."""

    def merge(self, file: bytes) -> list[str]:
        """Add what an exported file has and the store lacks. Says what was added."""

    def settings(self) -> Settings: ...

    def remember(self, **changes: object) -> list[str]:
        """Change some fields of the settings. Any trouble is given as a notice, and not raised."""

    def practised(self) -> Practised: ...

    def note_practice(self, done: Practised) -> list[str]:
        """Merge `done` into the stored practice, keeping the larger counts. Returns any notices."""


def readable_saves(store: Store, names: list[str] | None = None) -> Iterator[Saved]:
    """The saves that exist and can be opened, among these names or among all."""
    for name in store.names() if names is None else names:
        with suppress(FormatError, PlayError):
            yield store.load(name)
