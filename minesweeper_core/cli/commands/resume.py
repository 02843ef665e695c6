"""`minesweeper resume`."""

from typing import Annotated

from typer import Argument

from ..output.terminal import UsageError, warn
from .completion import save_names
from .flags import Plain


def resume(
    name: Annotated[
        str | None, Argument(help="Default: the latest unfinished game.", autocompletion=save_names)
    ] = None,
    plain: Plain = False,
) -> None:
    """Go on with a saved game."""
    from ...play.live import new_games
    from ...play.live.session import Session
    from ..home import save_folder
    from ..playing import launch

    folder = save_folder()
    if name is None:
        session, notices = new_games.latest(folder)
    else:
        session, notices = Session.resume(folder.load(name), folder), []
    for notice in notices:
        warn(notice)
    if session is None:
        raise UsageError("there is no unfinished game to resume; start one with `minesweeper play`")
    launch.run(session, plain=plain, theme=launch.remembered_theme(folder))
