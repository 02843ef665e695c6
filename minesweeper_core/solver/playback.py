"""Playing actions again on the layout that they were made on."""

from ..engine.actions import Action, Reveal
from ..engine.game import Game
from ..engine.layout import Layout
from ..engine.states import CellState, Status


class Playback:
    """A game on exactly one layout. No mine ever moves, so the first reveal can lose.

    A `Game` cannot lose that way. Then `game` stays as it was, and only `status` tells.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.game = Game(layout.spec, lambda click, keep_clear: layout)
        self.status = Status.NOT_STARTED

    @property
    def is_over(self) -> bool:
        return self.status is Status.WON or self.status is Status.LOST

    def apply(self, action: Action) -> bool:
        """Whether the action took effect. Once the game is over, none does."""
        if self.is_over:
            return False
        if self.status is Status.NOT_STARTED and self._sets_off_a_mine(action):
            self.status = Status.LOST
            return True
        outcome = self.game.apply(action)
        self.status = outcome.status
        return outcome.ignored is None

    def _sets_off_a_mine(self, action: Action) -> bool:
        return (
            isinstance(action, Reveal)
            and self._layout.is_mine(action.x, action.y)
            and self.game.cell(action.x, action.y).state is CellState.HIDDEN
        )
