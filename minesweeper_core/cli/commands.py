"""The commands and their flags. Each imports what it needs when it runs, so that all start fast."""

from typing import Annotated, Literal

import typer
from typer import Argument, Option

from ..engine.geometry import Position, check_bounds
from ..placement.factory import fixed_game, seed_text
from ..placement.registry import DISTRIBUTION
from .inputs import parse_click, parse_deal, read_source
from .terminal import UsageError, listen_to_the_keyboard, say, warn

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

Preset = Annotated[
    Literal["beginner", "intermediate", "expert"] | None,
    Option(help="9x9 with 10 mines (the default), 16x16 with 40, or 30x16 with 99."),
]
Width = Annotated[int | None, Option(help="Columns; overrides the preset.")]
Height = Annotated[int | None, Option(help="Rows; overrides the preset.")]
Mines = Annotated[int | None, Option(help="Mines; overrides the preset.")]
Policy = Annotated[
    str | None, Option(help="How to lay the mines; see `policies`. Default: random.")
]
Options = Annotated[
    list[str] | None,
    Option("--option", "-o", metavar="KEY=VALUE", help="An option of the policy. May be repeated."),
]
Seed = Annotated[str | None, Option(help="The same seed and first click give the same board.")]
FirstClick = Annotated[
    Literal["safe", "opening"], Option(help="Keep the clicked cell clear, or its neighbours too.")
]
Click = Annotated[str | None, Option(metavar="X,Y", help="The first click: column, row, from 0.")]
Plain = Annotated[bool, Option("--plain", help="Play in line mode, even on a terminal.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Source = Annotated[str, Argument(help="A file, - for standard input, or the text itself.")]


@app.callback(invoke_without_command=True)
def minesweeper(
    context: typer.Context,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """Play Minesweeper, and generate and study boards. With no command, play."""
    if version:
        from importlib import metadata

        say(f"minesweeper {metadata.version(DISTRIBUTION)}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play()


@app.command()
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
    from ..formats import read_board
    from . import playing

    start = parse_click(click)
    if board is None:
        game = parse_deal(preset, (width, height, mines), policy, option, first_click).game(seed)
    elif option or any(flag is not None for flag in (preset, width, height, mines, policy, seed)):
        raise UsageError("--board gives the whole board; leave out the size, policy and seed")
    else:
        given = read_board(read_source(board))
        if board == "-":
            listen_to_the_keyboard()
        game, start = fixed_game(given.layout, first_click=first_click), start or given.start
    playing.start(game, start, name, plain=plain)


@app.command()
def resume(
    name: Annotated[str | None, Argument(help="Default: the latest unfinished game.")] = None,
    plain: Plain = False,
) -> None:
    """Go on with a saved game."""
    from . import playing

    playing.resume(name, plain=plain)


@app.command()
def saves(
    delete: Annotated[str | None, Option(metavar="NAME", help="Delete this save.")] = None,
    as_json: Json = False,
) -> None:
    """List the saved games, or delete one."""
    from . import listings
    from .save_folder import SaveFolder

    if delete is not None:
        SaveFolder().delete(delete)
    if delete is None or as_json:
        listings.saves(as_json=as_json)
    else:
        say(f"Deleted {delete}.")


@app.command()
def generate(
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    policy: Policy = None,
    option: Options = None,
    seed: Seed = None,
    first_click: FirstClick = "safe",
    click: Annotated[
        str | None, Option(metavar="X,Y", help="The first click. Default: the centre.")
    ] = None,
    count: Annotated[int, Option(min=1, help="How many boards.")] = 1,
    jobs: Annotated[int, Option(min=0, help="Processes; 0 is one a core. No board changes.")] = 1,
    format: Annotated[
        Literal["text", "tatham", "mbf", "mbf-hex", "json"], Option(help="How to write them.")
    ] = "text",
    output: Annotated[str, Option(metavar="FILE", help="Default: standard output.")] = "-",
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
) -> None:
    """Write boards."""
    from . import generating

    if as_json and format not in ("text", "json"):
        raise UsageError(f"give --json or --format {format}, not both")
    deal = parse_deal(preset, (width, height, mines), policy, option, first_click)
    start = parse_click(click) or Position(deal.spec.width // 2, deal.spec.height // 2)
    check_bounds(deal.spec, *start)
    deal.game(seed)  # A refusal at creation needs no workers.
    order = generating.Order(deal, seed_text(seed), start, "json" if as_json else format)
    generating.generate(order, count, jobs, output)
    if format.startswith("mbf"):
        warn(f"note: MBF holds no start cell; open these boards at {start.x},{start.y}")


@app.command()
def policies(as_json: Json = False) -> None:
    """List the installed policies and their options."""
    from . import listings

    listings.policies(as_json=as_json)


@app.command()
def check(
    policy: Annotated[str | None, Argument(help="Default: every installed policy.")] = None,
    as_json: Json = False,
) -> None:
    """Hold policies to the contract."""
    from . import listings

    if not listings.check(policy, as_json=as_json):
        raise typer.Exit(1)


@app.command()
def inspect(board: Source, click: Click = None, as_json: Json = False) -> None:
    """Show a board with its numbers, 3BV, openings and grade."""
    from . import studying

    studying.inspect(read_source(board), parse_click(click), as_json=as_json)


@app.command()
def analyze(position: Source, click: Click = None, as_json: Json = False) -> None:
    """Show a position's provable cells, chances of a mine, and a hint."""
    from . import studying

    studying.analyse(read_source(position), parse_click(click), as_json=as_json)
