"""One game between a bot and a board. Whatever the bot does wrong only loses it that game."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ..engine.actions import Action
from ..engine.arguments import shown
from ..engine.errors import OutOfBoundsError
from ..engine.game import Game
from ..engine.states import Status
from ..engine.view import View
from ..placement import describe

Bot: TypeAlias = Callable[[View], Action | Iterable[Action]]

# Limits on a bot that gets nowhere. A bot that clicks at random, or repeats itself within a turn
# because several clues prove one cell, stays well within them.
MOST_IDLE_TURNS = 100
MOST_ACTIONS_A_CELL = 32


@dataclass(frozen=True, slots=True)
class GameResult:
    """How one game went. `new_game` deals it again from `seed`."""

    seed: str
    won: bool
    fault: str | None = None
    """What the bot did wrong, if it lost by that and not by a mine."""


class _BotError(Exception):
    """The bot forfeits the game."""


def play(bot: Bot, game: Game) -> GameResult:
    """Let the bot play to the end. An error of the policy is not the bot's, and is raised."""
    assert game.seed is not None
    try:
        _take_turns(bot, game)
    except _BotError as fault:
        return GameResult(game.seed, False, str(fault))
    return GameResult(game.seed, game.status is Status.WON)


def _take_turns(bot: Bot, game: Game) -> None:
    """Play until the game ends, or raise `_BotError` after too many turns without progress.

    Progress is a cell opened, or more flags than at any time since a cell last opened.
    """
    best, idle = (game.safe_left, game.mines_left), 0
    while idle < MOST_IDLE_TURNS:
        for action in _actions(bot, game.view()):
            try:
                game.apply(action)
            except (OutOfBoundsError, TypeError) as error:
                raise _BotError(f"made an impossible move: {error}") from None
            if game.is_over:
                return
        left = game.safe_left, game.mines_left
        best, idle = (left, 0) if left < best else (best, idle + 1)
    raise _BotError(f"made no progress in {MOST_IDLE_TURNS} turns")


def _actions(bot: Bot, view: View) -> Iterator[Action]:
    """The bot's actions for one turn, taken from it one at a time, as it may never stop."""
    most = MOST_ACTIONS_A_CELL * view.spec.width * view.spec.height
    try:
        answer = bot(view)
        for count, action in enumerate(answer if isinstance(answer, Iterable) else [answer]):
            if not isinstance(action, Action):
                wrong = answer if count == 0 and isinstance(answer, Sequence) else action
                # Drop memory addresses, which would differ from one run to the next.
                text = re.sub(r" at 0x\w+", "", shown(wrong))
                raise _BotError(f"gave {text}, not an action such as Reveal(x, y)")
            if count == most:
                raise _BotError(f"made no progress: one turn ran past {most:,} actions")
            yield action
    except (_BotError, GeneratorExit, KeyboardInterrupt):
        raise
    except BaseException as error:
        if "daemonic processes" in (what := describe(error)):  # The worker's fault, not the bot's.
            raise ChildProcessError(
                "the bot starts processes, which a daemonic worker may not, such as Dask's; "
                "use local processes (--jobs N in the command)"
            ) from error
        raise _BotError(f"raised {what}") from None
