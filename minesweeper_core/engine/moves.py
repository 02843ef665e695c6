"""A game's record of its moves."""

from dataclasses import dataclass

from .actions import Action, Reveal
from .cell_store import OpenedCells
from .geometry import Position
from .grid import position_of
from .states import Status


@dataclass(slots=True)
class Move:
    """An action and what it changed. Fixed once made, since outcomes and copies share it."""

    verb: type[Action]
    stride: int
    index: int
    status: Status
    """The game's, just afterwards."""
    opened: OpenedCells | None = None
    """None if the move changed its own cell alone."""

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.verb, self.stride, self.index, self.status, self.opened)

    def action(self) -> Action:
        return self.verb(*position_of(self.stride, self.index))

    def positions(self) -> tuple[Position, ...]:
        if self.opened:
            return self.opened.positions(self.stride)
        return (position_of(self.stride, self.index),)


def number_opened_alone(stride: int, index: int) -> Move:
    """The commonest move. A game keeps only its index, until someone asks for more."""
    return Move(Reveal, stride, index, Status.IN_PROGRESS)
