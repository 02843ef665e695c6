"""A bot's win rate over a series of boards, with 95% confidence intervals."""

from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from inspect import signature
from math import sqrt

from ..engine.arguments import shown, whole
from ..engine.errors import InvalidArgumentError, InvalidOptionError
from ..engine.geometry import Spec
from ..engine.setup import FirstClick
from ..series import Choices, nth_seed, run_series, seed_text
from ..tilings import load_tiling
from .referee import Bot as Bot
from .referee import GameResult, play

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.


@dataclass(frozen=True, slots=True, repr=False)
class Evaluation:
    """How a bot did."""

    results: tuple[GameResult, ...]

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(result.won for result in self.results)

    @property
    def faults(self) -> int:
        """The games lost because the bot raised, made an impossible move or got nowhere."""
        return sum(result.fault is not None for result in self.results)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.results else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the win rate."""
        return wilson(self.wins, self.games)

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"<Evaluation {self.wins} wins in {self.games} games, "
            f"{self.win_rate:.1%} ({low:.1%} to {high:.1%}), {self.faults} faults>"
        )


def evaluate(
    bot: Bot,
    width: int,
    height: int,
    mines: int,
    *,
    games: int,
    seed: int | str | None = 0,
    policy: object = "random",
    options: Mapping[str, object] | None = None,
    first_click: FirstClick = "safe",
    executor: Executor | None = None,
    tiling: object = "square",
) -> Evaluation:
    """Let a bot play `games` games, on the boards that `generate` deals from the same seed.

    A bot with a `first_click` parameter is told that rule. With an `executor` the games are
    played on its workers, which changes no result unless the bot has state or draws at random.
    """
    if isinstance(games, bool) or (games := whole(games, "games")) < 1:
        raise InvalidOptionError(f"games must be 1 or more, not {shown(games)}")
    spec = Spec(width, height, mines, tiling=load_tiling(tiling))
    choices = Choices.checked(spec, policy, options, first_click)
    job = partial(play_nth, with_first_click(bot, first_click), choices, seed_text(seed))
    return Evaluation(tuple(run_series(job, games, executor)))


def with_first_click(bot: Bot, first_click: FirstClick) -> Bot:
    """The bot with its `first_click` parameter filled in, or unchanged if it has none."""
    if not callable(bot):
        raise InvalidArgumentError(f"a bot is a function of a View, not {shown(bot)}")
    try:
        asks = "first_click" in signature(bot).parameters
    except ValueError:  # Some compiled functions have no signature.
        asks = False
    return partial(bot, first_click=first_click) if asks else bot  # type: ignore[call-arg]


def play_nth(bot: Bot, choices: Choices, seed: str, number: int) -> GameResult:
    return play(bot, choices.game(nth_seed(seed, number)))


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval for a win rate. Unlike the normal one, it holds near 0 and 1."""
    if not games:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (centre - reach if wins else 0.0), (centre + reach if wins < games else 1.0)


def paired(only_first: int, only_second: int, games: int) -> tuple[float, float]:
    """A 95% interval for the first bot's win rate minus the second's, on the same boards.

    `only_first` and `only_second` count the games that only that bot won. One is added to each
    (Bonett and Price), so that the interval does not shrink to a point if the bots never differ.
    """
    first, second = (only_first + 1) / (games + 2), (only_second + 1) / (games + 2)
    centre = first - second
    reach = _Z * sqrt((first + second - centre**2) / (games + 2))
    return max(centre - reach, -1.0), min(centre + reach, 1.0)
