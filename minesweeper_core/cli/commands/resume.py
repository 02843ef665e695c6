"""`minesweeper resume`."""

from typing import Annotated

from typer import Argument

from ..play import launch
from .flags import (
    Plain,
)


def resume(
    name: Annotated[str | None, Argument(help="Default: the latest unfinished game.")] = None,
    plain: Plain = False,
) -> None:
    """Go on with a saved game."""
    launch.resume(name, plain=plain)
