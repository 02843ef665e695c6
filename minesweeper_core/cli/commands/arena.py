"""`minesweeper arena`."""

import json
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Annotated, cast

import typer
from typer import Option

from ...bots import GameResult, least_risk, lookahead
from ...bots.evaluation import Bot, play_nth, with_first_click
from ...placement import FAULTS, describe
from ...series import Choices, load_module
from .. import INTERRUPTED
from ..output import standings
from ..output.progress import Progress
from ..output.terminal import UsageError, say
from .flags import (
    FirstClick,
    Height,
    Json,
    Mines,
    Options,
    Policy,
    Preset,
    TilingName,
    Width,
    parse_choices,
)
from .workers import Jobs, Scheduler, in_order

_BUILT_IN: dict[str, Bot] = {"least_risk": least_risk, "lookahead": lookahead}


@dataclass(frozen=True)
class Contest:
    """Every bot plays every board. Bots go to a worker by name, so they need not pickle."""

    names: list[str]
    choices: Choices
    seed: str
    sent_modules: dict[str, ModuleType]
    """The bots' modules that a worker cannot import, keyed by name."""

    @cached_property
    def bots(self) -> list[Bot]:
        bots = (_find_bot(name, self.sent_modules) for name in self.names)
        return [with_first_click(bot, self.choices.first_click) for bot in bots]

    def round(self, number: int) -> list[GameResult]:
        return [play_nth(bot, self.choices, self.seed, number) for bot in self.bots]


def arena(
    bot: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="least_risk, lookahead or module:function. May be repeated. "
            "Default: both built-in bots.",
        ),
    ] = None,
    games: Annotated[int, Option(min=1, help="How many games each bot plays.")] = 1000,
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    tiling: TilingName = None,
    policy: Policy = None,
    option: Options = None,
    seed: Annotated[str, Option(help="The same seed gives the same boards.")] = "0",
    first_click: FirstClick = "safe",
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Measure the win rates of bots on the same boards."""
    choices = parse_choices(preset, (width, height, mines), policy, option, first_click, tiling)
    choices.game(seed)  # Fail on bad choices before any worker starts.
    names = bot or list(_BUILT_IN)
    rounds: list[list[GameResult]] = []
    with redirect_stdout(sys.stderr):  # What a bot prints must not land in the report.
        contest = Contest(names, choices, seed, _load_bots(names, send=scheduler is not None))
        with (
            suppress(KeyboardInterrupt),
            in_order(contest.round, games, jobs, scheduler) as played,
            Progress("Playing") as progress,
        ):
            rounds.extend(progress.counting(played, games, "games"))
    report = standings.report(names, choices, seed, rounds, games)
    say(*([json.dumps(report)] if as_json else standings.lines(report)))
    if report["interrupted"]:
        raise typer.Exit(INTERRUPTED)


def _load_bots(names: list[str], send: bool) -> dict[str, ModuleType]:
    """Check that every bot loads, and return the modules that must be sent to the workers.

    With `send`, these are the bots' modules in the current folder. Without it there are none.
    """
    sent: dict[str, ModuleType] = {}
    for name in names:
        if _built_in(name):
            continue
        module, _, function = name.partition(":")
        if not function or module.endswith(".py"):
            raise UsageError(
                f"there is no bot called {name!r}: give {', '.join(_BUILT_IN)}, "
                "or module:function, such as mybot:play for `play` in mybot.py"
            )
        if str(Path.cwd()) not in sys.path:
            sys.path.insert(0, str(Path.cwd()))
        file = Path(f"{module}.py")
        is_shadowed = file.is_file() and module in sys.stdlib_module_names
        try:
            if send and module not in sent and file.is_file() and not is_shadowed:
                sent[module] = load_module(file)
            bot = _find_bot(name, sent)
        except FAULTS as error:
            why = describe(error)
            if is_shadowed:
                why = f"Python has its own {module}, so rename your file"
            raise UsageError(f"the bot {name!r} cannot be loaded: {why}") from error
        if not callable(bot):
            raise UsageError(
                f"the bot {name!r} is a {type(bot).__name__}, not a function of a View"
            )
    return sent


def _built_in(name: str) -> Bot | None:
    return _BUILT_IN.get(name.replace("-", "_"))


def _find_bot(name: str, sent: dict[str, ModuleType]) -> Bot:
    module, _, function = name.partition(":")
    if module in sent:
        return cast(Bot, attrgetter(function)(sent[module]))
    return _built_in(name) or cast(Bot, resolve_name(name))
