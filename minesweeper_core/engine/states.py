"""The states of a game and of a cell."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Status(StrEnum):
    NOT_STARTED = auto()
    IN_PROGRESS = auto()
    WON = auto()
    LOST = auto()


class CellState(StrEnum):
    HIDDEN = auto()
    REVEALED = auto()
    FLAGGED = auto()


@dataclass(frozen=True, slots=True)
class Cell:
    """What the player may know of one cell."""

    state: CellState
    adjacent: int | None = None
    """The number shown; None unless the cell is revealed and safe."""
    mine: bool | None = None
    """None until the cell is revealed or the game is over."""
