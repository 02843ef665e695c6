"""`minesweeper check`."""

import json
import sys
from contextlib import redirect_stdout
from dataclasses import asdict, replace
from typing import Annotated, Any

import typer
from typer import Argument

from ... import PRESETS, PlacementError, Spec, Tiling, list_policies, load_tiling
from ...placement import as_text
from ...testing import Failure, Report, check_policy, check_tiling
from ..output.progress import Progress
from ..output.terminal import UsageError, plain, say, warn
from .completion import policy_names
from .flags import (
    Height,
    Json,
    Mines,
    Options,
    Preset,
    TilingName,
    Width,
    parse_options,
    parse_policy,
    parse_spec,
    parse_tiling,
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
    tiling: TilingName = None,
    as_json: Json = False,
) -> None:
    """Test that policies, or a --tiling, keep the plugin rules, on many boards or a given one."""
    if option and policy is None:
        raise UsageError("name the policy that the options are for")
    size, options = (width, height, mines), parse_options(option)
    has_board = preset is not None or size != (None, None, None)
    board = parse_spec(PRESETS[preset or "beginner"], size) if has_board else None
    records: list[dict[str, Any]] = []

    def tell(kind: str, name: str, where: str, report: Report) -> None:
        records.append({kind: name, "ok": report.ok, **asdict(report)})
        if not as_json:
            say(*f"{plain(name)}{where and f' on {where}'}: {report}".split("\n"))

    loaded: Tiling | None = load_tiling("square")
    if tiling is not None:
        loaded, report = _check_tiling(tiling, board)
        tell("tiling", tiling, f"{board.width}x{board.height}" if board else "", report)
    if loaded and (policy is not None or tiling is None):
        boards = [replace(board, tiling=loaded)] if board else None
        for name, error in _policies(policy):
            report = _failed_to_load(error) if error else _run(name, options, boards, loaded)
            tell("policy", name, str(boards[0]) if boards else tiling or "", report)
    if as_json:
        say(json.dumps(records, default=as_text))
    if not all(record["ok"] for record in records):
        raise typer.Exit(1)


def _check_tiling(given: str, board: Spec | None) -> tuple[Tiling | None, Report]:
    """The tiling if it keeps the rules, and its report."""
    with redirect_stdout(sys.stderr):
        try:
            tiling = parse_tiling(given)
        except PlacementError as error:
            return None, _failed_to_load(str(error))
        report = check_tiling(tiling, sizes=[(board.width, board.height)] if board else None)
    return tiling if report.ok else None, report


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


def _run(name: str, options: dict[str, str], boards: list[Spec] | None, tiling: Tiling) -> Report:
    try:
        with redirect_stdout(sys.stderr), Progress(f"Checking {name}"):
            return check_policy(name, options, boards=boards, tiling=tiling)
    except KeyboardInterrupt as interrupt:
        for note in getattr(interrupt, "__notes__", ()):
            warn(f"stopped: {note}")
        raise
