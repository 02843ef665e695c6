"""A fault in each write in turn. Whatever was on the disk before it is still there afterwards."""

import errno
import os
import sqlite3
from itertools import count
from pathlib import Path

import pytest

from minesweeper_core import fixed_game
from minesweeper_core.play.live.saved_games import delete_save
from minesweeper_core.play.live.session import Session
from minesweeper_core.storage import SaveFolder, disk

BOARD = "*.*.*.*."


class Faults:
    """Lets so many writes pass, and then fails one, or all that follow."""

    def __init__(self, patch, passing, lasting):
        self.left, self.lasting = passing, lasting
        self.struck = False
        full = OSError(errno.ENOSPC, "No space left on device")
        for home, name in (disk, "append"), (os, "fsync"), (Path, "replace"), (Path, "unlink"):
            patch.setattr(home, name, self.guarded(getattr(home, name), full))
        broken = sqlite3.OperationalError("disk I/O error")

        class Connection(sqlite3.Connection):
            commit = self.guarded(sqlite3.Connection.commit, broken)

        connect = sqlite3.connect
        patch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Connection))

    def guarded(self, write, error):
        def act(*arguments, **keywords):
            self.left -= 1
            if self.left == -1 or (self.left < 0 and self.lasting):
                self.struck = True
                raise error
            return write(*arguments, **keywords)

        return act


def moves_on_disk(folder):
    """How far the game has come in its save and in the history."""
    saved = [folder.load(name).game.moves for name in folder.names()]
    return saved + [folder.finished(entry.id)[0].moves for entry in folder.games()]


def delete(session):
    session.close()
    try:
        delete_save(session.store, "game")
    except Exception as error:
        session.add_notices(str(error))


ENDINGS = {
    "a win": (lambda session: session.reveal(7, 0), 4),
    "a loss": (lambda session: session.reveal(6, 0), 4),
    "giving up": (Session.give_up, 3),
    "closing": (Session.close, 3),
    "deleting": (delete, 3),
}


@pytest.mark.parametrize("lasting", [False, True], ids=["once", "from then on"])
@pytest.mark.parametrize(("end", "moves"), ENDINGS.values(), ids=ENDINGS)
def test_no_fault_loses_a_game_or_counts_it_twice(tmp_path, end, moves, lasting):
    for passing in count():
        folder = SaveFolder(tmp_path / str(passing))
        session = Session(fixed_game(BOARD), folder, "game")
        session.reveal(1, 0)
        session.reveal(3, 0)
        with pytest.MonkeyPatch.context() as patch:
            faults = Faults(patch, passing, lasting)
            session.reveal(5, 0)
            end(session)
        found, notices = moves_on_disk(folder), session.take_notices()
        assert max(found) >= 2
        assert bool(notices) == faults.struck
        assert max(found) == moves or not session.is_saved
        assert max(found) == moves or lasting or end is not ENDINGS["a win"][0]
        if folder.names():
            Session.resume(folder.load("game"), folder).give_up()
        assert (len(folder.games()), folder.names()) == (1, [])
        if not faults.struck:
            break
    assert passing > 2


def test_a_win_in_a_folder_that_cannot_be_written_is_told_then_and_on_leaving(run, monkeypatch):
    run("play", "--board", BOARD, stdin="r 1 0\nr 3 0\nr 5 0")
    with monkeypatch.context() as patch:
        Faults(patch, 0, lasting=True)
        result = run("resume", stdin="r 7 0")
    assert ("You won" in result.out, "Saved" in result.out) == (True, False)
    stopped, leaving = result.err.splitlines()
    assert ("cannot be saved" in stopped, "its result is not saved" in leaving) == (True, True)
    assert "moves 3" in run("resume").out
