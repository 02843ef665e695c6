"""`minesweeper tilings`."""

import json

from ...tilings import claims
from ..output.terminal import plain, say
from .flags import Json


def tilings(as_json: Json = False) -> None:
    """List the installed tilings: the shapes of cells, and which are neighbours."""
    records = [
        {
            "name": claim.name,
            "package": claim.package,
            "version": claim.version,
            "summary": claim.tiling and claim.tiling.summary,
            "error": claim.error,
        }
        for claim in claims()
    ]
    if as_json:
        say(json.dumps(records))
        return
    for record in records:
        say(plain(f"{record['name']}  ({record['package']} {record['version']})"))
        say(plain(f"  FAILED: {record['error']}" if record["error"] else f"  {record['summary']}"))
    say("", "Choose one with --tiling, as in minesweeper generate --tiling hex.")
