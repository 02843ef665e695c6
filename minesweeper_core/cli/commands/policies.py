"""`minesweeper policies`."""

import json

from ... import formats, list_policies
from ..output.terminal import say
from .flags import Json


def policies(as_json: Json = False) -> None:
    """List the installed policies, what each can do, and their options."""
    records = [formats.as_json(policy) for policy in list_policies()]
    if as_json:
        say(json.dumps(records))
        return
    for record in records:
        can = ", ".join(skill for skill in ("places", "judges", "varies") if record[skill])
        say(f"{record['name']}  ({record['package']} {record['version']})  {can}".rstrip())
        say(f"  FAILED: {record['error']}" if record["error"] else f"  {record['summary']}")
        for option in record["options"]:
            default = "required" if option["required"] else f"default {option['default']}"
            say(f"  -o {option['name']}=...  {option['takes']}; {default}")
    say("", "Join any policy to those that judge with +, as in --policy symmetric+no-guess.")
