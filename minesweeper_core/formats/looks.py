"""What the end of a game shows of a cell, in the terminal, the page and pictures alike."""

from typing import Literal, TypeAlias

from ..engine.states import Cell, CellState, Status

Look: TypeAlias = Literal["flag", "mine", "wrong_flag"]

_AT_THE_END: dict[tuple[Status, CellState, bool | None], Look] = {
    (Status.WON, CellState.HIDDEN, True): "flag",
    (Status.LOST, CellState.HIDDEN, True): "mine",
    (Status.LOST, CellState.FLAGGED, False): "wrong_flag",
}


def look_at_the_end(status: Status, cell: Cell) -> Look | None:
    """How a cell is shown once the game is over, or None if it looks as it did in play."""
    return _AT_THE_END.get((status, cell.state, cell.mine))
