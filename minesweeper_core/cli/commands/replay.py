"""`minesweeper replay`."""

from typing import Annotated

import typer
from typer import Argument

from ..output.lattices import check_playable
from ..output.terminal import UsageError, listen_to_the_keyboard
from .completion import save_names
from .game_flags import Encoding


def replay(
    game: Annotated[
        str | None,
        Argument(
            metavar="[GAME]",
            help="A replay file, a save, or an id from `stats --list`. Default: the last game.",
            autocompletion=save_names,
        ),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Watch a game full screen, and play on from any move."""
    from ...play.live import new_games
    from ..home import save_folder
    from ..playing import launch
    from .recorded_games import recorded_game

    recorded = recorded_game(game, encoding)
    check_playable(recorded.replay.layout.spec)
    if game == "-":
        listen_to_the_keyboard()
    if not launch.is_full_screen(plain=False):
        raise UsageError("watching a game needs a terminal; `minesweeper review` prints it as text")

    from ..screen.replay import ReplayApp, ReplayScreen

    folder = save_folder()
    theme = launch.remembered_theme(folder)
    app = ReplayApp(ReplayScreen(recorded), dark=theme != "light")
    app.run()
    if app.return_code:
        raise typer.Exit(1)
    if app.game:
        launch.run(new_games.play_on(folder, app.game, recorded.kind), plain=False, theme=theme)
