"""`minesweeper play`."""

from typing import Annotated

from typer import Option

from .flags import Plain
from .game_flags import GameFlags, taking_game_flags


@taking_game_flags
def play(
    flags: GameFlags,
    name: Annotated[str | None, Option(help="The name to save under.")] = None,
    plain: Plain = False,
) -> None:
    """Play a new game."""
    from ...play.live import new_games
    from ..home import save_folder
    from ..output.lattices import check_playable
    from ..playing import launch

    folder, start, theme = save_folder(), None, None
    # Line mode uses no settings, so that a script means the same on every machine.
    uses_settings = launch.is_full_screen(plain=plain)
    if uses_settings and not flags.choose_a_board:
        session = new_games.like_the_last(folder, flags.guesses, name, check_playable)
        theme = launch.remembered_theme(folder)
    else:
        session, start = flags.start(folder, name)
    check_playable(session.game.spec)
    if uses_settings and (flags.choose_a_board or flags.guesses):
        new_games.remember_kind(session)
    launch.run(session, plain=plain, click=start, theme=theme)
