"""`minesweeper saves`."""

import json
from typing import Annotated

from typer import Option

from ..output.save_list import save_record, save_table
from ..output.terminal import say
from ..storage.save_folder import SaveFolder
from .flags import Json


def saves(
    delete: Annotated[str | None, Option(metavar="NAME", help="Delete this save.")] = None,
    as_json: Json = False,
) -> None:
    """List the saved games, or delete one."""
    if delete is not None:
        SaveFolder().delete(delete)
    if delete is None or as_json:
        _list(as_json=as_json)
    else:
        say(f"Deleted {delete}.")


def _list(*, as_json: bool) -> None:
    folder = SaveFolder()
    records = [save_record(folder, name) for name in folder.names()]
    if as_json:
        say(json.dumps(records))
    elif records:
        say(*save_table(records))
    else:
        say("There are no saved games.")
