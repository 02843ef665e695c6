"""`minesweeper check`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument

from ... import list_policies
from ...placement.options import as_text
from ...testing import Failure, Report, check_policy
from ..output.terminal import plain, say
from .flags import Json


def check(
    policy: Annotated[str | None, Argument(help="Default: every installed policy.")] = None,
    as_json: Json = False,
) -> None:
    """Hold policies to the contract."""
    if not _passes(policy, as_json=as_json):
        raise typer.Exit(1)


def _passes(name: str | None, *, as_json: bool) -> bool:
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
