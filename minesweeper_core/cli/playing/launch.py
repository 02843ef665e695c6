"""Playing a session in whichever mode suits the terminal."""

import sys

import typer

from ... import FormatError, Position
from ...play.live.session import Session
from ...play.store import Store
from ..output.lattices import check_playable
from ..output.terminal import command_line, is_capable, say, warn
from . import line_mode
from .ending import result_lines
from .signals import closing_at_hang_up, uninterrupted


def is_full_screen(*, plain: bool) -> bool:
    # Textual paints through standard error.
    return not plain and is_capable() and sys.stdin.isatty() and sys.stderr.isatty()


def remembered_theme(store: Store) -> str | None:
    try:
        return store.settings().theme
    except FormatError:
        return None  # Damaged settings are reported when a game is started from them.


def run(
    session: Session, *, plain: bool, click: Position | None = None, theme: str | None = None
) -> None:
    check_playable(session.game.spec)
    if click is not None:
        line_mode.reveal(session, *click)
    try:
        if is_full_screen(plain=plain):
            session.attend(False)  # Keep the clock stopped until the screen is up.
            from ..screen.app import MinesweeperApp

            app = MinesweeperApp(session, theme)
            try:
                with closing_at_hang_up(lambda: app.session.close()):
                    app.run()
            finally:
                session = app.session
            if app.return_code:
                raise typer.Exit(1)
            # Repeat the result in the shell, where its share code can be copied.
            if session.result:
                say(*result_lines(session))
        else:
            with closing_at_hang_up(session.close):
                line_mode.play(session)
    finally:
        with uninterrupted():
            session.close()
        for notice in session.take_notices():
            warn(notice)
    if session.name and session.is_saved:
        say(f"Saved. To go on: {command_line('resume', session.name)}")
