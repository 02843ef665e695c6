"""The history's database: its schema, and opening it without harming what it holds."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from .. import FormatError, MinesweeperError
from . import disk

_APPLICATION = int.from_bytes(b"Mine")
_BUSY_SECONDS = 10
_TROUBLES_WITH_THE_DISK = ("CANTOPEN", "FULL", "IOERR", "PERM", "READONLY")
_VERSION_1 = f"""
PRAGMA application_id = {_APPLICATION};
CREATE TABLE kinds (
    id INTEGER PRIMARY KEY,
    width INTEGER NOT NULL, height INTEGER NOT NULL, mines INTEGER NOT NULL,
    policy TEXT NOT NULL, options TEXT NOT NULL, first_click TEXT NOT NULL,
    helped INTEGER NOT NULL,
    games INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0, best_streak INTEGER NOT NULL DEFAULT 0,
    UNIQUE (width, height, mines, policy, options, first_click, helped)
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    kind INTEGER NOT NULL REFERENCES kinds,
    ended TEXT NOT NULL, result TEXT NOT NULL, seconds REAL NOT NULL,
    three_bv INTEGER NOT NULL, solved_three_bv INTEGER NOT NULL, three_bv_per_second REAL,
    clicks INTEGER, efficiency REAL, helps TEXT NOT NULL
);
CREATE TABLE saves (game INTEGER PRIMARY KEY REFERENCES games, save TEXT NOT NULL);
CREATE INDEX by_kind ON games (kind, id, result);
CREATE INDEX by_end ON games (ended);
CREATE INDEX by_time ON games (kind, seconds) WHERE result = 'won';
CREATE INDEX by_speed ON games (kind, three_bv_per_second) WHERE result = 'won'
"""
# SQLite cannot change a UNIQUE constraint, so the table is made anew.
_VERSION_2 = """
CREATE TABLE new_kinds (
    id INTEGER PRIMARY KEY,
    width INTEGER NOT NULL, height INTEGER NOT NULL, mines INTEGER NOT NULL,
    policy TEXT NOT NULL, options TEXT NOT NULL, first_click TEXT NOT NULL,
    helped INTEGER NOT NULL,
    games INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0, best_streak INTEGER NOT NULL DEFAULT 0,
    guesses TEXT NOT NULL, daily INTEGER NOT NULL,
    UNIQUE (width, height, mines, policy, options, first_click, helped, guesses, daily)
);
INSERT INTO new_kinds SELECT *, 'ordinary', 0 FROM kinds;
DROP TABLE kinds;
ALTER TABLE new_kinds RENAME TO kinds;
ALTER TABLE games ADD COLUMN day TEXT
"""
_VERSION_3 = """
CREATE TABLE new_kinds (
    id INTEGER PRIMARY KEY,
    width INTEGER NOT NULL, height INTEGER NOT NULL, mines INTEGER NOT NULL,
    policy TEXT NOT NULL, options TEXT NOT NULL, first_click TEXT NOT NULL,
    helped INTEGER NOT NULL,
    games INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0, best_streak INTEGER NOT NULL DEFAULT 0,
    guesses TEXT NOT NULL, daily INTEGER NOT NULL, tiling TEXT NOT NULL,
    UNIQUE (width, height, mines, policy, options, first_click, helped, guesses, daily, tiling)
);
INSERT INTO new_kinds SELECT *, 'square' FROM kinds;
DROP TABLE kinds;
ALTER TABLE new_kinds RENAME TO kinds
"""
# A new history takes every step, and an old one those that it lacks.
_MIGRATIONS = _VERSION_1, _VERSION_2, _VERSION_3
VERSION = len(_MIGRATIONS)
# A reader leaves an old history as it is, and sees these columns added to its tables.
_LACKING = {
    1: {"kinds": "'ordinary' AS guesses, 0 AS daily, 'square' AS tiling", "games": "NULL AS day"},
    2: {"kinds": "'square' AS tiling"},
}


@contextmanager
def transaction(
    path: Path, *, writing: bool = False, waits: bool = True
) -> Iterator[sqlite3.Connection]:
    """A transaction, with any migration inside it. Reading never changes or creates the file."""
    disk.check_regular(path)
    if writing:
        path.parent.mkdir(parents=True, exist_ok=True)
    size = path.stat().st_size if path.exists() else 0
    if size == 1:  # SQLite would take a one-byte file for an empty one, and write over it.
        raise damaged(path, "it is cut short")
    try:
        with ExitStack() as stack:
            place = path if writing or size else ":memory:"
            database = stack.enter_context(_connect(place, _BUSY_SECONDS * waits))
            # A writer takes its lock at once: upgrading a read lock could fail without waiting.
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            version = _version(database, path)
            if not (writing or version):
                database = stack.enter_context(_connect(":memory:"))
            if not writing and version in _LACKING:
                _view_as_the_newest(database, version)
            elif version < VERSION:
                _migrate(database, version)
            database.row_factory = sqlite3.Row
            yield database
            if writing:
                database.commit()
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        if isinstance(error, MinesweeperError):
            raise
        raise damaged(path, f"part of it cannot be read: {error}") from error
    except sqlite3.Error as error:
        cause = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
        if cause.startswith("BUSY"):
            raise TimeoutError(f"another program has locked the history, {path}") from error
        if cause.startswith(_TROUBLES_WITH_THE_DISK):
            raise OSError(f"cannot use the history, {path}: {error}") from error
        raise damaged(path, error) from error


def damaged(path: Path, evidence: object) -> FormatError:
    return FormatError(
        f"the history, {path}, is damaged ({evidence}) and is left as it is: "
        "move it away to start a new one"
    )


def _connect(place: Path | str, timeout: float = 0) -> AbstractContextManager[sqlite3.Connection]:
    return closing(sqlite3.connect(place, timeout=timeout, isolation_level=None))


def _version(database: sqlite3.Connection, path: Path) -> int:
    """The schema's version; 0 for an empty database."""
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > VERSION:
        raise FormatError(
            f"the history, {path}, is from a newer version (schema {version}; this release reads "
            f"up to {VERSION}) and is left as it is: upgrade minesweeper-core"
        )
    if (application or version or tables) and (application != _APPLICATION or version < 1):
        raise damaged(path, "it is some other database")
    return int(version)


def _view_as_the_newest(database: sqlite3.Connection, version: int) -> None:
    """Make an old database look like the newest schema, to this connection alone.

    Each table that lacks columns is hidden by a temporary view of the same name that adds them.
    """
    for table, columns in _LACKING[version].items():
        database.execute(f"CREATE TEMP VIEW {table} AS SELECT *, {columns} FROM main.{table}")


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for script in _MIGRATIONS[version:]:
        for statement in script.split(";"):  # `executescript` would end the transaction.
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {VERSION}")
