"""The history's database: its schema, and opening it without harming what it holds."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .. import FormatError
from . import disk

VERSION = 1

_APPLICATION = int.from_bytes(b"Mine")
_BUSY_SECONDS = 10
_TROUBLES_WITH_THE_DISK = ("CANTOPEN", "FULL", "IOERR", "PERM", "READONLY")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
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


@contextmanager
def transaction(path: Path, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """All of it happens or none. Reading a history that does not exist finds an empty one."""
    disk.check_regular(path)
    if writing:
        path.parent.mkdir(parents=True, exist_ok=True)
    size = path.stat().st_size if path.exists() else 0
    if size == 1:  # SQLite would take it for an empty file, and write over it.
        raise damaged(path, "it is cut short")
    place = path if writing or size else ":memory:"
    try:
        with closing(
            sqlite3.connect(place, timeout=_BUSY_SECONDS, isolation_level=None)
        ) as database:
            database.row_factory = sqlite3.Row
            # A writer that began as a reader could be refused at once, where this one waits.
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _prepare(database, path)
            yield database
            if writing:
                database.commit()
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


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > VERSION:
        raise FormatError(
            f"the history, {path}, is from a newer version (schema {version}; this release reads "
            f"up to {VERSION}) and is left as it is: upgrade minesweeper-core"
        )
    if not (application or version or tables):
        for statement in _SCHEMA.split(";"):  # `executescript` would end the transaction.
            database.execute(statement)
    elif (application, version) != (_APPLICATION, VERSION):
        raise damaged(path, "it is some other database")
