"""Every game that ended or was given up."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, Self

from ..cli.output.terminal import UsageError
from .history_file import damaged, transaction
from .save_folder import SaveFolder

BEST_TIMES = 3

_LARGEST_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Kind:
    """Games of one kind are compared with each other."""

    width: int
    height: int
    mines: int
    policy: str
    options: Mapping[str, str]
    first_click: str
    helped: bool


@dataclass(frozen=True, slots=True)
class Figures:
    """How one game went."""

    result: Literal["won", "lost", "given_up"]
    seconds: float
    three_bv: int
    solved_three_bv: int
    three_bv_per_second: float | None
    clicks: int | None
    """None, like the efficiency, if the clicks were not kept."""
    efficiency: float | None
    helps: tuple[str, ...]
    """Why it sets no record: any of `hints`, `undo`, `seed` and `board`."""


class Tally(NamedTuple):
    """Kept up to date for each kind, so that the statistics never go through the games."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, results: Iterable[str]) -> Self:
        games, wins, streak, best_streak = self
        for result in results:
            won = result == "won"
            games, wins, streak = games + 1, wins + won, streak + 1 if won else 0
            best_streak = max(best_streak, streak)
        return type(self)(games, wins, streak, best_streak)


class Standing(NamedTuple):
    kind: Kind
    tally: Tally
    best_times: list[float]
    best_three_bv_per_second: float | None


class Entry(NamedTuple):
    id: int
    ended: datetime
    kind: Kind
    figures: Figures


class Kept(NamedTuple):
    id: int
    new_best: bool


class History:
    """Its methods raise `FormatError` if the file is damaged or newer, and may raise `OSError`."""

    def __init__(self, folder: SaveFolder) -> None:
        self.path = folder.path / "history.sqlite3"

    def add(self, key: str, kind: Kind, figures: Figures, save: bytes) -> Kept:
        """A game that ends again replaces its earlier end, unless that was a win."""
        with self._open(writing=True) as database:
            before = database.execute("SELECT * FROM games WHERE key = ?", [key]).fetchone()
            if before and before["result"] == "won":
                return Kept(before["id"], new_best=False)
            kind_id = _kind_id(database, kind)
            best = _best_times(database, kind_id)
            row = asdict(figures) | {
                "id": before and before["id"],
                "key": key,
                "kind": kind_id,
                "ended": datetime.now(UTC).isoformat(timespec="microseconds"),
                "helps": " ".join(figures.helps),
            }
            game_id = _put(database, "games", row)
            _put(database, "saves", {"game": game_id, "save": save.decode()})
            if before:
                _recount(database, before["kind"], kind_id)
            else:
                counts = database.execute("SELECT * FROM kinds WHERE id = ?", [kind_id]).fetchone()
                _set_tally(database, kind_id, _tally(counts).after([figures.result]))
        is_record = figures.result == "won" and not kind.helped
        return Kept(game_id, is_record and all(figures.seconds < time for time in best))

    def kinds(self) -> list[Standing]:
        """Those that can set records first, and smaller boards before larger."""
        with self._open() as database:
            rows = database.execute(
                "SELECT * FROM kinds WHERE games != 0 "
                "ORDER BY helped, width * height, width, mines, policy, options, first_click"
            )
            return [_standing(database, row) for row in rows]

    def games(self, last: int | None = None) -> list[Entry]:
        """All of them or the last few, the oldest first."""
        with self._open() as database:
            rows = database.execute(
                "SELECT games.id AS game, * FROM games JOIN kinds ON kinds.id = kind "
                "ORDER BY ended DESC, games.id DESC LIMIT ?",
                [min(_LARGEST_ID if last is None else last, _LARGEST_ID)],
            )
            return [_entry(row) for row in rows][::-1]

    def save(self, game_id: int) -> bytes | None:
        """A game as a whole save; None if no game has that id."""
        with self._open() as database:
            row = _find(database, "SELECT save FROM saves WHERE game = ?", game_id)
            return bytes(row["save"].encode()) if row else None

    def delete(self, game_ids: Iterable[int]) -> int:
        """Delete these games, or none if an id is wrong, and say how many they were."""
        game_ids = list(dict.fromkeys(game_ids))
        with self._open(writing=True) as database:
            kinds = set()
            for game_id in game_ids:
                if not (row := _find(database, "SELECT kind FROM games WHERE id = ?", game_id)):
                    raise no_such_game(game_id)
                kinds.add(row["kind"])
                database.execute("DELETE FROM saves WHERE game = ?", [game_id])
                database.execute("DELETE FROM games WHERE id = ?", [game_id])
            _recount(database, *kinds)
        return len(game_ids)

    def clear(self) -> int:
        """Delete every game, and say how many there were."""
        with self._open(writing=True) as database:
            database.execute("DELETE FROM saves")
            database.execute("DELETE FROM kinds")
            return database.execute("DELETE FROM games").rowcount

    @contextmanager
    def _open(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        with transaction(self.path, writing=writing) as database:
            try:
                yield database
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise damaged(self.path, f"a row cannot be read: {error}") from error


def no_such_game(game_id: object) -> UsageError:
    return UsageError(f"the history has no game {game_id}; see `minesweeper stats --list`")


def _find(database: sqlite3.Connection, query: str, game_id: int) -> Any:
    return database.execute(query, [game_id]).fetchone() if 0 < game_id <= _LARGEST_ID else None


def _put(database: sqlite3.Connection, table: str, row: dict[str, Any]) -> int:
    marks = ", ".join("?" * len(row))
    query = f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({marks})"
    return database.execute(query, list(row.values())).lastrowid or 0


def _kind_id(database: sqlite3.Connection, kind: Kind) -> int:
    row = asdict(kind) | {"options": json.dumps(kind.options, sort_keys=True)}
    same = " AND ".join(f"{column} = :{column}" for column in row)
    found = database.execute(f"SELECT id FROM kinds WHERE {same}", row).fetchone()
    return int(found["id"]) if found else _put(database, "kinds", row)


def _recount(database: sqlite3.Connection, *kind_ids: int) -> None:
    for kind_id in set(kind_ids):
        rows = database.execute("SELECT result FROM games WHERE kind = ? ORDER BY id", [kind_id])
        _set_tally(database, kind_id, Tally().after(row["result"] for row in rows))


def _set_tally(database: sqlite3.Connection, kind_id: int, tally: Tally) -> None:
    database.execute(
        "UPDATE kinds SET games = ?, wins = ?, streak = ?, best_streak = ? WHERE id = ?",
        [*tally, kind_id],
    )


def _best_times(database: sqlite3.Connection, kind_id: int) -> list[float]:
    rows = database.execute(
        "SELECT seconds FROM games WHERE kind = ? AND result = 'won' ORDER BY seconds LIMIT ?",
        [kind_id, BEST_TIMES],
    )
    return [float(row["seconds"]) for row in rows]


def _standing(database: sqlite3.Connection, row: sqlite3.Row) -> Standing:
    kind, tally = _kind(row), _tally(row)
    if kind.helped:
        return Standing(kind, tally, [], None)
    (speed,) = database.execute(
        "SELECT max(three_bv_per_second) FROM games WHERE kind = ? AND result = 'won'", [row["id"]]
    ).fetchone()
    return Standing(kind, tally, _best_times(database, row["id"]), speed and float(speed))


def _tally(row: sqlite3.Row) -> Tally:
    return Tally(*(int(row[column]) for column in Tally._fields))


def _kind(row: sqlite3.Row) -> Kind:
    size = (row["width"], row["height"], row["mines"])
    options = dict(json.loads(row["options"]))
    return Kind(*size, row["policy"], options, row["first_click"], bool(row["helped"]))


def _entry(row: sqlite3.Row) -> Entry:
    figures = Figures(
        row["result"],
        float(row["seconds"]),
        int(row["three_bv"]),
        int(row["solved_three_bv"]),
        row["three_bv_per_second"] and float(row["three_bv_per_second"]),
        row["clicks"] and int(row["clicks"]),
        row["efficiency"] and float(row["efficiency"]),
        tuple(row["helps"].split()),
    )
    return Entry(row["game"], datetime.fromisoformat(row["ended"]), _kind(row), figures)
