"""`minesweeper import`."""

from typing import Annotated

from typer import Argument

from ..output.terminal import say, warn
from .sources import read_source


def import_(
    file: Annotated[
        str, Argument(help="A file from `export` or from the web page; - is standard input.")
    ],
) -> None:
    """Add the games of an export to yours. Nothing is overwritten."""
    from ..home import save_folder

    summary, *notices = save_folder().merge(read_source(file))
    say(summary)
    for notice in notices:
        warn(notice)
