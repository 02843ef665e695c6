"""`minesweeper resume`."""

from typing import Annotated

from typer import Argument

from .completion import save_names
from .flags import Plain


def resume(
    name: Annotated[
        str | None, Argument(help="Default: the latest unfinished game.", autocompletion=save_names)
    ] = None,
    plain: Plain = False,
) -> None:
    """Go on with a saved game."""
    from ...play.session import Session
    from ...storage.save_folder import SaveFolder
    from ..playing import launch

    folder = SaveFolder()
    theme = launch.remembered(folder, plain=plain).theme
    session = launch.latest(folder) if name is None else Session.resume(folder.load(name), folder)
    launch.run(session, plain=plain, theme=theme)
