"""Flags that skip typer's converter mean what they would mean to typer."""

import subprocess
import sys
from typing import Annotated, Literal

import pytest
import typer

from minesweeper_core.cli.commands.quick_flags import with_quick_flags


def command(
    source: Annotated[str, typer.Argument()],
    count: Annotated[int, typer.Option(min=1)] = 1,
    small: Annotated[int, typer.Option(max=5)] = 0,
    width: Annotated[int | None, typer.Option()] = None,
    rule: Annotated[Literal["safe", "opening"] | None, typer.Option()] = None,
    option: Annotated[list[str] | None, typer.Option()] = None,
    share: Annotated[float, typer.Option()] = 0.5,
    plain: Annotated[bool, typer.Option("--plain")] = False,
):
    return repr(locals())


def answer(wrap, arguments):
    app = typer.Typer()
    app.callback()(lambda: None)
    app.command()(command)
    try:
        return wrap(app)(["command", *arguments], standalone_mode=False)
    except typer.TyperException as error:
        return error.format_message()


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "5",
        "a --count 007 --width 0 --plain",
        "a --count 0",
        "a --small 6",
        "a --width -3",
        "a --width 1x",
        "a --width " + "9" * 30,
        "a --rule opening --share 1",
        "a --rule Opening",
        "a --option x=1 --option y",
    ],
)
def test_the_same_values_and_errors(arguments):
    assert answer(with_quick_flags, arguments.split()) == answer(lambda app: app, arguments.split())


@pytest.mark.parametrize(
    "arguments", ["play --seed 1", "generate --preset expert --count 2 --policy spread -o cap=4"]
)
def test_a_command_starts_without_pydantic(arguments):
    python = [sys.executable, "-X", "importtime", "-m", "minesweeper_core"]
    done = subprocess.run(
        [*python, *arguments.split()], input="", capture_output=True, text=True, check=True
    )
    assert " typer\n" in done.stderr
    assert "pydantic" not in done.stderr
