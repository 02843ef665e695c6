"""`minesweeper play`."""

from typing import Annotated, Literal

from typer import Option

from ... import PRESETS, fixed_game
from ..output.terminal import UsageError, listen_to_the_keyboard
from .flags import (
    Click,
    Height,
    Mines,
    Options,
    Plain,
    Policy,
    Preset,
    Seed,
    Width,
    parse_choices,
    parse_click,
)
from .sources import Index, read_chosen_board


def play(
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    policy: Policy = None,
    option: Options = None,
    seed: Seed = None,
    first_click: Annotated[
        Literal["safe", "opening"] | None,
        Option(help="Keep the clicked cell clear (the default), or its neighbours too."),
    ] = None,
    click: Click = None,
    board: Annotated[
        str | None, Option(metavar="FILE_OR_ID", help="Play a given board or share code.")
    ] = None,
    index: Index = None,
    daily: Annotated[
        bool, Option("--daily", help="Play today's fair board; intermediate, or the --preset.")
    ] = False,
    name: Annotated[str | None, Option(help="The name to save under.")] = None,
    plain: Plain = False,
) -> None:
    """Play a new game."""
    from ...play import new_games
    from ...play.given_boards import is_given
    from ...play.session import Session
    from ...storage.save_folder import SaveFolder
    from ...storage.settings import remember
    from ..playing import launch

    folder, start, rule = SaveFolder(), parse_click(click), first_click or "safe"
    dealing = (width, height, mines, policy, option or None, seed)
    theme = choices = None
    notices: list[str] = []  # Printed now, they would vanish under the full screen.
    if index is not None and board is None:
        raise UsageError("--index picks one of the boards in a file: give that with --board")
    if daily:
        if _any_given(*dealing, first_click, click, board):
            raise UsageError(
                "--daily is the same for everyone; of the board flags it takes --preset"
            )
        game = new_games.daily_game(PRESETS[preset or "intermediate"])
    elif board is not None:
        if _any_given(*dealing, preset):
            raise UsageError("--board gives the whole board; leave out the size, policy and seed")
        given = read_chosen_board(board, index)
        if board == "-":
            listen_to_the_keyboard()
        game, start = fixed_game(given.layout, first_click=rule), start or given.start
    elif _any_given(*dealing, preset, first_click, click):
        choices = parse_choices(preset, (width, height, mines), policy, option, rule)
        game = choices.game(seed)
    else:
        settings = launch.remembered(folder, plain=plain, tell=notices.append)
        game, theme = launch.game_like_the_last(settings, notices.append), settings.theme
    session = Session(game, folder, name, seeded=daily or seed is not None)
    session.add_notices(*notices)
    if choices and seed is None and not is_given(game) and launch.is_full_screen(plain=plain):
        remember(folder, choices=choices)
    launch.run(session, plain=plain, click=start, theme=theme)


def _any_given(*flags: object) -> bool:
    return any(flag is not None for flag in flags)
