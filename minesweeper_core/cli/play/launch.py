"""Starting and resuming games, in whichever mode suits the terminal."""

import sys

import typer

from ...engine.errors import FormatError
from ...engine.game import Game
from ...engine.geometry import Position, check_bounds
from ..output.terminal import UsageError, is_capable, say, warn
from ..storage.save_folder import SaveFolder
from . import line_mode
from .session import Session
from .share_codes import resume_line, ways_to_replay


def start(game: Game, click: Position | None, name: str | None, *, plain: bool) -> None:
    session = Session(game, SaveFolder(), name)
    if click is not None:
        check_bounds(game.spec, *click)
        game.reveal(*click)
    _run(session, plain=plain)


def resume(name: str | None, *, plain: bool) -> None:
    folder = SaveFolder()
    _run(
        _latest(folder) if name is None else Session.resume(folder.load(name), folder), plain=plain
    )


def _latest(folder: SaveFolder) -> Session:
    for name in folder.names():
        try:
            session = Session.resume(folder.load(name), folder)
        except FormatError as error:
            warn(f"warning: {error}")
            continue
        if not session.over:
            return session
    raise UsageError("there is no unfinished game to resume; start one with `minesweeper play`")


def _run(session: Session, *, plain: bool) -> None:
    try:
        # Textual paints through standard error.
        if plain or not (is_capable() and sys.stdin.isatty() and sys.stderr.isatty()):
            line_mode.play(session)
        else:
            from ..screen.app import MinesweeperApp

            app = MinesweeperApp(session)
            app.run()
            session = app.session
            if app.return_code:
                raise typer.Exit(1)
            if session.over:  # The screen is gone, and here the code can be copied.
                say(*ways_to_replay(session.game))
    finally:
        session.close()
        for notice in session.take_notices():
            warn(notice)
    if session.name and session.is_saved:
        say(resume_line(session.name))
