"""`minesweeper play`."""

from typing import Annotated

from typer import Option

from .flags import Click, Height, Mines, Options, Plain, Policy, Preset, Seed, Width
from .game_flags import Board, Daily, FirstClickRule, GameFlags, GivenPosition, Guesses
from .sources import Hidden, Index, Size, Symbols


def play(
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    policy: Policy = None,
    option: Options = None,
    seed: Seed = None,
    first_click: FirstClickRule = None,
    click: Click = None,
    board: Board = None,
    index: Index = None,
    daily: Daily = False,
    position: GivenPosition = None,
    hidden: Hidden = None,
    size: Size = None,
    symbol: Symbols = None,
    guesses: Guesses = None,
    name: Annotated[str | None, Option(help="The name to save under.")] = None,
    plain: Plain = False,
) -> None:
    """Play a new game."""
    from ...play import new_games
    from ..home import save_folder
    from ..playing import launch

    flags = GameFlags(
        *(preset, width, height, mines, policy, option, seed, first_click, click),
        *(board, index, daily, position, guesses, hidden, size, symbol),
    )
    folder, start, theme = save_folder(), None, None
    # Line mode uses no settings, so that a script means the same on every machine.
    uses_settings = launch.is_full_screen(plain=plain)
    if uses_settings and not flags.choose_a_board:
        session = new_games.like_the_last(folder, guesses, name)
        theme = launch.remembered_theme(folder)
    else:
        session, start = flags.start(folder, name)
    if uses_settings and (flags.choose_a_board or guesses):
        new_games.remember_choices(session)
    launch.run(session, plain=plain, click=start, theme=theme)
