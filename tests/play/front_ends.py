"""The page and the terminal on one save folder, with a clock and a disk that a test controls."""

import errno
import itertools
import os
import sqlite3
import time
from contextlib import suppress

from minesweeper_core import Spec, Status
from minesweeper_core.play.kinds import Kind
from minesweeper_core.play.live import daily, new_games
from minesweeper_core.play.live.saved_games import delete_save
from minesweeper_core.play.live.session import MovedOnError, Session
from minesweeper_core.series import Choices
from minesweeper_core.storage import SaveFolder, disk
from tests.web.caller import Caller

SMALL = {"width": 5, "height": 4, "mines": 6}


class Machine:
    """Time passes only when told to, the disk can be full, and drawn seeds count up."""

    def __init__(self, patch):
        self.now, self.is_full = 0.0, False
        append, connect, deal, seeds = disk.append, sqlite3.connect, Choices.game, itertools.count()
        machine = self

        def append_if_room(path, content):
            if self.is_full:
                raise OSError(errno.ENOSPC, "No space left on device")
            append(path, content)

        class Connection(sqlite3.Connection):
            def commit(self):
                if machine.is_full:
                    raise OSError(errno.ENOSPC, "No space left on device")
                super().commit()

        def connect_quickly(*arguments, **keywords):
            database = connect(*arguments, **keywords, factory=Connection)
            database.execute("PRAGMA synchronous = OFF")
            return database

        def counted(choices, seed, *rest):
            return deal(choices, next(seeds) if seed is None else seed, *rest)

        patch.setattr(time, "monotonic", lambda: self.now)
        patch.setattr(os, "fsync", lambda _: None)
        patch.setattr(disk, "append", append_if_room)
        patch.setattr(sqlite3, "connect", connect_quickly)
        patch.setattr(Choices, "game", counted)


class Page:
    """A tab and its server."""

    def __init__(self, folder):
        self.tab, self.is_present = Caller(folder), True
        self.tick()

    @property
    def session(self):
        """Only to learn which game this is, and where its mines are."""
        return self.tab.service._sitting._session

    @property
    def seconds(self):
        return self.tab.state["seconds"]

    @property
    def shows_a_board(self):
        return self.tab.state["status"] == "in_progress" and not self.tab.state["covered"]

    def take_notices(self):
        notices, self.tab.notices = self.tab.notices, []
        return notices

    def tick(self):
        if self.is_present:
            self.tab.call("game.attend")

    def attend(self, present):
        self.is_present = present
        self.tab.call("game.attend", present=present)

    def click(self, gesture, x, y):
        self.tab.click(x, y, gesture)

    def undo(self):
        self.tab.move("game.undo")

    def pause(self):
        self.tab.move("game.pause")

    def new(self):
        self.tab.start(**SMALL)

    def start_again(self):
        self.tab.move("new_game.like_this", sure=True)

    def daily(self):
        self.tab.call("new_game.daily")

    def resume(self, name):
        self.tab.call("saves.resume", name=name)

    def leave(self):
        self.tab.notices += self.tab.service.close() or []


class Terminal:
    """Calls the session as the full screen does."""

    def __init__(self, folder):
        self.store, self.is_present = SaveFolder(folder), True
        self.session = new_games.latest(self.store)[0] or self._small()

    @property
    def seconds(self):
        return self.session.timer.seconds

    @property
    def shows_a_board(self):
        return self.session.game.status is Status.IN_PROGRESS and not self.session.is_covered

    def take_notices(self):
        return self.session.take_notices()

    def tick(self):
        self.session.keep_up()
        self._catch_up()

    def attend(self, present):
        self.is_present = present
        self.session.attend(present)
        self._catch_up()

    def click(self, gesture, x, y):
        self._ask(lambda: self.session.click(gesture, x, y))

    def undo(self):
        self._ask(self.session.undo)

    def pause(self):
        self._ask(self.session.pause)

    def new(self):
        self._switch(self._small())

    def start_again(self):
        self._switch(new_games.next_game(self.session), restart=True)

    def daily(self):
        self._switch(daily.start(self.store))

    def resume(self, name):
        if not self.session.is_in(name):
            self._switch(Session.resume(self.store.load(name), self.store))
        self._catch_up()

    def delete(self, name):
        delete_save(self.store, name)

    def leave(self):
        self.session.close()

    def _small(self):
        return new_games.chosen(self.store, Kind(Choices(Spec(**SMALL))))

    def _ask(self, step):
        with suppress(MovedOnError):
            if not self.session.end_pause():
                step()
        self._catch_up()

    def _catch_up(self):
        if self.session.ended_elsewhere:
            self._switch(new_games.successor(self.session))

    def _switch(self, session, restart=False):
        self.session.leave_for(session, restart=restart)
        self.session = session
        session.attend(self.is_present)
