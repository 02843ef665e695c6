"""`minesweeper export`."""

import sys
from typing import Annotated

from typer import Argument

from ..output.files import write_file
from ..output.terminal import say, warn


def export(
    file: Annotated[str, Argument(help="Such as games.json; - is standard output.")] = "-",
) -> None:
    """Write your saves, history and settings as one file."""
    from ..home import save_folder

    content, notices = save_folder().export()
    for notice in notices:
        warn(notice)
    if file == "-":
        sys.stdout.buffer.write(content)
    else:
        write_file(file, content)
        say(f"Your games are in {file}. `minesweeper import` or the page's Statistics reads it.")
