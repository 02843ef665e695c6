"""`minesweeper saves`."""

import json
from typing import Annotated

from typer import Option

from ..output.terminal import say, warn
from .completion import save_names
from .flags import Json


def saves(
    delete: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Delete this save, and so give its game up.",
            autocompletion=save_names,
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the saved games, or delete one."""
    from ...play.live.saved_games import delete_save, save_record
    from ..home import save_folder
    from ..output.save_list import save_table

    folder = save_folder()
    if delete is not None:
        for notice in delete_save(folder, delete):
            warn(notice)
        if not as_json:
            say(f"Deleted {delete}.")
            return
    records = [save_record(folder, name) for name in folder.names()]
    if as_json:
        say(json.dumps(records))
    elif records:
        say(*save_table(records))
    else:
        say("There are no saved games.")
