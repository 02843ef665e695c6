"""`minesweeper play`."""

from typing import Annotated

from typer import Option

from ... import fixed_game
from ...formats import read_board
from ..output.terminal import UsageError, listen_to_the_keyboard
from ..play import launch
from .flags import (
    Click,
    FirstClick,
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
from .sources import read_source


def play(
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    policy: Policy = None,
    option: Options = None,
    seed: Seed = None,
    first_click: FirstClick = "safe",
    click: Click = None,
    board: Annotated[
        str | None, Option(metavar="FILE_OR_ID", help="Play a given board or share code.")
    ] = None,
    name: Annotated[str | None, Option(help="The name to save under.")] = None,
    plain: Plain = False,
) -> None:
    """Play a new game."""
    start = parse_click(click)
    if board is None:
        game = parse_choices(preset, (width, height, mines), policy, option, first_click).game(seed)
    elif option or any(flag is not None for flag in (preset, width, height, mines, policy, seed)):
        raise UsageError("--board gives the whole board; leave out the size, policy and seed")
    else:
        given = read_board(read_source(board))
        if board == "-":
            listen_to_the_keyboard()
        game, start = fixed_game(given.layout, first_click=first_click), start or given.start
    launch.start(game, start, name, plain=plain)
