"""Playing actions again on the layout that they were made on."""

from collections.abc import Iterable

from ..engine.actions import Action, Reveal
from ..engine.game import Game
from ..engine.layout import Layout
from ..engine.states import CellState


class Playback:
    """A game on exactly one layout. No mine ever moves, so the first reveal can lose.

    A `Game` cannot lose on its first reveal, so such a loss leaves `game` unchanged and only sets
    `is_over`.
    """

    def __init__(self, layout: Layout, opened: Iterable[tuple[int, int]] = ()) -> None:
        self._layout = layout
        self.game = Game(layout.spec, lambda click, keep_clear: layout, opened=opened)
        self.has_started = bool(self.game.opened_at_start)
        self.is_over = self.game.is_over

    def apply(self, action: Action) -> bool:
        """Whether the action took effect. Once the game is over, none does."""
        if self.is_over:
            return False
        if not isinstance(action, Reveal):
            outcome = self.game.apply(action)
        elif self.has_started or not self._hides_a_mine(action.x, action.y):
            outcome = self.game.reveal(action.x, action.y)
        else:
            self.has_started = self.is_over = True
            return True
        if outcome.ignored:
            return False
        self.has_started = self.has_started or isinstance(action, Reveal)
        self.is_over = self.game.is_over
        return True

    def _hides_a_mine(self, x: int, y: int) -> bool:
        return self._layout.is_mine(x, y) and self.game.cell(x, y).state is CellState.HIDDEN
