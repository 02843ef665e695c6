"""`minesweeper check`."""

import json
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument

from ... import PRESETS, PlacementError, Spec, list_policies
from ...placement import as_text
from ...testing import Failure, Report, check_policy
from ..output.progress import Progress
from ..output.terminal import UsageError, plain, say, warn
from .completion import policy_names
from .flags import (
    Height,
    Json,
    Mines,
    Options,
    Preset,
    Width,
    parse_options,
    parse_policy,
    parse_spec,
)


def check(
    policy: Annotated[
        str | None,
        Argument(
            help="A policy, a .py file, or several joined by +. Default: each installed one.",
            autocompletion=policy_names,
        ),
    ] = None,
    option: Options = None,
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    as_json: Json = False,
) -> None:
    """Hold policies to the contract: on many boards, or on the one that the flags give."""
    if option and policy is None:
        raise UsageError("name the policy that the options are for")
    size, options = (width, height, mines), parse_options(option)
    has_board = preset is not None or size != (None, None, None)
    boards = [parse_spec(PRESETS[preset or "beginner"], size)] if has_board else None
    records = []
    for name, error in _policies(policy):
        report = _failed_to_load(error) if error else _run(name, options, boards)
        records.append({"policy": name, "ok": report.ok, **asdict(report)})
        if not as_json:
            where = f" on {boards[0]}" if boards else ""
            say(*f"{plain(name)}{where}: {report}".split("\n"))
    if as_json:
        say(json.dumps(records, default=as_text))
    if not all(record["ok"] for record in records):
        raise typer.Exit(1)


def _policies(given: str | None) -> list[tuple[str, str | None]]:
    """The names to check, each with the reason if it is already known not to load."""
    try:
        with redirect_stdout(sys.stderr):  # What a policy prints must not land in the report.
            if given is None:
                return [(policy.name, policy.error) for policy in list_policies()]
            return [(parse_policy(given), None)]
    except PlacementError as error:
        return [(str(given), str(error))]


def _failed_to_load(error: str) -> Report:
    return Report((Failure("loads", error, "see the message"),), 0, 0)


def _run(name: str, options: dict[str, str], boards: list[Spec] | None) -> Report:
    try:
        with redirect_stdout(sys.stderr), Progress(f"Checking {name}"):
            return check_policy(name, options, boards=boards)
    except KeyboardInterrupt as interrupt:
        for note in getattr(interrupt, "__notes__", ()):
            warn(f"stopped: {note}")
        raise
