"""`minesweeper stats`."""

import json
import math
import shutil
import sys
from collections.abc import Iterable
from typing import Annotated, Any

from typer import Option

from ...play.messages import plural
from ..output.terminal import UsageError, say
from .flags import Json


def stats(
    as_list: Annotated[bool, Option("--list", help="Show the games, with their ids.")] = False,
    last: Annotated[
        int | None, Option(min=1, metavar="N", help="List only the last N games.")
    ] = None,
    delete: Annotated[
        list[str] | None,
        Option(metavar="ID", help="Delete this game, or `all`. May be repeated."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show win rates, streaks and best times."""
    from ..home import save_folder
    from ..output.stats_table import game_lines, game_records, standing_record, stats_lines

    history, as_list = save_folder().history, as_list or last is not None
    if delete:
        count = history.clear() if delete == ["all"] else history.delete(map(_id, delete))
        if not (as_json or as_list):
            say(f"Deleted {plural(count, 'game')}.")
            return
    if as_list:
        batches = history.in_batches() if last is None else filter(None, [history.games(last)])
        if as_json:
            _say_one_list(list(game_records(batch)) for batch in batches)
        else:
            for lines in game_lines(batches, history.standings()):
                say(*lines)
    elif as_json:
        say(json.dumps([standing_record(standing) for standing in history.standings()]))
    else:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else math.inf
        say(*stats_lines(history.standings(), width))


def _say_one_list(parts: Iterable[list[Any]]) -> None:
    """Print the parts as one JSON list, each as it arrives. No part may be empty."""
    before = "["
    for part in parts:
        print(before + json.dumps(part)[1:-1], end="")
        before = ", "
    say("[]" if before == "[" else "]")


def _id(text: str) -> int:
    if not (text.isdecimal() and len(text) < 20):
        raise UsageError(
            f"--delete takes ids from `stats --list`, or `all` alone, not {text!r:.40}"
        )
    return int(text)
