"""`minesweeper arena`."""

import json
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated

import typer
from typer import Option

from ...bots import GameResult, least_risk, lookahead
from ...bots.evaluation import told_the_rule
from ...bots.referee import Bot, play
from ...placement.policy import FAULTS, describe
from ...series.choices import Choices
from ...series.running import nth_seed
from .. import INTERRUPTED
from ..output import standings
from ..output.progress import Progress
from ..output.terminal import UsageError, say
from .flags import FirstClick, Height, Json, Mines, Options, Policy, Preset, Width, parse_choices
from .workers import Jobs, Scheduler, in_order

_BUILT_IN: dict[str, Bot] = {"least_risk": least_risk, "lookahead": lookahead}


@dataclass(frozen=True)
class Contest:
    """Every bot plays every board. Bots go to a worker by name, so they need not pickle."""

    names: list[str]
    choices: Choices
    seed: str

    @cached_property
    def bots(self) -> list[Bot]:
        return [told_the_rule(_load(name), self.choices.first_click) for name in self.names]

    def round(self, number: int) -> list[GameResult]:
        return [play(bot, self.choices.game(nth_seed(self.seed, number))) for bot in self.bots]


def arena(
    bot: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="least_risk, lookahead or module:function. May be repeated. Default: those two.",
        ),
    ] = None,
    games: Annotated[int, Option(min=1, help="How many games each bot plays.")] = 1000,
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    policy: Policy = None,
    option: Options = None,
    seed: Annotated[str, Option(help="The same seed gives the same boards.")] = "0",
    first_click: FirstClick = "safe",
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Measure the win rates of bots on the same boards."""
    choices = parse_choices(preset, (width, height, mines), policy, option, first_click)
    choices.game(seed)  # A refusal at creation needs no workers.
    contest = Contest(bot or list(_BUILT_IN), choices, seed)
    rounds: list[list[GameResult]] = []
    with redirect_stdout(sys.stderr):  # What a bot prints must not land in the report.
        files = _find_own_bots(contest.names)
        with (
            suppress(KeyboardInterrupt),
            in_order(contest.round, games, jobs, scheduler, files) as played,
            Progress("Playing") as progress,
        ):
            rounds.extend(progress.counting(played, games, "games"))
    report = standings.report(contest.names, choices, seed, rounds, games)
    say(*([json.dumps(report)] if as_json else standings.lines(report)))
    if report["interrupted"]:
        raise typer.Exit(INTERRUPTED)


def _find_own_bots(names: list[str]) -> list[Path]:
    """Check that every bot loads. Gives the modules among them that lie in the current folder."""
    modules = sorted({name.partition(":")[0] for name in names if ":" in name})
    if modules and str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    for name in names:
        _load(name)
    return [file for module in modules if (file := Path(f"{module}.py")).is_file()]


def _load(name: str) -> Bot:
    if built_in := _BUILT_IN.get(name.replace("-", "_")):
        return built_in
    module, _, function = name.partition(":")
    if not function or module.endswith(".py"):
        raise UsageError(
            f"there is no bot called {name!r}: give {', '.join(_BUILT_IN)}, "
            "or module:function, such as mybot:play for `play` in mybot.py"
        )
    try:
        bot: Bot = resolve_name(name)
    except FAULTS as error:
        shadowed = module in sys.stdlib_module_names and Path(f"{module}.py").is_file()
        why = f"Python has its own {module}, so rename your file" if shadowed else describe(error)
        raise UsageError(f"the bot {name!r} cannot be loaded: {why}") from error
    if not callable(bot):
        raise UsageError(f"the bot {name!r} is a {type(bot).__name__}, not a function of a View")
    return bot
