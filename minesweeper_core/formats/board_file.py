"""A board as a file holds it."""

from dataclasses import dataclass

from ..engine.arguments import instance
from ..engine.game import Game
from ..engine.geometry import Position, check_position
from ..engine.layout import Layout
from ..placement.factory import fixed_game


@dataclass(frozen=True, slots=True)
class BoardFile:
    """A board as read: its mines, and its start cell if the format has one."""

    layout: Layout
    start: Position | None = None

    def __post_init__(self) -> None:
        instance(self.layout, Layout, "the layout")
        if self.start is not None:
            object.__setattr__(
                self, "start", check_position(self.layout.spec, self.start, "the start")
            )

    def game(self) -> Game:
        """A `fixed_game` on this board, opened at its start cell if it has one."""
        game = fixed_game(self.layout)
        if self.start is not None:
            game.reveal(*self.start)
        return game
