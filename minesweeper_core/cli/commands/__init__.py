"""The commands. Each is a function in a file of the same name."""

from importlib import import_module
from keyword import iskeyword
from typing import Annotated

import typer
from typer import Option

from ...placement import DISTRIBUTION
from ..output.terminal import say

COMMANDS = (
    "play",
    "web",
    "publish",
    "resume",
    "saves",
    "stats",
    "export",
    "import",
    "review",
    "replay",
    "generate",
    "inspect",
    "analyze",
    "puzzles",
    "solve",
    "arena",
    "policies",
    "tilings",
    "check",
    "survey",
)


def app_for(arguments: list[str]) -> typer.Typer:
    """The app, with only the command that these arguments call for, so that it starts fast."""
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(minesweeper)
    called = [name for name in COMMANDS if name in arguments[:1]]
    for name in called if called or arguments == ["--version"] else COMMANDS:
        function = name + "_" * iskeyword(name)
        app.command(name)(getattr(import_module(f".{function}", __name__), function))
    return app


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
        from .play import play

        play()
