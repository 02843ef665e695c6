"""The games of one environment, with their rewards and endings."""

from typing import Any, TypeAlias

from .. import OutOfBoundsError, Status
from ..engine.arguments import shown, whole
from ..series import Choices, nth_seed

StepResult: TypeAlias = tuple[float, bool, bool]
"""The reward, and whether the episode is terminated or truncated."""


class Episodes:
    """The game in play, in a series of games of one kind."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._width = choices.spec.width
        self._cells = choices.spec.width * choices.spec.height
        self._safe_cells = self._cells - choices.spec.mines
        self._seed, self._started = "", 0
        self.game, self.steps = choices.game(None), 0

    def reseed(self, seed: str) -> None:
        """The next episode is the first of this seed's series."""
        self._seed, self._started = seed, 0

    def start_next(self) -> StepResult:
        self.game, self.steps = self._choices.game(nth_seed(self._seed, self._started)), 0
        self._started += 1
        return 0.0, False, False

    def check_action(self, action: Any) -> int:
        if not 0 <= (cell := whole(action, "an action")) < self._cells:
            raise OutOfBoundsError(f"an action is 0 to {self._cells - 1}, not {shown(cell)}")
        return cell

    def play(self, cell: int) -> StepResult:
        game = self.game
        y, x = divmod(cell, self._width)
        safe_left, was_over = game.safe_left, game.is_over
        game.reveal(x, y)
        self.steps += 1
        reward = (safe_left - game.safe_left) / self._safe_cells
        if not game.is_over:
            return reward, False, self.steps >= self._cells
        return (reward if was_over or self.is_won else -1.0), True, False

    @property
    def is_won(self) -> bool:
        return self.game.status is Status.WON
