"""`minesweeper check`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument

from ... import list_policies
from ...placement import as_text
from ...testing import Failure, Report, check_policy
from ..output.terminal import UsageError, plain, say
from .completion import policy_names
from .flags import Json, Options, parse_options, parse_policy


def check(
    policy: Annotated[
        str | None,
        Argument(
            help="A policy, or several joined by +. Default: each installed one.",
            autocompletion=policy_names,
        ),
    ] = None,
    option: Options = None,
    as_json: Json = False,
) -> None:
    """Hold policies to the contract."""
    if option and policy is None:
        raise UsageError("name the policy that the options are for")
    if not _passes(policy and parse_policy(policy), parse_options(option), as_json=as_json):
        raise typer.Exit(1)


def _passes(name: str | None, options: dict[str, str], *, as_json: bool) -> bool:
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
            else check_policy(policy, options)
        )
        records.append({"policy": policy, "ok": report.ok, **asdict(report)})
        if not as_json:
            say(*f"{plain(policy)}: {report}".split("\n"))
    if as_json:
        say(json.dumps(records, default=as_text))
    return all(record["ok"] for record in records)
