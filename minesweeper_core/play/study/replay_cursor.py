"""Stepping through a replay, and playing on from any move of it."""

from bisect import bisect_right

from ... import Action, Game, Status
from ...solver.playback import Playback
from ..store import PlayError
from .positions import position_game
from .recorded_games import RecordedGame

_UNTIMED_PACE = 500  # Milliseconds a move.


class ReplayCursor:
    """A replay's moves, without the wasted clicks. `game` is the board after `made` of them."""

    def __init__(self, recorded: RecordedGame) -> None:
        replay, timed = recorded.replay, recorded.timed
        self._layout = replay.layout
        playback = Playback(replay.layout, replay.opened)
        moves = [
            (click.milliseconds, click.action)
            for click in replay.clicks
            if click.action and playback.apply(click.action)
        ]
        self.actions: list[Action] = [action for _, action in moves]
        self.times = [
            milliseconds if timed else _UNTIMED_PACE * place
            for place, (milliseconds, _) in enumerate(moves)
        ]
        """The milliseconds of each move."""
        self.game = playback.game
        self.ends_the_game = playback.is_over
        self.is_lost = playback.is_over and self.game.status is not Status.WON
        self.made = len(moves)
        self.milliseconds = 0.0
        self.go_to(0)

    @property
    def is_at_end(self) -> bool:
        return self.made == len(self.actions)

    def go_to(self, made: int) -> None:
        self.made = min(max(made, 0), len(self.actions))
        self.milliseconds = self.times[self.made - 1] if self.made else 0
        while self.game.moves > self.made:
            self.game.undo()
        # `can_redo` is needed: a losing first reveal counts in `made`, but `game` lacks it.
        while self.game.moves < self.made and self.game.can_redo:
            self.game.redo()

    def run_for(self, milliseconds: float) -> None:
        now = self.milliseconds + milliseconds
        self.go_to(bisect_right(self.times, now, self.made))
        if not self.is_at_end:
            self.milliseconds = now

    def go_before(self, numbers: list[int], direction: int) -> None:
        """Stop before the next (+1) or previous (-1) of these moves, going round at the ends."""
        stops = [number - 1 for number in numbers][::direction]
        self.go_to(next((stop for stop in stops if (stop - self.made) * direction > 0), stops[0]))

    def playable_game(self) -> Game:
        """A new game on the same board, which starts from the position shown."""
        if self.is_at_end and self.ends_the_game:
            raise PlayError("the game is over here: step back to play on")
        return position_game(self.game.view(), self._layout)
