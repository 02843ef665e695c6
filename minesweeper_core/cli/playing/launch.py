"""Starting and resuming games, in whichever mode suits the terminal."""

import sys
from collections.abc import Callable

import typer

from ... import PRESETS, FormatError, Game, MinesweeperError, Position
from ...play.session import Session
from ...play.share_codes import resume_line, ways_to_replay
from ...series.choices import Choices
from ...storage.save_folder import SaveFolder
from ...storage.settings import Settings, recall
from ..output.terminal import UsageError, is_capable, say, warn
from . import line_mode


def is_full_screen(*, plain: bool) -> bool:
    # Textual paints through standard error.
    return not plain and is_capable() and sys.stdin.isatty() and sys.stderr.isatty()


def remembered(folder: SaveFolder, *, plain: bool, tell: Callable[[str], None] = warn) -> Settings:
    """Line mode gets none, so that a script means the same on every machine."""
    try:
        return recall(folder) if is_full_screen(plain=plain) else Settings()
    except FormatError as error:
        tell(f"warning: {error}")
        return Settings()


def game_like_the_last(settings: Settings, tell: Callable[[str], None]) -> Game:
    if settings.choices:
        try:
            return settings.choices.game(None)
        except MinesweeperError as error:  # Its policy may have been removed since.
            tell(f"warning: the remembered board cannot be dealt, so this is Beginner: {error}")
    return Choices(PRESETS["beginner"]).game(None)


def latest(folder: SaveFolder) -> Session:
    for name in folder.names():
        try:
            saved = folder.load(name)
        except FormatError as error:
            warn(f"warning: {error}")
            continue
        if not saved.game.is_over:
            return Session.resume(saved, folder)
    raise UsageError("there is no unfinished game to resume; start one with `minesweeper play`")


def run(
    session: Session, *, plain: bool, click: Position | None = None, theme: str | None = None
) -> None:
    if click is not None:
        line_mode.reveal(session, *click)
    try:
        if is_full_screen(plain=plain):
            session.attend(False)  # The screen takes a moment to come up.
            from ..screen.app import MinesweeperApp

            app = MinesweeperApp(session, theme)
            try:
                app.run()
            finally:
                session = app.session
            if app.return_code:
                raise typer.Exit(1)
            if session.result:  # The screen is gone, and here the code can be copied.
                say(*session.result.lines, *ways_to_replay(session.game))
        else:
            line_mode.play(session)
    finally:
        session.close()
        for notice in session.take_notices():
            warn(notice)
    if session.name and session.is_saved:
        say(resume_line(session.name))
