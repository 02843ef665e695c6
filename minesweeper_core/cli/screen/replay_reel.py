"""A replay that can be wound to any move."""

from bisect import bisect_right

from ... import Action, Game, fixed_game
from ...formats import Replay
from ...solver.playback import Playback

_UNTIMED_PACE = 500  # Milliseconds a move.


class Reel:
    """A replay's moves, without the wasted clicks. `game` is the board after `made` of them."""

    def __init__(self, replay: Replay, *, timed: bool) -> None:
        self._layout = replay.layout
        playback = Playback(replay.layout)
        moves = [
            (click.milliseconds, click.action)
            for click in replay.clicks
            if click.action and playback.apply(click.action)
        ]
        self.actions: list[Action] = [action for _, action in moves]
        self._times = [
            milliseconds if timed else _UNTIMED_PACE * place
            for place, (milliseconds, _) in enumerate(moves)
        ]
        self.game = playback.game
        self.ends_the_game = playback.is_over
        self.made = len(moves)
        self.milliseconds = 0.0
        self.wind_to(0)

    @property
    def is_at_end(self) -> bool:
        return self.made == len(self.actions)

    def wind_to(self, made: int) -> None:
        self.made = min(max(made, 0), len(self.actions))
        self.milliseconds = self._times[self.made - 1] if self.made else 0
        while self.game.moves > self.made:
            self.game.undo()
        # A first reveal that loses is one move more than the game has.
        while self.game.moves < self.made and self.game.can_redo:
            self.game.redo()

    def run_for(self, milliseconds: float) -> None:
        now = self.milliseconds + milliseconds
        self.wind_to(bisect_right(self._times, now, self.made))
        if not self.is_at_end:
            self.milliseconds = now

    def playable_game(self) -> Game:
        """A new game on the same board, with the moves made so far."""
        game = fixed_game(self._layout)
        for action in self.actions[: self.made]:
            game.apply(action)
        return game
