"""Every game that ended or was given up."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from ..play.store import Category, Entry, Figures, Kept, NoSuchGameError, Standing, Tally
from .history_file import transaction

BEST_TIMES = 3

_LARGEST_ID = 2**63 - 1
_BATCH = 2000


class Row(NamedTuple):
    key: str
    category: Category
    figures: Figures
    save: bytes
    day: date | None
    ended: datetime


class History:
    """Its methods raise `FormatError` if the file is damaged or newer, and may raise `OSError`.

    The table `kinds` keeps each category's tally, so the statistics never go through the games.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._is_stuck = False

    def add(
        self, key: str, category: Category, figures: Figures, save: bytes, day: date | None = None
    ) -> Kept:
        """Record a game. An earlier result with this `key` stays, unless it was a helped loss."""
        with self._transaction(writing=True) as database:
            before = database.execute("SELECT * FROM games WHERE key = ?", [key]).fetchone()
            if before and not (before["result"] == "lost" and before["helps"]):
                return Kept(before["id"], new_best=False)
            kind_id = _kind_id(database, category)
            best = _best_times(database, kind_id)
            row = Row(key, category, figures, save, day, datetime.now(UTC))
            game_id = _put_game(database, row, kind_id, before and before["id"])
            if before:
                _recount(database, before["kind"])
            if before or day:
                _recount(database, kind_id)
            else:
                _set_tally(database, kind_id, _after(_tally(database, kind_id), figures.result))
            streak = _tally(database, kind_id).streak
        is_record = figures.result == "won" and not category.helped
        return Kept(game_id, is_record and all(figures.seconds < time for time in best), streak)

    def add_missing(self, rows: list[Row]) -> int:
        """Add the games whose keys it lacks, all or none, and say how many they were."""
        if not rows:
            return 0
        with self._transaction(writing=True) as database:
            kinds = []
            for row in rows:
                if not database.execute("SELECT 1 FROM games WHERE key = ?", [row.key]).fetchone():
                    kinds.append(_kind_id(database, row.category))
                    _put_game(database, row, kinds[-1])
            for kind_id in set(kinds):
                _recount(database, kind_id)
        return len(kinds)

    def standings(self) -> list[Standing]:
        with self._transaction() as database:
            rows = database.execute(
                "SELECT * FROM kinds WHERE games != 0 "
                "ORDER BY helped, tiling != 'square', tiling, "
                "width * height, width, mines, policy, options, first_click, "
                "guesses, daily"
            )
            return [_standing(database, row) for row in rows]

    def games(self, last: int | None = None, category: Category | None = None) -> list[Entry]:
        columns = _columns(category) if category else {}
        with self._transaction() as database:
            rows = database.execute(
                "SELECT games.id AS game, * FROM games JOIN kinds ON kinds.id = kind "
                f"WHERE {_matching(columns)} ORDER BY ended DESC, games.id DESC LIMIT :last",
                columns | {"last": min(_LARGEST_ID if last is None else last, _LARGEST_ID)},
            )
            return [_entry(row, _category(row)) for row in rows][::-1]

    def in_batches(self) -> Iterator[list[Entry]]:
        """Every game, the oldest first. Between batches the history is free for others to write."""
        after = "", 0
        while True:
            with self._transaction() as database:
                kinds = {
                    row["id"]: _category(row) for row in database.execute("SELECT * FROM kinds")
                }
                rows = database.execute(
                    "SELECT id AS game, * FROM games WHERE (ended, id) > (?, ?) "
                    "ORDER BY ended, id LIMIT ?",
                    [*after, _BATCH],
                ).fetchall()
                batch = [_entry(row, kinds[row["kind"]]) for row in rows]
            if not batch:
                return
            yield batch
            after = rows[-1]["ended"], rows[-1]["game"]

    def games_of(self, day: date) -> list[Entry]:
        with self._transaction() as database:
            rows = database.execute(
                "SELECT games.id AS game, * FROM kinds CROSS JOIN games ON kinds.id = kind "
                "WHERE daily AND day = ? ORDER BY ended",
                [day.isoformat()],
            )
            return [_entry(row, _category(row)) for row in rows]

    def keys(self) -> set[str]:
        with self._transaction() as database:
            return {key for (key,) in database.execute("SELECT key FROM games")}

    def all_saves(self) -> Iterator[tuple[str, str]]:
        """When each game ended, and its whole save: the oldest first."""
        with self._transaction() as database:
            query = "SELECT ended, save FROM games JOIN saves ON game = id ORDER BY ended, id"
            yield from map(tuple, database.execute(query))

    def id_of(self, key: str) -> int | None:
        with self._transaction() as database:
            row = database.execute("SELECT id FROM games WHERE key = ?", [key]).fetchone()
            return int(row["id"]) if row else None

    def save(self, game_id: int) -> bytes | None:
        """A game as a whole save; None if no game has that id."""
        with self._transaction() as database:
            row = _find(database, "SELECT save FROM saves WHERE game = ?", game_id)
            return bytes(row["save"].encode()) if row else None

    def delete(self, game_ids: Iterable[int]) -> int:
        """Delete these games, or none if an id is wrong, and say how many they were."""
        game_ids = list(dict.fromkeys(game_ids))
        with self._transaction(writing=True) as database:
            kinds = set()
            for game_id in game_ids:
                if not (row := _find(database, "SELECT kind FROM games WHERE id = ?", game_id)):
                    raise NoSuchGameError(game_id)
                kinds.add(row["kind"])
                database.execute("DELETE FROM saves WHERE game = ?", [game_id])
                database.execute("DELETE FROM games WHERE id = ?", [game_id])
            for kind_id in kinds:
                _recount(database, kind_id)
        return len(game_ids)

    def clear(self) -> int:
        """Delete every game, and say how many there were."""
        with self._transaction(writing=True) as database:
            database.execute("DELETE FROM saves")
            database.execute("DELETE FROM kinds")
            return database.execute("DELETE FROM games").rowcount

    @contextmanager
    def _transaction(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """A transaction. After a timeout, each fails at once on a lock, until a write succeeds."""
        try:
            with transaction(self.path, writing=writing, waits=not self._is_stuck) as database:
                yield database
        except TimeoutError:
            self._is_stuck = True
            raise
        if writing:
            self._is_stuck = False


def _find(database: sqlite3.Connection, query: str, game_id: int) -> Any:
    return database.execute(query, [game_id]).fetchone() if 0 < game_id <= _LARGEST_ID else None


def _put(database: sqlite3.Connection, table: str, row: dict[str, Any]) -> int:
    marks = ", ".join("?" * len(row))
    query = f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({marks})"
    return database.execute(query, list(row.values())).lastrowid or 0


def _put_game(
    database: sqlite3.Connection, row: Row, kind_id: int, game_id: int | None = None
) -> int:
    columns = asdict(row.figures) | {
        "id": game_id,
        "key": row.key,
        "kind": kind_id,
        "ended": row.ended.isoformat(timespec="microseconds"),
        "helps": " ".join(row.figures.helps),
        "day": row.day and row.day.isoformat(),
    }
    game_id = _put(database, "games", columns)
    _put(database, "saves", {"game": game_id, "save": row.save.decode()})
    return game_id


def _columns(category: Category) -> dict[str, Any]:
    return asdict(category) | {"options": json.dumps(category.options, sort_keys=True)}


def _matching(columns: dict[str, Any]) -> str:
    return " AND ".join(f"{column} = :{column}" for column in columns) or "TRUE"


def _kind_id(database: sqlite3.Connection, category: Category) -> int:
    row = _columns(category)
    found = database.execute(f"SELECT id FROM kinds WHERE {_matching(row)}", row).fetchone()
    return int(found["id"]) if found else _put(database, "kinds", row)


def _after(tally: Tally, result: str) -> Tally:
    won = result == "won"
    streak = tally.streak + 1 if won else 0
    return Tally(tally.games + 1, tally.wins + won, streak, max(tally.best_streak, streak))


def _recount(database: sqlite3.Connection, kind_id: int) -> None:
    """Count a category's games again. For the daily board, a missed day ends a streak too."""
    tally, day_before = Tally(), None
    query = "SELECT result, day FROM games WHERE kind = ? ORDER BY day, ended, id"
    for result, day in database.execute(query, [kind_id]):
        if day and day_before != _day_before(date.fromisoformat(day)):
            tally = tally._replace(streak=0)
        tally, day_before = _after(tally, result), day
    _set_tally(database, kind_id, tally)


def _day_before(day: date) -> str:
    return (day - timedelta(days=1)).isoformat()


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
    category, tally = _category(row), _tally(database, row["id"])
    if category.helped:
        return Standing(category, tally, [], None)
    if category.daily:
        (last,) = database.execute(
            "SELECT max(day) FROM games WHERE kind = ?", [row["id"]]
        ).fetchone()
        if last < _day_before(datetime.now(UTC).date()):
            tally = tally._replace(streak=0)
    (speed,) = database.execute(
        "SELECT max(three_bv_per_second) FROM games WHERE kind = ? AND result = 'won'", [row["id"]]
    ).fetchone()
    return Standing(category, tally, _best_times(database, row["id"]), speed and float(speed))


def _tally(database: sqlite3.Connection, kind_id: int) -> Tally:
    row = database.execute("SELECT * FROM kinds WHERE id = ?", [kind_id]).fetchone()
    return Tally(*(int(row[column]) for column in Tally._fields))


def _category(row: sqlite3.Row) -> Category:
    size = (row["width"], row["height"], row["mines"])
    options = dict(json.loads(row["options"]))
    helped, daily = bool(row["helped"]), bool(row["daily"])
    return Category(
        *size,
        row["policy"],
        options,
        row["first_click"],
        helped,
        row["guesses"],
        daily,
        row["tiling"],
    )


def _entry(row: sqlite3.Row, category: Category) -> Entry:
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
    return Entry(row["game"], datetime.fromisoformat(row["ended"]), category, figures)
