"""The commands that list: `policies`, `check` and `saves`."""

import json
from dataclasses import asdict
from typing import Any

from ..engine.errors import MinesweeperError
from ..placement.options import as_text, read_fields
from ..placement.registry import RegisteredPolicy, list_policies
from ..testing import Failure, Report, check_policy
from . import wording
from .save_folder import SaveFolder
from .terminal import plain, say


def policies(*, as_json: bool) -> None:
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


def check(name: str | None, *, as_json: bool) -> bool:
    """Run the contract on one policy or all. True if every one passed."""
    names = (
        [(policy.name, policy.error) for policy in list_policies()]
        if name is None
        else [(name, None)]
    )
    records = []
    for policy, error in names:
        # A claim that lost its name fails here, though the name leads to a sound policy.
        report = (
            Report((Failure("loads", error, "see the message"),), 0, 0)
            if error
            else check_policy(policy)
        )
        records.append({"policy": policy, "ok": report.ok, **asdict(report)})
        if not as_json:
            say(*f"{plain(policy)}: {report}".split("\n"))
    if as_json:
        say(json.dumps(records, default=as_text))
    return all(record["ok"] for record in records)


def saves(*, as_json: bool) -> None:
    folder = SaveFolder()
    records = [save_record(folder, name) for name in folder.names()]
    if as_json:
        say(json.dumps(records))
    elif records:
        say(*save_table(records))
    else:
        say("There are no saved games.")


def save_record(folder: SaveFolder, name: str) -> dict[str, Any]:
    try:
        saved = folder.load(name)
    except MinesweeperError as error:
        return {"name": name, "error": str(error.__cause__ or error)}
    return {
        "name": name,
        "board": str(saved.game.spec),
        "policy": saved.game.setup.policy,
        "progress": wording.progress(saved.game),
        "seconds": saved.played.seconds,
        "error": None,
    }


def save_table(records: list[dict[str, Any]]) -> list[str]:
    """A heading, then a line a save."""
    rows = [["name", "board", "policy", "progress", "time"]]
    for r in records:
        if r["error"]:
            rows.append([r["name"], f"cannot be opened: {r['error']}"])
        else:
            rows.append(
                [
                    r["name"],
                    r["board"],
                    plain(r["policy"]),
                    f"{r['progress']}%",
                    wording.clock(r["seconds"]),
                ]
            )
    widths = [max(len(row[i]) for row in rows if i < len(row) - 1) for i in range(4)]
    return ["  ".join([*map(str.ljust, row[:-1], widths), row[-1]]) for row in rows]
