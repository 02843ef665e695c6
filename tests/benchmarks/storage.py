"""What a move costs to save, and how long the statistics take, as things grow."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from unittest import mock

from minesweeper_core import new_game
from minesweeper_core.cli import main as command
from minesweeper_core.cli.home import save_folder
from minesweeper_core.play.live.session import Session
from minesweeper_core.storage import SaveFolder

from .timing import cpu, heading, in_turns, megabytes, ms, row

MOVES = 200


def started(width, height, mines):
    session = Session(new_game(width, height, mines, seed=1), save_folder())
    session.reveal(width // 2, height // 2)
    return session


def autosave():
    heading("Board", "Moves before", "A move with its save, ms", "The whole save on leaving, ms")
    for size, before in [((30, 16, 99), 0), ((30, 16, 99), 4000), ((1000, 1000, 200_000), 0)]:
        session = started(*size)
        mine = min(session.game.layout.mines)

        def flag(times, session=session, mine=mine):
            for _ in range(times):
                session.toggle_flag(*mine)

        flag(before)
        each = cpu(lambda: flag(MOVES)) / MOVES
        row(session.game.spec, f"{before:,}", ms(each), ms(cpu(session.close)))


def finish():
    session = started(30, 16, 99)
    session.reveal(*min(session.game.layout.mines))
    assert session.result.kept


def fill(games):
    """One game, copied in SQL as wins and losses. Deleting it makes the history count them."""
    finish()
    history = save_folder().history
    with closing(sqlite3.connect(history.path)) as database, database:
        database.execute(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
            "INSERT INTO games SELECT NULL, i, kind, ended, iif(i % 3, 'lost', 'won'), "
            "60 + i * 7919 % 1000, three_bv, three_bv, i % 97 / 30.0, 200, 0.8, helps, day "
            "FROM n, games",
            [games],
        )
        database.execute("INSERT INTO saves SELECT id, save FROM games, saves WHERE id > 1")
    history.delete([1])
    assert history.standings()[0].tally.games == games


def quietly(*arguments):
    with redirect_stdout(StringIO()):
        assert command(list(arguments)) == 0


def statistics(scratch):
    heading("Games", "`stats`, ms", "`stats --last 20`, ms", "A short Expert game, kept, ms")
    for games in (1000, 100_000):
        os.environ["MINESWEEPER_HOME"] = str(scratch / str(games))
        fill(games)
        quietly("stats")
        measures = {
            "stats": lambda: cpu(lambda: quietly("stats")),
            "last": lambda: cpu(lambda: quietly("stats", "--last", "20")),
            "game": lambda: cpu(finish),
        }
        row(f"{games:,}", *map(ms, in_turns(measures, 20).values()))


def importing(scratch):
    """Both folders have so many saves of Expert, under the same names."""
    heading("Saves on each side", "Import, s")
    for saves in (100, 1000):
        for side in "from", "to":
            os.environ["MINESWEEPER_HOME"] = str(scratch / f"{side}-{saves}")
            for _ in range(saves):
                started(30, 16, 99).close()
        file = SaveFolder(scratch / f"from-{saves}").export()[0]
        row(f"{saves:,}", f"{cpu(partial(save_folder().merge, file)):.2f}")


# A spawned process starts with its parent's peak of memory, and a forked one does not.
MEASURED = """
import os, resource, sys, time
if os.fork():
    sys.exit(os.wait()[1])
from minesweeper_core.cli import main
main(sys.argv[1:])
print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr)
"""
TO_VERSION = {
    2: "ALTER TABLE kinds RENAME tiling TO unused",
    1: "ALTER TABLE kinds RENAME guesses TO old; ALTER TABLE kinds RENAME daily TO older;"
    "ALTER TABLE games DROP day",
}


def measured(*arguments):
    start, pipes = time.perf_counter(), dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", MEASURED, *arguments], **pipes) as process:
        process.stdout.read(1)
        first = time.perf_counter() - start
        seconds, peak = process.communicate()[1].split()
    return f"{first:.2f}", f"{float(seconds):.2f}", f"{megabytes(int(peak)):.0f}"


def long_history(scratch, games):
    os.environ["MINESWEEPER_HOME"] = str(scratch / f"long-{games}")
    fill(games)
    heading(f"{games:,} games", "First output, wall s", "CPU s", "Peak MB")
    row("`stats --list`", *measured("stats", "--list"))
    row("`stats --list --json`", *measured("stats", "--list", "--json"))
    for version, script in TO_VERSION.items():
        with closing(sqlite3.connect(save_folder().history.path)) as database:
            database.executescript(f"{script}; PRAGMA user_version = {version}")
        row(f"`stats` on version {version}", *measured("stats"))


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        mock.patch.dict(os.environ, MINESWEEPER_HOME=scratch),
    ):
        autosave()
        print()
        statistics(Path(scratch))
        print()
        for games in (10_000, 100_000):
            long_history(Path(scratch), games)
            print()
        importing(Path(scratch))
