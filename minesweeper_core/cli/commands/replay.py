"""`minesweeper replay`."""

from typing import Annotated

import typer
from typer import Argument

from ..output.terminal import UsageError, listen_to_the_keyboard
from .completion import save_names


def replay(
    game: Annotated[
        str | None,
        Argument(
            metavar="[FILE_OR_ID]",
            help="A replay file, a save, or an id from `stats --list`. Default: the last game.",
            autocompletion=save_names,
        ),
    ] = None,
) -> None:
    """Watch a game full screen, and play on from any move."""
    from ...play.session import Session
    from ...storage.save_folder import SaveFolder
    from ..playing import launch
    from .recorded_games import recorded_game, title_of

    recorded = recorded_game(game)
    if game == "-":
        listen_to_the_keyboard()
    if not launch.is_full_screen(plain=False):
        raise UsageError("watching a game needs a terminal; `minesweeper review` prints it as text")

    from ..screen.replay import ReplayApp, ReplayScreen

    folder = SaveFolder()
    app = ReplayApp(
        ReplayScreen(recorded.replay, title_of(recorded), timed=recorded.timed),
        dark=launch.remembered(folder, plain=False).theme != "light",
    )
    app.run()
    if app.return_code:
        raise typer.Exit(1)
    if app.game:
        launch.run(Session(app.game, folder, seeded=True), plain=False)
