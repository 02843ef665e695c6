"""`minesweeper policies`."""

import json

from ... import formats, list_policies
from ..output.terminal import say
from .flags import Json

_SKILLS = "places", "weighs", "repairs", "judges", "varies"


def policies(as_json: Json = False) -> None:
    """List the installed policies, what each can do, and their options."""
    records = [formats.as_json(policy) for policy in list_policies()]
    if as_json:
        say(json.dumps(records))
        return
    for record in records:
        can = ", ".join(skill for skill in _SKILLS if record[skill])
        say(f"{record['name']}  ({record['package']} {record['version']})  {can}".rstrip())
        say(f"  FAILED: {record['error']}" if record["error"] else f"  {record['summary']}")
        for option in record["options"]:
            default = "required" if option["required"] else f"default {option['default']}"
            say(f"  -o {option['name']}=...  {option['takes']}; {default}")
            if option["help"]:
                say(f"      {option['help']}")
    say("", "Join policies with +, as in --policy symmetric+no-guess.")
