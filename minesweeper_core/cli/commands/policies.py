"""`minesweeper policies`."""

import json
from typing import Any

from ... import RegisteredPolicy, list_policies
from ...placement.options import read_fields
from ..output.terminal import say
from .flags import Json


def policies(as_json: Json = False) -> None:
    """List the installed policies and their options."""
    records = [_policy_record(policy) for policy in list_policies()]
    if as_json:
        say(json.dumps(records))
        return
    for record in records:
        say(f"{record['name']}  ({record['package']} {record['version']})")
        say(f"  FAILED: {record['error']}" if record["error"] else f"  {record['summary']}")
        for option in record["options"]:
            default = "required" if option["required"] else f"default {option['default']}"
            say(f"  -o {option['name']}=...  {option['takes']}; {default}")


def _policy_record(policy: RegisteredPolicy) -> dict[str, Any]:
    info = policy.info
    return {
        "name": policy.name,
        "package": policy.package,
        "version": policy.version,
        "summary": info and info.summary,
        "no_guess": info and bool(info.no_guess),
        "options": [
            {"name": o.name, "takes": o.takes, "required": o.required, "default": o.default}
            for o in read_fields(info.options if info else None).values()
        ],
        "error": policy.error,
    }
